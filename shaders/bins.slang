// Turns the bit set of a lone job's phase into a list of ids and a list of draws, both in the order
// of the bits. That order is the same from run to run, so surfaces that tie in depth never flicker.
import lib.members;
import lib.ranks;
import lib.records;
import lib.scan;

[[vk::push_constant]]
bins_args args;

ranked_bits phase_bits()
{
    return ranked_bits(args.context.scene, args.bits, args.ranks, args.phase);
}

// Ranks the blocks within each chunk, and leaves each chunk's count.
[shader("compute")]
[numthreads(CHUNK_BLOCKS, 1, 1)]
void rank_blocks(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    ranked_bits set = phase_bits();
    for (uint chunk = work_group.x; chunk < args.context.scene->bins.chunk_count;
         chunk += work_groups()) {
        uint block = chunk * CHUNK_BLOCKS + thread;
        uint4 *words = (uint4 *)(set.bits + block * BLOCK_WORDS);
        uint4 counts = countbits(loadAligned<16>(words)) + countbits(loadAligned<16>(words + 1));
        uint total;
        set.blocks[block] = sum_before(thread, counts.x + counts.y + counts.z + counts.w, total);
        if (thread == 0)
            set.chunks[chunk] = total;
    }
}

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void rank_chunks(uint thread: SV_GroupIndex)
{
    scan_in_place(thread, phase_bits().chunks, args.context.scene->bins.chunk_count);
}

void write_draw(member m, uint level, uint first_id, uint count)
{
    uint list = m.list(args.context, level);
    draw_command command = make_command(args.context, m, level, first_id, count);
    args.commands[m.command_index(args.context, phase_bits(), args.phase, level)] = command;
    InterlockedAdd(args.counters->draws[args.phase * LIST_COUNT + list], 1);
    bool is_culled_further = is_clustered(list) && args.context.job->cluster_room.items != 0;
    if (!is_lines_or_points(m.pipeline()) && !is_culled_further &&
        args.context.job->lists_runs == 0)
        count_triangles(args.counters, command);
}

// Each instance writes its id, and the first of each draw writes the draw.
void place_member(member m)
{
    ranked_bits set = phase_bits();
    uint level = m.level(args.context);
    uint rank = set.rank(m.own_bit(args.context, level));
    uint index = rank - set.rank(args.context.scene->bins.first_bin_bit);
    args.ids[index] = make_entry(m.slot, level) | (args.phase == PHASE_POST ? ENTRY_POST : 0);
    if (rank == set.rank(m.level_bit(args.context, level)))
        write_draw(m, level, index, set.rank(m.level_bit(args.context, level + 1)) - rank);
}

[shader("compute")]
[numthreads(GROUP_SIZE, 1, 1)]
void fill_bins(uint3 work_group: SV_GroupID, uint lane: SV_GroupIndex)
{
    uint count = args.counters->opened[args.phase].count;
    for (uint i = work_group.x; i < count; i += work_groups()) {
        group_item item = args.opened[within(i, count)];
        if (has_lane(item.lanes, lane))
            place_member(member_of_group(args.context, item.pair, lane));
    }
}

// The instances that the first phase drew in part.
[shader("compute")]
[numthreads(GROUP_SIZE, 1, 1)]
void fill_bins_again(uint3 id: SV_DispatchThreadID)
{
    for (uint i = id.x; i < args.counters->returning.count; i += work_groups() * GROUP_SIZE)
        place_member(member(args.context, args.returning[i]));
}
