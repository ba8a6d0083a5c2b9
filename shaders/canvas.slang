// Draws a canvas's sprites in their order, as one list of triangles.
import lib.records;
import lib.textures;

[[vk::push_constant]]
canvas_args args;

struct varyings {
    float4 position : SV_Position;
    float2 uv : UV;
    nointerpolation float4 color : COLOR;
    nointerpolation float4 clip : CLIP;
    nointerpolation uint texture : TEXTURE;
}

[shader("vertex")]
varyings place_sprite_corner(uint index: SV_VulkanVertexID)
{
    const uint RIGHT = 0b110010, BOTTOM = 0b101100; // which of the six corners are
    sprite_record sprite = args.scene->sprites[args.scene->sprite_order[args.first + index / 6]];
    float2 corner = float2(uint2(RIGHT, BOTTOM) >> index % 6 & 1);
    float2 offset =
        (sprite.corner - args.position) + sprite.across * corner.x + sprite.down * corner.y;
    return { float4(args.anchor + args.x_axis * offset.x + args.y_axis * offset.y, 0, 1),
             lerp(sprite.uv.xy, sprite.uv.zw, corner), sprite.color, sprite.clip, sprite.texture };
}

// Rounding makes a texel a pixel look slightly minified and oblique, which anisotropic filtering
// would blur.
uv_footprint sharp_footprint(uint texture, float2 uv)
{
    const float MOST_TEXELS = 1.01;
    uv_footprint footprint = { uv, ddx(uv), ddy(uv) };
    if ((texture & TEXTURE_IS_SET) == 0)
        return footprint;
    if (texels_per_pixel(texture, footprint) < MOST_TEXELS)
        footprint.across = footprint.down = 0;
    return footprint;
}

struct painted {
    float4 color : SV_Target0;
    float4 light : SV_Target1;
}

[shader("fragment")]
painted paint_sprite(varyings input)
{
    float4 color =
        input.color * sample_color(input.texture, sharp_footprint(input.texture, input.uv));
    if (any(input.position.xy < input.clip.xy) || any(input.position.xy >= input.clip.zw))
        discard;
    return { color, saturate(color) };
}
