// A dark, empty scene for each test. The tests of a program share one renderer, which saves time.
//
// The camera is orthographic and looks along -Z, so that a quad at the origin fills the picture.
// Nothing is tone mapped or shadowed, and the background is black.
#ifndef TESTS_STUDIO_H
#define TESTS_STUDIO_H

#include "fixture.h"
#include "reference.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { SIZE = 64, MIDDLE = SIZE / 2, STUDIO_INSTANCES = 512, STUDIO_LIGHTS = 64 };

static const vector FORWARDS = {0, 0, 1}; // a quad's normal, and the way to the camera

typedef struct studio {
    fixture *f;
    culet_renderer *renderer;
    culet_mesh quad, ball;
    mode_views views; // change `views.desc` at will
    picture shot;     // the latest
    picture before;   // the one before that
    uint32_t instance_count, light_count;
    culet_instance instances[STUDIO_INSTANCES];
    culet_light lights[STUDIO_LIGHTS];
} studio;

int studio_open(void **state);
int studio_reset(void **state);
int studio_close(void **state);
#define STUDIO_TEST(test) cmocka_unit_test_setup(test, studio_reset)

// From -1 to 1 and facing +Z, with normals and UVs that show a texture upright.
culet_mesh_desc quad_desc(void);

enum { BALL_RINGS = 16, BALL_VERTICES = (BALL_RINGS + 1) * (2 * BALL_RINGS + 1) };

// Of radius 1, with normals and UVs.
culet_mesh_desc ball_desc(void);

culet_material_desc surface(vector color, double metallic, double roughness);
culet_material_desc unlit(vector color);

culet_mesh new_mesh(studio *s, culet_mesh_desc desc);
culet_material new_material(studio *s, culet_material_desc desc);
culet_texture new_texture(studio *s, uint32_t width, uint32_t height, const void *rgba,
                          bool linear);
culet_light new_light(studio *s, culet_light_desc desc);

culet_transform placed(vector position, double scale);

// Instances have the IDs 1, 2, 3 and so on, counted from the last clearing.
culet_instance put(studio *s, culet_mesh mesh, culet_material_desc material, culet_transform where);
void clear_instances(studio *s);

// Leaves one instance of the mesh, at the origin, and shoots.
void show(studio *s, culet_mesh mesh, culet_material_desc material);

// A sun, and a sky that is the same all round.
void set_daylight(studio *s, beam sun, vector sky);

// A perspective camera.
void look_at(studio *s, vector eye, vector target);

// Draws a frame in every mode, and asserts that all agree.
void shoot(studio *s);

typedef struct pixel {
    uint32_t x, y;
} pixel;

// The head of a loop over the latest shot.
#define EACH_PIXEL(s, p)                                                                           \
    pixel p = {0, 0};                                                                              \
    p.y < (s)->shot.height;                                                                        \
    p.x = (p.x + 1) % (s)->shot.width, p.y += p.x == 0

static const pixel CENTER = {MIDDLE, MIDDLE};

uint32_t id_at(const studio *s, pixel p);
const uint8_t *bytes_at(const picture *shot, pixel p);
double pixel_size_at(const studio *s, pixel p);
vector point_at(const studio *s, pixel p); // from the depth picture
vector to_eye_at(const studio *s, pixel p);

// `steps` is the error that is allowed in each sRGB byte, rounding included.
#define assert_color(s, p, steps, ...) check_color(s, p, steps, __VA_ARGS__, __FILE__, __LINE__)
void check_color(const studio *s, pixel p, double steps, vector linear, const char *file, int line);

// The last two shots show something, and differ by more than `steps` in few pixels.
#define assert_alike(s, steps, strays) check_alike(s, steps, strays, __FILE__, __LINE__)
void check_alike(const studio *s, int steps, uint32_t strays, const char *file, int line);

// How many pixels of the last two shots differ by more than `steps`.
uint32_t count_changed(const studio *s, int steps);

#endif
