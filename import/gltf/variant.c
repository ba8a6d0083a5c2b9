#include "gltf/variant.h"

#include "model/choice.h"

#include <inttypes.h>

#define EXTENSION "KHR_materials_variants"

// Until a variant is asked for, a fault in the extension spoils no picture, and so is none.
bool gltf_choose_variant(gltf_reader *reader, const char *wanted)
{
    gltf_document *doc = reader->doc;
    culet_model *model = reader->model;
    json_t *variants =
        gltf_member(gltf_member(gltf_member(doc->root, "extensions"), EXTENSION), "variants");
    uint32_t count = model->info.variants = (uint32_t)json_array_size(variants);
    model->variant_names = (const char **)gltf_keep(doc, count, sizeof *model->variant_names);
    for (uint32_t i = 0; i < count && !doc->failed; i++)
        model->variant_names[i] = gltf_text(doc, json_array_get(variants, i), "name");
    import_failure failure;
    return !doc->failed && (model_choose("variant", model->variant_names, count, wanted,
                                         &model->info.variant, &failure) ||
                            gltf_fail_with(doc, NULL, NULL, &failure));
}

static bool lists_variant(gltf_document *doc, json_t *mapping, uint32_t variant)
{
    json_t *variants = gltf_array(doc, mapping, "variants");
    bool is_listed = false;
    for (size_t i = 0; i < json_array_size(variants); i++) {
        json_t *index = json_array_get(variants, i);
        if (!json_is_number(index))
            return gltf_fail(doc, mapping, "variants", "must be an array of indices");
        is_listed |= json_number_value(index) == variant;
    }
    return is_listed;
}

uint32_t gltf_material_in_variant(gltf_reader *reader, json_t *primitive)
{
    gltf_document *doc = reader->doc;
    uint32_t variant = reader->model->info.variant, mapped = GLTF_NONE;
    json_t *mappings = variant == MODEL_NONE
                           ? NULL
                           : gltf_array(doc, gltf_extension(doc, primitive, EXTENSION), "mappings");
    for (size_t i = 0; i < json_array_size(mappings) && !doc->failed; i++) {
        json_t *mapping = gltf_element(doc, mappings, i);
        if (!lists_variant(doc, mapping, variant) || !gltf_require(doc, mapping, "material"))
            continue;
        uint32_t material = gltf_link(doc, mapping, "material", "materials");
        if (mapped != GLTF_NONE && material != mapped)
            gltf_fail(doc, mapping, NULL, "gives variant %" PRIu32 " a second material", variant);
        mapped = material;
    }
    return mapped != GLTF_NONE ? mapped : gltf_link(doc, primitive, "material", "materials");
}
