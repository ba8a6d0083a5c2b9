// Fills the masks of the lights that may reach each slab. A work group takes one block of one
// picture's lights: a thread for each light bounds it, and then one for each slab gathers its bits.
import lib.grid;
import lib.projection;
import lib.records;
import lib.slabs;

#include "shared/list_lamps.h"

[[vk::push_constant]]
list_lamps_args args;

groupshared uint2 bounds[BLOCK_LAMPS]; // the first slab and the count, a byte for each way
groupshared uint in_view[32];

uint packed(uint3 bytes)
{
    return bytes.x | bytes.y << 8 | bytes.z << 16;
}

// Around all that a light with a range reaches, with room for rounding.
float4 sphere_of(camera_record camera, light_record lamp)
{
    float range = 1 / lamp.inverse_range;
    float cosine = lamp.cone_scale > 0 ? saturate(-lamp.cone_offset / lamp.cone_scale - 1e-5) : 0;
    bool is_narrow = cosine > sqrt(0.5);
    float ahead = is_narrow ? 0.5 / cosine : cosine;
    float radius = is_narrow ? ahead : sqrt(1 - cosine * cosine);
    float3 center = from_eye(camera, lamp.position_high, lamp.position_low);
    return float4(center + lamp.direction * (ahead * range),
                  radius * range * 1.001 + sum_of_magnitudes(center) * 1e-5);
}

void bound_lamp(shade_args shading, uint block, uint lane)
{
    const float LONGEST_RANGE = 1e18;
    scene_root *scene = shading.view.scene;
    lamps_record lamps = shading.lighting->lamps;
    camera_record camera = load_camera(shading.view.camera);
    uint index = block * BLOCK_LAMPS + lane;
    light_record lamp = scene->lights[row_in(scene->world_lights, lamps.seen, index)];
    if (index >= lamps.seen.count || all(lamp.color == 0))
        return;
    uint3 first = 0, count = lamps.slabs;
    if (lamp.is_directional == 0 && lamp.inverse_range * LONGEST_RANGE > 1) {
        float4 sphere = sphere_of(camera, lamp);
        if (!slabs_of_sphere(camera, lamps.slabs, sphere.xyz, sphere.w,
                             shading.view.options->line_reach + 1, first, count))
            return;
    }
    bounds[lane] = uint2(packed(first), packed(count));
    InterlockedOr(in_view[lane / 32], 1U << lane % 32);
}

void fill_block(lamps_record lamps, uint block, uint slab)
{
    uint3 starts = uint3(0, lamps.slabs.x, lamps.slabs.x + lamps.slabs.y);
    uint way = slab >= starts.z ? 2 : slab >= starts.y ? 1 : 0;
    uint own = slab - starts[way], wrap = way == 2 ? lamps.slabs.z - 1 : ~0U;
    uint *mask = lamps.masks + slab * lamp_mask_words(lamps.seen.count);
    uint *words = mask + (lamp_blocks(lamps.seen.count) + 32 * block);
    uint summary = 0;
    for (uint i = 0; i < 32; i++) {
        uint word = 0;
        for (uint left = in_view[i]; left != 0; left &= left - 1) {
            uint bit = firstbitlow(left) % 32;
            uint2 run = bounds[32 * i + bit] >> 8 * way & 255;
            word |= (own - run.x & wrap) < run.y ? 1U << bit : 0;
        }
        if (word != 0) { // else it is never read
            words[i] = word;
            summary |= 1U << i;
        }
    }
    mask[block] = summary;
}

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void list_lamps(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    uint pictures = args.pictures.grid.count;
    for (uint item = work_group.x; item < pictures * args.blocks; item += work_groups()) {
        shade_args shading = shading_of(args.pictures, item % pictures);
        lamps_record lamps = shading.lighting->lamps;
        uint block = item / pictures;
        if (block >= lamp_blocks(lamps.seen.count))
            continue;
        if (thread < 32)
            in_view[thread] = 0;
        GroupMemoryBarrierWithGroupSync();
        uint count = min(lamps.seen.count - block * BLOCK_LAMPS, BLOCK_LAMPS);
        for (uint lane = thread; lane < count; lane += WIDE_GROUP)
            bound_lamp(shading, block, lane);
        GroupMemoryBarrierWithGroupSync();
        uint slabs = lamps.slabs.x + lamps.slabs.y + lamps.slabs.z;
        for (uint slab = thread; slab < slabs; slab += WIDE_GROUP)
            fill_block(lamps, block, slab);
        GroupMemoryBarrierWithGroupSync();
    }
}
