// Counts each id's pixels and finds their bounds. Sums and maxima do not depend on the order of
// threads. Pixels are combined down a column, then within a work group, and only then in the table.
import lib.records;

#include "shared/coverage.h"

[[vk::push_constant]]
coverage_args args;
[[vk::binding(0)]]
Texture2D<uint> ids;

// An entry goes to the first id that hashes to it. The others go straight to the table.
groupshared coverage_record nearby[COVERAGE_COLUMNS];

uint hash_of(uint id)
{
    id = (id ^ id >> 16) * 0x9E3779B1U;
    id = (id ^ id >> 15) * 0x9E3779B1U;
    return id ^ id >> 16;
}

// Adds to an entry that is vacant or has the same id. Returns whether it was such a one.
[ForceInline]
bool add_to(__ref coverage_record entry, coverage_record seen)
{
    uint owner;
    InterlockedCompareExchange(entry.id, 0, seen.id, owner);
    if (owner != 0 && owner != seen.id)
        return false;
    InterlockedAdd(entry.pixels, seen.pixels);
    InterlockedMax(entry.not_left, seen.not_left);
    InterlockedMax(entry.not_top, seen.not_top);
    InterlockedMax(entry.right, seen.right);
    InterlockedMax(entry.bottom, seen.bottom);
    return true;
}

void add_to_table(coverage_record seen)
{
    uint index = hash_of(seen.id) % args.table_size;
    while (!add_to(args.table[index], seen))
        index = (index + 1) % args.table_size;
}

void count_column(uint x, uint top, uint end)
{
    uint id = 0, start = top;
    for (uint y = top; y <= end; y++) {
        uint next = y < end ? ids[uint2(x, y)] : 0;
        if (next == id)
            continue;
        coverage_record run = { id, y - start, ~x, ~start, x, y - 1 };
        if (id != 0) {
            if (!add_to(nearby[hash_of(id) % COVERAGE_COLUMNS], run))
                add_to_table(run);
        }
        id = next;
        start = y;
    }
}

[shader("compute")]
[numthreads(COVERAGE_COLUMNS, 1, 1)]
void count_pixels(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    nearby[thread.x] = { 0, 0, 0, 0, 0, 0 };
    GroupMemoryBarrierWithGroupSync();
    const uint2 tile_size = { COVERAGE_COLUMNS, COVERAGE_ROWS };
    uint2 tiles = (args.size + tile_size - 1) / tile_size, end = args.origin + args.size;
    for (uint tile = work_group.x; tile < tiles.x * tiles.y; tile += work_groups()) {
        uint2 first = args.origin + uint2(tile % tiles.x, tile / tiles.x) * tile_size;
        if (first.x + thread.x < end.x)
            count_column(first.x + thread.x, first.y, min(first.y + COVERAGE_ROWS, end.y));
    }
    GroupMemoryBarrierWithGroupSync();
    if (nearby[thread.x].id != 0)
        add_to_table(nearby[thread.x]);
}

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void list_seen(uint3 thread: SV_DispatchThreadID)
{
    for (uint i = thread.x; i < args.table_size; i += work_groups() * WIDE_GROUP) {
        if (args.table[i].id == 0)
            continue;
        uint place;
        InterlockedAdd(*args.count, 1, place);
        args.list[place] = args.table[i];
    }
}
