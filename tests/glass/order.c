// Each pixel's layers are blended in the order of their depths.
#include "glass.h"

#include "dice.h"

#include <stdlib.h>

enum { MESHES = 3, MOST_SHEETS = 70 }; // of each; more than a run of them

typedef struct sheet {
    float corners[3][3];
    float colors[3][4];
} sheet;

typedef struct layer {
    double z;
    const float *color;
} layer;

// A slanted triangle of one colour, which covers most or all of the picture.
static sheet any_sheet(dice *d, double most_alpha)
{
    sheet made;
    double start = between(d, 0, TURN), reach = between(d, 1, 5);
    fill_between(d, made.colors[0], 3, 0, 1);
    made.colors[0][3] = (float)between(d, 0.02, most_alpha);
    for (int i = 0; i < 3; i++) {
        double angle = start + i * TURN / 3;
        store_floats(made.corners[i],
                     (vector){reach * cos(angle), reach * sin(angle), between(d, -2, 2)});
        memmove(made.colors[i], made.colors[0], sizeof made.colors[i]);
    }
    return made;
}

static void put_sheets(studio *s, const sheet *sheets, uint32_t count)
{
    float positions[MOST_SHEETS][3][3], colors[MOST_SHEETS][3][4];
    for (uint32_t i = 0; i < count; i++) {
        memcpy(positions[i], sheets[i].corners, sizeof positions[i]);
        memcpy(colors[i], sheets[i].colors, sizeof colors[i]);
    }
    const culet_mesh_desc desc = {
        .positions = positions[0][0], .colors = colors[0][0], .vertex_count = 3 * count};
    put(s, new_mesh(s, desc), blended(grey(1), 1), at_z(0));
}

// Returns how far inside the sheet the point is, as the least weight of a corner.
static double meet_sheet(const sheet *own, vector point, double *z)
{
    double weights[3], sum = 0;
    for (int i = 0; i < 3; i++)
        sum += weights[i] = cross(minus(VECTOR_OF(own->corners[(i + 1) % 3]), point),
                                  minus(VECTOR_OF(own->corners[(i + 2) % 3]), point))
                                .z;
    *z = 0;
    for (int i = 0; i < 3; i++)
        *z += own->corners[i][2] * weights[i] / sum;
    return fmin(weights[0], fmin(weights[1], weights[2])) / sum;
}

static int furthest_first(const void *a, const void *b)
{
    double first = ((const layer *)a)->z, second = ((const layer *)b)->z;
    return (first > second) - (first < second);
}

// Returns false where an edge or a tie is too near to say.
static bool sort_and_blend(const sheet *sheets, uint32_t count, vector point, vector *color)
{
    const double NEAR = 1e-4;
    layer layers[MESHES * MOST_SHEETS];
    uint32_t met = 0;
    for (uint32_t i = 0; i < count; i++) {
        double z, inside = meet_sheet(&sheets[i], point, &z);
        if (fabs(inside) < NEAR || fabs(z - point.z) < 2 * NEAR)
            return false;
        if (inside > 0 && z > point.z)
            layers[met++] = (layer){z, sheets[i].colors[0]};
    }
    qsort(layers, met, sizeof *layers, furthest_first);
    for (uint32_t i = 0; i < met; i++) {
        if (i > 0 && layers[i].z - layers[i - 1].z < 2 * NEAR &&
            layers[i].color[3] * layers[i - 1].color[3] > 1e-3) // what swapping them could change
            return false;
        *color = mixed(*color, VECTOR_OF(layers[i].color), layers[i].color[3]);
    }
    return true;
}

void crossing_layers_match_an_independent_sort(void **state)
{
    studio *s = *state;
    static const uint32_t counts[] = {1, 3, 6, 11, MOST_SHEETS};
    for (uint32_t seed = 0; seed < COUNT_OF(counts); seed++) {
        dice d = {seed};
        sheet sheets[MESHES * MOST_SHEETS];
        uint32_t count = counts[seed], judged = 0;
        for (uint32_t i = 0; i < MESHES * count; i++) // so faint that the furthest still show
            sheets[i] = any_sheet(&d, fmin(0.9, 2.0 / count));
        clear_instances(s);
        put(s, s->quad, unlit(BLUE), at_z(-0.5));
        for (uint32_t i = 0; i < MESHES; i++)
            put_sheets(s, sheets + (size_t)i * count, count);
        shoot(s);
        for (EACH_PIXEL(s, p)) {
            vector color = BLUE;
            if (sort_and_blend(sheets, MESHES * count, point_at(s, p), &color)) {
                assert_color(s, p, 1, color);
                judged++;
            }
        }
        assert_true(judged > SIZE * SIZE / 2);
    }
}

void ties_go_by_slot_and_then_by_triangle(void **state)
{
    enum { COUNT = 7 };
    studio *s = *state;
    dice d = {1};
    sheet sheets[MESHES][COUNT];
    for (int mesh = 0; mesh < MESHES; mesh++) {
        for (int i = 0; i < COUNT; i++) {
            sheets[mesh][i] = any_sheet(&d, 0.3);
            memcpy(sheets[mesh][i].corners, (float[]){-4, -2, 0, 4, -2, 1, 0, 4, -1},
                   sizeof sheets[mesh][i].corners);
        }
        put_sheets(s, sheets[mesh], COUNT);
    }
    vector color = grey(0);
    for (uint32_t slot = 0; slot < STUDIO_INSTANCES; slot++)
        for (int mesh = 0; mesh < MESHES; mesh++)
            for (int i = 0; s->instances[mesh].slot == slot && i < COUNT; i++)
                color = mixed(color, VECTOR_OF(sheets[mesh][i].colors[0]),
                              sheets[mesh][i].colors[0][3]);
    shoot(s);
    for (EACH_PIXEL(s, p))
        assert_color(s, p, 1, color);
}

// The hardware rounds depths otherwise than the blender does.
void a_blended_copy_shows_on_its_original(void **state)
{
    studio *s = *state;
    put(s, s->ball, blended(RED, 0.5), placed((vector){30.1, 0.3, 0}, 1));
    put(s, s->ball, unlit(GREEN), placed((vector){30.1, 0.3, 0}, 1));
    look_at(s, (vector){30, 0, 2.5}, (vector){30.1, 0.3, 0});
    shoot(s);
    uint32_t bare = 0;
    for (EACH_PIXEL(s, p))
        bare += id_at(s, p) == 2 && bytes_at(&s->shot, p)[0] < 128;
    assert_true(picture_count(&s->shot, 2) > SIZE * SIZE / 3);
    assert_uint_in_range(bare, 0, 4); // where the two give an edge's sample to different triangles
}
