// A canvas in a view with no scene, some textures, and the painting that the view should match.
#ifndef TESTS_EASEL_H
#define TESTS_EASEL_H

#include "fixture.h"
#include "painter.h"

enum { PATTERN_COUNT = 3 }; // the last one alone is translucent

typedef struct easel {
    fixture *f;
    culet_renderer *renderer;
    culet_canvas canvas;
    culet_view_desc view_desc;
    culet_view view;
    pattern patterns[PATTERN_COUNT];
    culet_texture textures[PATTERN_COUNT];
    painting expected;
    uint8_t rgba[HEIGHT][WIDTH][4];
} easel;

easel *easel_open(culet_renderer_desc desc);
void easel_close(easel *e);

int easel_setup(void **state);
int easel_teardown(void **state);
#define EASEL_TEST(test) cmocka_unit_test_setup_teardown(test, easel_setup, easel_teardown)

// White, with its pivot at the top left.
culet_sprite_desc box(float x, float y, float width, float height);
culet_sprite_desc tinted(culet_sprite_desc sprite, float red, float green, float blue, float alpha);
culet_sprite_desc textured(const easel *e, culet_sprite_desc sprite, int pattern_index); // blocky

// Adds a sprite to the painting alone, or to the canvas as well.
void easel_expect(easel *e, culet_sprite_desc sprite);
culet_sprite easel_add(easel *e, culet_sprite_desc sprite);

// Empties the canvas and the painting.
void easel_clear(easel *e);

// Renders `view_desc` into `rgba`.
void easel_render(easel *e);

// Renders, and asserts that the picture is the painting.
void easel_check(easel *e);

#endif
