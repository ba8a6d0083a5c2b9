#include "gltf/extension.h"

#include <string.h>

typedef enum support {
    MISSED, // as is any extension that is not listed
    READ,
    UNSEEN, // it changes no picture, or has a fallback that is drawn as it should be
    IMAGE_FORMAT,
} support;

typedef struct extension {
    const char *name;
    support support;
    const char *switch_key; // if not NULL, it does nothing while this number is 0 or absent
} extension;

static const extension extensions[] = {
    {"EXT_mesh_gpu_instancing", .support = READ},
    {"EXT_meshopt_compression", .support = READ},
    {"EXT_texture_webp", .support = READ},
    {"KHR_animation_pointer", .support = READ},
    {"KHR_draco_mesh_compression", .support = READ},
    {"KHR_lights_punctual", .support = READ},
    {"KHR_materials_anisotropy", .support = READ},
    {"KHR_materials_clearcoat", .support = READ},
    {"KHR_materials_emissive_strength", .support = READ},
    {"KHR_materials_ior", .support = READ},
    {"KHR_materials_iridescence", .support = READ},
    {"KHR_materials_pbrSpecularGlossiness", .support = READ},
    {"KHR_materials_sheen", .support = READ},
    {"KHR_materials_specular", .support = READ},
    {"KHR_materials_transmission", .support = READ},
    {"KHR_materials_unlit", .support = READ},
    {"KHR_materials_variants", .support = READ},
    {"KHR_materials_volume", .support = READ},
    {"KHR_mesh_quantization", .support = READ},
    {"KHR_meshopt_compression", .support = READ},
    {"KHR_node_visibility", .support = READ},
    {"KHR_texture_transform", .support = READ},

    {"EXT_texture_avif", .support = IMAGE_FORMAT},
    {"KHR_texture_basisu", .support = IMAGE_FORMAT},
    {"MSFT_texture_dds", .support = IMAGE_FORMAT},

    {"EXT_instance_features", .support = UNSEEN},
    {"EXT_mesh_features", .support = UNSEEN},
    {"EXT_mesh_manifold", .support = UNSEEN},
    {"EXT_structural_metadata", .support = UNSEEN},
    {"FB_ngon_encoding", .support = UNSEEN},
    {"KHR_audio", .support = UNSEEN},
    {"KHR_audio_emitter", .support = UNSEEN},
    {"KHR_node_hoverability", .support = UNSEEN},
    {"KHR_node_selectability", .support = UNSEEN},
    {"KHR_physics_rigid_bodies", .support = UNSEEN},
    {"KHR_xmp", .support = UNSEEN},
    {"KHR_xmp_json_ld", .support = UNSEEN},
    {"MSFT_audio_emitter", .support = UNSEEN},
    {"MSFT_lod", .support = UNSEEN},
    {"MSFT_packing_normalRoughnessMetallic", .support = UNSEEN},
    {"MSFT_packing_occlusionRoughnessMetallic", .support = UNSEEN},
    {"OMI_physics_body", .support = UNSEEN},
    {"OMI_physics_shape", .support = UNSEEN},

    {"KHR_materials_diffuse_transmission", MISSED, "diffuseTransmissionFactor"},
    {"KHR_materials_dispersion", MISSED, "dispersion"},
};

static extension find_extension(const char *name)
{
    for (size_t i = 0; i < GLTF_COUNT_OF(extensions); i++)
        if (strcmp(name, extensions[i].name) == 0)
            return extensions[i];
    return (extension){name, .support = MISSED};
}

bool gltf_check_required_extensions(gltf_document *doc)
{
    json_t *required = gltf_array(doc, doc->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (!name)
            return gltf_fail(doc, required, NULL, "must be an array of strings");
        support known = find_extension(name).support;
        if (known != READ)
            return gltf_fail(doc, required, NULL, "Culet does not read %.100s; export the model %s",
                             name,
                             known == IMAGE_FORMAT ? "with PNG, JPEG or WebP textures"
                                                   : "without that extension");
    }
    return !doc->failed;
}

// Exporters write extensions whose values change nothing.
static bool is_idle(const extension *known, json_t *json)
{
    return known->switch_key && json_number_value(gltf_member(json, known->switch_key)) == 0;
}

void gltf_omit_extensions(gltf_reader *reader, json_t *json, model_effect effect)
{
    json_t *all = gltf_member(json, "extensions"), *value;
    const char *name;
    json_object_foreach(all, name, value)
    {
        extension known = find_extension(name);
        if (known.support == MISSED && !json_is_null(value) && !is_idle(&known, value))
            gltf_omit(reader, effect, "%.80s", name);
    }
}
