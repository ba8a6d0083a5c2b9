// test_acceptance [SCENE | FAMILY | duplex] [SEED]: plays acceptance scenes; by default, all.
#include "bundled_vulkan.h"
#include "playback.h"

#include <cmocka.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TESTS = 128 };

static uint64_t seed;

// The last two runs make the very same calls, so they must give the very same bytes.
static void accept_scene(const scene_desc *desc)
{
    playback_digest compared = play_scene(desc, PLAY_ALL_MODES, true);
    playback_digest first = play_scene(desc, PLAY_CULLED, true);
    playback_digest second = play_scene(desc, PLAY_CULLED, false);
    assert_int_equal(first.depth, compared.depth);
    assert_int_equal(first.depth, second.depth);
    assert_int_equal(first.ids, second.ids);
    assert_int_equal(first.color, second.color);
}

static void test_builtin(void **state)
{
    const builtin_scene *scene = *state;
    char name[64];
    snprintf(name, sizeof name, "builtin:%s", scene->name);
    accept_scene(&(scene_desc){.name = name, .seed = seed});
}

// A building as an exporter wrote it, with many coplanar faces.
static void test_duplex(void **state)
{
    const char *assets = getenv("CULET_ASSETS");
    char path[4096];
    snprintf(path, sizeof path, "%s/scenes/duplex-ifcconvert.glb",
             assets ? assets : DEFAULT_ASSETS);
    FILE *file = fopen(path, "rb");
    if (!file) {
        print_message("there is no %s\n", path);
        skip();
        return;
    }
    fclose(file);
    accept_scene(&(scene_desc){.name = path, .lens = *(const scene_lens *)*state});
}

static bool is_wanted(const char *wanted, const char *name, const char *family)
{
    return !wanted || strcmp(wanted, name) == 0 || strcmp(wanted, family) == 0;
}

int main(int argc, char **argv)
{
    static scene_lens outside = {true, {13.8, 10.9, 25.7}, {4.4, 2.5, 8.9}, .near_plane = 0.11};
    static scene_lens inside = {true, {2.2, 1.6, 16.5}, {3.5, 1.3, 5}, .near_plane = 0.05};
    const char *wanted = argc > 1 ? argv[1] : NULL;
    seed = argc > 2 ? strtoull(argv[2], NULL, 10) : 0;

    struct CMUnitTest tests[MAX_TESTS];
    size_t count = 0;
    if (is_wanted(wanted, "duplex-outside", "duplex"))
        tests[count++] =
            (struct CMUnitTest){"duplex-outside", test_duplex, .initial_state = &outside};
    if (is_wanted(wanted, "duplex-inside", "duplex"))
        tests[count++] =
            (struct CMUnitTest){"duplex-inside", test_duplex, .initial_state = &inside};
    for (const builtin_scene *const *each = builtin_scenes; *each; each++) {
        if (!(*each)->acceptance || !is_wanted(wanted, (*each)->name, (*each)->family))
            continue;
        if (count == MAX_TESTS) {
            print_error("there are more than %d scenes\n", MAX_TESTS);
            return EXIT_FAILURE;
        }
        tests[count++] =
            (struct CMUnitTest){(*each)->name, test_builtin, .initial_state = (void *)*each};
    }
    if (count == 0) {
        print_error("no scene or family is called '%s'\n", wanted);
        return EXIT_FAILURE;
    }
    use_bundled_vulkan();
    return _cmocka_run_group_tests("acceptance", tests, count, NULL, NULL);
}
