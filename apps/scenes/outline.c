#include "outline.h"

#include "box.h"
#include "failure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// An object counts as its box if that is below this share of the scene's size. The share doubles
// until the other objects have no more vertices than these.
static const double least_traced_share = 1.0 / 128;
static const uint64_t most_traced_vertices = 1 << 26;

enum { MOST_CORNERS = 3 + CULET_MAX_CLIP_PLANES }; // of a clipped triangle
enum { MOST_MEETINGS = 20 };                       // of three planes

// ---- Slices -------------------------------------------------------------------------------------

static vec3 along_axes(const scene_outline *outline, vec3 way)
{
    const vec3 *axes = outline->axes;
    return (vec3){vec3_dot(way, axes[0]), vec3_dot(way, axes[1]), vec3_dot(way, axes[2])};
}

static vec3 from_world(const scene_outline *outline, vec3 point)
{
    return along_axes(outline, vec3_sub(point, outline->centre));
}

void outline_start(scene_outline *outline, const scene_contents *box, const vec3 axes[3])
{
    vec3 back = axes[AXIS_BACK];
    outline->box = *box;
    outline->centre = box_centre(box);
    memcpy(outline->axes, axes, sizeof outline->axes);
    outline->depth = vec3_dot(box_size(box), (vec3){fabs(back.x), fabs(back.y), fabs(back.z)}) / 2;
    for (int slice = 0; slice < OUTLINE_SLICES; slice++)
        for (int i = 0; i < 3; i++) {
            outline->slices[slice].min[i] = INFINITY;
            outline->slices[slice].max[i] = -INFINITY;
        }
}

// `point` is along the outline's axes.
static void add_point(scene_outline *outline, vec3 point)
{
    if (!vec3_finite(point))
        return;
    double place = (point.z / outline->depth + 1) * (OUTLINE_SLICES / 2.0);
    int slice = place >= OUTLINE_SLICES ? OUTLINE_SLICES - 1 : place > 0 ? (int)place : 0;
    double *min = outline->slices[slice].min, *max = outline->slices[slice].max;
    const double values[] = {point.x, point.y, point.z};
    for (int i = 0; i < 3; i++) {
        min[i] = values[i] < min[i] ? values[i] : min[i];
        max[i] = values[i] > max[i] ? values[i] : max[i];
    }
}

void outline_add_box(scene_outline *outline, const scene_contents *box)
{
    for (int i = 0; i < 8; i++) {
        vec3 corner = {(i & 1 ? box->max : box->min)[0], (i & 2 ? box->max : box->min)[1],
                       (i & 4 ? box->max : box->min)[2]};
        add_point(outline, from_world(outline, corner));
    }
}

double outline_reach(const scene_outline *outline, outline_axis axis, double side, double back)
{
    double most = -INFINITY;
    for (int slice = 0; slice < OUTLINE_SLICES; slice++) {
        const double *min = outline->slices[slice].min, *max = outline->slices[slice].max;
        double reach =
            side * (side > 0 ? max : min)[axis] + back * (back > 0 ? max : min)[AXIS_BACK];
        most = min[0] <= max[0] && reach > most ? reach : most;
    }
    return most;
}

// ---- Clipping -----------------------------------------------------------------------------------

// The planes that are in use, along the outline's axes.
typedef struct section {
    int count;
    vec3 normals[CULET_MAX_CLIP_PLANES];
    double offsets[CULET_MAX_CLIP_PLANES];
    int meeting_count;
    vec3 meetings[MOST_MEETINGS]; // the corners of what they keep
} section;

static double height_over(const section *cut, int plane, vec3 point)
{
    return vec3_dot(cut->normals[plane], point) + cut->offsets[plane];
}

static void add_meeting(section *cut, int a, int b, int c)
{
    const int three[] = {a, b, c, a, b};
    const vec3 *normals = cut->normals;
    double volume = vec3_dot(normals[a], vec3_cross(normals[b], normals[c]));
    vec3 point = {0};
    for (int i = 0; i < 3; i++)
        point = vec3_add(point, vec3_scale(vec3_cross(normals[three[i + 1]], normals[three[i + 2]]),
                                           -cut->offsets[three[i]] / volume));
    bool is_kept = vec3_finite(point);
    for (int plane = 0; plane < cut->count; plane++)
        is_kept &= plane == a || plane == b || plane == c ||
                   height_over(cut, plane, point) >= -1e-9 * vec3_length(point);
    if (is_kept)
        cut->meetings[cut->meeting_count++] = point;
}

static section section_of(const scene_outline *outline,
                          const double planes[CULET_MAX_CLIP_PLANES][4])
{
    section cut = {0};
    for (int i = 0; i < CULET_MAX_CLIP_PLANES; i++) {
        if (!is_direction(planes[i]))
            continue;
        vec3 normal = vec3_direction(vec3_from(planes[i]), (vec3){0});
        cut.normals[cut.count] = along_axes(outline, normal);
        cut.offsets[cut.count++] =
            vec3_dot(normal, outline->centre) + planes[i][3] / vec3_length(vec3_from(planes[i]));
    }
    for (int a = 0; a < cut.count; a++)
        for (int b = 0; b < a; b++)
            for (int c = 0; c < b; c++)
                add_meeting(&cut, a, b, c);
    return cut;
}

// A polygon, a line or a point.
static void add_clipped(scene_outline *outline, const section *cut, vec3 corners[MOST_CORNERS],
                        int count)
{
    for (int plane = 0; plane < cut->count; plane++) {
        vec3 kept[MOST_CORNERS + 1];
        int kept_count = 0;
        for (int i = 0; i < count && kept_count < MOST_CORNERS; i++) {
            vec3 from = corners[i], to = corners[i + 1 < count ? i + 1 : 0];
            double start = height_over(cut, plane, from), end = height_over(cut, plane, to);
            if (start >= 0)
                kept[kept_count++] = from;
            if ((start >= 0) != (end >= 0))
                kept[kept_count++] =
                    vec3_add(from, vec3_scale(vec3_sub(to, from), start / (start - end)));
        }
        count = kept_count < MOST_CORNERS ? kept_count : MOST_CORNERS;
        memcpy(corners, kept, (size_t)count * sizeof *kept);
    }
    for (int i = 0; i < count; i++)
        add_point(outline, corners[i]);
}

// Caps have corners within a solid, on none of its triangles.
static void add_meetings_in(scene_outline *outline, const section *cut, const scene_contents *box)
{
    for (int i = 0; i < cut->meeting_count; i++) {
        double own[3], world[3];
        vec3_store(cut->meetings[i], own);
        vec3 point = outline->centre;
        for (int axis = 0; axis < 3; axis++)
            point = vec3_add(point, vec3_scale(outline->axes[axis], own[axis]));
        vec3_store(point, world);
        bool is_inside = true;
        for (int axis = 0; axis < 3; axis++)
            is_inside &= world[axis] >= box->min[axis] && world[axis] <= box->max[axis];
        if (is_inside)
            add_point(outline, cut->meetings[i]);
    }
}

// ---- Objects ------------------------------------------------------------------------------------

enum { MOST_TRACED_PAGES = 1024 }; // of a mesh, in all levels down to the one that is traced

// A mesh's vertices, and where its axes and its origin lie along the outline's axes.
typedef struct placed_vertices {
    const float *positions;
    vec3 x, y, z, origin;
} placed_vertices;

static vec3 vertex_at(const placed_vertices *mesh, size_t index)
{
    const float *own = mesh->positions + 3 * index;
    return vec3_add(vec3_add(vec3_scale(mesh->x, own[0]), vec3_scale(mesh->y, own[1])),
                    vec3_add(vec3_scale(mesh->z, own[2]), mesh->origin));
}

static void add_mesh(scene_outline *outline, const section *cut, const culet_mesh_desc *mesh,
                     const float *positions, const culet_model_transform *world)
{
    const placed_vertices vertices = {positions, along_axes(outline, vec3_from(world->basis)),
                                      along_axes(outline, vec3_from(world->basis + 3)),
                                      along_axes(outline, vec3_from(world->basis + 6)),
                                      from_world(outline, vec3_from(world->position))};
    if (cut->count == 0) {
        for (size_t i = 0; i < mesh->vertex_count; i++)
            add_point(outline, vertex_at(&vertices, i));
        return;
    }
    size_t each = mesh->topology == CULET_TRIANGLES ? 3 : mesh->topology == CULET_LINES ? 2 : 1;
    size_t count = mesh->indices ? mesh->index_count : mesh->vertex_count;
    for (size_t first = 0; first + each <= count; first += each) {
        vec3 corners[MOST_CORNERS];
        for (size_t i = 0; i < each; i++)
            corners[i] = vertex_at(&vertices, mesh->indices ? mesh->indices[first + i] : first + i);
        add_clipped(outline, cut, corners, (int)each);
    }
}

// A mesh that streams has no vertices at hand, and is traced by the boxes of its pages: those of
// the finest level that has few enough.
static const culet_page_info *traced_pages(const culet_hierarchy *hierarchy, uint32_t *count)
{
    const culet_page_info *pages = hierarchy->pages;
    uint32_t end = hierarchy->page_count;
    if (end > MOST_TRACED_PAGES && pages[MOST_TRACED_PAGES].level < pages[0].level)
        for (end = MOST_TRACED_PAGES; pages[end - 1].level == pages[end].level;)
            end--;
    uint32_t first = end - 1;
    while (first > 0 && pages[first - 1].level == pages[first].level)
        first--;
    *count = end - first;
    return pages + first;
}

static void add_pages(scene_outline *outline, const section *cut, const culet_hierarchy *hierarchy,
                      const culet_model_transform *world)
{
    static const uint32_t faces[] = {0, 1, 2, 1, 2, 3, 4, 5, 6, 5, 6, 7, 0, 1, 4, 1, 4, 5,
                                     2, 3, 6, 3, 6, 7, 0, 2, 4, 2, 4, 6, 1, 3, 5, 3, 5, 7};
    const culet_mesh_desc box = {.vertex_count = 8, .indices = faces, .index_count = 36};
    uint32_t count;
    for (const culet_page_info *page = traced_pages(hierarchy, &count); count--; page++) {
        float corners[8 * 3];
        for (int i = 0; i < 8 * 3; i++)
            corners[i] = (i / 3 >> i % 3 & 1 ? page->max : page->min)[i % 3];
        add_mesh(outline, cut, &box, corners, world);
    }
}

static uint32_t traced_vertices(const culet_mesh_desc *mesh)
{
    return mesh->positions ? mesh->vertex_count : 8 * MOST_TRACED_PAGES;
}

// NULL past the last.
static const culet_mesh_desc *geometry_of(const loaded_scene *scene, const scene_object *object,
                                          uint32_t index)
{
    culet_model_primitive primitive;
    const culet_model *model = scene_model(scene, object->placement);
    return culet_model_get_primitive(model, object->node.mesh, index, &primitive)
               ? primitive.geometry
               : NULL;
}

static culet_result add_vertices(scene_outline *outline, const section *cut,
                                 const loaded_scene *scene, uint32_t id, const scene_object *object,
                                 culet_error *error)
{
    const culet_placement *placement = scene_placement(scene, object->placement);
    const culet_mesh_desc *mesh;
    for (uint32_t i = 0; (mesh = geometry_of(scene, object, i)); i++) {
        bool deforms = mesh->joint_count > 0 || mesh->target_count > 0;
        float *posed = deforms ? calloc(mesh->vertex_count, 3 * sizeof *posed) : NULL;
        if (deforms && !posed)
            return fail_out_of_memory(error);
        culet_model_transform world;
        bool is_drawn = culet_placement_get_vertices(
            placement, culet_placement_object(placement, id), i, posed, &world);
        if (is_drawn && mesh->positions)
            add_mesh(outline, cut, mesh, deforms ? posed : mesh->positions, &world);
        else if (is_drawn)
            add_pages(outline, cut, mesh->hierarchy, &world);
        free(posed);
    }
    add_meetings_in(outline, cut, &object->box);
    return CULET_OK;
}

static double diagonal_of(const scene_contents *box)
{
    return vec3_fast_length(box_size(box));
}

// The least diagonal of the objects whose vertices are visited.
static double least_traced(const scene_outline *outline, const loaded_scene *scene)
{
    enum { OCTAVES = 8 };
    double least = least_traced_share * diagonal_of(&outline->box);
    uint64_t vertices[OCTAVES] = {0}; // of those that are at least so large
    scene_object each;
    scene_contents kept;
    for (uint32_t id = 1; scene_get_object(scene, id, &each); id++) {
        if (!scene_get_shown_box(scene, id, &each, &kept) || diagonal_of(&kept) < least)
            continue;
        const culet_mesh_desc *mesh;
        for (uint32_t i = 0; (mesh = geometry_of(scene, &each, i)); i++)
            for (int octave = 0; octave < OCTAVES; octave++)
                if (diagonal_of(&kept) >= least * (1 << octave))
                    vertices[octave] += traced_vertices(mesh);
    }
    int octave = 0;
    while (octave < OCTAVES && vertices[octave] > most_traced_vertices)
        octave++;
    return least * (1 << octave);
}

culet_result outline_add_objects(scene_outline *outline, const loaded_scene *scene,
                                 const double planes[CULET_MAX_CLIP_PLANES][4], culet_error *error)
{
    const section cut = section_of(outline, planes);
    double least = least_traced(outline, scene);
    scene_object each;
    for (uint32_t id = 1; scene_get_object(scene, id, &each); id++) {
        scene_contents kept;
        if (!scene_get_shown_box(scene, id, &each, &kept))
            continue;
        if (diagonal_of(&kept) < least)
            outline_add_box(outline, &kept);
        else
            RETURN_IF_FAILED(add_vertices(outline, &cut, scene, id, &each, error));
    }
    return CULET_OK;
}
