// The point, spot and directional lights that reach a surface, in the order of their slots.
import lib.lamp_shadows;
import lib.projection;
import lib.records;
import lib.slabs;
import lib.surface;

struct lamp_walk {
    uint3 masks; // where those of its column, row and slice start
    uint block;  // the next
    uint words;  // that are left of the block before it
    uint word;
    uint bits; // that are left of that word

    __init(shade_args shading, surface point)
    {
        masks = block = words = word = bits = 0;
        if (!is_lit(LIT_BY_LAMPS))
            return;
        lamps_record *lamps = &shading.lighting->lamps;
        uint3 slabs = lamps->slabs;
        masks = slabs_of_point(load_camera(shading.view.camera), slabs, point.position);
        masks = (min(masks, slabs - 1) + uint3(0, slabs.x, slabs.x + slabs.y)) *
                lamp_mask_words(lamps->seen.count);
    }

    uint common_bits(lamps_record *lamps, uint at)
    {
        return lamps->masks[masks.x + at] & lamps->masks[masks.y + at] & lamps->masks[masks.z + at];
    }

    // Finds the next light that is in all three masks.
    [mutating]
    bool take(lamps_record *lamps, out uint index)
    {
        uint blocks = lamp_blocks(lamps->seen.count);
        while (bits == 0 && (words != 0 || block < blocks)) {
            if (words == 0) {
                words = common_bits(lamps, block++);
            } else {
                word = 32 * (block - 1) + firstbitlow(words);
                words &= words - 1;
                bits = common_bits(lamps, blocks + word);
            }
        }
        bool has_any = bits != 0;
        index = 32 * word + firstbitlow(bits);
        bits &= bits - 1;
        return has_any;
    }

    // Returns false after the last. The illuminance is that of a surface that faces the lamp.
    [mutating]
    bool next(shade_args shading, surface point, out float3 to_light, out float3 illuminance)
    {
        scene_root *scene = shading.view.scene;
        lamps_record *lamps = &shading.lighting->lamps;
        to_light = illuminance = 0;
        if (!is_lit(LIT_BY_LAMPS))
            return false;
        // Passing over those that give nothing here keeps neighbours in step for the costly part.
        uint slot = 0;
        for (uint index; all(illuminance == 0) && take(lamps, index);) {
            slot = row_in(scene->world_lights, lamps->seen, index);
            illuminance = illuminance_of(shading, scene->lights[slot], point.position, to_light);
        }
        if (all(illuminance == 0))
            return false;
        illuminance *= shading.lighting->environment.lamp_exposure;
        if (is_lit(LIT_WITH_LAMP_SHADOWS))
            illuminance *= lamplit_share(shading, point, slot, to_light);
        return true;
    }
}

float3 illuminance_of(shade_args shading, light_record lamp, float3 position, out float3 to_light)
{
    to_light = -lamp.direction;
    if (lamp.is_directional != 0)
        return lamp.color;
    float3 offset =
        from_eye(load_camera(shading.view.camera), lamp.position_high, lamp.position_low) -
        position;
    float squared = max(dot(offset, offset), 1e-12);
    to_light = offset * rsqrt(squared);
    float reach = squared * lamp.inverse_range * lamp.inverse_range;
    float cone = saturate(dot(-to_light, lamp.direction) * lamp.cone_scale + lamp.cone_offset);
    return lamp.color * (saturate(1 - reach * reach) * cone * cone / squared);
}
