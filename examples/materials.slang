// An engine's own shaders, fed by Culet's lists. The structs are those of culet_vulkan.h.
struct instance {
    float4 rows[3];
    float3 position_low;
    uint mesh;
}

struct detail {
    uint reserved, id, material;
}

struct constants {
    uint *ids;
    instance *instances;
    detail *details;
    float3 x_row, y_row, forward;
    float4 depth;
    float3 eye_high, eye_low;
}

[[vk::push_constant]]
constants c;

static const uint SLOT_MASK = (1 << 26) - 1;

// As fma(), which a driver may split or reorder unless it is so marked.
float fused(float a, float b, float addend)
{
    return spirv_asm
    {
        % fused : $$float = OpExtInst glsl450 Fma $a $b $addend;
        OpDecorate % fused NoContraction;
    result:
        $$float = OpCopyObject % fused
    };
}

// dot(a, b) + start, rounded as Culet rounds it.
float sum(float3 a, float3 b, float start)
{
    return fused(a.x, b.x, fused(a.y, b.y, fused(a.z, b.z, start)));
}

struct varyings {
    float4 position : SV_Position;
    float3 color : COLOR;
}

[shader("vertex")]
varyings place([[vk::location(0)]] float3 vertex, uint index: SV_VulkanInstanceID)
{
    uint slot = c.ids[index] & SLOT_MASK;
    instance it = c.instances[slot];
    float3 high = float3(it.rows[0].w, it.rows[1].w, it.rows[2].w);
    float3 origin = (high - c.eye_high) + (it.position_low - c.eye_low);
    float3 p = float3(sum(it.rows[0].xyz, vertex, origin.x), sum(it.rows[1].xyz, vertex, origin.y),
                      sum(it.rows[2].xyz, vertex, origin.z));
    float d = sum(c.forward, p, 0);
    float4 clip = float4(sum(c.x_row, p, 0), sum(c.y_row, p, 0), fused(c.depth.x, d, c.depth.y),
                         fused(c.depth.z, d, c.depth.w));

    float3 hue = 0.6 + 0.4 * cos(float(c.details[slot].id) + float3(0, 2, 4));
    return { clip, hue * (0.7 + 0.3 * vertex.z) };
}

[shader("fragment")]
float4 paint(varyings input) : SV_Target
{
    return float4(input.color, 1);
}
