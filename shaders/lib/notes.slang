// What a pixel of a temporal view remembers of the surfaces that its history shows.
import lib.hashes;
import lib.records;

// Hashes of an instance as it is now.
struct likeness {
    uint look, pose;
    bool is_gone;
}

// An owner is a slot plus 1, or 0 for the sky.
likeness likeness_of(scene_root *scene, uint slots, uint owner)
{
    if (owner == 0 || owner > slots)
        return { 0, 0, owner != 0 };
    uint slot = owner - 1;
    instance_record instance = load_instance(scene->instances, slot);
    if (pipeline_of(instance.mesh_and_pipeline) == PIPELINE_NONE)
        return { 0, 0, true };
    material_record *material = material_of_entry(scene, slot);
    uint look = hashed(hashed(1, scene->details[slot].id), side_value(scene->tint, slot));
    look = hashed(hashed(look, side_value(scene->flags, slot)), side_value(scene->layers, slot));
    look = hashed(hashed(look, material->base_color), material->emissive);

    mesh_record *mesh = scene->meshes + mesh_of(instance.mesh_and_pipeline);
    uint pose = hashed(hashed(hashed(1, instance.rows[0]), instance.rows[1]), instance.rows[2]);
    pose = hashed(hashed(hashed(pose, instance.position_low), mesh->center), mesh->extent);
    return { look, pose, false };
}

// A few bits of a hash. They differ by pixel, so a change that they miss is missed in few pixels.
uint digest(uint hash, uint2 pixel, uint bits)
{
    return hashed(hashed(hashed(hash, pixel.x | pixel.y << 16), 0), 0) >> (32 - bits);
}

static const uint OWNER_BITS = SLOT_BITS + 1, SPARE_BITS = 32 - OWNER_BITS;
static const uint CALM_BITS = 6, COLOR_BITS = 12, DIGEST_BITS = 10;

uint low_bits(uint word, uint bits)
{
    return word & ((1U << bits) - 1);
}

// Of the nearest and the furthest of the samples around the pixel.
struct note {
    uint near, far; // owners
    float distance; // these two of the nearest
    float3 color;
    uint looks, near_pose, far_pose; // digests
    uint patience;                   // for how many more frames samples may miss the nearest
    uint calm;                       // frames for which all the samples have repeated

    __init(uint4 words)
    {
        near = low_bits(words.x, OWNER_BITS);
        patience = words.x >> OWNER_BITS;
        far = low_bits(words.y, OWNER_BITS);
        far_pose = words.y >> OWNER_BITS;
        calm = low_bits(words.z, CALM_BITS);
        distance = asfloat(words.z - calm);
        float3 root = float3(words.w >> uint3(0, 4, 8) & 15) / 15;
        color = root * root;
        looks = low_bits(words.w >> COLOR_BITS, DIGEST_BITS);
        near_pose = words.w >> (COLOR_BITS + DIGEST_BITS);
    }

    uint4 packed()
    {
        uint3 roots = uint3(sqrt(saturate(color)) * 15 + 0.5) << uint3(0, 4, 8);
        return uint4(near | patience << OWNER_BITS, far | far_pose << OWNER_BITS,
                     asuint(distance) >> CALM_BITS << CALM_BITS | calm,
                     roots.x | roots.y | roots.z | looks << COLOR_BITS |
                         near_pose << (COLOR_BITS + DIGEST_BITS));
    }
}
