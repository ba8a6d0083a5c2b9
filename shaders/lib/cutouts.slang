// Where a primitive is left by its mask and by clip planes. No two devices filter a texture alike,
// so this does it itself, from the finest mip.
import lib.clipping;
import lib.portable;
import lib.projection;
import lib.records;
import lib.textures;
import lib.vertices;

static const uint WRAP_REPEAT = 0, WRAP_CLAMP = 1; // as culet_wrap

// To between 0 and 1.
float wrapped(float at, uint wrap)
{
    at = abs(at) < 1e30 ? at : 0;
    if (wrap == WRAP_CLAMP)
        return saturate(at);
    if (wrap == WRAP_REPEAT)
        return at - floor(at);
    float there_and_back = at - 2 * floor(at * 0.5);
    return there_and_back > 1 ? 2 - there_and_back : there_and_back;
}

// Of a texel that is at most one past the edge.
int2 wrapped(int2 texel, int2 size, uint2 wraps)
{
    int2 around = select(texel < 0, size - 1, select(texel >= size, 0, texel));
    return select(wraps == WRAP_REPEAT, around, clamp(texel, 0, size - 1));
}

// From 0 to 255. The sampler's number is as gpu_sampler_index() makes it.
float filtered_alpha(uint texture, float2 uv)
{
    if ((texture & TEXTURE_IS_SET) == 0)
        return 255;
    uint sampler = texture >> TEXTURE_BITS & ((1U << SAMPLER_BITS) - 1);
    uint2 wraps = uint2(sampler / 36, sampler / 12 % 3), size;
    bool is_nearest = (sampler & NEAREST_MAGNIFIED) != 0;
    Texture2D<float4> image = image_of(texture & ~TEXTURE_PREMULTIPLIED);
    image.GetDimensions(size.x, size.y);
    float2 at = float2(wrapped(uv.x, wraps.x), wrapped(uv.y, wraps.y)) * float2(size) -
                (is_nearest ? 0 : 0.5);
    float2 first = floor(at), share = is_nearest ? 0 : at - first;
    float4 alphas;
    [ForceUnroll]
    for (int i = 0; i < 4; i++) {
        int2 texel = wrapped(int2(first) + int2(i & 1, i >> 1), int2(size), wraps);
        alphas[i] = floor(image.Load(int3(texel, 0)).a * 255 + 0.5);
    }
    float2 rows = alphas.xz + (alphas.yw - alphas.xz) * share.x;
    return rows.x + (rows.y - rows.x) * share.y;
}

struct cutout {
    float3 corners[3]; // x, y and w, with x / w in pixels from the middle of the picture
    // UV, and alpha as a distance from the cutoff, which stays 0 when it is interpolated.
    float3 values[3];
    float2 middle;
    uint texture;
    float cutoff; // 0 if it is all solid
    bool is_triangle;
    float3 heights[MAX_PLANES]; // of the corners
    bool is_cut;                // by any plane

    // The shares of the second and third corner.
    float2 weights_at(int2 pixel)
    {
        float2 offset = float2(pixel) - middle;
        float2 p = corners[0].xy - offset * corners[0].z, q = corners[1].xy - offset * corners[1].z,
               r = corners[2].xy - offset * corners[2].z;
        float3 weights = float3(q.x, r.x, p.x) * float3(r.y, p.y, q.y) -
                         float3(q.y, r.y, p.y) * float3(r.x, p.x, q.x);
        if (!is_triangle)
            weights = float3(portable_dot(float3(q, 0), float3(q - p, 0)),
                             portable_dot(float3(p, 0), float3(p - q, 0)), 0);
        // A snapped primitive covers samples that the true one just misses.
        weights = max(weights.x + weights.y + weights.z < 0 ? -weights : weights, 0);
        float sum = weights.x + weights.y + weights.z;
        return sum > 1e-30 ? weights.yz * reciprocal(sum) : 0;
    }

    bool is_kept(float2 weights)
    {
        bool by_all = true;
        [ForceUnroll]
        for (uint i = 0; i < MAX_PLANES; i++) {
            float3 own = heights[i];
            float height = own.x + (own.y - own.x) * weights.x + (own.z - own.x) * weights.y;
            by_all = by_all && any(own >= 0) && (all(own >= 0) || height >= 0);
        }
        return by_all;
    }

    // `alpha` is 1 without a cutoff.
    bool is_solid(int2 pixel, out float alpha)
    {
        alpha = 1;
        if (cutoff <= 0 && !(CLIPS && is_cut))
            return true;
        float2 weights = weights_at(pixel);
        if (CLIPS && (cutoff <= 0 || !is_kept(weights)))
            return is_kept(weights);
        float3 own =
            values[0] + (values[1] - values[0]) * weights.x + (values[2] - values[0]) * weights.y;
        float mapped = filtered_alpha(texture, own.xy);
        alpha = mapped * (1.0 / 255) * (own.z + cutoff);
        return mapped * own.z >= cutoff * (255 - mapped);
    }

    bool is_solid(int2 pixel)
    {
        float alpha;
        return is_solid(pixel, alpha);
    }
}

// It is solid where its alpha reaches `cutoff`.
cutout cutout_of(scene_view view, uint entry, uint primitive, float cutoff)
{
    cutout made = {};
    made.cutoff = cutoff;
    if (cutoff <= 0 && !CLIPS)
        return made;

    scene_root *scene = view.scene;
    material_record *material = material_of_entry(scene, entry);
    camera_record camera = load_camera(view.camera);
    instance_record instance = load_instance(scene->instances, slot_of(entry));
    mesh_record *mesh = scene->meshes + mesh_of(instance.mesh_and_pipeline);
    map_record map = material->maps[MAP_BASE_COLOR];
    uint3 indices = corners_of(scene, mesh, entry, primitive);
    float largest = 0;
    [ForceUnroll]
    for (uint i = 0; i < 3; i++) {
        placed_vertex placed =
            placed_vertex(camera, instance, scene->positions[mesh->first_vertex + indices[i]]);
        made.corners[i] = portable_to_clip(camera, placed.relative).xyw;
        largest = max(largest, largest_magnitude(made.corners[i]));
        vertex own = vertex(scene->attributes, mesh,
                            first_attribute_of(scene, mesh, entry, primitive), indices[i]);
        made.values[i] = float3(transform_uv(map, { own.uv_for(map), float2(0), float2(0) }).at,
                                own.alpha() * material->base_color.a - cutoff);
        [ForceUnroll]
        for (uint plane = 0; plane < MAX_PLANES; plane++) { // those that are unused keep all
            made.heights[plane][i] = CLIPS ? placed.clip_height(view.options->planes[plane]) : 0;
            made.is_cut = made.is_cut || made.heights[plane][i] < 0;
        }
    }
    [ForceUnroll]
    for (uint i = 0; i < 3; i++)
        made.corners[i] = made.corners[i] * unit_scale(largest) * float3(camera.size * 0.5, 1);
    made.middle = (camera.size - 1) * 0.5;
    made.texture = map.texture;
    made.is_triangle = mesh->corners == 3;
    return made;
}

// By its material's own cutoff.
cutout cutout_of(scene_view view, uint entry, uint primitive)
{
    return cutout_of(view, entry, primitive, material_of_entry(view.scene, entry)->alpha_cutoff);
}

bool is_clipped(scene_view view, uint entry, uint primitive, float2 pixel)
{
    return CLIPS && !cutout_of(view, entry, primitive, 0).is_solid(int2(pixel));
}
