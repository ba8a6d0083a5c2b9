// What became of the instances in the main view's latest frame, and how long that took.
#include "viewer.h"

#include <math.h>

enum { SETTINGS_ROWS = 4, FATE_ROWS = 6, TOTALS_ROWS = 4, PAGE_ROWS = 3, FATE_INDENT = 7 };

static const action_kind buttons[] = {ACTION_MODE,    ACTION_PAINT,  ACTION_LOD,
                                      ACTION_OUTSIDE, ACTION_FREEZE, ACTION_HIDE_CULLED,
                                      ACTION_COUNT};

PRINTF_LIKE(4)
static void draw_row(ui_context *ui, ui_rect *rest, const char *name, const char *format, ...)
{
    char figure[64];
    va_list values;
    va_start(values, format);
    vsnprintf(figure, sizeof figure, format, values);
    va_end(values);
    ui_figure(ui, ui_cut_top(rest, ui->line), NULL, name, figure);
}

static void draw_fates(ui_context *ui, ui_rect *rest, const culet_counts *counts)
{
    const struct {
        const char *name;
        uint32_t count;
        float srgb[3]; // as CULET_PAINT_FATE has it
    } fates[FATE_ROWS] = {
        {"drawn first", counts->main - counts->history_invalid, {0.25f, 0.8f, 0.35f}},
        {"drawn second", counts->post_visible, {1, 0.55f, 0.1f}},
        {"drawn, no history", counts->history_invalid, {0.25f, 0.5f, 1}},
        {"occluded", counts->post_occluded, {0.8f, 0.22f, 0.25f}},
        {"sub-pixel", counts->sub_pixel, {0.65f, 0.4f, 0.85f}},
        {"outside or hidden", counts->outside_frustum, {0.42f, 0.43f, 0.46f}},
    };
    for (size_t i = 0; i < FATE_ROWS; i++) {
        ui_color color = ui_srgb(fates[i].srgb);
        ui_figure(ui, ui_cut_top(rest, ui->line), &color, fates[i].name,
                  grouped(fates[i].count).text);
    }
}

void draw_culling_panel(viewer *v, ui_context *ui, ui_rect rect)
{
    shown_scene *shown = &v->shown;
    const culet_stats *stats = &shown->history.latest;
    ui_cut_top(&rect, draw_buttons(v, ui, ui, ui_inset(rect, ui->letter, 0), buttons));

    uint32_t fate_rows =
        ui_measure_page(ui, ui_list_width(ui, rect), FATE_INDENT, shown->fate.text);
    fate_rows += fate_rows > 0;
    uint32_t rows =
        fate_rows + SETTINGS_ROWS + FATE_ROWS + TOTALS_ROWS + time_graph_height(&shown->history);
    rows += viewer_streams(v) ? PAGE_ROWS : 0;
    ui_list *list = &shown->lists[LIST_CULLING];
    ui_rect rest = ui_list_begin(ui, list, LIST_CULLING, ui_inset(rect, 0, 2), rows, ui->line);
    rest.y -= floorf((float)list->first) * ui->line;
    rest.height = (float)rows * ui->line;

    ui_page(ui, ui_cut_top(&rest, (float)fate_rows * ui->line), FATE_INDENT, shown->fate.text);
    draw_row(ui, &rest, "mode, paint", "%s, %s", mode_name(v->settings.asked.mode),
             paint_name(v->settings.paint));
    draw_row(ui, &rest, "lod", "%.3g", (double)shown->detail.lod_pixels);
    draw_row(ui, &rest, "detail", "%s", shown->detail.status);
    draw_row(ui, &rest, "instances", "%s", grouped(stats->counts.candidates).text);
    draw_fates(ui, &rest, &stats->counts);
    draw_row(ui, &rest, "triangles", "%s", grouped(stats->triangles).text);
    if (viewer_streams(v)) {
        draw_row(ui, &rest, "pages", "%s", grouped(stats->pages.resident).text);
        draw_row(ui, &rest, "pages missing", "%s", grouped(stats->pages.missing).text);
        draw_row(ui, &rest, "page memory", "%.1f MiB", (double)stats->pages.bytes / (1 << 20));
    }
    draw_row(ui, &rest, "draw calls", "%s", grouped(stats->draw_calls).text);
    draw_row(ui, &rest, "CPU", "%.2f ms", stats->cpu_ms);
    draw_row(ui, &rest, "GPU", "%.2f ms", stats->gpu_ms);
    time_graph_draw(ui, &shown->history, rest);
    ui_list_end(ui);
}
