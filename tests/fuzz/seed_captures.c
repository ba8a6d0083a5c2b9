// seed_captures MODEL...: writes small captures of each model that can be drawn, under a canvas, as
// MODEL.FRAME.capture. The capture fuzzer starts from them.
#include "fuzz.h"

#include "bundled_vulkan.h"

#include <culet/culet_canvas.h>
#include <culet/culet_diagnostics.h>
#include <culet/culet_import.h>

enum { FRAMES = 2 };

static void capture_frame(culet_renderer *renderer, culet_view view, const char *name, int frame)
{
    culet_capture *capture;
    CHECK(culet_view_capture_next(renderer, view) == CULET_OK);
    CHECK(culet_render(renderer, &view, 1) == CULET_OK);
    CHECK(culet_view_take_capture(renderer, view, CULET_WAIT, &capture) == CULET_OK);
    const culet_capture_info *info = culet_capture_get_info(capture);
    char path[4096];
    snprintf(path, sizeof path, "%s.%d.capture", name, frame);
    FILE *file = fopen(path, "wb");
    CHECK(file && fwrite(info->bytes, 1, info->size, file) == info->size && fclose(file) == 0);
    culet_capture_destroy(capture);
}

int main(int count, char **paths)
{
    use_bundled_vulkan();
    culet_renderer *renderer;
    CHECK(culet_renderer_create(NULL, &renderer) == CULET_OK);
    culet_view_desc desc = {.width = 3, .height = 2, .look.no_shadows = true};
    culet_sprite_desc sprite = culet_sprite_defaults();
    desc.canvases[0] = culet_canvas_create(renderer);
    CHECK(culet_sprites_create(renderer, desc.canvases[0], &sprite, 1, NULL) == CULET_OK);
    culet_view view = culet_view_create(renderer, &desc);

    for (int i = 1; i < count; i++) {
        culet_model *model;
        if (culet_model_load(&(culet_model_desc){.path = paths[i]}, &model) != CULET_OK)
            continue;
        bool is_attached = culet_model_attach(model, renderer, NULL) == CULET_OK;
        CHECK(culet_view_cut(renderer, view) == CULET_OK);
        for (int frame = 0; is_attached && frame < FRAMES; frame++) {
            CHECK(culet_model_pose(model, CULET_ANIMATION_ALL, 0.5 * frame, NULL) == CULET_OK);
            capture_frame(renderer, view, paths[i], frame);
        }
        culet_model_detach(model);
        culet_model_destroy(model);
    }
    culet_renderer_destroy(renderer);
    return 0;
}
