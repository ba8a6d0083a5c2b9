// Turns the bit set of one phase into a list of ids and a list of draws, both in the order of the
// bits. That order is the same from run to run, so surfaces that tie in depth never flicker.
import lib.members;
import lib.records;
import lib.scan;

[[vk::push_constant]]
bins_args args;

// Ranks the blocks within each chunk, and leaves each chunk's count.
[shader("compute")]
[numthreads(CHUNK_BLOCKS, 1, 1)]
void rank_blocks(uint3 job: SV_GroupID, uint thread: SV_GroupIndex)
{
    for (uint chunk = job.x; chunk < args.tables.view->chunk_count; chunk += work_groups()) {
        uint block = chunk * CHUNK_BLOCKS + thread;
        uint4 *words = (uint4 *)(args.bits + block * BLOCK_WORDS);
        uint4 counts = countbits(loadAligned<16>(words)) + countbits(loadAligned<16>(words + 1));
        uint total;
        args.block_ranks[block] =
            sum_before(thread, counts.x + counts.y + counts.z + counts.w, total);
        if (thread == 0)
            args.chunk_ranks[chunk] = total;
    }
}

// One work group turns the chunks' counts into ranks.
[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void rank_chunks(uint thread: SV_GroupIndex)
{
    uint count = args.tables.view->chunk_count;
    uint share = (count + WIDE_GROUP - 1) / WIDE_GROUP;
    uint first = thread * share, end = min(first + share, count);
    uint sum = 0;
    for (uint chunk = first; chunk < end; chunk++)
        sum += args.chunk_ranks[chunk];
    uint total;
    uint rank = sum_before(thread, sum, total);
    for (uint chunk = first; chunk < end; chunk++) {
        uint own = args.chunk_ranks[chunk];
        args.chunk_ranks[chunk] = rank;
        rank += own;
    }
}

// How many bits before this one are set.
uint rank_of(uint bit)
{
    uint word = bit / 32, block = word / BLOCK_WORDS;
    uint rank = args.chunk_ranks[bit / CHUNK_BITS] + args.block_ranks[block];
    for (uint before = block * BLOCK_WORDS; before < word; before++)
        rank += countbits(args.bits[before]);
    return rank + countbits(args.bits[word] & ((1U << bit % 32) - 1));
}

void write_draw(member m, uint level, uint first_id, uint count)
{
    view_constants *view = args.tables.view;
    uint pipeline = m.pipeline();
    uint index = rank_of(m.draw_bit(args.tables, level)) - rank_of(pipeline * view->level_count);
    draw_command command = make_command(args.tables, m, level, first_id, count);
    args.commands[view->first_command[pipeline] + index] = command;
    InterlockedAdd(args.tally->draws[args.phase * BIN_PIPELINES + pipeline], 1);
    if (!is_lines_or_points(pipeline))
        count_triangles(args.tally, command);
}

// Each instance writes its id, and the first of each draw writes the draw.
[shader("compute")]
[numthreads(GROUP_SIZE, 1, 1)]
void fill_bins(uint3 job: SV_GroupID, uint lane: SV_GroupIndex)
{
    uint count = args.tally->opened[args.phase].count;
    for (uint i = job.x; i < count; i += work_groups()) {
        group_item item = args.opened[within(i, count)];
        if (!has_lane(item.lanes, lane))
            continue;
        member m = member_of_group(args.tables, item.group, lane);
        uint level = m.level(args.tables);
        uint rank = rank_of(m.own_bit(args.tables, level));
        uint index = rank - rank_of(args.tables.view->first_bin_bit);
        args.ids[index] = make_entry(m.slot, level) | (args.phase == PHASE_POST ? ENTRY_POST : 0);
        if (rank == rank_of(m.level_bit(args.tables, level)))
            write_draw(m, level, index, rank_of(m.level_bit(args.tables, level + 1)) - rank);
    }
}
