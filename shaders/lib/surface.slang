// From a pixel and the primitive that it shows to the surface there.
import lib.clipping;
import lib.portable;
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
    bool is_unlit;
    bool has_normal; // lines and points may have none
}

// A triangle in camera-relative space. A line repeats its last corner, and a point its only one.
struct primitive {
    float3 corner, edge1, edge2;
    vertex vertices[3];
    uint corners;

    // The weights of the second and third corner where a ray meets the primitive, or passes
    // nearest.
    float2 meet(ray sight)
    {
        float3 offset = sight.origin - corner;
        float3 across = cross(sight.direction, edge2);
        if (corners == 3)
            return float2(dot(offset, across), dot(sight.direction, cross(offset, edge1))) /
                   dot(edge1, across);
        return float2(dot(cross(sight.direction, offset), across) / dot(across, across), 0);
    }

    // How each UV coordinate of a map changes along the two edges.
    float2x2 uv_edges(map_record map, out float2 first)
    {
        first = vertices[0].uv_for(map);
        return float2x2(vertices[1].uv_for(map) - first, vertices[2].uv_for(map) - first);
    }

    uv_footprint map_footprint(map_record map, uv_footprint weights)
    {
        float2 first;
        float2x2 edges = uv_edges(map, first);
        return transform_uv(map, { first + mul(weights.at, edges), mul(weights.across, edges),
                                   mul(weights.down, edges) });
    }

    float4 sample(map_record map, uv_footprint weights)
    {
        if ((map.texture & TEXTURE_IS_SET) == 0)
            return 1;
        return sample_texture(map.texture, map_footprint(map, weights));
    }
}

primitive fetch_primitive(scene_view view, instance_record instance, uint entry, uint index)
{
    mesh_record *mesh = view.scene->meshes + mesh_of(instance.mesh_and_pipeline);
    uint3 corners = corners_of(view.scene, mesh, entry, index);
    float3 *positions = view.scene->positions + mesh->first_vertex;
    float3 first = positions[corners.x];
    return { transform(instance, first, relative_position(instance, load_camera(view.camera))),
             transform(instance, positions[corners.y] - first, 0),
             transform(instance, positions[corners.z] - first, 0),
             { vertex(view.scene->attributes, mesh, corners.x),
               vertex(view.scene->attributes, mesh, corners.y),
               vertex(view.scene->attributes, mesh, corners.z) },
             mesh->corners };
}

// A snapped triangle covers samples that the true one just misses.
float2 keep_inside(float2 weights)
{
    weights = select(weights > 0, min(weights, 1), 0.0);
    return weights / max(weights.x + weights.y, 1);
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

// `normal` and the result are of the front side. `tangent` is 0 where the mesh has none.
float3 bend_normal(primitive shape, map_record map, float3 bump, float3 normal, float4 tangent)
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
    float3 up = cross(normal, right) * (tangent.w < 0 ? -1 : 1);
    return direction_of(right * bump.x + up * bump.y + normal * bump.z, normal);
}

void apply_maps(inout surface point, material_record *material, primitive shape,
                uv_footprint weights, float4 tangent)
{
    map_record colors = material->maps[MAP_BASE_COLOR];
    point.color *= sample_color(colors.texture, shape.map_footprint(colors, weights));
    point.emissive *= shape.sample(material->maps[MAP_EMISSIVE], weights).rgb;
    float4 finish = shape.sample(material->maps[MAP_METALLIC_ROUGHNESS], weights);
    point.roughness *= finish.g;
    point.metallic *= finish.b;
    point.occlusion = lerp(1, shape.sample(material->maps[MAP_OCCLUSION], weights).r,
                           material->occlusion_strength);

    map_record normals = material->maps[MAP_NORMAL];
    if ((normals.texture & TEXTURE_IS_SET) == 0)
        return;
    float3 bump = shape.sample(normals, weights).xyz * 2 - 1;
    bump.xy *= material->normal_scale;
    point.normal = bend_normal(shape, normals, bump, point.smooth, tangent);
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

    surface point;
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
    point.is_unlit = material->is_unlit != 0;
    point.has_normal = true;
    if (shape.corners < 3) {
        point.face = point.to_eye;
        point.has_normal = any(normal != 0);
    }
    if (material->has_maps != 0) {
        uv_footprint spread = {
            inside, finite_or_zero(shape.meet(ray_through(camera, pixel + float2(1, 0))) - met),
            finite_or_zero(shape.meet(ray_through(camera, pixel + float2(0, 1))) - met)
        };
        apply_maps(point, material, shape, spread,
                   float4(mul(tangent.xyz, axes), tangent.w * handedness));
    }

    point.color.rgb = tinted(view.scene, entry, point.color.rgb);

    float side = dot(point.face, point.to_eye) < 0 ? -1 : 1;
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
    point.is_unlit = material->is_unlit != 0;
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
