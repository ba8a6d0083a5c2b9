// The axes along a surface that its maps' directions are given in.
import lib.primitives;
import lib.records;
import lib.vertices;

// Where U and V grow on a triangle. `turn` is the sign of its area in the picture.
float3 face_tangent(primitive shape, float2x2 uv_edges, out float turn, out float3 v)
{
    float2 first = uv_edges[0], second = uv_edges[1];
    turn = sign(first.x * second.y - first.y * second.x);
    v = (shape.edge2 * first.x - shape.edge1 * second.x) * turn;
    return direction_of((shape.edge1 * second.y - shape.edge2 * first.y) * turn, 0);
}

// A derived tangent is the mean of the faces around its vertex that turn one way: see
// scene/tangents.h. Where UVs are mirrored across an axis, it serves the other side too, perhaps
// reversed. Where it is far from a face's own, as at a pole, that is used.
float3 smoothed(float3 face, float turn, float4 derived)
{
    float agreement = dot(face, derived.xyz);
    if (derived.w == turn)
        return agreement > 0.1 ? derived.xyz : face;
    return abs(agreement) > 0.9 ? derived.xyz * sign(agreement) : face;
}

// Right, up and out, for the front side. `axes` are the instance's, and `handedness` is theirs.
float3x3 tangent_frame(primitive shape, float3 weights, float3x3 axes, float handedness,
                       map_record map, float3 normal)
{
    vertex first = shape.vertices[0];
    bool is_derived = first.has(TANGENTS_ARE_DERIVED);
    bool follows_map = ((map.texture & TEXTURE_USES_UV1) == 0) == first.has(ATTRIBUTE_UV0);
    float2 origin;
    float turn;
    float3 along_v, face = face_tangent(shape, shape.uv_edges(map, origin), turn, along_v);

    float4 tangent = 0;
    [ForceUnroll]
    for (uint i = 0; i < 3; i++) {
        float4 own = shape.vertices[i].tangent();
        own.xyz = mul(own.xyz, axes);
        if (is_derived)
            own.xyz = smoothed(face, turn, float4(direction_of(own.xyz, 0), own.w));
        tangent += weights[i] * own;
    }
    bool is_given = !is_derived && any(tangent.xyz != 0);
    float3 along_u = is_given || (is_derived && follows_map) ? tangent.xyz : face;
    float3 right = direction_of(along_u - normal * dot(normal, along_u), 0);
    float3 up = cross(normal, right);
    if (is_given)
        return float3x3(right, tangent.w * handedness < 0 ? -up : up, normal);

    // A map's green points up the picture, against V, and its transform turns both axes.
    up *= dot(cross(normal, face), along_v) > 0 ? -1 : 1;
    float flip = sign(map.u_axis.x * map.v_axis.y - map.u_axis.y * map.v_axis.x);
    float2 turned = direction_of(float3(map.v_axis.y, map.u_axis.y, 0), 0).xy;
    return float3x3((right * turned.x + up * turned.y) * flip, up * turned.x - right * turned.y,
                    normal);
}
