#include "time_graph.h"

#include <math.h>
#include <string.h>

enum { PLOT_LINES = 3 };

// Passes keep their place, and so their colour, when others come and go.
static uint32_t place_of_pass(frame_history *history, const char *name)
{
    for (uint32_t place = 0; place < history->pass_count; place++)
        if (strcmp(history->pass_names[place], name) == 0)
            return place;
    if (history->pass_count < GRAPH_PASSES - 1)
        history->pass_names[history->pass_count++] = name;
    else if (history->pass_count < GRAPH_PASSES)
        history->pass_names[history->pass_count++] = "other";
    return history->pass_count - 1;
}

void history_add(frame_history *history, const culet_stats *stats)
{
    float *ms = history->ms[history->frames++ % GRAPH_FRAMES];
    memset(ms, 0, sizeof *history->ms);
    for (uint32_t i = 0; i < stats->pass_count; i++) {
        history->latest_places[i] = place_of_pass(history, stats->passes[i].name);
        ms[history->latest_places[i]] += (float)stats->passes[i].ms;
    }
    history->latest = *stats;
}

uint32_t time_graph_height(const frame_history *history)
{
    return PLOT_LINES + history->latest.pass_count;
}

// Hues a golden angle apart, so that neighbours differ.
static ui_color pass_color(uint32_t pass)
{
    float srgb[3];
    for (int i = 0; i < 3; i++)
        srgb[i] = 0.62f + 0.36f * cosf(2.4f * (float)pass + 2.094f * (float)i);
    return ui_srgb(srgb);
}

static float slowest_ms(const frame_history *history)
{
    float slowest = 0;
    for (uint32_t frame = 0; frame < GRAPH_FRAMES; frame++) {
        float sum = 0;
        for (uint32_t pass = 0; pass < history->pass_count; pass++)
            sum += history->ms[frame][pass];
        slowest = fmaxf(slowest, sum);
    }
    return slowest;
}

void time_graph_draw(ui_context *ui, const frame_history *history, ui_rect rect)
{
    ui_rect plot = ui_inset(ui_cut_top(&rect, PLOT_LINES * ui->line), 0, ui->letter / 2);
    float step = plot.width / GRAPH_FRAMES, slowest = slowest_ms(history);
    ui_box(ui, plot, ui_well);
    for (uint32_t column = 0; column < GRAPH_FRAMES; column++) {
        const float *ms = history->ms[(history->frames + column) % GRAPH_FRAMES];
        ui_rect bar = {plot.x + (float)column * step, plot.y + plot.height, step, 0};
        for (uint32_t pass = 0; pass < history->pass_count; pass++) {
            if (ms[pass] <= 0)
                continue;
            bar.height = ms[pass] / slowest * plot.height;
            bar.y -= bar.height;
            ui_box(ui, bar, pass_color(pass));
        }
    }
    for (uint32_t i = 0; i < history->latest.pass_count; i++) {
        const culet_pass_time *pass = &history->latest.passes[i];
        char ms[32];
        snprintf(ms, sizeof ms, "%.2f ms", pass->ms);
        ui_color color = pass_color(history->latest_places[i]);
        ui_figure(ui, ui_cut_top(&rect, ui->line), &color, pass->name, ms);
    }
}
