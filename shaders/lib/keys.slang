// A pixel's key: see shared/compute.h. The greatest wins, so of surfaces that tie in depth it is
// the instance in the later slot, and then the later primitive, whatever was culled or came first.
import lib.records;

// How many of the lowest bits of its primitives' numbers a level's keys lack.
uint cut_bits(scene_root *scene, uint primitives)
{
    return firstbithigh((primitives - 1) >> scene->compute.primitive_bits << 1 | 1);
}

uint64_t make_name(scene_root *scene, uint slot, uint primitive, uint primitives)
{
    return uint64_t(slot) << scene->compute.primitive_bits |
           primitive >> cut_bits(scene, primitives);
}

// Depths are positive floats of at most 1, which order as their lower 30 bits do.
uint64_t make_key(float depth, uint64_t name)
{
    return uint64_t(asuint(depth) << (NAME_BITS - 32)) << 32 | name;
}

float depth_of_key(uint64_t key)
{
    return asfloat(uint(key >> NAME_BITS));
}

uint slot_of_key(scene_root *scene, uint64_t key)
{
    return uint(key % (uint64_t(1) << NAME_BITS) >> scene->compute.primitive_bits);
}

// The first of those that it may name.
uint primitive_of_key(scene_root *scene, uint64_t key, uint primitives)
{
    return (uint(key) & ((1U << scene->compute.primitive_bits) - 1)) << cut_bits(scene, primitives);
}
