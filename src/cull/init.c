// Starts a set of jobs, with counters at zero and empty lists.
#include "cull/cull.h"

#include "frame/memory_check.h"

_Static_assert(sizeof(job_record) % 16 == 0 && sizeof(camera_record) % 16 == 0,
               "jobs lie in an array, and their cameras are loaded in wide words");
_Static_assert(offsetof(cull_counters, blended) + sizeof(uint32_t) == sizeof(cull_counters),
               "the other jobs' counts follow it");

_Static_assert(offsetof(job_record, camera) == 0, "lib/cut.slang finds a job by its camera");

enum { MAX_CLEARS = 9 };

typedef struct init_pass {
    VkBuffer counters;
    struct {
        VkBuffer buffer;
        uint64_t offset, bytes;
    } clears[MAX_CLEARS];
    uint32_t clear_count;
} init_pass;

cull_counters empty_counters(void)
{
    const list_head none = {.dispatch = {0, 1, 1}};
    const span_head no_spans = {.dispatch = {0, 1, 1}};
    return (cull_counters){
        .runs = {no_spans, no_spans},
        .large = {no_spans, no_spans},
        .split = no_spans,
        .blended_runs = none,
        .blended_tiles = none,
        .opened = {none, none},
        .deferred = none,
        .returning = none,
        .walks = none,
        .open_pages = none,
        .pages = {{.listed = none}, {.listed = none}},
    };
}

static culet_result record_init(gpu_batch *batch, const void *args)
{
    const init_pass *pass = args;
    const vulkan_functions *vk = &batch->gpu->vk;
    const cull_counters counters = empty_counters();
    vk->CmdUpdateBuffer(batch->commands, pass->counters, 0, sizeof counters, &counters);
    for (uint32_t i = 0; i < pass->clear_count; i++)
        vk->CmdFillBuffer(batch->commands, pass->clears[i].buffer, pass->clears[i].offset,
                          pass->clears[i].bytes, 0);
    return CULET_OK;
}

static VkBuffer use_as_target(frame *f, work_buffer which)
{
    use_work(f, which, USE_COPY_WRITE);
    return f->work.buffers[which]->buffer;
}

static void clear(frame *f, init_pass *pass, work_buffer which, uint64_t offset, uint64_t bytes)
{
    VkBuffer buffer = use_as_target(f, which);
    if (bytes > 0) {
        pass->clears[pass->clear_count].buffer = buffer;
        pass->clears[pass->clear_count].offset = offset;
        pass->clears[pass->clear_count++].bytes = bytes;
    }
}

static void clear_bins(frame *f, const cull_job *job, init_pass *pass)
{
    uint32_t phases = job->mode == CULET_MODE_OCCLUSION ? PHASE_COUNT : 1;
    if (culls_on_gpu(job->mode))
        clear(f, pass, WORK_BITS, 0, workspace_bits_offset(&f->work, phases));
    if (!f->gpu->info.multi_draw) { // then every command is drawn, used or not
        clear(f, pass, WORK_COMMANDS, 0, workspace_commands_offset(&f->work, phases));
        clear(f, pass, WORK_BLEND_COMMANDS, 0, workspace_blend_command_bytes(f->scene));
    }
}

static void clear_for_keys(frame *f, const cull_job *job, init_pass *pass)
{
    float2 size = job->record.camera.size;
    uint64_t bytes = (uint64_t)size.x * (uint64_t)size.y * job->count * sizeof(uint2);
    for (work_buffer which = WORK_FACE_KEYS; which <= WORK_LINE_HINTS; which++)
        if (workspace_has_keys(&f->work, f->scene, which))
            clear(f, pass, which, 0, bytes);
    clear(f, pass, WORK_COUNTERS, sizeof(cull_counters), (job->count - 1) * sizeof(uint32_t));
    if (has_post(job) && splits_instances(f, job))
        clear(f, pass, WORK_DEFERRED_UNITS, 0, round_up(f->work.compute.deferred_room, 32) / 8);
}

void add_init(frame *f, const cull_job *job)
{
    if (f->gpu->checks_memory)
        add_junk(f);
    for (work_buffer which = WORK_COUNTERS; which < WORK_COUNT; which++)
        graph_discard(&f->graph, f->work.buffers[which]);

    init_pass pass = {.counters = use_as_target(f, WORK_COUNTERS)};
    if (job->fills_bins)
        clear_bins(f, job, &pass);
    if (job->record.lists_runs && !job->record.is_shadow_map)
        clear_for_keys(f, job, &pass);
    f->unstaged_bytes += sizeof(cull_counters);
    graph_add_pass(&f->graph, "init", record_init, &pass, sizeof pass);
}
