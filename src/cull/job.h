// A cull job is all that decides what is drawn. A view has one, and so has each shadow map.
#ifndef CULET_CULL_JOB_H
#define CULET_CULL_JOB_H

#include "frame/frame.h"

// A set of jobs that each pass covers at once. Only the compute rasterizer takes more than one.
typedef struct cull_job {
    job_record record; // of the first
    uint32_t count;
    uint64_t record_offset; // among the frame's constants, where the others follow it
    culet_mode mode;
    gpu_resource *hzb;   // if the mode is occlusion
    bool has_history;    // the HZB holds the frame before
    bool fills_bins;     // for the hardware, or for diagnostics
    uint64_t candidates; // of all of its jobs
    gpu_resource *subject_fates;
    gpu_resource *explanations;  // if any instance is watched
    gpu_resource *page_requests; // if it asks for the pages that it lacks

    size_t first_direct_draw, direct_draw_count; // of the frame's, once the CPU has culled it
} cull_job;

static inline bool culls_on_gpu(culet_mode mode)
{
    return mode == CULET_MODE_OCCLUSION || mode == CULET_MODE_FRUSTUM;
}

static inline bool has_post(const cull_job *job)
{
    return job->has_history || job->record.least_occluder > 0;
}

// For the hardware. The compute rasterizer's are culled as its instances are split.
static inline bool culls_clusters(const cull_job *job)
{
    return job->record.cluster_room.items > 0;
}

// A host draws whole levels.
static inline bool walks_pages(const frame *f, const cull_job *job)
{
    return has_hierarchies(f->scene) && culls_on_gpu(job->mode) && !job->record.keeps_seams &&
           job->record.subset != 0;
}

// Whether the hardware's second phase may have to draw the hierarchies of the first whole.
static inline bool requeues_hierarchies(const frame *f, const cull_job *job)
{
    return walks_pages(f, job) && !job->record.lists_runs && has_post(job) &&
           f->work.pages_may_overflow;
}

static inline bool splits_instances(const frame *f, const cull_job *job)
{
    return job->record.lists_runs && culls_on_gpu(job->mode) &&
           ((job->record.lists_clusters && f->scene->bins.items > 0) ||
            f->scene->meshes.longest_level > LONGEST_RUN);
}

// Spares a kernel that culls the tests of which the job has no need.
static inline gpu_pipeline_desc culling(const frame *f, const cull_job *job,
                                        gpu_pipeline_desc kernel)
{
    const table *tables = f->scene->tables;
    kernel.shows_all = job->record.options.plane_count == 0 && (job->record.options.layers & 1) &&
                       tables[TABLE_LAYERS].count == 0 && tables[TABLE_FLAGS].count == 0 &&
                       tables[TABLE_WORLDS].count == 0;
    return kernel;
}

// For the pass that is added next.
static inline cull_context use_job(frame *f, const cull_job *job)
{
    if (job->subject_fates)
        graph_use_all(&f->graph, job->subject_fates, USE_COMPUTE_READ);
    return (cull_context){constant_address(f, 0), constant_address(f, job->record_offset)};
}

// The scene as the job's camera sees it, for passes that know nothing of culling.
static inline scene_view view_of_job(const frame *f, const cull_job *job)
{
    VkDeviceAddress record = constant_address(f, job->record_offset);
    return (scene_view){constant_address(f, 0), record + offsetof(job_record, camera),
                        record + offsetof(job_record, options)};
}

#endif
