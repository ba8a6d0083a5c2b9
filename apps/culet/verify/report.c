#include "report.h"

#include "failure.h"
#include "output/summary.h"

#include <math.h>
#include <stdlib.h>

typedef struct frame_cost frame_cost;

culet_result verify_report_init(verify_report *report, uint32_t frame_count, culet_error *error)
{
    *report = (verify_report){.frame_count = frame_count};
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        report->modes[mode].costs = calloc(frame_count, sizeof(frame_cost));
        if (!report->modes[mode].costs)
            return fail_out_of_memory(error);
    }
    report->scratch = calloc(frame_count, sizeof *report->scratch);
    return report->scratch ? CULET_OK : fail_out_of_memory(error);
}

void verify_report_free(verify_report *report)
{
    for (int mode = 0; mode < MODE_COUNT; mode++)
        free(report->modes[mode].costs);
    free(report->scratch);
}

void verify_report_add_cost(verify_report *report, culet_mode mode, const culet_stats *stats)
{
    mode_findings *found = &report->modes[mode];
    found->costs[found->cost_count++] =
        (frame_cost){stats->counts, stats->triangles, stats->cpu_ms, stats->gpu_ms};
}

void print_fault_place(fault_place place)
{
    fprintf(stderr, "culet: frame %u, view %u, %s: ", place.frame, place.view,
            mode_name(place.mode));
}

// ---- The table ----------------------------------------------------------------------------------

typedef enum column { DRAWN, OUTSIDE, HIDDEN, TRIANGLES, CPU_MS, GPU_MS, FRAME_MS } column;

static double column_value(const frame_cost *cost, column which)
{
    const double values[] = {
        [DRAWN] = cost->counts.main + cost->counts.post_visible,
        [OUTSIDE] = cost->counts.outside_frustum,
        [HIDDEN] = cost->counts.post_occluded + cost->counts.sub_pixel,
        [TRIANGLES] = (double)cost->triangles,
        [CPU_MS] = cost->cpu_ms,
        [GPU_MS] = cost->gpu_ms,
        [FRAME_MS] = cost->cpu_ms + cost->gpu_ms,
    };
    return values[which];
}

// The first frame uploads the scene and has no history, so it counts only if it is alone.
static uint32_t gather_column(const mode_findings *found, column which, double *values)
{
    uint32_t count = 0;
    for (uint32_t i = found->cost_count > 1; i < found->cost_count; i++)
        values[count++] = column_value(&found->costs[i], which);
    return count;
}

static void print_verdict(const verify_report *report, culet_mode mode, FILE *stream)
{
    const mode_findings *found = &report->modes[mode];
    if (mode == CULET_MODE_NONE)
        fputs("reference", stream);
    else if (found->differing_pictures > 0)
        fprintf(stream, "%u of %u DIFFER", found->differing_pictures, report->pictures);
    else
        fputs("equal", stream);
    if (found->miscounted_pictures > 0)
        fprintf(stream, ", %u MISCOUNTED", found->miscounted_pictures);
    if (found->unexpected_pictures > 0)
        fprintf(stream, ", %u NOT AS THE SCENE EXPECTS", found->unexpected_pictures);
}

static void print_row(const verify_report *report, culet_mode mode, FILE *stream)
{
    double *values = report->scratch;
    fprintf(stream, "%-9s", mode_name(mode));
    for (column which = DRAWN; which <= FRAME_MS; which++) {
        uint32_t count = gather_column(&report->modes[mode], which, values);
        if (which < CPU_MS)
            fprintf(stream, " %*s", which == TRIANGLES ? 13 : 10,
                    grouped((uint64_t)llround(summarize(values, count).mean)).text);
        else
            fprintf(stream, " %8.2f", summarize(values, count).median);
    }
    fputs("  ", stream);
    print_verdict(report, mode, stream);
    fputc('\n', stream);
}

void verify_report_print(const verify_report *report, FILE *stream)
{
    fprintf(stream, "%-9s %10s %10s %10s %13s %8s %8s %8s  %s\n", "mode", "drawn", "outside",
            "hidden", "triangles", "CPU ms", "GPU ms", "frame ms", "pictures");
    for (int mode = MODE_COUNT - 1; mode >= 0; mode--)
        print_row(report, (culet_mode)mode, stream);
    if (report->faults > 0)
        fprintf(stream, "\nFAILED: %u fault%s.\n", report->faults, plural(report->faults));
    else
        fprintf(stream,
                "\nThe pictures are equal: all modes gave the same depth, IDs%s, bit for bit.\n",
                report->compared_more ? ", colour and other outputs" : " and colour");
}
