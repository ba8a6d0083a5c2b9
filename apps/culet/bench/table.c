#include "report.h"

#include "text.h"

#include <math.h>

enum { LABEL_WIDTH = 20, TIME_WIDTH = 9, COLUMN_WIDTH = 2 * TIME_WIDTH };

// A row has a cell for each mode.
typedef struct table_row {
    const char *label, *key;
} table_row;

static const table_row time_rows[] = {
    {"wall", "wall"},       {"CPU", "cpu"},         {"  edit", "edit"}, {"  seal", "seal"},
    {"  upload", "upload"}, {"  submit", "submit"}, {"GPU", "gpu"},
};

static const table_row count_rows[] = {
    {"instances drawn", "drawn"},
    {"  in second pass", "post_visible"},
    {"outside the frustum", "outside_frustum"},
    {"too small", "sub_pixel"},
    {"hidden", "post_occluded"},
    {"triangles", "triangles"},
    {"draw calls", "draw_calls"},
    {"bytes uploaded", "uploaded_bytes"},
    {"bytes of GPU memory", "gpu_bytes"},
};

static const table_row page_rows[] = {
    {"pages resident", "pages_resident"},
    {"  missing", "pages_missing"},
    {"  arrived", "pages_arrived"},
    {"  their bytes", "page_bytes"},
};

static double number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static grouped_number whole(const json_t *object, const char *key)
{
    return grouped((uint64_t)llround(number(object, key)));
}

static const char *text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

// The modes are in the document's order, and NULL ends them.
typedef struct table_columns {
    const char *names[MODE_COUNT + 1];
    json_t *modes[MODE_COUNT + 1];
} table_columns;

static const json_t *cell(const json_t *mode, const char *topic, const char *key)
{
    return json_object_get(json_object_get(mode, topic), key);
}

static void print_times(const table_columns *columns, const char *topic, const char *key)
{
    for (json_t *const *mode = columns->modes; *mode; mode++) {
        const json_t *ms = cell(*mode, topic, key);
        if (ms)
            printf(" %*.3f %*.3f", TIME_WIDTH, number(ms, "median"), TIME_WIDTH - 1,
                   number(ms, "p95"));
        else
            printf(" %*s %*s", TIME_WIDTH, "-", TIME_WIDTH - 1, "-");
    }
    putchar('\n');
}

// Each pass once, where the first mode that has it puts it.
static void print_passes(const table_columns *columns)
{
    for (json_t *const *mode = columns->modes; *mode; mode++) {
        const char *pass;
        json_t *ms;
        json_object_foreach(json_object_get(*mode, "pass_ms"), pass, ms)
        {
            json_t *const *first = columns->modes;
            while (!cell(*first, "pass_ms", pass))
                first++;
            if (first != mode)
                continue;
            printf("  %-*s", LABEL_WIDTH - 2, pass);
            print_times(columns, "pass_ms", pass);
        }
    }
}

static void print_time_rows(const table_columns *columns)
{
    printf("%*s", LABEL_WIDTH, "");
    for (const char *const *name = columns->names; *name; name++)
        printf(" %*s", COLUMN_WIDTH, *name);
    printf("\n%-*s", LABEL_WIDTH, "ms a frame");
    for (json_t *const *mode = columns->modes; *mode; mode++)
        printf(" %*s %*s", TIME_WIDTH, "median", TIME_WIDTH - 1, "p95");
    putchar('\n');
    for (size_t i = 0; i < sizeof time_rows / sizeof *time_rows; i++) {
        printf("%-*s", LABEL_WIDTH, time_rows[i].label);
        print_times(columns, "ms", time_rows[i].key);
    }
    print_passes(columns);
}

static void print_frames(const table_columns *columns, const char *label, const char *key)
{
    printf("\n%-*s", LABEL_WIDTH, label);
    for (json_t *const *mode = columns->modes; *mode; mode++)
        printf(" %*s", COLUMN_WIDTH, whole(*mode, key).text);
}

static void print_counts(const table_columns *columns, table_row row, const char *summary)
{
    printf("\n%-*s", LABEL_WIDTH, row.label);
    for (json_t *const *mode = columns->modes; *mode; mode++)
        printf(" %*s", COLUMN_WIDTH, whole(cell(*mode, "counts", row.key), summary).text);
}

static void print_count_rows(const table_columns *columns, bool streams)
{
    print_frames(columns, "frames timed", "frames");
    if (streams)
        print_frames(columns, "  missing pages", "frames_missing_pages");
    for (size_t i = 0; i < sizeof count_rows / sizeof *count_rows; i++)
        print_counts(columns, count_rows[i], "median");
    for (size_t i = 0; streams && i < sizeof page_rows / sizeof *page_rows; i++)
        print_counts(columns, page_rows[i], "median");
    print_counts(columns, (table_row){"most triangles", "triangles"}, "max");
    puts("\n");
}

static void print_heading(const json_t *document)
{
    const json_t *scene = json_object_get(document, "scene");
    const json_t *settings = json_object_get(document, "settings");
    double first = number(settings, "warm_up");
    print_escaped(stdout, text(document, "device"));
    printf(", %s rasterizer", text(document, "raster"));
    printf(", %.0fx%.0f, --lod %g, shadows %s, frames %.0f to %.0f%s\n", number(settings, "width"),
           number(settings, "height"), number(settings, "lod_pixels"),
           json_is_true(json_object_get(settings, "shadows")) ? "on" : "off", first,
           first + number(settings, "frames") - 1,
           json_is_true(json_object_get(settings, "validate")) ? ", slowed by validation" : "");
    printf("Instances: %s; meshes: %s; triangles at full detail: %s\n\n",
           whole(scene, "instances").text, whole(scene, "meshes").text,
           whole(scene, "triangles").text);
}

static void print_owners(const json_t *owners)
{
    double drawn = number(owners, "drawn"), objects = number(owners, "objects");
    printf("Objects that own a pixel: %s, with %s instances; %s draws %s",
           whole(owners, "objects").text, whole(owners, "instances").text, text(owners, "mode"),
           whole(owners, "drawn").text);
    if (objects > 0)
        printf(", or %.2f an object", drawn / objects);
    puts(".");
}

static void print_rates(json_t *batch)
{
    const char *mode;
    json_t *rates = json_object_get(batch, "pictures_a_second"), *rate;
    json_object_foreach(rates, mode, rate)
    {
        printf("In batches of %s, %s draws %s pictures a second, with colour, depth and IDs %s.\n",
               whole(batch, "views").text, mode, whole(rates, mode).text,
               json_is_true(json_object_get(batch, "on_gpu")) ? "on the GPU" : "in host memory");
    }
}

static void print_notes(json_t *document)
{
    if (json_object_get(document, "batch"))
        print_rates(json_object_get(document, "batch"));
    else
        print_owners(json_object_get(document, "pixel_owners"));
    const json_t *start = json_object_get(document, "first_picture_ms");
    printf("First picture after %s ms: %s to read, %s for the device, %s to attach, %s to draw "
           "(%s of it for pipelines).\n",
           whole(start, "total").text, whole(start, "read").text, whole(start, "device").text,
           whole(start, "attach").text, whole(start, "frame").text,
           whole(document, "first_submit_ms").text);
    printf("Peak memory: %s MiB of the GPU's, %s MiB of the host's.\n",
           grouped((uint64_t)number(document, "peak_gpu_bytes") >> 20).text,
           grouped((uint64_t)number(document, "peak_host_bytes") >> 20).text);
    const char *mode;
    json_t *ms;
    json_object_foreach(json_object_get(document, "left_out"), mode, ms)
    {
        printf("Left out %s, whose frame would take some %.1f s or more; --mode %s times it.\n",
               mode, json_number_value(ms) / 1000, mode);
    }
}

void print_bench_table(json_t *document)
{
    table_columns columns = {0};
    size_t count = 0;
    const char *name;
    json_t *mode;
    json_object_foreach(json_object_get(document, "modes"), name, mode)
    {
        columns.names[count] = name;
        columns.modes[count++] = mode;
    }
    print_heading(document);
    print_time_rows(&columns);
    print_count_rows(&columns, number(json_object_get(document, "scene"), "pages") > 0);
    print_notes(document);
}
