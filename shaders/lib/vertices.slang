// The packed attributes of vertices.
import lib.portable;
import lib.records;

// Scaled first, so that neither a tiny nor a huge vector is lost in squaring it.
float3 direction_of(float3 v, float3 fallback)
{
    float largest = largest_magnitude(v);
    return largest > 1e-36 ? normalize(v / largest) : fallback;
}

float3 unpack_direction(uint word)
{
    if (word == NO_DIRECTION)
        return 0;
    float2 folded = (float2(word & 0xFFFF, word >> 16) - 32768) / 32767;
    float z = 1 - abs(folded.x) - abs(folded.y);
    return normalize(float3(folded - select(folded < 0, -1.0, 1.0) * saturate(-z), z));
}

uint pack_direction(float3 v)
{
    float length = abs(v.x) + abs(v.y) + abs(v.z);
    if (!(length > 1e-36))
        return NO_DIRECTION;
    float2 folded = v.xy / length;
    if (v.z < 0)
        folded = (1 - abs(folded.yx)) * select(folded < 0, -1.0, 1.0);
    uint2 halves = uint2(clamp(folded, -1, 1) * 32767 + 32768.5);
    return halves.x | halves.y << 16;
}

struct vertex {
    uint *words;
    uint attributes;

    __init(uint *table, mesh_record *mesh, uint first_attribute, uint index)
    {
        words = table + (first_attribute + index * mesh->attribute_words);
        attributes = mesh->attributes;
    }

    bool has(uint attribute)
    {
        return (attributes & attribute) != 0;
    }

    uint *find(uint attribute)
    {
        return words + attribute_offset(attributes, attribute);
    }

    float3 normal()
    {
        return has(ATTRIBUTE_NORMAL) ? unpack_direction(*words) : 0;
    }

    float4 tangent()
    {
        uint word = has(ATTRIBUTE_TANGENT) ? *find(ATTRIBUTE_TANGENT) : NO_DIRECTION;
        return float4(unpack_direction(word), (word & 1) != 0 ? -1 : 1);
    }

    float4 color()
    {
        if (!has(ATTRIBUTE_COLOR))
            return 1;
        uint *pair = find(ATTRIBUTE_COLOR);
        return float4(pair[0] & 0xFFFF, pair[0] >> 16, pair[1] & 0xFFFF, pair[1] >> 16) / 65535;
    }

    // As color().a, but portable.
    float alpha()
    {
        return has(ATTRIBUTE_COLOR) ? float(find(ATTRIBUTE_COLOR)[1] >> 16) * (1.0 / 65535) : 1;
    }

    float2 uv_for(map_record map)
    {
        uint attribute = (map.texture & TEXTURE_USES_UV1) != 0 ? ATTRIBUTE_UV1 : ATTRIBUTE_UV0;
        if (!has(attribute))
            return 0;
        uint *pair = find(attribute);
        return asfloat(uint2(pair[0], pair[1]));
    }
}
