// Light from a picture, against sums over its pixels.
#include "cases.h"
#include "dice.h"

#include <stdlib.h>

enum { WIDTH = 256, HEIGHT = 128 };

static float pixels[HEIGHT][WIDTH][3];
static const culet_environment_image IMAGE = {&pixels[0][0][0], WIDTH, HEIGHT, .no_sun = true};

static vector direction_of(int x, int y)
{
    double longitude = ((x + 0.5) / WIDTH - 0.5) * TURN, latitude = (0.5 - (y + 0.5) / HEIGHT) * PI;
    return (vector){sin(longitude) * cos(latitude), sin(latitude), -cos(longitude) * cos(latitude)};
}

static double area_of(int y)
{
    return TURN / WIDTH * PI / HEIGHT * sin((y + 0.5) / HEIGHT * PI);
}

static void paint(vector (*color)(vector direction))
{
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            store_floats(pixels[y][x], color(direction_of(x, y)));
}

static vector compass(vector direction)
{
    return plus(times(direction, 0.4), grey(0.5));
}

static vector dusk(vector direction)
{
    (void)direction;
    return (vector){0.3, 0.4, 0.5};
}

static void blur(studio *s, double roughness)
{
    culet_environment environment = culet_get_environment(s->renderer);
    environment.background_blur = (float)roughness;
    assert_ok(s->f, culet_set_environment(s->renderer, &environment));
}

// Shoots the background, a right angle wide.
static void look_along(studio *s, vector forward)
{
    look_at(s, grey(0), forward);
    store_doubles(s->views.desc.camera.up, (vector){0.1, 1, 0.2});
    s->views.desc.camera.fov_y = PI / 2;
    s->views.desc.look.plain_background = false;
    clear_instances(s);
    shoot(s);
}

static vector ray_of(const studio *s, pixel p)
{
    vector forward = unit(VECTOR_OF(s->views.desc.camera.forward));
    vector right = unit(cross(forward, VECTOR_OF(s->views.desc.camera.up)));
    return unit(plus(forward, plus(times(right, (p.x + 0.5) / MIDDLE - 1),
                                   times(cross(right, forward), 1 - (p.y + 0.5) / MIDDLE))));
}

void a_picture_is_upright_and_turns(void **state)
{
    studio *s = *state;
    paint(compass);
    assert_ok(s->f, culet_set_environment_image(s->renderer, &IMAGE));
    const vector sides[] = {{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        look_along(s, sides[i]);
        const light_picture *light = read_light(s);
        for (EACH_PIXEL(s, p))
            assert_near(light->at[p.y][p.x], 0.015, compass(ray_of(s, p)));
    }

    culet_environment turned = culet_get_environment(s->renderer);
    turned.rotation = (float)(-3 * PI / 2); // what was at +Z is at +X
    turned.intensity = 2;
    assert_ok(s->f, culet_set_environment(s->renderer, &turned));
    look_at(s, (vector){9, 0, 0}, grey(0));
    s->views.desc.camera.fov_y = 0.001;
    show(s, s->ball, surface(grey(1), 1, 0));
    assert_near(read_light(s)->at[MIDDLE][MIDDLE], 0.02, times(compass(FORWARDS), 2));
    show(s, s->ball, surface(grey(1), 0, 1)); // a cosine keeps two thirds of a linear term
    assert_near(read_light(s)->at[MIDDLE][MIDDLE], 0.02,
                times(compass(times(FORWARDS, 2.0 / 3)), 2));
}

// By GGX's distribution and the cosine, with the eye along the normal.
static vector integral(vector normal, double roughness)
{
    static vector directions[HEIGHT][WIDTH];
    for (int i = 0; i < WIDTH * HEIGHT && directions[HEIGHT - 1][WIDTH - 1].y == 0; i++)
        directions[i / WIDTH][i % WIDTH] = direction_of(i % WIDTH, i / WIDTH);
    double a2 = pow(roughness, 4), total = 0;
    vector sum = grey(0);
    for (int y = 0; y < HEIGHT; y++) {
        double area = area_of(y);
        for (int x = 0; x < WIDTH; x++) {
            double cosine = dot(normal, directions[y][x]);
            if (cosine <= 0)
                continue;
            double halfway = dot(normal, unit(plus(normal, directions[y][x])));
            double spread = halfway * halfway * (a2 - 1) + 1;
            double weight = a2 / (PI * spread * spread) * cosine * area;
            sum = plus(sum, times(VECTOR_OF(pixels[y][x]), weight));
            total += weight;
        }
    }
    return times(sum, 1 / total);
}

// One pixel has as much light as all the rest. It lies on the seam, near a pole, and anywhere.
void each_level_is_the_integral_of_its_lobe(void **state)
{
    studio *s = *state;
    dice d = {1};
    const pixel spots[] = {{0, 60}, {77, 2}, {below(&d, WIDTH), 70 + below(&d, 40)}};
    for (size_t i = 0; i < COUNT_OF(spots); i++) {
        int x = (int)spots[i].x, y = (int)spots[i].y;
        paint(compass);
        store_floats(pixels[y][x], times((vector){7, 6, 5}, 1 / area_of(y)));
        assert_ok(s->f, culet_set_environment_image(s->renderer, &IMAGE));
        for (int level = 1; level <= 8; level++) {
            blur(s, level / 8.0);
            look_along(s, plus(direction_of(x, y), within(&d, 0.3)));
            const light_picture *light = read_light(s);
            for (int tries = 0; tries < 12; tries++) {
                pixel p = {below(&d, SIZE), below(&d, SIZE)};
                // A level's texels widen the core of a narrow lobe.
                bool is_core = level < 4 && dot(ray_of(s, p), direction_of(x, y)) > 0.9;
                assert_near(light->at[p.y][p.x], is_core ? 0.3 : 0.06,
                            integral(ray_of(s, p), level / 8.0));
            }
        }
    }
}

void an_even_picture_hides_a_white_ball(void **state)
{
    studio *s = *state;
    paint(dusk);
    s->views.desc.look.plain_background = false;
    const uint32_t sizes[][2] = {{1, 1}, {7, 301}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const culet_environment_image image = {IMAGE.pixels, sizes[i][0], sizes[i][1], false};
        assert_ok(s->f, culet_set_environment_image(s->renderer, &image));
        for (int step = 0; step < 10; step++) {
            show(s, s->ball, surface(grey(1), step % 2, step / 9.0));
            assert_true(picture_count(&s->shot, 1) > SIZE * SIZE / 2);
            for (EACH_PIXEL(s, p))
                assert_color(s, p, 2, dusk(FORWARDS));
        }
    }
}

static vector window(vector direction)
{
    return grey(direction.z > 0.96 ? 200 : 0.1);
}

void a_small_bright_light_becomes_the_sun(void **state)
{
    studio *s = *state;
    const vector sun = {3, 2, 1};
    culet_environment_image image = IMAGE;
    paint(dusk);
    store_floats(pixels[40][230], times(sun, 1 / area_of(40)));
    assert_ok(s->f, culet_set_environment_image(s->renderer, &image));
    assert_near(culet_get_environment(s->renderer).sun, 0, grey(0));
    show(s, s->quad, surface(grey(1), 0, 1));
    vector whole = VECTOR_OF(read_light(s)->at[MIDDLE][MIDDLE]);

    image.no_sun = false;
    assert_ok(s->f, culet_set_environment_image(s->renderer, &image));
    culet_environment found = culet_get_environment(s->renderer);
    assert_near(found.sun, 0.01, sun);
    assert_true(dot(unit(VECTOR_OF(found.to_sun)), direction_of(230, 40)) > 1 - 1e-6);
    shoot(s); // its light is neither lost nor counted twice
    assert_near(read_light(s)->at[MIDDLE][MIDDLE], 0.04, whole);

    paint(window);
    assert_ok(s->f, culet_set_environment_image(s->renderer, &image));
    assert_near(culet_get_environment(s->renderer).sun, 0, grey(0));
}

void bad_pixels_count_as_black(void **state)
{
    studio *s = *state;
    const float bad[] = {NAN, INFINITY, -INFINITY, -5};
    culet_environment_image image = IMAGE;
    image.no_sun = false;
    for (int is_bad = 0; is_bad <= 1; is_bad++) {
        dice d = {2};
        paint(compass);
        for (int i = 0; i < 2000; i++) {
            float *row = pixels[below(&d, HEIGHT)][0];
            row[below(&d, 3 * WIDTH)] = is_bad ? bad[i % 4] : 0;
        }
        assert_ok(s->f, culet_set_environment_image(s->renderer, &image));
        show(s, s->ball, surface(grey(1), 0.5, 0.1));
    }
    assert_alike(s, 0, 0);

    const float extremes[] = {0, 1e-44F, 3e38F};
    for (size_t i = 0; i < COUNT_OF(extremes); i++) {
        const float only[] = {extremes[i], extremes[i], extremes[i]};
        image = (culet_environment_image){.pixels = only, .width = 1, .height = 1};
        assert_ok(s->f, culet_set_environment_image(s->renderer, &image));
        shoot(s);
        assert_color(s, CENTER, 0.5, grey(extremes[i] > 1));
    }
}

void a_large_picture_is_reduced(void **state)
{
    studio *s = *state;
    enum { WIDE = CULET_MAX_ENVIRONMENT_WIDTH };
    float *row = calloc(WIDE, 3 * sizeof *row);
    assert_non_null(row);
    for (size_t x = 0; x < WIDE;
         x += 4) // stripes, which are red on the left and green on the right
        row[3 * x + (x >= WIDE / 2)] = 2;
    const culet_environment_image image = {.pixels = row, .width = WIDE, .height = 1};
    assert_ok(s->f, culet_set_environment_image(s->renderer, &image));
    free(row);
    look_along(s, (vector){0, 0, -1});
    assert_near(read_light(s)->at[MIDDLE][8], 0.01, (vector){0.5, 0, 0});
    assert_near(read_light(s)->at[MIDDLE][56], 0.01, (vector){0, 0.5, 0});
}

void bad_environments_change_nothing(void **state)
{
    studio *s = *state;
    const culet_environment before = culet_get_environment(s->renderer);
    const culet_environment bad[] = {
        {.to_sun = {1}, .surroundings = CULET_SURROUNDINGS_IMAGE},
        // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
        {.to_sun = {1}, .surroundings = (culet_surroundings)3},
        {.to_sun = {1}, .rotation = INFINITY},
        {.to_sun = {1}, .intensity = -1},
        {.to_sun = {1}, .background_blur = 2},
        {.to_sun = {1}, .sunward = {NAN}},
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_int_equal(culet_set_environment(s->renderer, &bad[i]), CULET_ERROR_ARGUMENT);
    const culet_environment_image images[] = {
        {.width = 1, .height = 1},
        {.pixels = IMAGE.pixels, .width = 1},
        {.pixels = IMAGE.pixels, .width = CULET_MAX_ENVIRONMENT_WIDTH + 1, .height = 1},
        {.pixels = IMAGE.pixels, .width = 1, .height = CULET_MAX_ENVIRONMENT_HEIGHT + 1},
    };
    for (size_t i = 0; i < COUNT_OF(images); i++)
        assert_int_equal(culet_set_environment_image(s->renderer, &images[i]),
                         i < 2 ? CULET_ERROR_ARGUMENT : CULET_ERROR_LIMIT);
    assert_int_equal(culet_set_environment_image(s->renderer, NULL), CULET_ERROR_ARGUMENT);
    const culet_environment after = culet_get_environment(s->renderer);
    assert_memory_equal(&before, &after, sizeof before);
}
