// Draws a triangle, and saves the picture as first_picture.ppm.
#include <culet/culet.h>
#include <stdio.h>

int main(void)
{
    static const float xyz[] = {-1, -1, 0, 1, -1, 0, 0, 1, 0};
    static uint8_t rgba[360 * 640][4];
    culet_renderer *r;
    culet_error error;
    if (culet_renderer_create(&(culet_renderer_desc){.error = &error}, &r) != CULET_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    culet_mesh mesh = culet_mesh_create(r, &(culet_mesh_desc){.positions = xyz, .vertex_count = 3});
    culet_instance_create(r, &(culet_instance_desc){.mesh = mesh, .position = {0, 0, -4}});
    culet_view view = culet_view_create(r, &(culet_view_desc){.width = 640, .height = 360});
    bool drawn = culet_render(r, &view, 1) == CULET_OK &&
                 culet_view_read(r, view, CULET_RGBA8, rgba, sizeof rgba) == CULET_OK;
    if (!drawn)
        fprintf(stderr, "%s\n", culet_last_error(r)->message);
    culet_renderer_destroy(r); // and all that it owns

    FILE *file = drawn ? fopen("first_picture.ppm", "wb") : NULL;
    if (!file)
        return 1;
    fputs("P6 640 360 255\n", file);
    for (int i = 0; i < 360 * 640; i++)
        fwrite(rgba[i], 1, 3, file);
    return fclose(file) != 0;
}
