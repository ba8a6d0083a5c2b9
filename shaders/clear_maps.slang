// Clears what the jobs of a set will draw of their shadow maps. Those parts are of whole squares.
import lib.grid;
import lib.records;

[[vk::push_constant]]
clear_maps_args args;

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void clear_maps(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    uint across = args.size / MAP_SQUARE, count = across * across * args.count;
    for (uint square = work_group.x; square < count; square += work_groups()) {
        job_record *job = args.jobs + within(square / (across * across), args.count);
        uint2 corner = uint2(square % across, square / across % across) * MAP_SQUARE;
        if (any(corner < job->first_pixel) || any(corner > job->last_pixel))
            continue;
        for (uint i = 4 * thread; i < MAP_SQUARE * MAP_SQUARE; i += 4 * WIDE_GROUP) {
            uint index =
                index_of(args.size, job->layer, corner + uint2(i % MAP_SQUARE, i / MAP_SQUARE));
            storeAligned<16>((uint4 *)(args.texels + index), uint4(0));
        }
    }
}
