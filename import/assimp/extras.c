#include "assimp/extras.h"

#include <string.h>

enum { TEXT_ROOM = 3 * AI_MAXLEN, GUID_LENGTH = 22 };

const void *assimp_metadata(const struct aiMetadata *metadata, const char *key, aiMetadataType type)
{
    for (uint32_t i = 0; metadata && i < metadata->mNumProperties; i++)
        if (metadata->mValues[i].mType == type && strcmp(metadata->mKeys[i].data, key) == 0)
            return metadata->mValues[i].mData;
    return NULL;
}

// Assimp does not tell a user's properties from those of FBX itself that it has no use for.
static bool is_of_fbx_itself(const char *key)
{
    static const char *const starts[] = {
        "AxisLen",
        "DefaultAttributeIndex",
        "Freeze",
        "Geometric",
        "InheritType",
        "IsNull",
        "LODBox",
        "Lcl ",
        "LookAtProperty",
        "MaxDamp",
        "MaxHandle",
        "MinDamp",
        "NegativePercent",
        "PostRotation",
        "PreRotation",
        "PreferedAngle",
        "QuaternionInterpolate",
        "RotationActive",
        "RotationM",
        "RotationO",
        "RotationPivot",
        "RotationS",
        "ScalingActive",
        "ScalingM",
        "ScalingO",
        "ScalingPivot",
        "Show",
        "TranslationActive",
        "TranslationM",
        "UpVectorProperty",
        "Visibility",
        "currentUVSet",
        "filmboxTypeID",
        "lockInfluenceWeights",
        "mr displacement",
    };
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (strncmp(key, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

static json_t *from_text(const char *text)
{
    char clean[TEXT_ROOM];
    assimp_clean_text(text, clean);
    return json_string(clean);
}

static json_t *from_number(double number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

static json_t *from_value(const struct aiMetadataEntry *entry)
{
    const float *floats = entry->mData;
    switch (entry->mType) {
    case AI_BOOL:
        return json_boolean(*(const bool *)entry->mData);
    case AI_INT32:
        return json_integer(*(const int32_t *)entry->mData);
    case AI_UINT32:
        return json_integer(*(const uint32_t *)entry->mData);
    case AI_INT64:
    case AI_UINT64:
        return json_integer(*(const int64_t *)entry->mData);
    case AI_FLOAT:
        return from_number(*floats);
    case AI_AISTRING:
        return from_text(((const struct aiString *)entry->mData)->data);
    case AI_AIVECTOR3D:
        return json_pack("[ooo]", from_number(floats[0]), from_number(floats[1]),
                         from_number(floats[2]));
    default:
        return json_null();
    }
}

static json_t *read_properties(assimp_reader *reader, const struct aiMetadata *metadata)
{
    json_t *properties = json_object();
    for (uint32_t i = 0; i < metadata->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &metadata->mValues[i];
        char key[TEXT_ROOM];
        assimp_clean_text(metadata->mKeys[i].data, key);
        bool is_blank = !entry->mData || (entry->mType == AI_AISTRING &&
                                          ((const struct aiString *)entry->mData)->length == 0);
        if (is_blank || (reader->format == ASSIMP_FBX && is_of_fbx_itself(key)))
            continue;
        if (json_object_set_new(properties, key, from_value(entry)) != 0)
            assimp_out_of_memory(reader);
    }
    return properties;
}

// Assimp calls a product TYPE_NAME_GUID.
static json_t *describe_product(assimp_reader *reader, const struct aiNode *node)
{
    char text[TEXT_ROOM];
    assimp_clean_text(node->mName.data, text);
    size_t length = strlen(text), type = strcspn(text, "_");
    if (length < type + 2 + GUID_LENGTH || text[length - GUID_LENGTH - 1] != '_')
        return json_object();
    char *guid = text + length - GUID_LENGTH;
    text[type] = guid[-1] = '\0';
    return json_pack("{ss ss ss so}", "type", text, "name", text + type + 1, "guid", guid,
                     "properties",
                     node->mMetaData ? read_properties(reader, node->mMetaData) : json_object());
}

const char *assimp_read_extras(assimp_reader *reader, const struct aiNode *node)
{
    bool is_product = reader->format == ASSIMP_IFC;
    if (!is_product && !(reader->format == ASSIMP_FBX && node->mMetaData))
        return NULL;
    json_t *json =
        is_product ? describe_product(reader, node) : read_properties(reader, node->mMetaData);
    const size_t flags = JSON_COMPACT | JSON_REAL_PRECISION(7);
    char *text = NULL;
    if (!json || json_object_size(json) > 0) {
        size_t size = json_dumpb(json, NULL, 0, flags);
        text = assimp_keep(reader, size + 1, 1);
        if (size == 0 || !text || json_dumpb(json, text, size, flags) != size)
            assimp_out_of_memory(reader);
    }
    json_decref(json);
    return text;
}
