// Draws a sprite and some text, and says how many pixels they cover.
#include "common.h"

#include <culet/culet_text.h>

int main(void)
{
    culet_renderer *r;
    if (culet_renderer_create(&(culet_renderer_desc){.logger.write = exit_on_error}, &r) !=
        CULET_OK)
        return 1;
    culet_canvas canvas = culet_canvas_create(r);

    culet_sprite_desc ship = culet_sprite_defaults(); // plain white until it is given a texture
    ship.position[0] = 320, ship.position[1] = 180;
    ship.size[0] = ship.size[1] = 64;
    culet_sprite_create(r, canvas, &ship);

    const culet_view_desc desc = {
        .width = 640, .height = 360, .no_scene = true, .canvases = {canvas}};
    culet_view view = culet_view_create(r, &desc);

    culet_font *font;
    if (culet_font_create(r, &(culet_font_desc){.pixels = 16}, &font) != CULET_OK) // or .path
        return 1;
    culet_text_desc text = culet_text_defaults("1,000,000 objects\n1.4 ms");
    text.position[0] = 632, text.position[1] = 8;
    text.pivot[0] = 1; // hangs from its top right corner
    text.align = CULET_ALIGN_RIGHT;
    culet_text_add(font, canvas, &text, NULL, NULL);
    culet_font_destroy(font); // before the renderer; the text stays

    static uint8_t rgba[360 * 640][4];
    culet_render(r, &view, 1);
    culet_view_read(r, view, CULET_RGBA8, rgba, sizeof rgba);
    culet_renderer_destroy(r);

    int covered = 0;
    for (int i = 0; i < 360 * 640; i++)
        covered += rgba[i][0] > 0;
    printf("%d pixels are covered\n", covered);
    return covered <= 64 * 64;
}
