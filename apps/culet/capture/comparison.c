#include "comparison.h"

#include "failure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static culet_result read_picture(compared_capture *side, culet_output kind, culet_error *error)
{
    const culet_view_desc *view = &culet_capture_get_info(side->capture)->view;
    picture *image = &side->pictures[kind];
    *image = (picture){kind, view->width, view->height, NULL};
    size_t bytes = picture_bytes(image);
    image->pixels = malloc(bytes);
    return image->pixels ? culet_capture_read(side->capture, kind, image->pixels, bytes, error)
                         : fail_out_of_memory(error);
}

culet_result capture_pair_read_pictures(capture_pair *pair, culet_error *error)
{
    uint32_t in_both = culet_capture_get_info(pair->sides[0].capture)->view.outputs &
                       culet_capture_get_info(pair->sides[1].capture)->view.outputs;
    for (int side = 0; side < 2; side++)
        for (int kind = 0; kind < PICTURE_SOURCES; kind++)
            if (kind < CAPTURED_PICTURES || (kind >= CULET_NORMALS && in_both >> kind & 1))
                RETURN_IF_FAILED(read_picture(&pair->sides[side], (culet_output)kind, error));
    return CULET_OK;
}

void capture_pair_free(capture_pair *pair)
{
    for (int side = 0; side < 2; side++)
        for (int kind = 0; kind < PICTURE_SOURCES; kind++)
            free(pair->sides[side].pictures[kind].pixels);
}

static bool bits_differ(const capture_pair *pair, culet_output kind, uint32_t x, uint32_t y)
{
    const uint32_t *a = picture_at(&pair->sides[0].pictures[kind], x, y),
                   *b = picture_at(&pair->sides[1].pictures[kind], x, y);
    return a && b ? memcmp(a, b, picture_words(kind) * sizeof *a) != 0 : a != b;
}

// Two values of the depth buffer may round to one distance.
bool pixel_differs(const capture_pair *pair, culet_output kind, uint32_t x, uint32_t y)
{
    return bits_differ(pair, kind, x, y) ||
           (kind == CULET_DEPTH && bits_differ(pair, CULET_RAW_DEPTH, x, y));
}

// ---- Reports ------------------------------------------------------------------------------------

static void print_values(const capture_pair *pair, const char *name, const char *a, const char *b)
{
    printf("  %-16s ", name);
    print_escaped(stdout, a);
    printf(" in %s; ", pair->sides[0].title);
    print_escaped(stdout, b);
    printf(" in %s\n", pair->sides[1].title);
}

bool report_facts(const capture_pair *pair, fact_topic topic)
{
    fact_list a, b;
    list_facts(pair->sides[0].capture, topic, &a);
    list_facts(pair->sides[1].capture, topic, &b);
    bool different = false;
    for (uint32_t i = 0; i < a.count; i++) {
        if (strcmp(a.facts[i].text, b.facts[i].text) == 0)
            continue;
        if (!different)
            printf("%-9s different\n", a.topic);
        different = true;
        print_values(pair, a.facts[i].name, a.facts[i].text, b.facts[i].text);
    }
    if (!different)
        printf("%-9s equal\n", a.topic);
    return different;
}

typedef struct pixel_text {
    char text[64];
} pixel_text;

static pixel_text describe_pixel(const picture *image, uint32_t x, uint32_t y)
{
    const uint32_t *pixel = picture_at(image, x, y);
    const unsigned char *rgba = (const unsigned char *)pixel;
    float values[4] = {0};
    memcpy(values, pixel, picture_words(image->kind) * sizeof *pixel);
    float depth = values[0];
    pixel_text out = {"nothing"};
    if (image->kind == CULET_NORMALS)
        snprintf(out.text, sizeof out.text, "%.9g,%.9g,%.9g", (double)values[0], (double)values[1],
                 (double)values[2]);
    else if (image->kind == CULET_MOTION)
        snprintf(out.text, sizeof out.text, "%.9g,%.9g", (double)values[0], (double)values[1]);
    else if (image->kind == CULET_RGBA8 || image->kind == CULET_BASE_COLOR)
        snprintf(out.text, sizeof out.text, "#%02x%02x%02x%02x", rgba[0], rgba[1], rgba[2],
                 rgba[3]);
    else if (image->kind == CULET_IDS && *pixel != 0)
        snprintf(out.text, sizeof out.text, "object %u", *pixel);
    else if (image->kind != CULET_IDS && !isinf(depth))
        snprintf(out.text, sizeof out.text, "%s%.9g", image->kind == CULET_RAW_DEPTH ? "raw " : "",
                 (double)depth);
    return out;
}

static void print_pixel(const capture_pair *pair, culet_output kind, uint32_t x, uint32_t y)
{
    culet_output shown = bits_differ(pair, kind, x, y) ? kind : CULET_RAW_DEPTH;
    char place[32];
    snprintf(place, sizeof place, "at %u,%u", x, y);
    print_values(pair, place, describe_pixel(&pair->sides[0].pictures[shown], x, y).text,
                 describe_pixel(&pair->sides[1].pictures[shown], x, y).text);
}

static bool report_picture(const capture_pair *pair, culet_output kind)
{
    static const char *const names[] = {
        [CULET_RGBA8] = "colour",    [CULET_DEPTH] = "depth", [CULET_IDS] = "IDs",
        [CULET_NORMALS] = "normals", [CULET_MOTION] = "flow", [CULET_BASE_COLOR] = "base"};
    const picture *a = &pair->sides[0].pictures[kind], *b = &pair->sides[1].pictures[kind];
    printf("%-9s ", names[kind]);
    if (a->width != b->width || a->height != b->height) {
        puts("different in size");
        return true;
    }
    size_t differing = 0;
    uint32_t first_x = 0, first_y = 0;
    for (uint32_t y = 0; y < a->height; y++) {
        for (uint32_t x = 0; x < a->width; x++) {
            if (pixel_differs(pair, kind, x, y) && differing++ == 0) {
                first_x = x;
                first_y = y;
            }
        }
    }
    if (differing == 0) {
        puts("equal");
        return false;
    }
    printf("different in %s of %s pixels\n", grouped(differing).text,
           grouped((uint64_t)a->width * a->height).text);
    print_pixel(pair, kind, first_x, first_y);
    return true;
}

bool report_pictures(const capture_pair *pair)
{
    static const culet_output order[] = {CULET_DEPTH,   CULET_IDS,    CULET_RGBA8,
                                         CULET_NORMALS, CULET_MOTION, CULET_BASE_COLOR};
    bool different = false;
    for (size_t i = 0; i < sizeof order / sizeof *order; i++)
        if (pair->sides[0].pictures[order[i]].pixels)
            different |= report_picture(pair, order[i]);
    return different;
}
