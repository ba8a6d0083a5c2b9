#include "cook.h"

#include "chain.h"
#include "guard.h"
#include "streams.h"
#include "workers.h"

#include <meshoptimizer.h>
#include <string.h>

// meshoptimizer takes time by the square of the triangles that meet in one place. A mesh whose
// corners each meet more than this many, on average, gets no levels and keeps its order.
enum { MOST_MEETINGS = 1024 };

typedef struct kitchen {
    cook_job *job;
    gltf_arena scratch;
    uint32_t *twins; // for each vertex, the first in the same place
} kitchen;

// Replaces each stream with a copy in `memory`, in which vertex i has become `remap[i]`.
static bool move_vertices(culet_mesh_desc *mesh, const uint32_t *remap, size_t count,
                          gltf_arena *memory)
{
    for (const cook_stream *s = cook_streams; s < cook_streams + COOK_STREAM_COUNT; s++) {
        const void *old = cook_get_stream(mesh, s);
        if (!old)
            continue;
        void *moved = gltf_arena_alloc(memory, count, s->size);
        if (!moved)
            return false;
        meshopt_remapVertexBuffer(moved, old, mesh->vertex_count, s->size, remap);
        cook_set_stream(mesh, s, moved);
    }
    mesh->vertex_count = (uint32_t)count;
    return true;
}

static bool merge_vertices(culet_mesh_desc *mesh, gltf_arena *scratch)
{
    struct meshopt_Stream streams[COOK_STREAM_COUNT];
    size_t stream_count = 0;
    for (const cook_stream *s = cook_streams; s < cook_streams + COOK_STREAM_COUNT; s++)
        if (cook_get_stream(mesh, s))
            streams[stream_count++] =
                (struct meshopt_Stream){cook_get_stream(mesh, s), s->size, s->size};

    if (!mesh->indices)
        mesh->index_count = mesh->vertex_count;
    uint32_t *remap = gltf_arena_alloc(scratch, mesh->vertex_count, sizeof *remap);
    uint32_t *indices = gltf_arena_alloc(scratch, mesh->index_count, sizeof *indices);
    if (!remap || !indices)
        return false;
    size_t count = meshopt_generateVertexRemapMulti(remap, mesh->indices, mesh->index_count,
                                                    mesh->vertex_count, streams, stream_count);
    meshopt_remapIndexBuffer(indices, mesh->indices, mesh->index_count, remap);
    mesh->indices = indices;
    return move_vertices(mesh, remap, count, scratch);
}

static bool find_twins(const culet_mesh_desc *mesh, kitchen *k)
{
    k->twins = gltf_arena_alloc(&k->scratch, mesh->vertex_count, sizeof *k->twins);
    uint32_t *corners = gltf_arena_alloc(&k->scratch, mesh->vertex_count, sizeof *corners);
    if (!k->twins || !corners)
        return false;
    meshopt_generatePositionRemap(k->twins, mesh->positions, mesh->vertex_count, 3 * sizeof(float));
    uint64_t meetings = 0;
    for (uint32_t i = 0; i < mesh->index_count; i++)
        meetings += 2 * (uint64_t)corners[k->twins[mesh->indices[i]]]++;
    if (meetings > (uint64_t)MOST_MEETINGS * mesh->index_count)
        k->job->skip_levels = k->job->keep_order = true;
    return true;
}

// Vertices are numbered by first use from the coarsest level to the full mesh, so that the few of
// a coarse level lie together.
static bool put_in_order(culet_mesh_desc *mesh, kitchen *k)
{
    size_t total = mesh->index_count;
    for (uint32_t i = 0; i < mesh->level_count; i++)
        total += mesh->levels[i].index_count;
    gltf_arena *memory = &k->job->memory;
    uint32_t *indices = gltf_arena_alloc(memory, total, sizeof *indices);
    culet_level_desc *levels = gltf_arena_alloc(memory, mesh->level_count, sizeof *levels);
    uint32_t *remap = gltf_arena_alloc(&k->scratch, mesh->vertex_count, sizeof *remap);
    if (!indices || !levels || !remap)
        return false;

    uint32_t *next = indices;
    for (uint32_t i = mesh->level_count; i-- > 0;) {
        levels[i] = mesh->levels[i];
        meshopt_optimizeVertexCache(next, levels[i].indices, levels[i].index_count,
                                    mesh->vertex_count);
        levels[i].indices = next;
        next += levels[i].index_count;
    }
    if (k->job->keep_order)
        memcpy(next, mesh->indices, mesh->index_count * sizeof *next);
    else
        meshopt_optimizeVertexCache(next, mesh->indices, mesh->index_count, mesh->vertex_count);
    mesh->indices = next;
    mesh->levels = levels;

    size_t count = meshopt_optimizeVertexFetchRemap(remap, indices, total, mesh->vertex_count);
    meshopt_remapIndexBuffer(indices, indices, total, remap);
    return move_vertices(mesh, remap, count, memory);
}

static bool keep_label(culet_mesh_desc *mesh, gltf_arena *memory)
{
    if (!mesh->label)
        return true;
    size_t size = strlen(mesh->label) + 1;
    char *label = gltf_arena_alloc(memory, size, 1);
    mesh->label = label ? memcpy(label, mesh->label, size) : NULL;
    return label != NULL;
}

static bool cook_mesh(void *user)
{
    kitchen *k = user;
    culet_mesh_desc *mesh = k->job->mesh;
    mesh->level_count = 0;
    return merge_vertices(mesh, &k->scratch) && find_twins(mesh, k) &&
           (k->job->skip_levels || cook_chain(mesh, k->twins, k->job->keep_borders, &k->scratch)) &&
           put_in_order(mesh, k) && keep_label(mesh, &k->job->memory);
}

static bool run_job(void *jobs, size_t index)
{
    kitchen k = {.job = (cook_job *)jobs + index};
    bool done = cook_guard(cook_mesh, &k);
    gltf_arena_free(&k.scratch);
    return done;
}

bool cook_meshes(cook_job *jobs, size_t count, uint32_t threads, gltf_arena *kept)
{
    bool done = gltf_run_jobs(run_job, jobs, count, threads);
    for (size_t i = 0; i < count; i++)
        gltf_arena_adopt(kept, &jobs[i].memory);
    return done;
}
