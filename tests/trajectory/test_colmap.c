#include "fixture.h"

#define MODEL "project/sparse/0/"
#define CAMERA "1 PINHOLE 640 480 500 510 320 240\n"
#define IMAGE "1 1 0 0 0 1 2 3 1 "

typedef struct camera {
    uint32_t id, model;
    const char *model_name;
    uint32_t width, height;
    size_t count;
    double parameters[12];
    culet_intrinsics pinhole;
} camera;

static const camera cameras[] = {
    {7, 0, "SIMPLE_PINHOLE", 640, 480, 3, {500, 320, 240}, {500, 500, 319.5, 239.5}},
    {2, 1, "PINHOLE", 800, 600, 4, {700, 710, 401, 302}, {700, 710, 400.5, 301.5}},
    {90, 2, "SIMPLE_RADIAL", 64, 48, 4, {50, 32, 24}, {50, 50, 31.5, 23.5}},
    {4, 3, "RADIAL", 48, 64, 5, {51, 24, 32}, {51, 51, 23.5, 31.5}},
    {1, 4, "OPENCV", 64, 48, 8, {52, 53, 30, 20}, {52, 53, 29.5, 19.5}},
    {3, 6, "FULL_OPENCV", 64, 48, 12, {54, 55, 31, 21}, {54, 55, 30.5, 20.5}},
    {5, 7, "FOV", 64, 48, 5, {56, 57, 32, 22}, {56, 57, 31.5, 21.5}},
    {6, 12, "SIMPLE_DIVISION", 64, 48, 4, {58, 33, 23}, {58, 58, 32.5, 22.5}},
    {8, 13, "DIVISION", 64, 48, 5, {59, 60, 34, 24}, {59, 60, 33.5, 23.5}},
};

// In the order of their frames.
static const char *const names[] = {"2",        "3 4",         "a/09.jpg",    "a/9.jpg",
                                    "a/10.jpg", "a/100 b.jpg", "b #1, 2.jpg", "café.png"};
enum { IMAGES = COUNT_OF(names) };

typedef struct image {
    sample pose;
    const camera *camera;
    uint32_t points;
} image;

static int remove_model(void **state)
{
    (void)state;
    remove_file(MODEL "cameras.bin");
    remove_file(MODEL "images.bin");
    remove_file(MODEL "cameras.txt");
    remove_file(MODEL "images.txt");
    return 0;
}

// Writes both forms alike. `newline` is NULL for the binary one.
typedef struct writer {
    FILE *file;
    const char *newline;
} writer;

static void put_count(writer w, uint64_t value, size_t size)
{
    if (w.newline)
        fprintf(w.file, "%d ", (int)value);
    else
        put_unsigned(w.file, value, size, false);
}

static void put_double(writer w, double value)
{
    if (w.newline)
        fprintf(w.file, "%.17g ", value);
    else
        put_real(w.file, value, 8, false);
}

static writer begin(const char *stem, const char *newline, size_t count)
{
    char name[64];
    snprintf(name, sizeof name, MODEL "%s.%s", stem, newline ? "txt" : "bin");
    writer w = {create(name), newline};
    if (newline)
        fprintf(w.file, "\xEF\xBB\xBF# Number of %s: %zu%s", stem, count, newline);
    else
        put_count(w, count, 8);
    return w;
}

static void write_cameras(const char *newline, const camera *list, size_t count)
{
    writer w = begin("cameras", newline, count);
    for (const camera *c = list; c < list + count; c++) {
        put_count(w, c->id, 4);
        if (newline)
            fprintf(w.file, "%s ", c->model_name);
        else
            put_count(w, c->model, 4);
        put_count(w, c->width, 8);
        put_count(w, c->height, 8);
        for (size_t i = 0; i < c->count; i++)
            put_double(w, c->parameters[i]);
        fputs(newline ? newline : "", w.file);
    }
    finish(w.file);
}

static void put_image(writer w, const image *i, const char *name)
{
    const sample *s = &i->pose;
    put_double(w, s->quaternion[3]);
    for (size_t k = 0; k < 3; k++)
        put_double(w, -s->quaternion[k]);
    for (size_t k = 0; k < 3; k++)
        put_double(w, -s->rows[0][k] * s->rows[0][3] - s->rows[1][k] * s->rows[1][3] -
                          s->rows[2][k] * s->rows[2][3]);
    put_count(w, i->camera->id, 4);
    fputs(name, w.file);
    if (w.newline) {
        fputs(w.newline, w.file);
    } else {
        fputc(0, w.file);
        put_count(w, i->points, 8);
    }
    for (uint32_t k = 0; k < i->points; k++) {
        put_double(w, k + 0.25);
        put_double(w, 7);
        put_count(w, k % 2 ? UINT64_MAX : k, 8);
    }
}

static void write_model(dice *d, const char *newline, uint32_t most_points, image images[IMAGES])
{
    write_cameras(newline, cameras, COUNT_OF(cameras));
    writer w = begin("images", newline, IMAGES);
    uint32_t first = below(d, IMAGES);
    for (uint32_t id = 1; id <= IMAGES; id++) {
        uint32_t index = (first + 3 * id) % IMAGES;
        image *i = &images[index];
        i->pose = random_sample(d);
        i->camera = &cameras[below(d, COUNT_OF(cameras))];
        i->points = below(d, 1 + (one_in(d, 4) ? most_points : 4));
        put_count(w, id, 4);
        put_image(w, i, names[index]);
        if (newline && (i->points > 0 || one_in(d, 2)))
            fputs(newline, w.file);
    }
    finish(w.file);
}

static void both_forms_give_the_same_frames(void **state)
{
    static const char *const newlines[] = {NULL, "\n", NULL, "\r\n"};
    for (uint64_t seed = 0; seed < 100; seed++) {
        image images[IMAGES];
        remove_model(state);
        write_model(&(dice){seed}, newlines[seed % COUNT_OF(newlines)], 3000, images);
        const culet_trajectory_frame *frames = load(MODEL, CULET_AXES_OPENGL, IMAGES);
        for (size_t i = 0; i < IMAGES; i++) {
            const camera *c = images[i].camera;
            assert_string_equal(frames[i].name, names[i]);
            assert_pose(&frames[i], &images[i].pose, 1e-13);
            assert_pinhole(&frames[i], c->width, c->height, c->pinhole);
            assert_true(isnan(frames[i].seconds));
        }
        assert_null(culet_trajectory_omission(loaded, 0));
    }
}

static void the_model_is_found(void **state)
{
    (void)state;
    static const char *const paths[] = {"project",          "project/",         "project/sparse",
                                        "project/sparse/0", MODEL "images.bin", MODEL "cameras.bin",
                                        MODEL "frames.bin"};
    assert_refused("project", CULET_ERROR_FILE, "project: is a folder with no COLMAP model");
    write_text(MODEL "cameras.txt", "0 1 2 3 0 0 0 1\n1 1 2 3 0 0 0 1\n");
    load(MODEL "cameras.txt", CULET_AXES_OPENCV, 2); // a TUM trajectory, whatever its name
    write_text(MODEL "cameras.txt", CAMERA);
    assert_refused("project", CULET_ERROR_FILE, MODEL "images.txt: No such file");

    write_text(MODEL "images.txt", IMAGE "a.jpg");
    write_text(MODEL "frames.bin", "not read");
    write_model(&(dice){1}, NULL, 4, (image[IMAGES]){0});
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        load(paths[i], CULET_AXES_OPENCV, IMAGES);
        assert_string_equal(culet_trajectory_file(loaded, 0), FOLDER MODEL "cameras.bin");
        assert_string_equal(culet_trajectory_file(loaded, 1), FOLDER MODEL "images.bin");
        assert_null(culet_trajectory_file(loaded, 2));
    }
    assert_string_equal(load(MODEL "images.txt", CULET_AXES_OPENCV, 1)->name, "a.jpg");
}

static void distortion_is_an_omission(void **state)
{
    (void)state;
    write_text(MODEL "images.txt", IMAGE "a.jpg");
    for (size_t i = 2; i < COUNT_OF(cameras); i++) {
        camera c = cameras[i];
        c.id = 1;
        c.parameters[c.count - 1] = -0.01;
        write_cameras("\n", &c, 1);
        assert_pinhole(load(MODEL, CULET_AXES_OPENCV, 1), c.width, c.height, c.pinhole);
        assert_string_equal(culet_trajectory_omission(loaded, 0), "lens distortion");
        assert_null(culet_trajectory_omission(loaded, 1));
    }
    write_text(MODEL "cameras.txt", CAMERA "2 SIMPLE_RADIAL 64 48 50 32 24 0.1");
    load(MODEL, CULET_AXES_OPENCV, 1);
    assert_null(culet_trajectory_omission(loaded, 0));
}

static void names_stay_text(void **state)
{
    (void)state;
    write_text(MODEL "cameras.txt", CAMERA);
    write_text(MODEL "images.txt", IMAGE "caf\xE9\x1B.jpg \n");
    assert_string_equal(load(MODEL, CULET_AXES_OPENCV, 1)->name, "caf\\xe9\\x1b.jpg");
    FILE *file = create(MODEL "images.txt");
    fprintf(file, IMAGE "%01001d", 0);
    finish(file);
    assert_refused(MODEL, CULET_ERROR_LIMIT, "line 1: its name is longer than the limit");
}

static void errors_in_text_name_the_line(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"# none", IMAGE "a", "cameras.txt: has no cameras"},
        {CAMERA, "# none", "images.txt: has no images"},
        {CAMERA CAMERA, IMAGE "a", "cameras.txt: has camera 1 twice"},
        {"#\n1 OPENCV_FISHEYE 9 9 5 5 4 4 0 0 0 0", "", "line 2: its camera is OPENCV_FISHEYE"},
        {"1 PINHOLE 640 480 500 320 240", "", "PINHOLE takes 4 parameters, not 3"},
        {"1 PINHOLE 640 0 500 500 320 240", "", "its size is 640 by 0"},
        {"1 PINHOLE 640 480 -5 500 320 240", "", "its focal lengths are -5 and 500"},
        {"1 PINHOLE 640 480 500,5 500 320 240", "", "a parameter is \"500,5\""},
        {CAMERA, IMAGE "a\n\n2 1 0 0 0 1 2 3 9 b", "images.txt: line 3: its camera 9 is not"},
        {CAMERA, "1 2 0 0 0 1 2 3 1 a", "line 1: its quaternion has length 2"},
        {CAMERA, "1 1 0 0 0 1 2", "TZ is missing"},
        {CAMERA, IMAGE, "NAME is missing"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text(MODEL "cameras.txt", cases[i][0]);
        write_text(MODEL "images.txt", cases[i][1]);
        assert_refused(MODEL, CULET_ERROR_FORMAT, cases[i][2]);
    }
}

static void broken_binaries_are_refused(void **state)
{
    (void)state;
    write_model(&(dice){1}, NULL, 4, (image[IMAGES]){0});
    assert_cuts_refused("project", MODEL "cameras.bin");
    assert_cuts_refused("project", MODEL "images.bin");
    write_text(MODEL "images.bin", "too many");
    assert_refused(MODEL, CULET_ERROR_LIMIT, "images.bin: has more entries than the limit");
    write_bytes(MODEL "images.bin", (uint8_t[9]){0}, 9);
    assert_refused(MODEL, CULET_ERROR_FORMAT, "images.bin: goes on after its last entry");
    write_cameras(NULL, &(camera){.model = 10}, 1);
    assert_refused(MODEL, CULET_ERROR_FORMAT, "entry 0: its camera is THIN_PRISM_FISHEYE");
    write_cameras(NULL, &(camera){.model = 99}, 1);
    assert_refused(MODEL, CULET_ERROR_FORMAT, "the unknown number 99");
}

int run_colmap_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(both_forms_give_the_same_frames, remove_model),
        cmocka_unit_test_setup(the_model_is_found, remove_model),
        cmocka_unit_test_setup(distortion_is_an_omission, remove_model),
        cmocka_unit_test_setup(names_stay_text, remove_model),
        cmocka_unit_test_setup(errors_in_text_name_the_line, remove_model),
        cmocka_unit_test_setup(broken_binaries_are_refused, remove_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
