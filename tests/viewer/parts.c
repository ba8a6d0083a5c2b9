// The parts of the viewer that need no window, on seeded random input.
#include "viewer/camera_rig.h"
#include "viewer/page.h"
#include "viewer/section.h"

#include <culet/culet_camera.h>

#include <SDL3/SDL_stdinc.h>
#include <cmocka.h>

enum { TRIALS = 300, WIDTH = 300, HEIGHT = 200 };

static Uint64 seed = 1;

static double between(double low, double high)
{
    return low + (high - low) * SDL_randf_r(&seed);
}

static scene_contents random_box(void)
{
    scene_contents box = {0};
    for (int i = 0; i < 3; i++) {
        box.min[i] = between(-100, 100);
        box.max[i] = box.min[i] + between(0.1, 30);
    }
    return box;
}

static vec3 project(const camera_rig *rig, vec3 point)
{
    culet_camera camera = rig->camera;
    camera.far_plane = camera.ortho_height > 0 ? 1e3 : 0;
    double world[3], pixel[3];
    vec3_store(point, world);
    assert_int_equal(culet_camera_project(&camera, WIDTH, HEIGHT, world, pixel, NULL), CULET_OK);
    return vec3_from(pixel);
}

static camera_rig random_rig(const scene_contents *box)
{
    camera_rig rig = {.distance = 1};
    if (between(0, 1) < 0.5)
        rig.up = (vec3){0, 0, 1};
    rig_turn_to(&rig, between(-PI, PI), fmin(fmax(between(-2, 2), -PI / 2), PI / 2));
    rig_set_orthographic(&rig, between(0, 1) < 0.5);
    rig_frame(&rig, box, (double)WIDTH / HEIGHT);
    return rig;
}

static void a_framed_box_fills_the_picture(void **state)
{
    (void)state;
    for (int trial = 0; trial < TRIALS; trial++) {
        scene_contents box = random_box();
        camera_rig rig = random_rig(&box);
        double reach = 0;
        for (int i = 0; i < 8; i++) {
            vec3 pixel =
                project(&rig, (vec3){(i & 1 ? box.max : box.min)[0], (i & 2 ? box.max : box.min)[1],
                                     (i & 4 ? box.max : box.min)[2]});
            assert_true(pixel.z > 0 || rig.camera.ortho_height > 0);
            reach =
                fmax(reach, fmax(fabs(2 * pixel.x / WIDTH - 1), fabs(2 * pixel.y / HEIGHT - 1)));
        }
        assert_true(reach > 0.8 && reach < 1);
    }
}

static void what_is_at_the_pivot_stays_under_the_pointer(void **state)
{
    (void)state;
    for (int trial = 0; trial < TRIALS; trial++) {
        scene_contents box = random_box();
        camera_rig rig = random_rig(&box);
        double right = between(-1, 1), up = between(-1, 1);
        double half = camera_half_height(&rig.camera, rig.distance);
        vec3 point = camera_to_world(&rig.camera, (vec3){right * half, up * half, rig.distance});
        vec3 before = project(&rig, point);
        rig_orbit(&rig, 0, 0); // even straight down
        rig_zoom(&rig, between(0.3, 3), right, up);
        rig_set_orthographic(&rig, rig.camera.ortho_height == 0);
        vec3 after = project(&rig, point);
        assert_true(hypot(after.x - before.x, after.y - before.y) < 1e-3);
    }
}

static void a_section_gives_back_the_plane_that_it_took(void **state)
{
    (void)state;
    culet_draw_options draw = {.clip_planes = {{0, -2, 0, 3}, {1, 1, 0, 5}}};
    section_plane section = section_take(&draw);
    assert_true(draw.clip_planes[0][1] == 0 && draw.clip_planes[1][3] == 5);
    assert_true(section_apply(&section, &draw));
    assert_true(draw.clip_planes[0][1] == -1 && draw.clip_planes[0][3] == 1.5);
    for (int used = 2; used < CULET_MAX_CLIP_PLANES; used++)
        assert_true(section_apply(&section, &draw));
    assert_false(section_apply(&section, &draw));
}

static void any_bytes_become_text_that_fits(void **state)
{
    (void)state;
    char escaped[4 * 12 + 1];
    escape_text(escaped, sizeof escaped, "ü\n\xc2\x9b", 12);
    assert_string_equal(escaped, "ü\\x0a\\x9b");
    escape_text(escaped, sizeof escaped, "abcdef", 4);
    assert_string_equal(escaped, "abc…");
    for (int trial = 0; trial < 10 * TRIALS; trial++) {
        char bytes[16] = "";
        for (int i = SDL_rand_r(&seed, sizeof bytes); i-- > 0;)
            bytes[i] = (char)(1 + SDL_rand_r(&seed, 255));
        size_t letters = (size_t)SDL_rand_r(&seed, 13);
        escape_text(escaped, sizeof escaped, bytes, letters);
        assert_true(SDL_utf8strlen(escaped) <= letters);
        for (const char *at = escaped; *at;) {
            Uint32 letter = SDL_StepUTF8(&at, NULL);
            assert_true(letter >= 0x20 && (letter < 0x7f || letter > 0x9f));
        }
    }
}

static void a_full_page_says_so(void **state)
{
    (void)state;
    static text_page page;
    for (int line = 0; line < 5000; line++)
        page_add(&page, "key", "value %d", line);
    assert_int_equal(page.used, SDL_strlen(page.text));
    assert_string_equal(SDL_strstr(page.text, "\n…"), "\n… and more\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_framed_box_fills_the_picture),
        cmocka_unit_test(what_is_at_the_pivot_stays_under_the_pointer),
        cmocka_unit_test(a_section_gives_back_the_plane_that_it_took),
        cmocka_unit_test(any_bytes_become_text_that_fits),
        cmocka_unit_test(a_full_page_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
