// The author's order, whatever is done to a canvas.
#include "../random/dice.h"
#include "easel.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SPRITES = 96, FRAMES = 150 };

static const int32_t layers[] = {INT32_MIN, -1, 0, 1, INT32_MAX};
enum { LAYER_COUNT = sizeof layers / sizeof *layers };

// The live sprites, oldest first.
typedef struct model {
    culet_sprite handles[MOST_SPRITES];
    culet_sprite_desc descs[MOST_SPRITES];
    uint32_t count;
} model;

static culet_sprite_desc random_sprite(const easel *e, dice *d)
{
    float values[8];
    for (int i = 0; i < 8; i++)
        values[i] = (float)below(d, 13);
    culet_sprite_desc sprite =
        box(4 * values[0], 3 * values[1], 8 + 4 * values[2], 8 + 4 * values[3]);
    sprite = tinted(sprite, 1 - values[4] / 16, 1 - values[5] / 16, 1 - values[6] / 16,
                    values[7] < 3 ? 0.75f : 1);
    sprite.layer = layers[below(d, LAYER_COUNT)];
    return one_in(d, 4) ? sprite : textured(e, sprite, (int)below(d, PATTERN_COUNT));
}

static void create_some(easel *e, model *m, dice *d)
{
    uint32_t count = below(d, 5);
    if (m->count + count > MOST_SPRITES)
        return;
    for (uint32_t i = 0; i < count; i++)
        m->descs[m->count + i] = random_sprite(e, d);
    assert_ok(e->f, culet_sprites_create(e->renderer, e->canvas, m->descs + m->count, count,
                                         m->handles + m->count));
    m->count += count;
}

static void update_one(easel *e, model *m, dice *d, bool keep_layer)
{
    uint32_t i = below(d, m->count);
    int32_t layer = m->descs[i].layer;
    m->descs[i] = random_sprite(e, d);
    if (keep_layer)
        m->descs[i].layer = layer;
    assert_ok(e->f, culet_sprite_update(e->renderer, m->handles[i], &m->descs[i]));
}

static void destroy_one(easel *e, model *m, dice *d)
{
    uint32_t i = below(d, m->count--);
    assert_ok(e->f, culet_sprite_destroy(e->renderer, m->handles[i]));
    memmove(m->handles + i, m->handles + i + 1, (m->count - i) * sizeof *m->handles);
    memmove(m->descs + i, m->descs + i + 1, (m->count - i) * sizeof *m->descs);
}

static void edit(easel *e, model *m, dice *d)
{
    uint32_t choice = below(d, 200);
    if (m->count == 0 || choice < 50) {
        create_some(e, m, d);
    } else if (choice < 130) {
        update_one(e, m, d, choice < 100);
    } else if (choice < 199) {
        destroy_one(e, m, d);
    } else {
        easel_clear(e);
        m->count = 0;
    }
}

static void expect_model(easel *e, const model *m)
{
    painting_start(&e->expected, e->view_desc.look.background);
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        for (uint32_t i = 0; i < m->count; i++)
            if (m->descs[i].layer == layers[layer])
                easel_expect(e, m->descs[i]);
}

static void random_edits_keep_the_order(void **state)
{
    easel *e = *state;
    dice d = {1};
    model m = {0};
    culet_canvas hidden = culet_canvas_create(e->renderer);
    for (int frame = 0; frame < FRAMES; frame++) {
        for (uint32_t edits = below(&d, 8); edits > 0; edits--)
            edit(e, &m, &d);
        // Another canvas takes some of the slots that these free.
        const culet_sprite_desc other = random_sprite(e, &d);
        assert_ok(e->f, one_in(&d, 9) ? culet_canvas_clear(e->renderer, hidden)
                                      : culet_sprites_create(e->renderer, hidden, &other, 1, NULL));
        // Some frames do not show the canvas, and must not lose its edits.
        bool shown = !one_in(&d, 4);
        e->view_desc.canvases[0] = shown ? e->canvas : hidden;
        easel_render(e);
        if (shown) {
            expect_model(e, &m);
            assert_painted(&e->expected, (const uint8_t *)e->rgba);
        }
    }
}

static uint32_t draw_calls(easel *e)
{
    culet_stats stats;
    assert_ok(e->f, culet_view_stats(e->renderer, e->view, 0, CULET_WAIT, &stats));
    return stats.draw_calls;
}

static void a_hundred_thousand_sprites_are_one_draw(void **state)
{
    enum { COUNT = 100000, PIXELS = WIDTH * HEIGHT, TEXELS = PATTERN_SIDE * PATTERN_SIDE };
    easel *e = *state;
    easel_render(e);
    uint32_t before = draw_calls(e);

    culet_sprite_desc *descs = calloc(COUNT, sizeof *descs);
    assert_non_null(descs);
    uint8_t expected[PIXELS][4];
    dice d = {2};
    for (uint32_t i = 0; i < COUNT; i++) {
        uint32_t pixel = i < PIXELS ? i : below(&d, PIXELS), texel = below(&d, TEXELS);
        uint32_t x = pixel % WIDTH, y = pixel / WIDTH;
        uint32_t u = texel % PATTERN_SIDE, v = texel / PATTERN_SIDE;
        descs[i] = textured(e, box((float)x, (float)y, 1, 1), 0);
        const uint32_t part[4] = {u, v, u + 1, v + 1};
        for (int side = 0; side < 4; side++)
            descs[i].uv[side] = (float)part[side] / PATTERN_SIDE;
        memcpy(expected[pixel], e->patterns[0].rgba[v][u], 4);
    }
    assert_ok(e->f, culet_sprites_create(e->renderer, e->canvas, descs, COUNT, NULL));
    free(descs);
    easel_render(e);
    assert_memory_equal(e->rgba, expected, sizeof expected);
    assert_int_equal(draw_calls(e), before + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EASEL_TEST(random_edits_keep_the_order),
        EASEL_TEST(a_hundred_thousand_sprites_are_one_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
