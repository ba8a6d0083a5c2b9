// From a pixel and the primitive that it shows to the surface there.
import lib.clipping;
import lib.lobes;
import lib.portable;
__exported import lib.primitives;
import lib.projection;
import lib.records;
import lib.srgb;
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
    float metallic, roughness, occlusion;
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

// The axes along the front side, as its normal map has them. `tangent` is 0 where the mesh has none.
float3x3 tangent_frame(primitive shape, map_record map, float3 normal, float4 tangent)
{
    if (all(tangent.xyz == 0)) {
        float2 first;
        float2x2 edges = shape.uv_edges(map, first);
        uv_footprint uv = transform_uv(map, { first, edges[0], edges[1] });
        float area = sign(uv.across.x * uv.down.y - uv.across.y * uv.down.x);
        float3 along_u = (shape.edge1 * uv.down.y - shape.edge2 * uv.across.y) * area;
        float3 along_v = (shape.edge2 * uv.across.x - shape.edge1 * uv.down.x) * area;
        // A normal map's green points up the picture, against V.
        tangent =
            float4(along_u, dot(cross(normal, direction_of(along_u, 0)), along_v) > 0 ? -1 : 1);
    }
    float3 right = direction_of(tangent.xyz - normal * dot(normal, tangent.xyz), 0);
    return float3x3(right, cross(normal, right) * (tangent.w < 0 ? -1 : 1), normal);
}

// A pixel's place on a primitive, with all that reading maps there needs.
struct map_reader {
    primitive shape;
    uv_footprint weights;
    float3 normal; // of the front side
    float4 tangent;

    float4 sample(map_record map)
    {
        return shape.sample(map, weights);
    }

    float3x3 frame(map_record map)
    {
        return tangent_frame(shape, map, normal, tangent);
    }

    float3 bent_normal(map_record map, float scale)
    {
        if ((map.texture & TEXTURE_IS_SET) == 0)
            return normal;
        float3 bump = (sample(map).xyz * 2 - 1) * float3(scale, scale, 1);
        return direction_of(mul(bump, frame(map)), normal);
    }
}

void apply_maps(inout surface point, material_record *material, map_reader maps)
{
    map_record colors = material->maps[MAP_BASE_COLOR];
    point.color *= sample_color(colors.texture, maps.shape.map_footprint(colors, maps.weights));
    point.emissive *= maps.sample(material->maps[MAP_EMISSIVE]).rgb;
    float4 finish = maps.sample(material->maps[MAP_METALLIC_ROUGHNESS]);
    point.roughness *= finish.g;
    point.metallic *= finish.b;
    point.occlusion =
        lerp(1, maps.sample(material->maps[MAP_OCCLUSION]).r, material->occlusion_strength);
    point.normal = maps.bent_normal(material->maps[MAP_NORMAL], material->normal_scale);
}

// `scale` is from the mesh's units to the world's.
void apply_lobes(inout surface point, lobes_record *record, map_reader maps, float scale)
{
    point.lobes.kinds = record->kinds;
    point.lobes.specular = record->specular;
    point.lobes.reflectance = record->specular_color;
    point.lobes.transmission = record->transmission;
    point.lobes.iridescence = record->iridescence;
    point.ior = record->ior;
    point.thickness = record->thickness * scale;
    point.attenuation = record->attenuation;
    point.lobes.transmission *= maps.sample(record->maps[MAP_TRANSMISSION]).r;
    point.thickness *= maps.sample(record->maps[MAP_THICKNESS]).g;
    float root = (point.ior - 1) / (point.ior + 1);
    point.lobes.reflectance = min(root * root * point.lobes.reflectance, 1) * point.lobes.specular;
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
    float4 color = 0, tangent = 0;
    [ForceUnroll]
    for (uint i = 0; i < 3; i++) {
        normal += weights[i] * shape.vertices[i].normal();
        color += weights[i] * shape.vertices[i].color();
        tangent += weights[i] * shape.vertices[i].tangent();
    }
    float3x3 axes = normalized_basis(instance);
    float handedness = is_mirrored(axes) ? -1 : 1;

    surface point = {};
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
    point.occlusion = 1;
    point.ior = 1.5;
    point.is_unlit = (material->flags & MATERIAL_IS_UNLIT) != 0;
    point.has_normal = true;
    if (shape.corners < 3) {
        point.face = point.to_eye;
        point.has_normal = any(normal != 0);
    }
    bool has_lobes = is_lit(LIT_WITH_LOBES) && material->lobes != 0;
    if ((material->flags & MATERIAL_HAS_MAPS) != 0 || has_lobes) {
        float2 across = shape.meet(ray_through(camera, pixel + float2(1, 0))) - met;
        float2 down = shape.meet(ray_through(camera, pixel + float2(0, 1))) - met;
        uv_footprint spread = { inside, finite_or_zero(across) * view.options->footprint,
                                finite_or_zero(down) * view.options->footprint };
        map_reader maps = { shape, spread, point.smooth,
                            float4(mul(tangent.xyz, axes), tangent.w * handedness) };
        apply_maps(point, material, maps);
        if (has_lobes)
            apply_lobes(point, lobes_of(view.scene, material), maps, mean_scale(instance));
    }

    point.color.rgb = tinted(view.scene, entry, point.color.rgb);

    point.is_back = dot(point.face, point.to_eye) < 0;
    float side = point.is_back ? -1 : 1;
    point.face *= side;
    point.smooth *= side;
    point.normal *= side;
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
    point.pixel = pixel;
    point.position = sight.origin + sight.direction * distance;
    point.to_eye = -normalize(sight.direction);
    point.face = point.smooth = point.normal = -plane.xyz;
    float3 own = tinted(view.scene, entry, material->base_color.rgb);
    own = (own - 0.88 * min(own.r, min(own.g, own.b))) * 0.65;
    point.color = float4(lerp(own, fill.rgb, fill.a), 1);
    point.roughness = point.occlusion = 1;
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
