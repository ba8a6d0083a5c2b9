// Lights a cube of velvet by a lamp, and by a studio or by the .hdr or .exr file that is named.
// Saves the picture as lighting.ppm.
#include "common.h"

#include <culet/culet_hdr.h>

#include <string.h>

enum { WIDTH = 320, HEIGHT = 240 };

static void light_by_picture(culet_renderer *renderer, const char *path)
{
    culet_error error;
    culet_environment_image image;
    if (culet_hdr_load(path, &image, &error) != CULET_OK)
        exit_on_error(NULL, CULET_LOG_ERROR, error.message);
    culet_set_environment_image(renderer, &image); // filters a copy
    culet_hdr_free(&image);

    culet_environment around = culet_get_environment(renderer); // with the picture's sun
    around.rotation = 1.57f;
    around.background_blur = 0.3f;
    culet_set_environment(renderer, &around); // filters nothing
}

static void create_scene(culet_renderer *renderer)
{
    culet_material_desc velvet = culet_material_defaults();
    velvet.base_color[0] = velvet.base_color[1] = velvet.base_color[2] = 0.02f;
    memcpy(velvet.sheen_color, (float[]){0.05f, 0.17f, 0.5f}, sizeof velvet.sheen_color);
    velvet.sheen_roughness = 0.6f;
    culet_material material = culet_material_create(renderer, &velvet);

    const culet_mesh_desc cube = cube_desc();
    culet_mesh mesh = culet_mesh_create(renderer, &cube);
    culet_instance_create(renderer, &(culet_instance_desc){.mesh = mesh, .material = material});
    const culet_instance_desc floor = {
        .mesh = mesh, .position = {0, -1.1, 0}, .basis = (float[]){4, 0, 0, 0, 0.1f, 0, 0, 0, 4}};
    culet_instance_create(renderer, &floor);

    culet_light_desc lamp = {.kind = CULET_LIGHT_SPOT, .color = {20, 16, 10}, .range = 12};
    lamp.position[1] = 4;
    lamp.direction[1] = -1;
    lamp.casts_shadows = true;
    culet_light_create(renderer, &lamp);
}

int main(int count, char **arguments)
{
    static uint8_t rgba[HEIGHT * WIDTH][4];
    culet_renderer *renderer;
    if (culet_renderer_create(&(culet_renderer_desc){.logger = {exit_on_error}}, &renderer))
        return 1;
    create_scene(renderer);
    const culet_environment studio = culet_environment_studio();
    culet_set_environment(renderer, &studio);
    if (count > 1)
        light_by_picture(renderer, arguments[1]);

    culet_view_desc desc = {.width = WIDTH, .height = HEIGHT, .look.samples = 4};
    desc.camera = (culet_camera){.position = {4, 3, 6}, .forward = {-4, -3, -6}};
    culet_view view = culet_view_create(renderer, &desc);
    culet_render(renderer, &view, 1);
    culet_view_read(renderer, view, CULET_RGBA8, rgba, sizeof rgba);
    culet_renderer_destroy(renderer);

    FILE *file = fopen("lighting.ppm", "wb");
    if (!file)
        return 1;
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int i = 0; i < HEIGHT * WIDTH; i++)
        fwrite(rgba[i], 1, 3, file);
    return fclose(file) != 0;
}
