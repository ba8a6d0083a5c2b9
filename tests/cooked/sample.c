#include "sample.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// All of its numbers are exact in floats, but for the normals.
ground_vertex ground_at(uint32_t x, uint32_t z)
{
    static const float normals[][3] = {{0, 1, 0}, {0.6F, 0.8F, 0}, {0, 0.8F, -0.6F}};
    ground_vertex vertex = {
        .position = {(float)x, (float)((x * x + 3 * z * z + x * z) % 7) / 16, (float)z},
        .uv = {(float)x / 64, (float)z / 32}};
    memcpy(vertex.normal, normals[(x / 8 + z / 8) % 3], sizeof vertex.normal);
    return vertex;
}

void add_grid(fixture *file, uint32_t width, uint32_t depth, bool attributes)
{
    enum { MOST = (GROUND_WIDTH + 1) * (GROUND_DEPTH + 1) };
    static float positions[3 * MOST], normals[3 * MOST], uvs[2 * MOST];
    static uint16_t indices[6 * MOST];
    size_t vertices = 0, count = 0;
    for (uint32_t z = 0; z <= depth; z++)
        for (uint32_t x = 0; x <= width; x++, vertices++) {
            ground_vertex vertex = ground_at(x, z);
            memcpy(positions + 3 * vertices, vertex.position, sizeof vertex.position);
            memcpy(normals + 3 * vertices, vertex.normal, sizeof vertex.normal);
            memcpy(uvs + 2 * vertices, vertex.uv, sizeof vertex.uv);
            const uint32_t steps[] = {0, width + 1, 1, 1, width + 1, width + 2};
            for (size_t k = 0; x < width && z < depth && k < COUNT_OF(steps); k++)
                indices[count++] = (uint16_t)(vertices + steps[k]);
        }
    char members[80];
    snprintf(members, sizeof members, "{'componentType': 5123, 'type': 'SCALAR', 'count': %zu}",
             count);
    fixture_floats(file, "VEC3", positions, 3 * vertices);
    fixture_accessor(file, indices, count * sizeof *indices, members);
    if (!attributes)
        return;
    fixture_floats(file, "VEC3", normals, 3 * vertices);
    fixture_floats(file, "VEC2", uvs, 2 * vertices);
}

static void add_data(fixture *file)
{
    add_grid(file, GROUND_WIDTH, GROUND_DEPTH, true);                       // 1 to 4
    add_grid(file, 8, 8, false);                                            // 5 and 6
    FLOATS(file, "VEC3", 0, 1, 0, 20, 2, 10);                               // 7
    FLOATS(file, "VEC4", 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);               // 8: joints
    FLOATS(file, "VEC4", 0.25F, 0.75F, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);       // 9: weights
    FLOATS(file, "VEC3", 0, 0, 0, 0, 0, 0, 0, 0, 2);                        // 10: a sparse target
    FLOATS(file, "VEC3", 1, 0, 0, 2, 0, 0, 3, 0, 0);                        // 11: a dense one
    FLOATS(file, "SCALAR", 0, 2);                                           // 12: times
    FLOATS(file, "VEC4", 0, 0, 0, 1, 0, 1, 0, 0);                           // 13
    FLOATS(file, "SCALAR", 0, 0.25F, 1, 0.5F);                              // 14
    FLOATS(file, "SCALAR", 0.25F, 0.75F);                                   // 15
    FLOATS(file, "SCALAR", 0, 10, 1, 2, 30, 0);                             // 16: a spline
    FLOATS(file, "MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0.5F, 1, // 17
           1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1);
    fixture_png(file, 3, 2,
                (const uint8_t[]){255, 0,  0,  255, 0,  255, 0,  128, 0,   0,   255, 0,
                                  10,  20, 30, 40,  90, 80,  70, 60,  200, 201, 202, 203});
    fixture_png(file, 1, 1, (const uint8_t[]){128, 120, 250, 255});
}

static void add_materials(fixture *file)
{
    fixture_merge(
        file,
        "{'samplers': [{'wrapS': 33071, 'wrapT': 33648, 'magFilter': 9728, 'minFilter': 9985}],"
        " 'textures': [{'source': 0, 'sampler': 0}, {'source': 1}],"
        " 'materials': ["
        "  {'name': 'Grass', 'extras': {'cost': 12}, 'alphaMode': 'MASK', 'alphaCutoff': 0.125,"
        "   'doubleSided': true, 'normalTexture': {'index': 1, 'scale': 1.75},"
        "   'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'extensions':"
        "    {'KHR_texture_transform': {'offset': [0.5, 0.25], 'scale': [2, 3]}}}}},"
        "  {'name': 'Glass', 'emissiveFactor': [0.01, 0.02, 0.03],"
        "   'pbrMetallicRoughness': {'baseColorFactor': [0.04, 0.05, 0.06, 1],"
        "    'metallicFactor': 0.07, 'roughnessFactor': 0.08},"
        "   'extensions': {'KHR_materials_transmission': {'transmissionFactor': 0.09},"
        "    'KHR_materials_volume': {'thicknessFactor': 0.1, 'attenuationDistance': 0.11,"
        "     'attenuationColor': [0.12, 0.13, 0.14]}, 'KHR_materials_ior': {'ior': 1.15},"
        "    'KHR_materials_specular': {'specularFactor': 0.16,"
        "     'specularColorFactor': [0.17, 0.18, 0.19]},"
        "    'KHR_materials_clearcoat': {'clearcoatFactor': 0.2, 'clearcoatRoughnessFactor': 0.21},"
        "    'KHR_materials_sheen': {'sheenColorFactor': [0.22, 0.23, 0.24],"
        "     'sheenRoughnessFactor': 0.25},"
        "    'KHR_materials_iridescence': {'iridescenceFactor': 0.26, 'iridescenceIor': 1.27},"
        "    'KHR_materials_anisotropy': {'anisotropyStrength': 0.28, 'anisotropyRotation': 0.29},"
        "    'EXT_glitter': {}}},"
        "  {'name': 'Red'}]}");
}

void save_sample(void)
{
    fixture file = fixture_triangle();
    add_data(&file);
    add_materials(&file);
    fixture_merge(
        &file,
        "{'asset': {'generator': 'Culet tests'},"
        " 'scenes': [{'name': 'Yard', 'nodes': [1, 3, 4, 6]}, {'name': 'Empty'}],"
        " 'extensions': {'KHR_materials_variants': {'variants': [{'name': 'Autumn'}]},"
        "  'KHR_lights_punctual': {'lights': [{'type': 'spot', 'color': [1, 0.5, 0.25],"
        "   'range': 50, 'spot': {'innerConeAngle': 0.1, 'outerConeAngle': 0.6}}]}},"
        " 'cameras': [{'name': 'Eye', 'type': 'perspective',"
        "  'perspective': {'yfov': 0.75, 'znear': 0.5, 'zfar': 200, 'aspectRatio': 1.5}}],"
        " 'meshes': ["
        "  {'name': 'Ground', 'extras': [1, 'two'], 'primitives': [{'indices': 2, 'material': 0,"
        "   'attributes': {'POSITION': 1, 'NORMAL': 3, 'TEXCOORD_0': 4}}]},"
        "  {'name': 'Pond', 'primitives': [{'attributes': {'POSITION': 5}, 'indices': 6,"
        "    'material': 1, 'extensions': {'KHR_materials_variants':"
        "     {'mappings': [{'material': 2, 'variants': [0]}]}}},"
        "   {'attributes': {'POSITION': 0}, 'mode': 2}, {'attributes': {'POSITION': 7}, 'mode': "
        "0}]},"
        "  {'name': 'Flag', 'weights': [0.5, 0], 'primitives': [{"
        "   'attributes': {'POSITION': 0, 'JOINTS_0': 8, 'WEIGHTS_0': 9},"
        "   'targets': [{'POSITION': 10}, {'POSITION': 11}]}]}],"
        " 'skins': [{'joints': [4, 5], 'inverseBindMatrices': 17}],"
        " 'nodes': ["
        "  {'name': 'Ground', 'mesh': 0, 'extras': {'id': 9007199254740993}},"
        "  {'name': 'H\\u00f6he', 'children': [2, 0], 'translation': [1, 2, 3]},"
        "  {'name': 'Ponds', 'mesh': 1, 'scale': [1, 2, 1], 'extensions':"
        "   {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 7}}}},"
        "  {'name': 'Flag', 'mesh': 2, 'skin': 0},"
        "  {'name': 'Pole', 'children': [5], 'translation': [5, 0, 5]},"
        "  {'name': 'Tip', 'translation': [0, 4, 0], 'rotation': [0.6, 0, 0, 0.8]},"
        "  {'name': 'Stand', 'camera': 0, 'translation': [20, 10, 60],"
        "   'extensions': {'KHR_lights_punctual': {'light': 0}}}],"
        " 'animations': [{'name': 'Wind',"
        "  'samplers': [{'input': 12, 'output': 13}, {'input': 12, 'output': 14},"
        "   {'input': 12, 'output': 16, 'interpolation': 'CUBICSPLINE'}],"
        "  'channels': [{'sampler': 0, 'target': {'node': 4, 'path': 'rotation'}},"
        "   {'sampler': 1, 'target': {'node': 3, 'path': 'weights'}},"
        "   {'sampler': 2, 'target': {'path': 'pointer', 'extensions': {'KHR_animation_pointer':"
        "    {'pointer': '/extensions/KHR_lights_punctual/lights/0/intensity'}}}}]}]}");
    fixture_pointer(&file, "/materials/1/pbrMetallicRoughness/roughnessFactor", 12, 15);
    fixture_pointer(&file, "/cameras/0/perspective/yfov", 12, 15);
    fixture_save(&file);
}

void cook_with(culet_model_desc desc, import_save_sizes sizes)
{
    culet_error error;
    desc.path = desc.path ? desc.path : MODEL_PATH;
    desc.error = &error;
    if (import_save(&desc, COOKED_PATH, sizes) != CULET_OK)
        fail_msg("%s", error.message);
}

file_bytes read_file(const char *path)
{
    enum { MOST = 1 << 20 };
    FILE *stream = fopen(path, "rb");
    file_bytes file = {.data = malloc(MOST)};
    if (stream) {
        file.size = file.data ? fread(file.data, 1, MOST, stream) : 0;
        fclose(stream);
    }
    assert_true(file.size > 0 && file.size < MOST);
    return file;
}
