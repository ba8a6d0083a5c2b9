// Screenshots and captures, in the current folder. Neither ever replaces a file.
#include "failure.h"
#include "output/capture_file.h"
#include "output/picture_file.h"
#include "output/staged_files.h"
#include "viewer.h"

#include <stdlib.h>

// `result` is that of getting the content.
static void save(viewer *v, culet_result result, const char *pattern, file_writer *write,
                 const void *content)
{
    char *name = NULL;
    if (result == CULET_OK)
        result = write_new_file(pattern, write, content, &name, v->error);
    if (result == CULET_OK && v->requests.coarser_pixels > 0)
        viewer_say(v, "saved %s at --lod %g; more detail needs more --memory", name,
                   (double)v->requests.coarser_pixels);
    else if (result == CULET_OK)
        viewer_say(v, "saved %s", name);
    else
        viewer_say(v, "not saved: %s", v->error->message);
    free(name);
}

// The panes as the window shows them. Free the pixels, after a failure too.
static culet_result read_window_picture(viewer *v, picture *image)
{
    size_t width = v->size.width, area = width * v->size.height;
    *image =
        (picture){CULET_RGBA8, v->size.width, v->size.height, calloc(2 * area, sizeof(uint32_t))};
    if (!image->pixels)
        return fail_out_of_memory(v->error);
    uint32_t *window = image->pixels, *own = window + area;
    for (pane_kind kind = 0; kind < viewer_pane_end(v); kind++) {
        const viewer_pane *pane = &v->shown.panes[kind];
        if (culet_view_read(v->window.renderer, pane->view, CULET_RGBA8, own, area * sizeof *own) !=
            CULET_OK)
            return fail_in_renderer(v->error, v->window.renderer);
        culet_rect part = pane->desc.viewport;
        for (size_t y = part.y; y < part.y + part.height; y++)
            SDL_memcpy(window + y * width + part.x, own + y * width + part.x,
                       part.width * sizeof *own);
    }
    return CULET_OK;
}

void save_screenshot(viewer *v)
{
    picture image;
    save(v, read_window_picture(v, &image), "culet-%d.png", write_png, &image);
    free(image.pixels);
}

void save_capture(viewer *v)
{
    culet_renderer *renderer = v->window.renderer;
    culet_capture *capture = NULL;
    culet_result result =
        culet_view_take_capture(renderer, v->shown.panes[PANE_MAIN].view, CULET_WAIT, &capture);
    if (result == CULET_OK)
        viewer_say(v, "captured frame %s",
                   grouped(culet_capture_get_info(capture)->stats.frame).text);
    save(v, renderer_result(result, renderer, v->error), "culet-%d.capture", write_capture,
         capture);
    culet_capture_destroy(capture);
}
