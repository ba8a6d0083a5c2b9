// Uses the core in cad_viewer.c as a user would, on two small models that it writes into the
// current folder, and checks each picture.
#include "cad_viewer.h"
#include "common.h"

#include <math.h>
#include <string.h>

// The camera looks down -Z from z = 10, with 8 pixels to a unit.
enum { WIDTH = 160, HEIGHT = 64, UNIT = 8, MIDDLE = HEIGHT / 2 };
enum { PUMP_X = WIDTH / 2 - 5 * UNIT, VALVE_X = WIDTH / 2 + 5 * UNIT };

typedef struct picture {
    uint8_t color[HEIGHT][WIDTH][4];
    uint32_t ids[HEIGHT][WIDTH];
    float depth[HEIGHT][WIDTH];
} picture;

static picture plain, now;

static void require(bool holds, const char *what)
{
    printf("%s: %s\n", holds ? "ok" : "FAILED", what);
    if (!holds)
        exit(1);
}

// Both nodes are cubes from -1 to 1, unless they say otherwise. Mesh 0 is blue, and 1 is plain.
static void write_model(const char *path, const char *nodes)
{
    const culet_mesh_desc cube = cube_desc();
    FILE *data = fopen("cad_cube.bin", "wb"), *text = fopen(path, "w");
    if (!data || !text)
        exit_on_error(NULL, CULET_LOG_ERROR, "cannot write into the current folder");
    fwrite(cube.positions, 3 * sizeof(float), cube.vertex_count, data);
    fwrite(cube.indices, sizeof(uint32_t), cube.index_count, data);
    char json[2048];
    snprintf(json, sizeof json,
             "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0, 1]}], 'nodes': [%s],"
             "'buffers': [{'uri': 'cad_cube.bin', 'byteLength': 240}],"
             "'bufferViews': [{'buffer': 0, 'byteLength': 240}], 'accessors': ["
             "{'bufferView': 0, 'componentType': 5126, 'count': 8, 'type': 'VEC3',"
             " 'min': [-1, -1, -1], 'max': [1, 1, 1]},"
             "{'bufferView': 0, 'byteOffset': 96, 'componentType': 5125, 'count': 36,"
             " 'type': 'SCALAR'}],"
             "'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [0, 0, 1, 1]}}],"
             "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1,"
             " 'material': 0}]}, {'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]}]}",
             nodes);
    for (const char *at = json; *at; at++)
        fputc(*at == '\'' ? '"' : *at, text);
    fclose(data);
    fclose(text);
}

static void draw(const cad_viewer *cad)
{
    culet_render(cad->renderer, &cad->view, 1);
    culet_view_read(cad->renderer, cad->view, CULET_RGBA8, now.color, sizeof now.color);
    culet_view_read(cad->renderer, cad->view, CULET_IDS, now.ids, sizeof now.ids);
    culet_view_read(cad->renderer, cad->view, CULET_DEPTH, now.depth, sizeof now.depth);
}

static bool is_plain_again(const cad_viewer *cad)
{
    draw(cad);
    return memcmp(now.color, plain.color, sizeof now.color) == 0 &&
           memcmp(now.ids, plain.ids, sizeof now.ids) == 0;
}

static bool is_recolored(int x)
{
    return memcmp(now.color[MIDDLE][x], plain.color[MIDDLE][x], 4) != 0;
}

static bool shows(const cad_viewer *cad, int x, const char *name)
{
    return strcmp(cad_name(cad, cad_pick(cad, x, MIDDLE)), name) == 0;
}

static void use(const cad_viewer *cad)
{
    draw(cad);
    plain = now;
    require(shows(cad, PUMP_X, "housing") && shows(cad, VALVE_X - UNIT, "inlet") &&
                shows(cad, VALVE_X + UNIT, "outlet") && shows(cad, WIDTH / 2, ""),
            "picking names the parts of both models");

    uint32_t inlet = cad_pick(cad, VALVE_X - UNIT, MIDDLE);
    cad_highlight(cad, inlet);
    draw(cad);
    require(is_recolored(VALVE_X - UNIT) && !is_recolored(VALVE_X + UNIT) && !is_recolored(PUMP_X),
            "a highlight colours one part");
    cad_highlight(cad, 0);
    require(is_plain_again(cad), "and goes away");

    cad_xray(cad, culet_placement_id(cad->models[0], 2));
    draw(cad);
    require(shows(cad, PUMP_X, "rotor") && is_recolored(PUMP_X + 3 * UNIT / 2) &&
                memcmp(now.color[MIDDLE][PUMP_X + 3 * UNIT / 2], now.color[MIDDLE][0], 3) != 0,
            "an x-ray shows the rotor through a ghost of its housing");
    cad_xray(cad, 0);
    require(is_plain_again(cad), "and gives each part its material back");

    cad_isolate(cad, inlet);
    draw(cad);
    require(shows(cad, VALVE_X - UNIT, "inlet") && shows(cad, VALVE_X + UNIT, "") &&
                shows(cad, PUMP_X, ""),
            "isolating leaves one part");
    cad_isolate(cad, 0);
    require(is_plain_again(cad), "and brings the others back");

    cad_explode(cad, 2);
    draw(cad);
    require(shows(cad, VALVE_X - 3 * UNIT, "inlet") && shows(cad, VALVE_X, "") &&
                shows(cad, VALVE_X + 3 * UNIT, "outlet") && shows(cad, PUMP_X, "housing"),
            "exploding parts the valve");
    cad_explode(cad, 0);
    require(is_plain_again(cad), "and puts it together");

    cad_section(cad, (double[]){0, 0, -1, 1.5});
    draw(cad);
    require(shows(cad, PUMP_X, "housing") && fabsf(now.depth[MIDDLE][PUMP_X] - 8.5f) < 1e-3f &&
                !is_recolored(VALVE_X + UNIT),
            "a section cuts the housing, and caps it");
    cad_section(cad, (double[4]){0});
    require(is_plain_again(cad), "and closes again");
}

int main(void)
{
    write_model("cad_pump.gltf", "{'name': 'housing', 'mesh': 0, 'scale': [2, 2, 2]},"
                                 "{'name': 'rotor', 'mesh': 1}");
    write_model("cad_valve.gltf", "{'name': 'inlet', 'mesh': 0, 'translation': [-1, 0, 0]},"
                                  "{'name': 'outlet', 'mesh': 1, 'translation': [1, 0, 0]}");
    cad_viewer cad = {0};
    const culet_renderer_desc desc = {.logger = {exit_on_error, NULL}};
    if (culet_renderer_create(&desc, &cad.renderer) != CULET_OK)
        return 1;
    const culet_view_desc view = {
        .width = WIDTH,
        .height = HEIGHT,
        .camera = {.position = {0, 0, 10}, .ortho_height = (double)HEIGHT / UNIT, .far_plane = 20},
        .look.no_shadows = true,
    };
    cad.view = culet_view_create(cad.renderer, &view);
    culet_material_desc ghost = culet_material_defaults();
    ghost.alpha_mode = CULET_ALPHA_BLEND;
    ghost.base_color[3] = 0.15f;
    cad.ghost = culet_material_create(cad.renderer, &ghost);

    culet_error error;
    if (cad_load(&cad, 0, "cad_pump.gltf", -5, &error) != CULET_OK ||
        cad_load(&cad, 1, "cad_valve.gltf", 5, &error) != CULET_OK)
        exit_on_error(NULL, CULET_LOG_ERROR, error.message);
    use(&cad);

    culet_placement_destroy(cad.models[0]);
    culet_placement_destroy(cad.models[1]);
    culet_renderer_destroy(cad.renderer);
    return 0;
}
