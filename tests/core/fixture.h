// A validating renderer with a cube and a square, for tests of the public API.
#ifndef TESTS_FIXTURE_H
#define TESTS_FIXTURE_H

#include <culet/culet_vulkan.h>

#include <cmocka.h>

enum { MODE_COUNT = 4 };

typedef struct fixture {
    culet_renderer *renderer;
    culet_mesh cube;   // from -1 to 1
    culet_mesh square; // from -1 to 1, facing +Z
    uint32_t validation_messages;
} fixture;

// A view's pictures and statistics. Free it with picture_free().
typedef struct picture {
    uint32_t width, height;
    float *depth, *raw_depth;
    uint32_t *ids;
    uint8_t *rgba;
    culet_stats stats;
} picture;

#define assert_ok(f, call) assert_result(f, call, #call)
void assert_result(const fixture *f, culet_result result, const char *call);

// Sets the logger and turns validation on. Closing fails the test if validation has spoken.
fixture *fixture_open(culet_renderer_desc desc);
fixture *fixture_open_empty(culet_renderer_desc desc); // without the meshes
fixture *fixture_open_vulkan(culet_renderer_desc desc, const culet_vulkan_desc *vulkan);
void fixture_close(fixture *f);

bool uses_compute(const fixture *f);

int fixture_setup(void **state);
int fixture_teardown(void **state);
#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_setup, fixture_teardown)

// An instance that is stretched along its own axes.
culet_instance add_scaled(fixture *f, culet_instance_desc desc, float x, float y, float z);

culet_material add_material(fixture *f, float red, float green, float blue, float alpha);

picture picture_read(fixture *f, culet_view view, uint32_t width, uint32_t height);
void picture_free(picture *p);
uint32_t picture_count(const picture *p, uint32_t id);

// A view for each mode, indexed by it.
typedef struct mode_views {
    culet_view_desc desc;
    culet_view views[MODE_COUNT];
} mode_views;

mode_views mode_views_create(fixture *f, culet_view_desc desc);

// Renders `views->desc` in every mode, and asserts equal pictures and sound counts. Returns the
// picture of `occlusion`.
picture render_all_modes(fixture *f, const mode_views *views);

#endif
