// Sorts the blended instances that culling let through, far to near and then by slot, and writes a
// draw for each: for a host, or for counting by bin. A merge sort in which each key finds its own
// place.
import lib.members;
import lib.projection;
import lib.records;

[[vk::push_constant]]
blend_order_args args;

// Keys are an order and an entry, and no two have the same slot.
bool precedes(uint2 a, uint2 b)
{
    return a.x != b.x ? a.x < b.x : slot_of(a.y) < slot_of(b.y);
}

uint2 key_of(uint entry)
{
    member m = member(args.context, slot_of(entry));
    camera_record camera = load_camera(&args.context.job->camera);
    float3 center = transform(m.instance, m.mesh->center, relative_position(m.instance, camera));
    uint bits = asuint(distance_to(camera, center));
    return uint2(bits >> 31 != 0 ? bits : ~bits & 0x7FFFFFFF, entry);
}

groupshared uint2 tile_keys[WIDE_GROUP];

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void sort_tiles(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    uint count = args.counters->blended;
    for (uint first = work_group.x * WIDE_GROUP; first < count;
         first += work_groups() * WIDE_GROUP) {
        uint length = min(count - first, WIDE_GROUP);
        if (thread < length)
            tile_keys[thread] = key_of(args.blended[first + thread]);
        GroupMemoryBarrierWithGroupSync();
        if (thread < length) {
            uint rank = 0;
            for (uint other = 0; other < length; other++)
                rank += precedes(tile_keys[other], tile_keys[thread]) ? 1 : 0;
            args.to[first + rank] = tile_keys[thread];
        }
        GroupMemoryBarrierWithGroupSync();
    }
}

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void merge_runs(uint3 id: SV_DispatchThreadID)
{
    uint count = args.counters->blended;
    for (uint i = id.x; i < count; i += work_groups() * WIDE_GROUP) {
        uint2 key = args.from[i];
        uint own_run = i & ~(args.run - 1);
        uint other_run = min(own_run ^ args.run, count);
        uint low = other_run, high = min(other_run + args.run, count);
        while (low < high) {
            uint middle = (low + high) / 2;
            if (precedes(args.from[middle], key))
                low = middle + 1;
            else
                high = middle;
        }
        args.to[(i & ~args.run) + (low - other_run)] = key;
    }
}

// A double-sided instance is drawn twice, so that its far side lies under its near side. Each
// list has a command for every instance, which draws nothing if that is of another topology.
[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void write_blended_draws(uint3 id: SV_DispatchThreadID)
{
    for (uint i = id.x; i < args.counters->blended; i += work_groups() * WIDE_GROUP) {
        uint entry = args.from[i].y;
        member m = member(args.context, slot_of(entry));
        uint sides = sides_of(&args.context.job->options, m.instance);
        uint topology = 3 - m.mesh->corners;
        bool both = sides == SIDES_BOTH && topology == 0;
        bool mirrored = both ? is_mirrored(normalized_basis(m.instance)) : sides == SIDES_MIRRORED;
        uint front = entry | (mirrored ? ENTRY_CLOCKWISE : 0);
        args.ids[2 * i] = both ? front ^ ENTRY_CLOCKWISE : front;
        args.ids[2 * i + 1] = front;
        draw_command command = make_command(args.context, m, level_of(entry), 2 * i, both ? 2 : 1);
        bool is_hosts = args.context.job->keeps_seams != 0;
        if (topology == 0 && is_hosts)
            count_triangles(args.counters, command);
        bool is_in_bin = m.pipeline() < BIN_PIPELINES && !is_hosts; // and counted there
        uint instances = is_in_bin ? 0 : command.instance_count;
        for (uint list = 0; list < args.lists; list++) {
            command.instance_count = list == topology ? instances : 0;
            args.commands[list * args.context.scene->blended_room + i] = command;
        }
    }
}
