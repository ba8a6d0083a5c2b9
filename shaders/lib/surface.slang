// From a pixel and the primitive that it shows to the surface there.
import lib.clipping;
import lib.lobes;
import lib.portable;
__exported import lib.primitives;
import lib.projection;
import lib.records;
import lib.srgb;
import lib.tangents;
import lib.textures;
import lib.vertices;

struct surface {
    float3 position; // from the eye
    float2 pixel;    // within the picture
    float3 to_eye;
    float3 face;   // the true normal,
    float3 smooth; // the vertices',
    float3 normal; // and the normal map's, all on the side that is seen
    float4 color;
    float3 emissive;
    float metallic, roughness;
    float occlusion;       // the share of the light all around that other surfaces let reach it,
    float baked_occlusion; // and that its map does
    surface_lobes lobes;
    float ior;
    float thickness;    // of the volume behind it, in the world's units
    float3 attenuation; // within that: exp(-attenuation * distance) of the light is left
    bool is_back;       // the side that is seen
    bool is_unlit;
    bool has_normal; // lines and points may have none
}

float2 finite_or_zero(float2 value)
{
    return select(abs(value) < 1e18, value, 0.0);
}

// The inverse transpose up to a positive factor, and defined for flat transforms too.
float3 transform_normal(float3x3 axes, float3 normal, float handedness)
{
    float3 x = axes[0], y = axes[1], z = axes[2];
    return (cross(y, z) * normal.x + cross(z, x) * normal.y + cross(x, y) * normal.z) * handedness;
}

// A pixel's place on a primitive, with all that reading maps there needs.
struct map_reader {
    primitive shape;
    uv_footprint weights;
    float3x3 frame; // see tangent_frame()

    float4 sample(map_record map)
    {
        return shape.sample(map, weights);
    }

    float3 bent_normal(float3 texel, float scale)
    {
        return direction_of(mul((texel * 2 - 1) * float3(scale, scale, 1), frame), frame[2]);
    }
}

bool is_set(map_record map)
{
    return (map.texture & TEXTURE_IS_SET) != 0;
}

void apply_maps(inout surface point, material_record *material, map_reader maps)
{
    map_record colors = material->maps[MAP_BASE_COLOR], normals = material->maps[MAP_NORMAL];
    if (is_set(normals))
        point.normal = maps.bent_normal(maps.sample(normals).xyz, material->normal_scale);
    point.color *= sample_color(colors.texture, maps.shape.map_footprint(colors, maps.weights));
    point.emissive *= maps.sample(material->maps[MAP_EMISSIVE]).rgb;
    float4 finish = maps.sample(material->maps[MAP_METALLIC_ROUGHNESS]);
    point.roughness *= finish.g;
    point.metallic *= finish.b;
    point.baked_occlusion =
        lerp(1, maps.sample(material->maps[MAP_OCCLUSION]).r, material->occlusion_strength);
}

// `scale` is from the mesh's units to the world's.
void apply_lobes(inout surface point, lobes_record *record, map_reader maps, float scale)
{
    surface_lobes lobes = surface_lobes(record, point.smooth);
    float3 tint = record->specular_color;
    float2 grain = float2(1, 0);
    point.ior = record->ior;
    point.thickness = record->thickness * scale;
    point.attenuation = record->attenuation;

    // One place that samples keeps the shader short.
    [loop]
    for (uint kind = 0; kind < LOBE_MAP_COUNT; kind++) {
        map_record map = record->maps[kind];
        if (!is_set(map))
            continue;
        float4 texel = maps.sample(map);
        lobes.transmission *= kind == MAP_TRANSMISSION ? texel.r : 1;
        point.thickness *= kind == MAP_THICKNESS ? texel.g : 1;
        lobes.specular *= kind == MAP_SPECULAR ? texel.a : 1;
        tint *= kind == MAP_SPECULAR_COLOR ? texel.rgb : 1;
        lobes.clearcoat *= kind == MAP_CLEARCOAT ? texel.r : 1;
        lobes.clearcoat_roughness *= kind == MAP_CLEARCOAT_ROUGHNESS ? texel.g : 1;
        lobes.sheen_color *= kind == MAP_SHEEN_COLOR ? texel.rgb : 1;
        lobes.sheen_roughness *= kind == MAP_SHEEN_ROUGHNESS ? texel.a : 1;
        lobes.iridescence *= kind == MAP_IRIDESCENCE ? texel.r : 1;
        lobes.anisotropy *= kind == MAP_ANISOTROPY ? texel.b : 1;
        if (kind == MAP_ANISOTROPY)
            grain = texel.rg * 2 - 1;
        if (kind == MAP_GLOSSINESS)
            point.roughness = 1 - (1 - point.roughness) * texel.a;
        if (kind == MAP_CLEARCOAT_NORMAL)
            lobes.clearcoat_normal = maps.bent_normal(texel.xyz, record->clearcoat_normal_scale);
        if (kind == MAP_IRIDESCENCE_THICKNESS)
            lobes.iridescence_thickness =
                lerp(record->iridescence_thickness.x, record->iridescence_thickness.y, texel.g);
    }

    float root = (point.ior - 1) / (point.ior + 1);
    lobes.reflectance = min(root * root * tint, 1) * lobes.specular;
    if (lobes.has(LOBE_ANISOTROPY)) {
        float2 turn = record->anisotropy_turn;
        float3 along =
            mul(float3(grain.x * turn + grain.y * float2(-turn.y, turn.x), 0), maps.frame);
        lobes.grain = direction_of(along - point.normal * dot(point.normal, along), 0);
        if (all(lobes.grain == 0)) // as on a mesh with neither tangents nor UVs
            lobes.kinds &= ~LOBE_ANISOTROPY;
    }
    point.lobes = lobes;
}

// As in glTF, one frame serves all of a material's maps: that of its normal map, if it has one.
// Returns false if nothing needs a frame.
bool find_framing_map(scene_root *scene, material_record *material, out map_record map)
{
    map = material->maps[MAP_NORMAL];
    if (is_set(map) || !has_lobes(material))
        return is_set(map);
    lobes_record *record = lobes_of(scene, material);
    map = record->maps[is_set(record->maps[MAP_CLEARCOAT_NORMAL]) ? MAP_CLEARCOAT_NORMAL
                                                                  : MAP_ANISOTROPY];
    return (record->kinds & (LOBE_CLEARCOAT | LOBE_ANISOTROPY)) != 0;
}

float mean_scale(instance_record instance)
{
    return (length(basis_axis(instance, 0)) + length(basis_axis(instance, 1)) +
            length(basis_axis(instance, 2))) /
           3;
}

float3 tinted(scene_root *scene, uint entry, float3 color)
{
    uint tint = side_value(scene->tint, slot_of(entry));
    if (tint == 0)
        return color;
    float4 bytes = float4(tint >> uint4(0, 8, 16, 24) & 255) / 255;
    return lerp(color, decode_srgb(bytes.rgb), bytes.a);
}

surface surface_at(scene_view view, uint entry, uint index, float2 pixel)
{
    camera_record camera = load_camera(view.camera);
    instance_record instance = load_instance(view.scene->instances, slot_of(entry));
    material_record *material = material_of_entry(view.scene, entry);
    primitive shape = fetch_primitive(view, instance, entry, index);
    ray sight = ray_through(camera, pixel);
    float2 met = shape.meet(sight), inside = keep_inside(met);
    float3 weights = float3(1 - inside.x - inside.y, inside);

    float3 normal = 0;
    float4 color = 0;
    [ForceUnroll]
    for (uint i = 0; i < 3; i++) {
        normal += weights[i] * shape.vertices[i].normal();
        color += weights[i] * shape.vertices[i].color();
    }
    float3x3 axes = normalized_basis(instance);
    float handedness = is_mirrored(axes) ? -1 : 1;

    surface point = {};
    point.lobes = surface_lobes();
    point.pixel = pixel;
    point.position = shape.corner + shape.edge1 * inside.x + shape.edge2 * inside.y;
    point.to_eye = -normalize(sight.direction);
    point.face = direction_of(cross(rescaled(shape.edge1), shape.edge2) * handedness, point.to_eye);
    point.smooth = direction_of(transform_normal(axes, normal, handedness), point.face);
    point.normal = point.smooth;
    point.color = color * material->base_color;
    point.emissive = material->emissive;
    point.metallic = material->metallic;
    point.roughness = material->roughness;
    point.occlusion = point.baked_occlusion = 1;
    point.ior = 1.5;
    point.is_unlit = (material->flags & MATERIAL_IS_UNLIT) != 0;
    point.has_normal = true;
    if (shape.corners < 3) {
        point.face = point.to_eye;
        point.has_normal = any(normal != 0);
    }
    if ((material->flags & MATERIAL_HAS_MAPS) != 0 || has_lobes(material)) {
        float2 across = shape.meet(ray_through(camera, pixel + float2(1, 0))) - met;
        float2 down = shape.meet(ray_through(camera, pixel + float2(0, 1))) - met;
        uv_footprint spread = { inside, finite_or_zero(across) * view.options->footprint,
                                finite_or_zero(down) * view.options->footprint };
        map_reader maps = { shape, spread, float3x3(float3(0), float3(0), point.smooth) };
        map_record framing;
        if (find_framing_map(view.scene, material, framing))
            maps.frame = tangent_frame(shape, weights, axes, handedness, framing, point.smooth);
        apply_maps(point, material, maps);
        if (has_lobes(material))
            apply_lobes(point, lobes_of(view.scene, material), maps, mean_scale(instance));
    }

    point.color.rgb = tinted(view.scene, entry, point.color.rgb);

    point.is_back = dot(point.face, point.to_eye) < 0;
    float side = point.is_back ? -1 : 1;
    point.face *= side;
    point.smooth *= side;
    point.normal *= side;
    point.lobes.clearcoat_normal *= side;
    return point;
}

// It is matt, and has no textures. Greys turn nearly black, as walls do in a plan, and colours keep
// a deeper shade of their own.
surface cap_at(scene_view view, uint entry, uint index, float2 pixel)
{
    float4 plane = plane_of_cap(view.options, index), fill = view.options->cap_color;
    material_record *material = material_of_entry(view.scene, entry);
    ray sight = ray_through(load_camera(view.camera), pixel);
    float distance = -(dot(plane.xyz, sight.origin) + plane.w) / dot(plane.xyz, sight.direction);
    surface point = {};
    point.lobes = surface_lobes();
    point.pixel = pixel;
    point.position = sight.origin + sight.direction * distance;
    point.to_eye = -normalize(sight.direction);
    point.face = point.smooth = point.normal = -plane.xyz;
    float3 own = tinted(view.scene, entry, material->base_color.rgb);
    own = (own - 0.88 * min(own.r, min(own.g, own.b))) * 0.65;
    point.color = float4(lerp(own, fill.rgb, fill.a), 1);
    point.roughness = point.occlusion = point.baked_occlusion = 1;
    point.ior = 1.5;
    point.is_unlit = (material->flags & MATERIAL_IS_UNLIT) != 0;
    point.has_normal = true;
    return point;
}

// Of a pixel of the visibility buffer.
surface surface_seen(scene_view view, uint2 seen, float2 pixel)
{
    if (is_cap(seen.y))
        return cap_at(view, seen.x, seen.y, pixel);
    return surface_at(view, seen.x, seen.y, pixel);
}
