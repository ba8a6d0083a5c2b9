// The files that a model names, the root, and the options of loading.
#define _POSIX_C_SOURCE 200809L

#include "fixture.h"

#include <string.h>

#ifndef _WIN32
#include <unistd.h>
#endif

static const uint8_t red[] = {255, 0, 0, 255};

static void write_model(const char *library)
{
    write_text("a.obj",
               replaced("mtllib *\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n",
                        "*", library));
}

static void write_library(const char *name, const char *texture)
{
    write_text(name, replaced("newmtl m\nKd 0 1 0\nmap_Kd *\n", "*", texture));
}

static void name_texture(const char *texture)
{
    write_model("paints.mtl");
    write_library("paints.mtl", texture);
}

static void assert_textured(culet_model *model)
{
    assert_omits(model, NULL);
    assert_memory_equal(image_of(model, 1, CULET_MAP_BASE_COLOR)->pixels, red, sizeof red);
    culet_model_destroy(model);
}

static void assert_plain(const char *omission)
{
    culet_model *model = load("a.obj");
    assert_omits(model, omission);
    assert_int_equal(culet_model_get_info(model).textures, 0);
    assert_int_equal(culet_model_get_info(model).triangles, 1);
    culet_model_destroy(model);
}

static void textures_are_found_as_exporters_name_them(void **state)
{
    (void)state;
    static const char *const names[] = {
        "maps/gr\xC3\xBCn wood.png",
        ".\\maps\\gr\xC3\xBCn wood.png",
        "\"maps/gr\xC3\xBCn wood.png\" ",
        "Maps\\Gr\xC3\xBCn Wood.PNG",
        "C:\\Users\\Someone\\maps\\gr\xC3\xBCn wood.png",
        "file:///home/someone/maps/gr\xC3\xBCn wood.png",
        "..\\..\\elsewhere\\maps\\gr\xC3\xBCn wood.png",
        "-bm 1 maps/gr\xC3\xBCn wood.png",
    };
    write_png("maps/gr\xC3\xBCn wood.png", 1, 1, red);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        name_texture(names[i]);
        assert_textured(load("a.obj"));
    }

    write_model("maps\\my paints.mtl");
    write_library("maps/my paints.mtl", "gr\xC3\xBCn wood.png");
    assert_textured(load("a.obj"));
}

static void what_is_missing_or_unreadable_is_left_out(void **state)
{
    (void)state;
    name_texture("absent.png");
    assert_plain("the texture \"absent.png\" (not found");
    name_texture("maps");
    assert_plain("is a folder");
    write_text("old.bmp", "BM and so on");
    name_texture("old.bmp");
    assert_plain("the image's format is BMP");

    remove_file("a.mtl");
    write_model("absent.mtl");
    assert_plain("the materials of \"absent.mtl\"");
    write_text("empty.mtl", "");
    write_model("empty.mtl");
    assert_plain(NULL);

    // A model and its library are often renamed together.
    write_png("red.png", 1, 1, red);
    write_library("a.mtl", "red.png");
    write_model("absent.mtl");
    assert_textured(load("a.obj"));
    remove_file("a.mtl");
}

static void a_model_reads_only_within_its_root(void **state)
{
    (void)state;
    const culet_model_desc plain = {0}, wide = {.root = FOLDER};
    write_png("../private.png", 1, 1, red);
    write_library("../private.mtl", "private.png");
    static const char *const outside[] = {"../private.png", "..\\private.png",
                                          "maps/../../private.png", "../absent.png"};
    for (size_t i = 0; i < COUNT_OF(outside); i++) {
        name_texture(outside[i]);
        refuse_with("a.obj", plain, CULET_ERROR_OUTSIDE_ROOT, "does not lead to a file within");
    }
    name_texture("../private.png");
    assert_textured(load_with("a.obj", wide));
    culet_model_destroy(load_with("a.obj", (culet_model_desc){.skip_images = true}));

    write_model("../private.mtl");
    refuse_with("a.obj", plain, CULET_ERROR_OUTSIDE_ROOT, "\"../private.mtl\"");
    assert_textured(load_with("a.obj", wide));

    // It is taken for a path on another machine.
    name_texture(FOLDER "private.png");
    assert_plain("not found within the root");
    assert_textured(load_with("a.obj", wide));
    write_model(FOLDER "private.mtl");
    assert_plain("the materials of");

    refuse_with("a.obj", (culet_model_desc){.root = FOLDER "absent"}, CULET_ERROR_ARGUMENT,
                "the root");
}

#ifndef _WIN32
static void a_link_does_not_lead_out(void **state)
{
    (void)state;
    write_png("../private.png", 1, 1, red);
    remove_file("link.png");
    assert_int_equal(symlink("../private.png", MODELS "link.png"), 0);
    name_texture("link.png");
    refuse_with("a.obj", (culet_model_desc){0}, CULET_ERROR_OUTSIDE_ROOT, "link.png");
    name_texture("LINK.png");
    refuse_with("a.obj", (culet_model_desc){0}, CULET_ERROR_OUTSIDE_ROOT, "link.png");
    name_texture("C:/elsewhere/link.png");
    assert_plain("not found within the root");
}
#endif

static void every_named_file_is_listed_once(void **state)
{
    (void)state;
    static const char *const files[] = {MODELS "a.obj", MODELS "paints.mtl", MODELS "red.png",
                                        MODELS "shine.png"};
    write_png("red.png", 1, 1, red);
    name_texture("red.png\nmap_Ke D:\\red.png\nmap_Ks shine.png");
    for (int skip_images = 0; skip_images <= 1; skip_images++) {
        culet_model *model = load_with("a.obj", (culet_model_desc){.skip_images = skip_images});
        for (uint32_t i = 0; i < COUNT_OF(files); i++)
            assert_string_equal(culet_model_file(model, i), files[i]);
        assert_null(culet_model_file(model, COUNT_OF(files)));
        assert_omits(model, skip_images ? NULL : "specular");
        culet_model_destroy(model);
    }
}

static void note_stage(void *stages, const char *stage, size_t done, size_t total)
{
    if (done == total && !strstr(stages, stage))
        strncat(stages, stage, 32);
}

static void there_is_one_scene_and_progress_is_told(void **state)
{
    (void)state;
    char stages[256] = "";
    write_png("red.png", 1, 1, red);
    name_texture("red.png");
    culet_model *model =
        load_with("a.obj", (culet_model_desc){.scene = "0", .progress = {note_stage, stages}});
    assert_string_equal(stages, "parsing"
                                "decoding images"
                                "cooking");
    assert_int_equal(culet_model_get_info(model).scenes, 1);
    assert_int_equal(culet_model_get_info(model).variant, CULET_MODEL_NONE);
    culet_model_destroy(model);
    refuse_with("a.obj", (culet_model_desc){.scene = "1"}, CULET_ERROR_ARGUMENT, "no scene");
    refuse_with("a.obj", (culet_model_desc){.variant = "red"}, CULET_ERROR_ARGUMENT, "no variant");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(textures_are_found_as_exporters_name_them),
        cmocka_unit_test(what_is_missing_or_unreadable_is_left_out),
        cmocka_unit_test(a_model_reads_only_within_its_root),
#ifndef _WIN32
        cmocka_unit_test(a_link_does_not_lead_out),
#endif
        cmocka_unit_test(every_named_file_is_listed_once),
        cmocka_unit_test(there_is_one_scene_and_progress_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
