// Any bytes, as a glTF or GLB file, give either a message or a model that a renderer would accept.
#include "fuzz.h"

#include "cook/streams.h"
#include "dice.h"
#include "model/model.h"

#include <jansson.h>
#include <math.h>

#define PATH "input.glb"

enum { GLB_HEAD = 20, GLB_LENGTH_AT = 8, GLB_JSON_LENGTH_AT = 12 };

static void check_mesh(const culet_mesh_desc *mesh)
{
    CHECK(mesh->index_count > 0 && mesh->index_count % cook_corners_of(mesh->topology) == 0);
    for (size_t i = 0; i < mesh->index_count; i++)
        CHECK(mesh->indices[i] < mesh->vertex_count);
    for (size_t i = 0; i < 3 * (size_t)mesh->vertex_count; i++)
        CHECK(isfinite(mesh->positions[i]));
}

static void check_text(const char *name, const char *extras)
{
    json_t *parsed = extras ? json_loads(extras, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL) : NULL;
    json_t *string = json_string(name); // NULL unless it is UTF-8
    CHECK(string && (parsed || !extras));
    json_decref(parsed);
    json_decref(string);
}

static void check_parts(const culet_model *model)
{
    culet_model_mesh mesh;
    culet_model_primitive primitive;
    culet_model_material material;
    for (uint32_t i = 0; culet_model_get_mesh(model, i, &mesh); i++) {
        check_text(mesh.name, mesh.extras);
        for (uint32_t k = 0; k < mesh.primitives; k++)
            CHECK(culet_model_get_primitive(model, i, k, &primitive) &&
                  (primitive.material == CULET_MODEL_NONE ||
                   primitive.material < model->info.materials));
    }
    for (uint32_t i = 0; culet_model_get_material(model, i, &material); i++)
        check_text(material.name, material.extras);
    for (uint32_t i = 0; i < model->info.variants; i++)
        check_text(culet_model_variant_name(model, i), NULL);
}

static void check_node(const culet_model *model, uint32_t index)
{
    culet_model_node node;
    CHECK(culet_model_get_node(model, index, &node));
    check_text(node.name, node.extras);
    CHECK(index + node.descendants < model->info.nodes);
    CHECK(node.parent == CULET_MODEL_NONE || node.parent < index);
    CHECK(node.mesh == CULET_MODEL_NONE ? node.objects == 0 : node.mesh < model->info.meshes);
    CHECK(node.objects == 0 || culet_model_object_node(model, node.first_object) == index);

    double min[3], max[3], own_min[3], own_max[3];
    bool draws = culet_model_get_node_bounds(model, index, min, max);
    if (node.objects > 0 &&
        culet_model_get_object_bounds(model, node.first_object, own_min, own_max))
        for (int i = 0; i < 3; i++)
            CHECK(draws && min[i] <= own_min[i] && own_max[i] <= max[i]);
}

static void use_model(culet_model *model)
{
    for (uint32_t i = 0; i < model->geometry_count; i++)
        check_mesh(&model->geometries[i].desc);
    check_parts(model);
    for (int step = 0; step < 3; step++) {
        double min[3], max[3];
        culet_model_camera camera;
        if (culet_model_get_bounds(model, min, max))
            for (int i = 0; i < 3; i++)
                CHECK(min[i] <= max[i] && isfinite(max[i] - min[i]));
        for (uint32_t i = 0; i < model->info.cameras; i++)
            CHECK(culet_model_get_camera(model, i, &camera));
        for (uint32_t i = 0; i < model->info.nodes; i++)
            check_node(model, i);
        CHECK(culet_model_pose(model, CULET_ANIMATION_ALL, 0.7 * step, NULL) == CULET_OK);
    }
    CHECK(model->info.objects == 0 || culet_model_object_name(model, model->info.objects));
}

// Returns how many variants the file has.
static uint32_t load(const char *variant)
{
    culet_model *model;
    culet_error error;
    culet_model_desc desc = {.path = PATH, .error = &error, .threads = 1, .variant = variant};
    if (culet_model_load(&desc, &model) == CULET_OK)
        use_model(model);
    else
        CHECK(strncmp(error.message, PATH, strlen(PATH)) == 0 &&
              !strpbrk(error.message, "\r\n\x1B"));
    uint32_t variants = culet_model_get_info(model).variants;
    culet_model_destroy(model);
    return variants;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    remove(PATH);
    FILE *file = fopen(PATH, "wb");
    CHECK(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    if (load(NULL) > 0)
        load("0");
    return 0;
}

// Changes one value, found by a random walk from `json`.
static void mutate_json(dice *d, json_t *json)
{
    static const char *const values[] = {
        "0",     "1",    "2",    "3",    "4",        "5",          "6",          "-1",
        "0.5",   "5120", "5121", "5123", "5125",     "5126",       "3e38",       "1e300",
        "1e-40", "255",  "9e15", "null", "16777216", "1073741824", "4294967295", "true",
        "[]",    "{}",   "[0]",  "[{}]", "\"\"",     "\"MAT3\"",   "\"VEC4\"",   "\"SCALAR\""};
    size_t count = json_object_size(json) + json_array_size(json);
    if (count == 0)
        return;
    size_t index = below(d, (uint32_t)count);
    void *member = json_object_iter(json);
    for (size_t i = 0; member && i < index; i++)
        member = json_object_iter_next(json, member);
    json_t *child = member ? json_object_iter_value(member) : json_array_get(json, index);
    const char *text = values[below(d, sizeof values / sizeof *values)];
    if (json_object_size(child) + json_array_size(child) > 0 && !one_in(d, 16))
        mutate_json(d, child);
    else if (member)
        json_object_iter_set_new(json, member, json_loads(text, JSON_DECODE_ANY, NULL));
    else if (one_in(d, 3))
        json_array_append_new(json, json_deep_copy(child));
    else
        json_array_set_new(json, index, json_loads(text, JSON_DECODE_ANY, NULL));
}

// Random bytes seldom leave JSON whole or a GLB's lengths right, so most changes are to its values.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    dice d = {seed};
    uint32_t old_length = 0;
    if (size >= GLB_HEAD)
        memcpy(&old_length, bytes + GLB_JSON_LENGTH_AT, sizeof old_length);
    if (old_length == 0 || old_length > size - GLB_HEAD || one_in(&d, 4))
        return LLVMFuzzerMutate(bytes, size, capacity);

    char *text = (char *)bytes + GLB_HEAD;
    size_t rest = size - GLB_HEAD - old_length;
    if (rest > 0 && one_in(&d, 3)) {
        LLVMFuzzerMutate(bytes + size - rest, rest, rest);
        return size;
    }
    json_t *root = json_loadb(text, old_length, 0, NULL);
    mutate_json(&d, root);
    uint32_t length = (uint32_t)(json_dumpb(root, NULL, 0, JSON_COMPACT) + 3) / 4 * 4;
    if (root && GLB_HEAD + length + rest <= capacity) {
        memmove(text + length, text + old_length, rest);
        json_dumpb(root, memset(text, ' ', length), length, JSON_COMPACT);
        size = GLB_HEAD + length + rest;
        memcpy(bytes + GLB_LENGTH_AT, (uint32_t[]){(uint32_t)size, length}, 2 * sizeof length);
    }
    json_decref(root);
    return size;
}
