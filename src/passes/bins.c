// From the bits that a phase's culling has set to its ids and draws.
#include "passes/passes.h"

static VkDeviceAddress use_bits(frame *f, uint32_t phase)
{
    return use_work(f, WORK_BITS, USE_COMPUTE_READ) + workspace_bits_offset(&f->work, phase);
}

void add_bins(frame *f, uint32_t phase)
{
    const char *name = phase == PHASE_MAIN ? "main_bins" : "post_bins";
    bins_args args = {
        .tables.view = use_work(f, WORK_VIEW, USE_COMPUTE_READ),
        .bits = use_bits(f, phase),
        .block_ranks = use_work(f, WORK_BLOCK_RANKS, USE_COMPUTE_WRITE),
        .chunk_ranks = use_work(f, WORK_CHUNK_RANKS, USE_COMPUTE_WRITE),
    };
    add_dispatch(f, name, CALL(f, PROGRAM_RANK_BLOCKS, args), f->work.chunk_count);

    args = (bins_args){
        .tables.view = use_work(f, WORK_VIEW, USE_COMPUTE_READ),
        .chunk_ranks = use_work(f, WORK_CHUNK_RANKS, USE_COMPUTE_UPDATE),
    };
    add_dispatch(f, name, CALL(f, PROGRAM_RANK_CHUNKS, args), 1);

    args = (bins_args){
        .tables = use_member_tables(f),
        .tally = use_work(f, WORK_TALLY, USE_COMPUTE_UPDATE),
        .opened = use_work(f, WORK_OPENED, USE_COMPUTE_READ),
        .bits = use_bits(f, phase),
        .block_ranks = use_work(f, WORK_BLOCK_RANKS, USE_COMPUTE_READ),
        .chunk_ranks = use_work(f, WORK_CHUNK_RANKS, USE_COMPUTE_READ),
        .ids = use_work(f, WORK_IDS, USE_COMPUTE_WRITE),
        .commands = use_work(f, WORK_COMMANDS, USE_COMPUTE_WRITE) +
                    workspace_commands_offset(&f->work, phase),
        .phase = phase,
    };
    add_list_dispatch(f, name, CALL(f, PROGRAM_FILL_BINS, args), opened_list_offset(phase));
}
