#include "options/options.h"
#include "output/frame_name.h"
#include "text.h"

#include <cmocka.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS = 64 };

static command_options parsed;
static culet_error error;

static culet_result parse(const char *line)
{
    static char text[512];
    const char *words[MAX_WORDS];
    int count = 0;
    snprintf(text, sizeof text, "%s", line);
    for (char *word = strtok(text, " "); word; word = strtok(NULL, " "))
        words[count++] = word;
    error = (culet_error){0};
    return options_parse(count, words, &parsed, &error);
}

static void defaults_are_as_documented(void **state)
{
    (void)state;
    assert_int_equal(parse("a.glb"), CULET_OK);
    assert_string_equal(parsed.scene.name, "a.glb");
    assert_int_equal(parsed.view.width, 1280);
    assert_int_equal(parsed.view.height, 720);
    assert_int_equal(parsed.view.mode, CULET_MODE_OCCLUSION);
    assert_true(parsed.fps == 30 && parsed.scene.start_seconds == 0);
    assert_false(parsed.validate || parsed.scene.lens.placed || options_name_an_output(&parsed));
    assert_int_equal(parse("--projection equirect"), CULET_OK);
    assert_int_equal(parsed.view.width, 2 * parsed.view.height);
}

static void levels_of_detail_are_only_where_they_are_asked_for(void **state)
{
    (void)state;
    const struct {
        const char *line;
        float to_render, to_verify;
    } cases[] = {{"-o a.png", 0, 1},
                 {"--depth d.npy", 0, 0},
                 {"--ids i.npy", 0, 0},
                 {"--lod 0", 0, 0},
                 {"--lod 2.5 --ids i.npy", 2.5f, 2.5f}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(parse(cases[i].line), CULET_OK);
        assert_true(parsed.view.lod_pixels == cases[i].to_render);
        options_default_to_levels(&parsed);
        assert_true(parsed.view.lod_pixels == cases[i].to_verify);
    }
    assert_int_equal(parse("--lod -1"), CULET_ERROR_ARGUMENT);
}

static void every_option_lands_in_its_place(void **state)
{
    (void)state;
    assert_int_equal(
        parse("-o c.png --depth d.npy --ids=i.npy --stats s.json --size 3x5 "
              "--eye -1,2.5,3e2 --target 0,0,-4 --fov 90 --near .5 builtin:city --frames 7 "
              "--fps 60 --time -2 --animation walk --count 9 --seed 18446744073709551615 "
              "--device 1 --validate --capture f.capture --json e.json --object 4294967295 "
              "--paint hzb:3 --mode occlusion --normals=n.npy --flow=f.npy --base-color=b.png "
              "--linear=l.npy --coverage=v.json --annotations=a.json --objects=o.json"),
        CULET_OK);
    const char *const outputs[OUTPUT_KINDS] = {"c.png",  "d.npy",     "i.npy",  "n.npy",  "f.npy",
                                               "b.png",  "l.npy",     "s.json", "v.json", "a.json",
                                               "o.json", "f.capture", "e.json"};
    for (int kind = 0; kind < OUTPUT_KINDS; kind++)
        assert_string_equal(parsed.outputs[kind], outputs[kind]);
    const scene_lens *lens = &parsed.scene.lens;
    assert_true(lens->placed && lens->eye[0] == -1 && lens->eye[1] == 2.5 && lens->eye[2] == 300);
    assert_true(lens->target[2] == -4 && lens->near_plane == 0.5);
    assert_double_equal(lens->fov_y, asin(1), 1e-15);
    assert_true(parsed.view.width == 3 && parsed.view.height == 5);
    assert_true(parsed.paint == CULET_PAINT_HZB && parsed.hzb_mip == 3);
    assert_int_equal(parsed.object, UINT32_MAX);
    assert_true(parsed.frames == 7 && parsed.fps == 60 && parsed.scene.start_seconds == -2);
    assert_true(parsed.scene.count == 9 && parsed.scene.seed == UINT64_MAX && parsed.validate);
    assert_string_equal(parsed.scene.name, "builtin:city");
    assert_string_equal(parsed.scene.animation, "walk");
    assert_string_equal(parsed.device, "1");

    assert_int_equal(parse("--camera roof --ortho 4 --near -1 --mode direct -- --odd.glb"),
                     CULET_OK);
    assert_int_equal(parsed.view.mode, CULET_MODE_DIRECT);
    assert_true(lens->ortho_height == 4 && lens->near_plane == -1);
    assert_string_equal(parsed.scene.camera, "roof");
    assert_string_equal(parsed.scene.name, "--odd.glb");
}

static void the_last_word_on_light_holds(void **state)
{
    (void)state;
    const culet_look *look = &parsed.view.look;
    assert_int_equal(parse("--shadows off --exposure 2 --background 1,0.5,0 --sun 0,4e300,-2e300"),
                     CULET_OK);
    assert_true(look->no_shadows && look->exposure == 2 && look->plain_background);
    assert_float_equal(look->background[1], 0.2140, 1e-4);
    assert_true(look->background[3] == 1);
    assert_true(parsed.scene.to_sun[1] == 1 && parsed.scene.to_sun[2] == -0.5F);
    assert_int_equal(parse("--background 1,1,1,0.5"), CULET_OK);
    assert_true(look->background[3] == 0.5F);
    assert_int_equal(parse("--background 1,1,1 --background none"), CULET_OK);
    assert_true(look->plain_background && look->background[0] == 0 && look->background[3] == 0);
    assert_int_equal(parse("--background none --background sky --shadows off --shadows on"),
                     CULET_OK);
    assert_false(look->plain_background || look->no_shadows);
}

static void bad_lines_are_refused_with_their_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"--size 0x5", "--size wants"},
        {"--size 16385x1", "'16385x1'"},
        {"--size 4294967297x1", "--size wants"},
        {"--size 10", "--size wants"},
        {"--size 10x10x", "--size wants"},
        {"--size -1x5", "--size wants"},
        {"--mode fast", "none, direct, frustum or occlusion"},
        {"--eye 1,2 --target 0,0,0", "--eye wants"},
        {"--eye 1,2,3,4 --target 0,0,0", "--eye wants"},
        {"--eye 1,2,3 --target nan,0,0", "--target wants"},
        {"--eye 1,2,3", "go together"},
        {"--eye 1,2,3 --target 1,2,3", "same point"},
        {"--eye 1,2,3 --target 0,0,0 --camera 0", "either --camera"},
        {"--fov 180", "--fov wants"},
        {"--fov 40 --ortho 2", "either --fov"},
        {"--ortho 0", "--ortho wants"},
        {"--near 0", "above 0"},
        {"--far 0", "--far wants"},
        {"--up 0,0,0", "--up wants"},
        {"--eye 0,5,0 --target 0,1,0 --up 0,2,0", "--up lies along"},
        {"--from top --up 0,1,0", "--up lies along"},
        {"--from above", "--from wants"},
        {"--from top --camera 0", "--from goes with neither"},
        {"--projection fisheye", "pinhole, equirect or ortho"},
        {"--projection equirect --ortho 2", "--ortho goes with"},
        {"--projection equirect --fov 9", "for a pinhole"},
        {"--ortho 2 --stereo 1", "for a pinhole"},
        {"--intrinsics 1,0,2,3", "--intrinsics wants"},
        {"--intrinsics 1,1,2,3 --fov 9", "either --fov or --intrinsics"},
        {"--stereo 1,0", "--stereo wants"},
        {"--clip 0,0,0,1", "--clip wants"},
        {"--clip 0,1,0", "--clip wants"},
        {"--clip=1,0,0,1 --clip=1,0,0,2 --clip=1,0,0,3 --clip=1,0,0,4 --clip=1,0,0,5 "
         "--clip=1,0,0,6 --clip=1,0,0,7",
         "such as 0,-1,0,1.2, not '1,0,0,7'"},
        {"--glass frosted", "clear or solid"},
        {"--caps no", "--caps wants"},
        {"--line-width 65", "--line-width wants"},
        {"--point-size 0.5", "--point-size wants"},
        {"--tint 1,0,0", "--tint wants"},
        {"--tint 255,0,0:a", "--tint wants"},
        {"--at 1,2,3", "follows an --add"},
        {"--add a --at 1,2", "--at follows"},
        {"--add a --at 1e300,2,3", "--at follows"},
        {"--pick 1,2,64", "--pick wants"},
        {"--pick -1,2", "--pick wants"},
        {"--shadows yes", "on or off"},
        {"--exposure 0", "--exposure wants"},
        {"--exposure 1e39", "--exposure wants"},
        {"--background 255,0,0", "from 0 to 1"},
        {"--background 1,1", "--background wants"},
        {"--background 1,1,1,-1", "--background wants"},
        {"--sun 0,0,0", "--sun wants"},
        {"--frames 0", "--frames wants"},
        {"--frames 1.5", "--frames wants"},
        {"--fps 0", "--fps wants"},
        {"--time 1e999", "--time wants"},
        {"--time 0x10", "--time wants"},
        {"--count 67108865", "--count wants"},
        {"--seed 18446744073709551616", "--seed wants"},
        {"--seed -1", "--seed wants"},
        {"-o", "needs a value"},
        {"--stats=", "needs a value"},
        {"--depth --validate", "--depth needs a value"},
        {"--validate=no", "takes no value"},
        {"--frame 3", "did you mean --frames?"},
        {"-x", "unknown option '-x'"},
        {"a b c", "unexpected 'c'"},
        {"--paint red", "--paint wants"},
        {"--paint hzb:", "--paint wants"},
        {"--paint hzb:-1", "--paint wants"},
        {"--paint depth:1", "--paint wants"},
        {"--object 0", "--object wants"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        if (parse(cases[i][0]) != CULET_ERROR_ARGUMENT || !strstr(error.message, cases[i][1]))
            fail_msg("%s gave '%s'", cases[i][0], error.message);
}

static void printed_numbers_are_read_back_exactly(void **state)
{
    (void)state;
    uint64_t bits = 1;
    for (int round = 0; round < 2000; round++) {
        double written[3], read[3];
        for (int i = 0; i < 3; i++) {
            bits = bits * 6364136223846793005u + 1442695040888963407u;
            written[i] = ldexp((double)(int64_t)bits, (int)(bits >> 20 & 511) - 320);
        }
        char text[96];
        snprintf(text, sizeof text, "%.17g,%.17g, %.17g", written[0], written[1], written[2]);
        assert_true(parse_finite_numbers(text, ',', 3, read));
        assert_memory_equal(read, written, sizeof read);
    }
}

static void only_frame_placeholders_are_replaced(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"a.png", "a.png"}, {"%d", "42"},         {"%d/%04d.png", "42/0042.png"},
        {"%s%n%", "%s%n%"}, {"100%%d", "100%42"}, {"%0d%4d%0", "%0d%4d%0"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char *name = frame_name(cases[i][0], 42);
        assert_string_equal(name, cases[i][1]);
        assert_int_equal(frame_name_is_numbered(cases[i][0]), strcmp(name, cases[i][0]) != 0);
        free(name);
    }
    char *longest = frame_name("%d%d", UINT32_MAX);
    assert_string_equal(longest, "42949672954294967295");
    free(longest);
}

static void digits_are_grouped_in_threes(void **state)
{
    (void)state;
    assert_string_equal(grouped(0).text, "0");
    assert_string_equal(grouped(999).text, "999");
    assert_string_equal(grouped(1000).text, "1,000");
    assert_string_equal(grouped(UINT64_MAX).text, "18,446,744,073,709,551,615");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_as_documented),
        cmocka_unit_test(levels_of_detail_are_only_where_they_are_asked_for),
        cmocka_unit_test(every_option_lands_in_its_place),
        cmocka_unit_test(the_last_word_on_light_holds),
        cmocka_unit_test(bad_lines_are_refused_with_their_cause),
        cmocka_unit_test(printed_numbers_are_read_back_exactly),
        cmocka_unit_test(only_frame_placeholders_are_replaced),
        cmocka_unit_test(digits_are_grouped_in_threes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
