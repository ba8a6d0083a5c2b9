#include "shapes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A fan of triangles has fewer than three indices for each of its vertices.
enum { INDICES_PER_VERTEX = 3 };

shape_builder shape_begin(void)
{
    shape_builder builder = {0};
    shape_paint(&builder, 0xffffff);
    return builder;
}

void shape_free(shape_builder *builder)
{
    free(builder->positions);
    free(builder->normals);
    free(builder->colors);
    free(builder->indices);
    *builder = shape_begin();
}

culet_mesh_desc shape_mesh(const shape_builder *builder, const char *label)
{
    return (culet_mesh_desc){.label = label,
                             .positions = builder->positions,
                             .normals = builder->normals,
                             .colors = builder->colors,
                             .vertex_count = builder->vertex_count,
                             .indices = builder->indices,
                             .index_count = builder->index_count};
}

void shape_linear_color(uint32_t color, float linear[3])
{
    for (int i = 0; i < 3; i++) {
        float encoded = (float)(color >> (16 - 8 * i) & 0xff) / 255;
        linear[i] = encoded <= 0.04045f ? encoded / 12.92f
                                        : fminf(powf((encoded + 0.055f) / 1.055f, 2.4f), 1);
    }
}

void shape_paint(shape_builder *builder, uint32_t color)
{
    shape_gradient(builder, color, 0, color, 1);
}

void shape_gradient(shape_builder *builder, uint32_t low, float low_y, uint32_t high, float high_y)
{
    shape_linear_color(low, builder->low_color);
    shape_linear_color(high, builder->high_color);
    builder->low_y = low_y;
    builder->high_y = high_y;
}

// Returns the array as it was if it cannot grow.
static void *grow(shape_builder *builder, void *array, size_t bytes_per_vertex)
{
    void *grown = realloc(array, builder->capacity * bytes_per_vertex);
    builder->failed |= !grown;
    return grown ? grown : array;
}

static bool reserve(shape_builder *builder, uint32_t vertices)
{
    uint64_t needed = (uint64_t)builder->vertex_count + vertices;
    builder->failed |= needed > CULET_MAX_VERTICES;
    if (!builder->failed && needed > builder->capacity) {
        builder->capacity = 2 * (uint32_t)needed;
        builder->positions = grow(builder, builder->positions, 3 * sizeof(float));
        builder->normals = grow(builder, builder->normals, 3 * sizeof(float));
        builder->colors = grow(builder, builder->colors, 4 * sizeof(float));
        builder->indices = grow(builder, builder->indices, INDICES_PER_VERTEX * sizeof(uint32_t));
    }
    return !builder->failed;
}

static void add_vertex(shape_builder *builder, shape_point at, shape_point normal)
{
    size_t vertex = builder->vertex_count++;
    float length = sqrtf(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
    float position[3] = {at.x, at.y, at.z};
    float unit[3] = {normal.x / length, normal.y / length, normal.z / length};
    memcpy(builder->positions + 3 * vertex, position, sizeof position);
    memcpy(builder->normals + 3 * vertex, unit, sizeof unit);

    float blend = (at.y - builder->low_y) / (builder->high_y - builder->low_y);
    blend = fminf(fmaxf(blend, 0), 1);
    float *color = builder->colors + 4 * vertex;
    for (int i = 0; i < 3; i++)
        color[i] = fminf(builder->low_color[i] * (1 - blend) + builder->high_color[i] * blend, 1);
    color[3] = 1;
}

// Twice the triangle's area long.
static shape_point area_normal(shape_point a, shape_point b, shape_point c)
{
    shape_point u = {b.x - a.x, b.y - a.y, b.z - a.z}, v = {c.x - a.x, c.y - a.y, c.z - a.z};
    return (shape_point){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

// NULL `normals` shades the face flat. Corners may coincide, as they do at the tip of a cone.
static void add_face(shape_builder *builder, const shape_point *corners, const shape_point *normals,
                     uint32_t count)
{
    if (!reserve(builder, count))
        return;
    uint32_t first = builder->vertex_count, indices_before = builder->index_count;
    shape_point flat = {0};
    for (uint32_t i = 2; i < count; i++) {
        shape_point normal = area_normal(corners[0], corners[i - 1], corners[i]);
        if (normal.x == 0 && normal.y == 0 && normal.z == 0)
            continue;
        flat = normal;
        builder->indices[builder->index_count++] = first;
        builder->indices[builder->index_count++] = first + i - 1;
        builder->indices[builder->index_count++] = first + i;
    }
    if (builder->index_count > indices_before)
        for (uint32_t i = 0; i < count; i++)
            add_vertex(builder, corners[i], normals ? normals[i] : flat);
}

void shape_polygon(shape_builder *builder, const shape_point *corners, uint32_t count)
{
    add_face(builder, corners, NULL, count);
}

static void add_quad(shape_builder *builder, shape_point a, shape_point b, shape_point c,
                     shape_point d)
{
    shape_polygon(builder, (shape_point[]){a, b, c, d}, 4);
}

// Counter-clockwise from above, starting with the back edge.
static shape_point rect_corner(shape_rect rect, int corner)
{
    corner %= 4;
    return (shape_point){corner == 1 || corner == 2 ? rect.x0 : rect.x1, rect.y,
                         corner < 2 ? rect.z0 : rect.z1};
}

void shape_floor(shape_builder *builder, shape_rect rect)
{
    add_quad(builder, rect_corner(rect, 0), rect_corner(rect, 1), rect_corner(rect, 2),
             rect_corner(rect, 3));
}

void shape_panel(shape_builder *builder, float x0, float y0, float x1, float y1, float z)
{
    shape_polygon(builder, (shape_point[]){{x0, y0, z}, {x1, y0, z}, {x1, y1, z}, {x0, y1, z}}, 4);
}

void shape_taper(shape_builder *builder, shape_rect from, shape_rect to, unsigned omit)
{
    for (int side = omit & SHAPE_NO_BACK ? 1 : 0; side < 4; side++)
        add_quad(builder, rect_corner(from, side), rect_corner(from, side + 1),
                 rect_corner(to, side + 1), rect_corner(to, side));
    if (!(omit & SHAPE_NO_TOP))
        shape_floor(builder, to);
    if (!(omit & SHAPE_NO_BOTTOM))
        shape_floor(builder, (shape_rect){from.x1, from.z0, from.x0, from.z1, from.y});
}

void shape_box(shape_builder *builder, shape_point low, shape_point high, unsigned omit)
{
    shape_taper(builder, (shape_rect){low.x, low.z, high.x, high.z, low.y},
                (shape_rect){low.x, low.z, high.x, high.z, high.y}, omit);
}

static bool fits_profile(shape_builder *builder, uint32_t knots)
{
    builder->failed |= knots > SHAPE_MAX_KNOTS;
    return !builder->failed;
}

void shape_prism(shape_builder *builder, const shape_knot *profile, uint32_t count, float z0,
                 float z1)
{
    if (!fits_profile(builder, count))
        return;
    shape_point front[SHAPE_MAX_KNOTS] = {0}, back[SHAPE_MAX_KNOTS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        shape_knot a = profile[i], b = profile[(i + 1) % count];
        front[i] = (shape_point){a.x, a.y, z1};
        back[count - 1 - i] = (shape_point){a.x, a.y, z0};
        add_quad(builder, (shape_point){a.x, a.y, z0}, (shape_point){b.x, b.y, z0},
                 (shape_point){b.x, b.y, z1}, front[i]);
    }
    shape_polygon(builder, front, count);
    shape_polygon(builder, back, count);
}

// The point `step` parts in `steps` of the way round the unit circle.
static shape_knot on_circle(uint32_t step, uint32_t steps)
{
    double angle = 2 * SHAPE_PI * (step % steps) / steps;
    return (shape_knot){(float)cos(angle), (float)sin(angle)};
}

void shape_wheel(shape_builder *builder, shape_point centre, float radius, float width,
                 uint32_t sides)
{
    if (!fits_profile(builder, sides))
        return;
    shape_knot rim[SHAPE_MAX_KNOTS] = {0};
    for (uint32_t i = 0; i < sides; i++) {
        shape_knot unit = on_circle(i, sides);
        rim[i] = (shape_knot){centre.x + radius * unit.x, centre.y + radius * unit.y};
    }
    shape_prism(builder, rim, sides, centre.z - width / 2, centre.z + width / 2);
}

static shape_knot segment_normal(const shape_knot *profile, uint32_t segment)
{
    float dx = profile[segment + 1].x - profile[segment].x;
    float dy = profile[segment + 1].y - profile[segment].y, length = hypotf(dx, dy);
    return (shape_knot){dy / length, -dx / length};
}

// A gentle bend between two segments is rounded off; a sharp one stays a crease.
static shape_knot knot_normal(const shape_knot *profile, uint32_t count, uint32_t segment,
                              uint32_t knot)
{
    shape_knot own = segment_normal(profile, segment);
    if (knot == 0 || knot == count - 1)
        return own;
    shape_knot other = segment_normal(profile, knot == segment ? segment - 1 : segment + 1);
    bool gentle = own.x * other.x + own.y * other.y > 0.4f;
    return gentle ? (shape_knot){own.x + other.x, own.y + other.y} : own;
}

static shape_point turn(shape_point origin, shape_knot knot, shape_knot direction)
{
    return (shape_point){origin.x + knot.x * direction.x, origin.y + knot.y,
                         origin.z - knot.x * direction.y};
}

void shape_lathe(shape_builder *builder, shape_point origin, const shape_knot *profile,
                 uint32_t count, uint32_t sides, shape_shading shading)
{
    for (uint32_t segment = 0; segment + 1 < count; segment++) {
        for (uint32_t side = 0; side < sides; side++) {
            shape_point corners[4], normals[4];
            for (uint32_t i = 0; i < 4; i++) {
                uint32_t knot = segment + i / 2;
                shape_knot direction = on_circle(side + (i == 1 || i == 2), sides);
                corners[i] = turn(origin, profile[knot], direction);
                normals[i] =
                    turn((shape_point){0}, knot_normal(profile, count, segment, knot), direction);
            }
            add_face(builder, corners, shading == SHAPE_SMOOTH ? normals : NULL, 4);
        }
    }
}

void shape_cylinder(shape_builder *builder, shape_point base, float radius, float height,
                    uint32_t sides, shape_shading shading)
{
    shape_knot profile[] = {{0, 0}, {radius, 0}, {radius, height}, {0, height}};
    shape_lathe(builder, base, profile, 4, sides, shading);
}

void shape_cone(shape_builder *builder, shape_point base, float radius, float height,
                uint32_t sides, shape_shading shading)
{
    shape_lathe(builder, base, (shape_knot[]){{0, 0}, {radius, 0}, {0, height}}, 3, sides, shading);
}

void shape_sphere(shape_builder *builder, shape_point centre, float radius, uint32_t sides,
                  shape_shading shading)
{
    if (!fits_profile(builder, sides))
        return;
    uint32_t rings = (sides + 1) / 2;
    shape_knot profile[SHAPE_MAX_KNOTS] = {{0, -radius}};
    for (uint32_t i = 1; i < rings; i++) {
        shape_knot unit = on_circle(i, 2 * rings);
        profile[i] = (shape_knot){radius * unit.y, -radius * unit.x};
    }
    profile[rings] = (shape_knot){0, radius};
    shape_lathe(builder, centre, profile, rings + 1, sides, shading);
}
