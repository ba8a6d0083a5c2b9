#include "assimp/geometry.h"

#include "common/vec3.h"
#include "model/mesh.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Cutting a polygon into triangles can take the square of this.
enum { MAX_CORNERS = 1 << 15 };

static vec3 widen(const struct aiVector3D *v)
{
    return (vec3){v->x, v->y, v->z};
}

// ---- Checks -------------------------------------------------------------------------------------

static bool check_face(assimp_reader *reader, const struct aiMesh *mesh, uint32_t index)
{
    const struct aiFace *face = &mesh->mFaces[index];
    for (uint32_t i = 0; i < face->mNumIndices; i++) {
        uint32_t vertex = face->mIndices[i];
        if (vertex >= mesh->mNumVertices)
            return assimp_fail(reader, CULET_ERROR_FORMAT,
                               "face %" PRIu32 " uses vertex %" PRIu32 ", but there are %u", index,
                               vertex, mesh->mNumVertices);
        if (!vec3_finite(widen(&mesh->mVertices[vertex])))
            return assimp_fail(reader, CULET_ERROR_FORMAT,
                               "face %" PRIu32 "%s%.80s has a position that is not finite", index,
                               mesh->mName.length > 0 ? " of " : "", mesh->mName.data);
    }
    return assimp_within_limit(reader, face->mNumIndices, MAX_CORNERS, "corners in a polygon");
}

bool assimp_check_meshes(assimp_reader *reader)
{
    const struct aiScene *scene = reader->scene;
    uint64_t vertices = 0, indices = 0;
    for (uint32_t i = 0; i < scene->mNumMeshes && !assimp_failed(reader); i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        if (!mesh || (mesh->mNumVertices > 0 && !mesh->mVertices) ||
            (mesh->mNumFaces > 0 && !mesh->mFaces) || mesh->mMaterialIndex >= scene->mNumMaterials)
            return assimp_fail(reader, CULET_ERROR_FORMAT, "mesh %" PRIu32 " is incomplete", i);
        vertices += mesh->mNumVertices;
        for (uint32_t k = 0; k < mesh->mNumFaces && check_face(reader, mesh, k); k++) {
            uint32_t corners = mesh->mFaces[k].mNumIndices;
            indices += corners > 3 ? 3 * (corners - 2) : corners;
        }
    }
    return assimp_within_limit(reader, vertices, CULET_MAX_VERTICES, "vertices") &&
           assimp_within_limit(reader, indices, CULET_MAX_INDICES, "indices") &&
           !assimp_failed(reader);
}

// ---- Indices ------------------------------------------------------------------------------------

static uint32_t corners_of(culet_topology topology)
{
    if (topology == CULET_TRIANGLES)
        return 3;
    return topology == CULET_LINES ? 2 : 1;
}

// A mesh without faces is a cloud. A scanner marks the points that it missed with NaN.
static bool is_cloud_point(const struct aiMesh *mesh, uint32_t vertex)
{
    return mesh->mNumFaces == 0 && vec3_finite(widen(&mesh->mVertices[vertex]));
}

static uint32_t count_indices(const struct aiMesh *mesh, culet_topology topology)
{
    uint32_t corners = corners_of(topology), count = 0;
    for (uint32_t i = 0; i < mesh->mNumFaces; i++)
        count += mesh->mFaces[i].mNumIndices == corners ? corners : 0;
    for (uint32_t i = 0; topology == CULET_POINTS && i < mesh->mNumVertices; i++)
        count += is_cloud_point(mesh, i);
    return count;
}

bool assimp_has_topology(const struct aiMesh *mesh, culet_topology topology)
{
    return count_indices(mesh, topology) > 0;
}

static void list_indices(const assimp_shape *shape, uint32_t *indices)
{
    const struct aiMesh *mesh = shape->mesh;
    uint32_t corners = corners_of(shape->topology);
    for (uint32_t i = 0; i < mesh->mNumFaces; i++)
        for (uint32_t k = 0; mesh->mFaces[i].mNumIndices == corners && k < corners; k++)
            *indices++ = mesh->mFaces[i].mIndices[k];
    for (uint32_t i = 0; shape->topology == CULET_POINTS && i < mesh->mNumVertices; i++)
        if (is_cloud_point(mesh, i))
            *indices++ = i;
}

// Numbers the vertices in order of first use, and returns where each comes from.
static uint32_t *renumber(assimp_reader *reader, const struct aiMesh *mesh, uint32_t *indices,
                          culet_mesh_desc *desc)
{
    uint32_t *origins = assimp_scratch(reader, mesh->mNumVertices, sizeof *origins);
    uint32_t *numbers = origins ? calloc(mesh->mNumVertices, sizeof *numbers) : NULL;
    if (!numbers) {
        assimp_out_of_memory(reader);
        return NULL;
    }
    for (uint32_t i = 0; i < desc->index_count; i++) {
        if (numbers[indices[i]] == 0) {
            origins[desc->vertex_count] = indices[i];
            numbers[indices[i]] = ++desc->vertex_count;
        }
        indices[i] = numbers[indices[i]] - 1;
    }
    free(numbers);
    return origins;
}

// ---- Normals ------------------------------------------------------------------------------------

static vec3 point_of(const float *stream, uint32_t vertex)
{
    return vec3_widen(stream + 3 * (size_t)vertex);
}

static void store(vec3 v, float *stream, uint32_t vertex)
{
    const float values[3] = {(float)v.x, (float)v.y, (float)v.z};
    memcpy(stream + 3 * (size_t)vertex, values, sizeof values);
}

// As long as twice the area.
static vec3 face_normal(const culet_mesh_desc *desc, const uint32_t corners[3])
{
    vec3 first = point_of(desc->positions, corners[0]);
    return vec3_cross(vec3_sub(point_of(desc->positions, corners[1]), first),
                      vec3_sub(point_of(desc->positions, corners[2]), first));
}

static bool opposes_normals(const culet_mesh_desc *desc, const uint32_t corners[3])
{
    vec3 own = face_normal(desc, corners);
    for (int i = 0; i < 3; i++)
        if (vec3_dot(own, point_of(desc->normals, corners[i])) >= 0)
            return false;
    return true;
}

// A back face is lit by its reversed normal, so a triangle that is wound against its normals would
// be dark from either side. Folded slivers, which any scan has, are no sign of that.
static void wind_by_normals(const culet_mesh_desc *desc, uint32_t *indices)
{
    const double least_share = 0.01;
    double area = 0, opposed = 0;
    for (uint32_t *corners = indices; corners < indices + desc->index_count; corners += 3) {
        double own = vec3_fast_length(face_normal(desc, corners));
        area += own;
        opposed += opposes_normals(desc, corners) ? own : 0;
    }
    if (opposed <= least_share * area)
        return;
    for (uint32_t *corners = indices; corners < indices + desc->index_count; corners += 3)
        if (opposes_normals(desc, corners)) {
            uint32_t second = corners[1];
            corners[1] = corners[2];
            corners[2] = second;
        }
}

// A normal that is zero or NaN is replaced by its triangle's. If all are, the mesh has none.
static void read_normals(assimp_reader *reader, const struct aiMesh *mesh, const uint32_t *origins,
                         uint32_t *indices, culet_mesh_desc *desc)
{
    const vec3 none = {0};
    float *normals = assimp_scratch(reader, desc->vertex_count, 3 * sizeof *normals);
    uint32_t valid = 0;
    for (uint32_t i = 0; normals && i < desc->vertex_count; i++) {
        vec3 given = widen(&mesh->mNormals[origins[i]]);
        if (vec3_finite(given) && vec3_dot(given, given) > 0) {
            store(vec3_fast_normalize(given), normals, i);
            valid++;
        }
    }
    if (valid == 0 || (desc->topology != CULET_TRIANGLES && valid < desc->vertex_count))
        return;
    desc->normals = normals;
    if (desc->topology != CULET_TRIANGLES)
        return;
    wind_by_normals(desc, indices);
    for (uint32_t i = 0; valid < desc->vertex_count && i < desc->index_count; i++)
        if (vec3_fast_length(point_of(normals, indices[i])) == 0)
            store(vec3_direction(face_normal(desc, indices + i - i % 3), none), normals,
                  indices[i]);
}

// ---- Vertices -----------------------------------------------------------------------------------

// The fourth number of a vertex's colour is seldom meant as opacity, and is often just 0.
static const float *read_colors(assimp_reader *reader, const struct aiColor4D *given,
                                const uint32_t *origins, uint32_t count)
{
    float *colors = assimp_scratch(reader, count, 4 * sizeof *colors);
    for (size_t i = 0; colors && i < count; i++) {
        const struct aiColor4D *color = &given[origins[i]];
        colors[4 * i] = assimp_linear(color->r);
        colors[4 * i + 1] = assimp_linear(color->g);
        colors[4 * i + 2] = assimp_linear(color->b);
        colors[4 * i + 3] = 1;
    }
    return colors;
}

// Their V points up, and ours down.
static const float *read_uvs(assimp_reader *reader, const struct aiVector3D *given,
                             const uint32_t *origins, uint32_t count)
{
    float *uvs = assimp_scratch(reader, count, 2 * sizeof *uvs);
    for (size_t i = 0; uvs && i < count; i++) {
        const struct aiVector3D *uv = &given[origins[i]];
        uvs[2 * i] = isfinite(uv->x) ? uv->x : 0;
        uvs[2 * i + 1] = isfinite(uv->y) ? 1 - uv->y : 0;
    }
    return uvs;
}

const uint32_t *assimp_read_geometry(assimp_reader *reader, const assimp_shape *shape,
                                     model_geometry *geometry)
{
    const struct aiMesh *mesh = shape->mesh;
    culet_mesh_desc *desc = &geometry->desc;
    desc->topology = shape->topology;
    desc->index_count = count_indices(mesh, shape->topology);
    uint32_t *indices = assimp_scratch(reader, desc->index_count, sizeof *indices);
    if (!indices)
        return NULL;
    list_indices(shape, indices);
    const uint32_t *origins = renumber(reader, mesh, indices, desc);
    float *positions = assimp_scratch(reader, desc->vertex_count, 3 * sizeof *positions);
    if (!origins || !positions)
        return NULL;
    geometry->box = MODEL_EMPTY_BOX;
    for (uint32_t i = 0; i < desc->vertex_count; i++) {
        store(widen(&mesh->mVertices[origins[i]]), positions, i);
        model_grow_box(&geometry->box, positions + 3 * (size_t)i);
    }
    desc->indices = indices;
    desc->positions = positions;

    // Those of STL only repeat the winding, where they are right.
    if (mesh->mNormals && reader->format != ASSIMP_STL)
        read_normals(reader, mesh, origins, indices, desc);
    if (mesh->mColors[0])
        desc->colors = read_colors(reader, mesh->mColors[0], origins, desc->vertex_count);
    for (int i = 0; i < 2; i++) {
        uint32_t set = shape->uv_sets[i];
        // COLLADA may number its only set 1.
        if (set != MODEL_NONE &&
            (set >= AI_MAX_NUMBER_OF_TEXTURECOORDS || !mesh->mTextureCoords[set]))
            set = 0;
        if (set != MODEL_NONE && mesh->mTextureCoords[set])
            desc->uvs[i] = read_uvs(reader, mesh->mTextureCoords[set], origins, desc->vertex_count);
    }
    return assimp_failed(reader) ? NULL : origins;
}

// ---- Twins --------------------------------------------------------------------------------------

static uint64_t mix(uint64_t bits)
{
    bits = (bits ^ bits >> 31) * UINT64_C(0x9E3779B97F4A7C15);
    return bits ^ bits >> 29;
}

static uint64_t hash_point(const struct aiVector3D *point)
{
    const float values[3] = {point->x + 0.0F, point->y + 0.0F, point->z + 0.0F}; // without -0
    uint32_t bits[3];
    memcpy(bits, values, sizeof bits);
    return mix(mix(mix(bits[0] + UINT64_C(1)) + bits[1]) + bits[2]);
}

// The product is the same from whichever corner it starts, and changes its sign with the winding.
uint64_t assimp_sum_facings(const struct aiMesh *mesh)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices != 3)
            continue;
        uint64_t a = hash_point(&mesh->mVertices[face->mIndices[0]]),
                 b = hash_point(&mesh->mVertices[face->mIndices[1]]),
                 c = hash_point(&mesh->mVertices[face->mIndices[2]]);
        sum += (a - b) * (b - c) * (c - a) * mix(a + b + c);
    }
    return sum;
}
