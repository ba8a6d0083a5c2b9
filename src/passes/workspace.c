#include "passes/workspace.h"

static void lay_out(workspace *work, const scene *s)
{
    work->level_count = (uint32_t)s->tables[TABLE_LEVELS].count;
    work->first_bin_bit = BIN_PIPELINES * work->level_count;
    // The bit just past the last bin is ranked too.
    work->chunk_count = (work->first_bin_bit + s->bins.bits.end) / CHUNK_BITS + 1;
    work->command_count = 0;
    for (uint32_t pipeline = 0; pipeline < BIN_PIPELINES; pipeline++) {
        work->first_command[pipeline] = work->command_count;
        work->command_count += s->bins.draw_room[pipeline];
    }
}

culet_result workspace_fit(workspace *work, const scene *s)
{
    lay_out(work, s);
    uint64_t groups = s->groups.count;
    uint64_t chunks = work->chunk_count;
    uint64_t blended = s->bins.blended;
    uint64_t binned = slots_in_use(&s->instances) - blended;
    const struct {
        const char *name;
        uint64_t bytes;
    } needs[WORK_COUNT] = {
        [WORK_SAVED_TRANSFORMS] = {"saved transforms",
                                   s->groups.moved.count * GROUP_SIZE * sizeof(instance_record)},
        [WORK_VIEW] = {"view constants", sizeof(view_constants)},
        [WORK_TALLY] = {"tally", sizeof(view_tally)},
        [WORK_OPENED] = {"opened groups", groups * sizeof(group_item)},
        [WORK_DEFERRED] = {"deferred groups", groups * sizeof(group_item)},
        [WORK_BITS] = {"bin bits", workspace_bits_offset(work, PHASE_COUNT)},
        [WORK_BLOCK_RANKS] = {"block ranks", chunks * CHUNK_BLOCKS * sizeof(uint32_t)},
        [WORK_CHUNK_RANKS] = {"chunk ranks", chunks * sizeof(uint32_t)},
        [WORK_IDS] = {"draw ids", binned * sizeof(uint32_t)},
        [WORK_COMMANDS] = {"draw commands", workspace_commands_offset(work, PHASE_COUNT)},
        [WORK_BLENDED] = {"blended instances", blended * sizeof(uint32_t)},
        [WORK_BLEND_KEYS] = {"blend keys", blended * sizeof(uint2)},
        [WORK_BLEND_SPARE_KEYS] = {"spare blend keys", blended * sizeof(uint2)},
        [WORK_BLEND_IDS] = {"blend ids", 2 * blended * sizeof(uint32_t)},
        [WORK_BLEND_COMMANDS] = {"blend commands", blended * sizeof(draw_command)},
    };
    for (work_buffer which = 0; which < WORK_COUNT; which++)
        TRY(gpu_reserve_buffer(s->gpu, needs[which].name, MEMORY_DEVICE, needs[which].bytes,
                               &work->buffers[which]));
    return CULET_OK;
}

void workspace_retire(workspace *work, gpu_device *gpu)
{
    for (work_buffer which = 0; which < WORK_COUNT; which++)
        gpu_retire(gpu, &work->buffers[which]);
}
