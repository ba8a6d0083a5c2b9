#include "capture_facts.h"

#include "box.h"
#include "common/vec3.h"
#include "options/options.h"
#include "stats_file.h"
#include "text.h"

#include <math.h>
#include <stdarg.h>

PRINTF_LIKE(3) static void add(fact_list *list, const char *name, const char *format, ...)
{
    struct fact *fact = &list->facts[list->count++];
    fact->name = name;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fact->text, sizeof fact->text, format, arguments);
    va_end(arguments);
}

// Each normalizing changes the last bits, which the GPU's floats never see.
static exact_number rounded(double value)
{
    return exact(round(value * 1e9) / 1e9);
}

static void add_direction(fact_list *list, const char *name, const double *xyz)
{
    add(list, name, "%s,%s,%s", rounded(xyz[0]).text, rounded(xyz[1]).text, rounded(xyz[2]).text);
}

static void list_camera(const culet_camera *camera, fact_list *list)
{
    const double *eye = camera->position;
    add(list, "eye", "%s,%s,%s", exact(eye[0]).text, exact(eye[1]).text, exact(eye[2]).text);
    add_direction(list, "forward", camera->forward);
    add_direction(list, "up", camera->up);
    add(list, "world", "%u", camera->world);
    bool orthographic = camera->ortho_height > 0;
    if (camera->panorama)
        add(list, "lens", "equirectangular");
    else if (orthographic)
        add(list, "lens", "orthographic, %s high", exact(camera->ortho_height).text);
    else
        add(list, "lens", "perspective, %s degrees", rounded(camera->fov_y * 180 / PI).text);
    add(list, "aspect", "%s", camera->aspect == 0 ? "the viewport's" : exact(camera->aspect).text);
    add(list, "shift", "%s,%s", exact(camera->shift[0]).text, exact(camera->shift[1]).text);
    add(list, "jitter", "%s,%s", exact(camera->jitter[0]).text, exact(camera->jitter[1]).text);
    add(list, "near", "%s", exact(camera->near_plane).text);
    add(list, "far", "%s",
        orthographic || camera->far_plane != 0 ? exact(camera->far_plane).text : "none");
}

static void list_look(const culet_look *look, fact_list *list)
{
    add(list, "exposure", "%.7g", look->exposure == 0 ? 1 : (double)look->exposure);
    add(list, "auto exposure", "%s", look->no_auto_exposure ? "off" : "on");
    add(list, "tone mapping", "%s", look->no_tone_mapping ? "off" : "on");
    add(list, "samples", "%u", look->samples ? look->samples : 1);
    add(list, "temporal", "%s", look->temporal ? "on" : "off");
    add(list, "render scale", "%.7g", look->render_scale == 0 ? 1 : (double)look->render_scale);
    add(list, "ao", "%s", look->no_ambient_occlusion ? "off" : "on");
    add(list, "shadows", "%s", look->no_shadows ? "off" : "on");
    add(list, "lamp shadows", "%s", look->lamp_shadows ? "on" : "off");
    add(list, "shadow distance", "%s",
        look->shadow_distance == 0 ? "the scene's" : exact(look->shadow_distance).text);
    const float *rgba = look->background;
    if (look->plain_background)
        add(list, "background", "linear %.7g,%.7g,%.7g,%.7g", (double)rgba[0], (double)rgba[1],
            (double)rgba[2], (double)rgba[3]);
    else
        add(list, "background", "sky");
    add(list, "edges", "%s", look->edges ? "on" : "off");
    const float *cap = look->cap_color, *outline = look->selection_color;
    if (cap[0] == 0 && cap[1] == 0 && cap[2] == 0 && cap[3] == 0)
        add(list, "cap colour", "the default");
    else
        add(list, "cap colour", "linear %.7g,%.7g,%.7g,%.7g", (double)cap[0], (double)cap[1],
            (double)cap[2], (double)cap[3]);
    if (outline[0] == 0 && outline[1] == 0 && outline[2] == 0)
        add(list, "outline colour", "the default");
    else
        add(list, "outline colour", "linear %.7g,%.7g,%.7g", (double)outline[0], (double)outline[1],
            (double)outline[2]);
}

static void list_drawing(const culet_draw_options *draw, fact_list *list)
{
    static const char *const planes[CULET_MAX_CLIP_PLANES] = {"clip plane 1", "clip plane 2",
                                                              "clip plane 3", "clip plane 4",
                                                              "clip plane 5", "clip plane 6"};
    add(list, "layers", "0x%08x", draw->layers ? draw->layers : UINT32_MAX);
    for (int i = 0; i < CULET_MAX_CLIP_PLANES; i++) {
        const double *plane = draw->clip_planes[i];
        if (is_direction(plane))
            add(list, planes[i], "%s,%s,%s,%s", exact(plane[0]).text, exact(plane[1]).text,
                exact(plane[2]).text, exact(plane[3]).text);
        else
            add(list, planes[i], "none");
    }
    add(list, "caps", "%s", draw->no_caps ? "off" : "on");
    add(list, "two-sided", "%s", draw->two_sided ? "on" : "off");
    add(list, "glass", "%s", draw->solid_glass ? "solid" : "clear");
    add(list, "line width", "%.7g", fmax(draw->line_width, 1));
    add(list, "point size", "%.7g", fmax(draw->point_size, 1));
}

static void list_settings(const culet_view_desc *view, fact_list *list)
{
    const culet_rect *part = &view->viewport;
    add(list, "mode", "%s", mode_name(view->mode));
    add(list, "size", "%ux%u", view->width, view->height);
    if (part->width == 0 || (part->width == view->width && part->height == view->height))
        add(list, "viewport", "all");
    else
        add(list, "viewport", "%ux%u at %u,%u", part->width, part->height, part->x, part->y);
    list_camera(&view->camera, list);
    add(list, "lod pixels", "%.9g", (double)view->lod_pixels);
    list_look(&view->look, list);
    list_drawing(&view->draw, list);
}

static void list_counts(const culet_stats *stats, fact_list *list)
{
    named_counts counts = name_counts(stats);
    for (int i = 0; i < NAMED_COUNTS; i++)
        add(list, counts.each[i].name, "%s", grouped(counts.each[i].value).text);
    add(list, "history_reset", "%s", stats->history_reset ? stats->history_reset : "no");
}

void list_facts(const culet_capture *capture, fact_topic topic, fact_list *list)
{
    static const char *const topics[TOPIC_COUNT] = {"settings", "device", "counts"};
    const culet_capture_info *info = culet_capture_get_info(capture);
    list->topic = topics[topic];
    list->count = 0;
    if (topic == TOPIC_SETTINGS) {
        list_settings(&info->view, list);
    } else if (topic == TOPIC_DEVICE) {
        add(list, "name", "%s", info->device);
        add(list, "driver", "%s", info->driver);
        add(list, "raster", "%s", culet_raster_name(info->raster));
        add(list, "culet", "%s", info->culet_version);
    } else {
        list_counts(&info->stats, list);
    }
}
