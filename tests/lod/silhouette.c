#include "silhouette.h"

#include <math.h>
#include <stdlib.h>

enum { COLUMNS = 4, ROWS = 3, COPIES = COLUMNS * ROWS, CELL = 112 };

const char *const lens_names[LENS_COUNT] = {"narrow", "wide", "orthographic", "stretched"};

// A pixel is on a silhouette if it shows an object, and one of the four beside it does not show it.
static void mark_edge(const uint32_t *ids, bool *edges, size_t pixel, size_t neighbor)
{
    edges[pixel] |= ids[pixel] != ids[neighbor] && ids[pixel] != 0;
    edges[neighbor] |= ids[pixel] != ids[neighbor] && ids[neighbor] != 0;
}

static bool *read_silhouettes(fixture *f, culet_view view, const culet_view_desc *desc)
{
    size_t width = desc->width, count = width * desc->height;
    uint32_t *ids = malloc(count * sizeof *ids);
    bool *edges = calloc(count, sizeof *edges);
    assert_non_null(ids);
    assert_non_null(edges);
    assert_ok(f, culet_view_update(f->renderer, view, desc));
    assert_ok(f, culet_render(f->renderer, &view, 1));
    assert_ok(f, culet_view_read(f->renderer, view, CULET_IDS, ids, count * sizeof *ids));
    for (size_t i = 1; i < count; i++)
        if (i % width > 0)
            mark_edge(ids, edges, i, i - 1);
    for (size_t i = width; i < count; i++)
        mark_edge(ids, edges, i, i - width);
    free(ids);
    return edges;
}

// Squared, and infinite if there is none within `lod_pixels` across and down.
static double distance_to_edge(const bool *edges, const culet_view_desc *desc, int x, int y)
{
    int reach = (int)desc->lod_pixels, width = (int)desc->width, height = (int)desc->height;
    double least = INFINITY;
    for (int row = y - reach; row <= y + reach; row++)
        for (int column = x - reach; column <= x + reach; column++)
            if (row >= 0 && row < height && column >= 0 && column < width &&
                edges[row * width + column])
                least = fmin(least, (row - y) * (row - y) + (column - x) * (column - x));
    return least;
}

static void tally_edges(const bool *from, const bool *to, const culet_view_desc *desc, tally *sum)
{
    double allowed = desc->lod_pixels * desc->lod_pixels;
    for (size_t i = 0; i < (size_t)desc->width * desc->height; i++) {
        if (!from[i])
            continue;
        double moved = distance_to_edge(to, desc, (int)(i % desc->width), (int)(i / desc->width));
        sum->pixels++;
        sum->within += moved <= allowed;
        sum->within_half += moved <= allowed / 4;
    }
}

void tally_view(fixture *f, culet_view_desc desc, tally tallies[TOLERANCE_COUNT])
{
    culet_view view = culet_view_create(f->renderer, &desc);
    bool *full = read_silhouettes(f, view, &desc);
    for (int i = 0; i < TOLERANCE_COUNT; i++) {
        desc.lod_pixels = (float)(1 << i);
        bool *coarse = read_silhouettes(f, view, &desc);
        tally_edges(full, coarse, &desc, &tallies[i]);
        tally_edges(coarse, full, &desc, &tallies[i]);
        free(coarse);
        culet_stats stats;
        assert_ok(f, culet_view_stats(f->renderer, view, 0, CULET_WAIT, &stats));
        tallies[i].triangles += stats.triangles;
    }
    free(full);
    assert_ok(f, culet_view_destroy(f->renderer, view));
}

// A different rotation for each seed, after a scale along the mesh's axes.
static void turn(int seed, const double scale[3], float basis[9])
{
    double a = 2.4 * seed, b = 1.1 * seed + 0.3, c = 0.7 * seed;
    const double axes[3][3] = {{cos(a), sin(a) * cos(b), sin(a) * sin(b)},
                               {-sin(a), cos(a) * cos(b), cos(a) * sin(b)},
                               {0, -sin(b), cos(b)}};
    for (size_t i = 0; i < 3; i++) {
        basis[3 * i] = (float)(scale[i] * (axes[i][0] * cos(c) - axes[i][1] * sin(c)));
        basis[3 * i + 1] = (float)(scale[i] * (axes[i][0] * sin(c) + axes[i][1] * cos(c)));
        basis[3 * i + 2] = (float)(scale[i] * axes[i][2]);
    }
}

void tally_mesh(fixture *f, culet_instance_desc instance, double radius, lens through,
                tally tallies[TOLERANCE_COUNT])
{
    culet_view_desc view = {.width = COLUMNS * CELL, .height = ROWS * CELL};
    view.camera.fov_y = through == LENS_NARROW ? 0.2 : through == LENS_WIDE ? 1.7 : 0.9;
    double scale[3] = {1 / radius, 1 / radius, 1 / radius};
    if (through == LENS_STRETCHED) {
        scale[0] *= 0.6;
        scale[1] *= 0.35;
    }
    for (int shot = 0; shot < 3; shot++) {
        double cell = 2.2 * pow(1.9, shot); // so the radius is 51, 27 and 14 pixels
        if (through == LENS_ORTHOGRAPHIC)
            view.camera = (culet_camera){.ortho_height = ROWS * cell, .far_plane = 100};
        double depth =
            through == LENS_ORTHOGRAPHIC ? 50 : ROWS * cell / 2 / tan(view.camera.fov_y / 2);
        culet_instance copies[COPIES];
        for (int i = 0; i < COPIES; i++) {
            int column = i % COLUMNS, row = i / COLUMNS;
            float basis[9];
            turn(i + COPIES * (shot + 3 * (int)through), scale, basis);
            instance.basis = basis;
            instance.position[0] = cell * (column - (COLUMNS - 1) / 2.0);
            instance.position[1] = cell * (row - (ROWS - 1) / 2.0);
            instance.position[2] = -depth;
            copies[i] = culet_instance_create(f->renderer, &instance);
        }
        tally_view(f, view, tallies);
        assert_ok(f, culet_instances_destroy(f->renderer, copies, COPIES));
    }
}
