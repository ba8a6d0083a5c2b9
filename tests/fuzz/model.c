#include "model.h"

#include "cook/streams.h"
#include "fuzz.h"
#include "model/light.h"

#include <jansson.h>
#include <math.h>

void write_input(const char *path, const uint8_t *bytes, size_t size)
{
    remove(path);
    FILE *file = fopen(path, "wb");
    CHECK(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

void check_error(const culet_error *error, const char *path)
{
    CHECK(strncmp(error->message, path, strlen(path)) == 0 && !strpbrk(error->message, "\r\n\x1B"));
}

// No more room than the page's counts promise, so that the sanitizer sees any write past it.
static float *room_for(const culet_page_info *info, size_t width, bool is_there)
{
    return is_there ? calloc(info->vertex_count, width * sizeof(float)) : NULL;
}

static void read_pages(const culet_hierarchy *from)
{
    for (uint32_t i = 0; i < from->page_count; i++) {
        const culet_page_info *info = &from->pages[i];
        culet_page page = {
            .positions = room_for(info, 3, true),
            .normals = room_for(info, 3, from->has_normals),
            .colors = room_for(info, 4, from->has_colors),
            .tangents = room_for(info, 4, from->has_tangents),
            .uvs = {room_for(info, 2, from->has_uvs[0]), room_for(info, 2, from->has_uvs[1])},
            .indices = calloc(info->cluster_count, sizeof(uint32_t[3 * CULET_CLUSTER_TRIANGLES]))};
        culet_error error;
        size_t count = 0;
        if (from->read(from->user, i, &page, &error) != CULET_OK)
            check_error(&error, "");
        else
            for (uint32_t k = 0; k < info->cluster_count; k++)
                count += 3 * (size_t)page.triangle_counts[k];
        for (size_t k = 0; k < count; k++)
            CHECK(page.indices[k] < info->vertex_count);
        void *arrays[] = {page.positions, page.normals, page.colors, page.tangents,
                          page.uvs[0],    page.uvs[1],  page.indices};
        for (size_t k = 0; k < sizeof arrays / sizeof(void *); k++)
            free(arrays[k]);
    }
}

static void check_mesh(const culet_mesh_desc *mesh)
{
    if (mesh->hierarchy)
        read_pages(mesh->hierarchy);
    if (mesh->hierarchy && mesh->hierarchy->streams)
        return;
    CHECK(mesh->index_count > 0 && mesh->index_count % cook_corners_of(mesh->topology) == 0);
    for (size_t i = 0; i < mesh->index_count; i++)
        CHECK(mesh->indices[i] < mesh->vertex_count);
    for (size_t i = 0; i < 3 * (size_t)mesh->vertex_count; i++)
        CHECK(isfinite(mesh->positions[i]));
    for (uint32_t i = 0; i < mesh->level_count; i++)
        for (size_t k = 0; k < mesh->levels[i].index_count; k++)
            CHECK(mesh->levels[i].indices[k] < mesh->vertex_count);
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
    for (uint32_t i = 0; i < model->info.textures; i++)
        CHECK(model->images[model->textures[i].image].pixels);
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

void use_model(culet_model *model)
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
        for (uint32_t i = 0; i < model->info.lights; i++)
            CHECK(model_posed_light(&model->layout, i).kind <= CULET_LIGHT_DIRECTIONAL);
        for (uint32_t i = 0; i < model->info.materials; i++)
            CHECK(culet_model_get_material(model, i, &(culet_model_material){0}));
        for (uint32_t i = 0; i < model->info.nodes; i++)
            check_node(model, i);
        CHECK(culet_model_pose(model, CULET_ANIMATION_ALL, 0.7 * step, NULL) == CULET_OK);
    }
    CHECK(model->info.objects == 0 || culet_model_object_name(model, model->info.objects));
}
