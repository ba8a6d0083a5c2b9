// Arithmetic that gives the same bits on every device. Vulkan rounds sums and products correctly,
// and the build forbids fusing them. It promises no such thing of dot(), cross(), mul(), fma(),
// lerp() or a division.
import lib.records;

// Makes the calling entry points round as C does, which Vulkan otherwise leaves open. Only they
// ask: on NVIDIA's cards it doubles the time of a pass that divides much.
void round_to_nearest()
{
    spirv_asm
    {
        OpCapability RoundingModeRTE;
        OpExecutionMode __entryPoint RoundingModeRTE 32
    };
}

float portable_dot(float3 a, float3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

float3 portable_cross(float3 a, float3 b)
{
    return a.yzx * b.zxy - a.zxy * b.yzx;
}

float largest_magnitude(float3 v)
{
    return max(abs(v.x), max(abs(v.y), abs(v.z)));
}

// The power of two that brings a magnitude to between 1 and 2, and so rounds nothing.
float unit_scale(float magnitude)
{
    return asfloat(0x7F000000 - (asuint(magnitude) & 0x7F800000));
}

// At a size at which its products neither overflow nor vanish.
float3 rescaled(float3 v)
{
    return v * unit_scale(largest_magnitude(v));
}

float3 product_error(float3 a, float3 b)
{
    return float3(product_error(a.x, b.x), product_error(a.y, b.y), product_error(a.z, b.z));
}

// Precise even where the vectors are nearly parallel. Swapping them changes its sign alone.
float3 precise_cross(float3 a, float3 b)
{
    return portable_cross(a, b) + (product_error(a.yzx, b.zxy) - product_error(a.zxy, b.yzx));
}
