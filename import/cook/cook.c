#include "cook/cook.h"

#include "cook/bad_alloc.h"
#include "cook/clusters.h"
#include "cook/connectivity.h"
#include "cook/levels.h"
#include "cook/sparse_targets.h"
#include "cook/streams.h"
#include "cook/team.h"

#include <meshoptimizer.h>
#include <string.h>

typedef struct workspace {
    cook_job *job;
    cook_share share;
    import_arena scratch, passing; // for the whole mesh, and for one step
} workspace;

// Replaces each stream with a copy in `memory`, in which vertex i has become `remap[i]`. NULL
// `remap` leaves the vertices where they are.
static bool move_vertices(culet_mesh_desc *mesh, const uint32_t *remap, size_t count,
                          import_arena *memory)
{
    for (size_t i = 0; i < cook_stream_count(mesh); i++) {
        cook_stream stream = cook_get_stream(mesh, i);
        if (!stream.data)
            continue;
        void *moved = import_arena_alloc(memory, count, stream.size);
        if (!moved)
            return false;
        if (remap)
            meshopt_remapVertexBuffer(moved, stream.data, mesh->vertex_count, stream.size, remap);
        else
            memcpy(moved, stream.data, count * stream.size);
        cook_set_stream(mesh, i, moved);
    }
    mesh->vertex_count = (uint32_t)count;
    return cook_move_sparse_targets(mesh, remap, memory);
}

// Gives equal vertices equal numbers, and returns how many numbers there are. meshoptimizer
// compares only so many streams at once, so each round's numbers go into the next as a stream.
static size_t number_vertices(const culet_mesh_desc *mesh, const uint64_t *groups,
                              uint32_t *numbers, uint32_t *earlier)
{
    struct meshopt_Stream streams[16] = {{groups, sizeof *groups, sizeof *groups}};
    size_t held = groups != NULL, count = 0, total = cook_stream_count(mesh);
    for (size_t i = 0; i < total; i++) {
        cook_stream stream = cook_get_stream(mesh, i);
        if (stream.data)
            streams[held++] = (struct meshopt_Stream){stream.data, stream.size, stream.size};
        if (held < sizeof streams / sizeof *streams && i + 1 < total)
            continue;
        count = meshopt_generateVertexRemapMulti(numbers, mesh->indices, mesh->index_count,
                                                 mesh->vertex_count, streams, held);
        memcpy(earlier, numbers, mesh->vertex_count * sizeof *earlier);
        streams[0] = (struct meshopt_Stream){earlier, sizeof *earlier, sizeof *earlier};
        held = 1;
    }
    return count;
}

static bool merge_vertices(culet_mesh_desc *mesh, import_arena *scratch, import_arena *memory)
{
    if (!mesh->indices)
        mesh->index_count = mesh->vertex_count;
    uint32_t *remap = import_arena_alloc(scratch, mesh->vertex_count, 2 * sizeof *remap);
    uint32_t *indices = import_arena_alloc(memory, mesh->index_count, sizeof *indices);
    uint64_t *groups;
    if (!remap || !indices || !cook_group_by_sparse_targets(mesh, &groups, scratch))
        return false;
    size_t count = number_vertices(mesh, groups, remap, remap + mesh->vertex_count);
    meshopt_remapIndexBuffer(indices, mesh->indices, mesh->index_count, remap);
    mesh->indices = indices;
    return move_vertices(mesh, remap, count, memory);
}

static bool skip_if_mostly_fans(const culet_mesh_desc *mesh, workspace *work)
{
    uint32_t *welded = import_arena_alloc(&work->scratch, mesh->vertex_count, sizeof *welded);
    uint32_t *corners = import_arena_alloc(&work->scratch, mesh->vertex_count, sizeof *corners);
    if (!welded || !corners)
        return false;
    meshopt_generatePositionRemap(welded, mesh->positions, mesh->vertex_count, 3 * sizeof(float));
    if (cook_is_mostly_fans(mesh->indices, mesh->index_count, welded, corners))
        work->job->skip_levels = work->job->keep_order = true;
    return true;
}

static bool order_triangles(uint32_t *ordered, const uint32_t *indices, uint32_t count,
                            const culet_mesh_desc *mesh, workspace *work)
{
    if (mesh->index_count / 3 >= CULET_LARGE_MESH && count / 3 > CULET_CLUSTER_TRIANGLES) {
        bool done = cook_order_in_clusters(ordered, indices, count, mesh, &work->passing);
        import_arena_free(&work->passing);
        return done;
    }
    meshopt_optimizeVertexCache(ordered, indices, count, mesh->vertex_count);
    return true;
}

// Vertices are numbered by first use from the coarsest level to the full mesh, so that the few of
// a coarse level lie together.
static bool put_in_order(culet_mesh_desc *mesh, workspace *work)
{
    size_t total = mesh->index_count;
    for (uint32_t i = 0; i < mesh->level_count; i++)
        total += mesh->levels[i].index_count;
    import_arena *memory = &work->job->memory;
    uint32_t *indices = import_arena_alloc(memory, total, sizeof *indices);
    culet_level_desc *levels = import_arena_alloc(memory, mesh->level_count, sizeof *levels);
    uint32_t *remap = import_arena_alloc(&work->scratch, mesh->vertex_count, sizeof *remap);
    if (!indices || !levels || !remap)
        return false;

    uint32_t *next = indices;
    for (uint32_t i = mesh->level_count; i-- > 0;) {
        levels[i] = mesh->levels[i];
        if (!order_triangles(next, levels[i].indices, levels[i].index_count, mesh, work))
            return false;
        levels[i].indices = next;
        next += levels[i].index_count;
    }
    if (work->job->keep_order)
        memcpy(next, mesh->indices, mesh->index_count * sizeof *next);
    else if (!order_triangles(next, mesh->indices, mesh->index_count, mesh, work))
        return false;
    mesh->indices = next;
    mesh->levels = levels;

    size_t count = meshopt_optimizeVertexFetchRemap(remap, indices, total, mesh->vertex_count);
    meshopt_remapIndexBuffer(indices, indices, total, remap);
    return move_vertices(mesh, remap, count, memory);
}

// NULL stays NULL. Clears `has_room` for want of memory.
static const void *keep(const void *data, size_t size, import_arena *memory, bool *has_room)
{
    void *copy = data ? import_arena_alloc(memory, size, 1) : NULL;
    *has_room &= copy || !data;
    return copy ? memcpy(copy, data, size) : NULL;
}

static uint32_t triangles_of(const culet_mesh_desc *mesh)
{
    return (mesh->indices ? mesh->index_count : mesh->vertex_count) / 3;
}

static bool give_hierarchy(culet_mesh_desc *mesh, workspace *work)
{
    cook_job *job = work->job;
    if (!merge_vertices(mesh, &work->passing, job->drops_arrays ? &work->scratch : &job->memory))
        return false;
    import_arena_free(&work->passing);
    import_workers workers = cook_share_workers(&work->share);
    job->hierarchy = cook_build_hierarchy(mesh, job->keep_borders, &workers, &job->memory);
    if (!job->hierarchy)
        return false;
    mesh->hierarchy = &job->hierarchy->desc;
    if (job->drops_arrays) {
        mesh->indices = NULL;
        for (size_t i = 0; i < cook_stream_count(mesh); i++)
            cook_set_stream(mesh, i, NULL);
    }
    return true;
}

static bool cook_triangles(culet_mesh_desc *mesh, workspace *work)
{
    cook_job *job = work->job;
    // An error that is measured at rest says nothing about any other pose.
    job->skip_levels |= mesh->joints || mesh->target_count > 0;
    if (job->hierarchy_triangles > 0 && triangles_of(mesh) >= job->hierarchy_triangles &&
        !job->skip_levels && !job->keep_order)
        return give_hierarchy(mesh, work);
    return merge_vertices(mesh, &work->scratch, &work->scratch) &&
           skip_if_mostly_fans(mesh, work) &&
           (job->skip_levels || cook_levels(mesh, job->keep_borders, &work->scratch)) &&
           put_in_order(mesh, work);
}

static bool cook_mesh(void *user)
{
    workspace *work = user;
    culet_mesh_desc *mesh = work->job->mesh;
    import_arena *memory = &work->job->memory;
    bool has_room = true;
    mesh->levels = NULL;
    mesh->level_count = 0;
    mesh->hierarchy = NULL;
    mesh->label = keep(mesh->label, mesh->label ? strlen(mesh->label) + 1 : 0, memory, &has_room);
    mesh->targets =
        keep(mesh->targets, mesh->target_count * sizeof *mesh->targets, memory, &has_room);
    if (mesh->topology == CULET_TRIANGLES)
        return has_room && cook_triangles(mesh, work);
    mesh->indices =
        keep(mesh->indices, mesh->index_count * sizeof *mesh->indices, memory, &has_room);
    return has_room && move_vertices(mesh, NULL, mesh->vertex_count, memory);
}

typedef struct batch {
    cook_job *jobs;
    cook_team team;
} batch;

static bool run_job(void *user, size_t index)
{
    batch *all = user;
    workspace work = {.job = &all->jobs[index]};
    work.share = (cook_share){.team = &all->team, .triangles = triangles_of(work.job->mesh)};
    bool done = cook_catch_bad_alloc(cook_mesh, &work);
    import_arena_free(&work.scratch);
    import_arena_free(&work.passing);
    if (done)
        cook_share_finish(&work.share);
    return done;
}

bool cook_meshes(cook_job *jobs, size_t count, const import_workers *workers, import_arena *kept)
{
    batch all = {.jobs = jobs};
    cook_team_init(&all.team, workers);
    for (size_t i = 0; i < count; i++)
        cook_team_add(&all.team, triangles_of(jobs[i].mesh));
    bool done = cook_team_run(&all.team, run_job, &all, count);
    for (size_t i = 0; i < count; i++)
        import_arena_adopt(kept, &jobs[i].memory);
    return done;
}
