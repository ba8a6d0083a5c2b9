#include "fixture.h"

#define NAME "poses.npy"

typedef struct layout {
    const char *type;
    size_t count, rows;
    int version;
    bool is_fortran, is_single;
} layout;

static FILE *begin(int version, const char *type, bool is_fortran, const char *shape)
{
    FILE *file = create(NAME);
    char header[128];
    snprintf(header, sizeof header, "{'descr': %s, 'fortran_order': %s, 'shape': %s, }", type,
             is_fortran ? "True" : "False", shape);
    fprintf(file, "\x93NUMPY%c%c", version, 0);
    put_unsigned(file, 118, version == 1 ? 2 : 4, false);
    fprintf(file, "%-117s\n", header);
    return file;
}

static void write_array(layout l, const sample *poses)
{
    char type[8], shape[64];
    snprintf(type, sizeof type, "'%s'", l.type);
    if (l.is_single)
        snprintf(shape, sizeof shape, "(%zu, 4)", l.rows);
    else
        snprintf(shape, sizeof shape, "(%zu, %zu, 4)", l.count, l.rows);
    FILE *file = begin(l.version, type, l.is_fortran, shape);
    size_t size = (size_t)(l.type[2] - '0');
    for (size_t outer = 0; outer < (l.is_fortran ? 4 : l.count); outer++)
        for (size_t row = 0; row < l.rows; row++)
            for (size_t inner = 0; inner < (l.is_fortran ? l.count : 4); inner++) {
                double value =
                    l.is_fortran ? poses[inner].rows[row][outer] : poses[outer].rows[row][inner];
                if (l.type[1] == 'f')
                    put_real(file, value, size, l.type[0] == '>');
                else
                    put_unsigned(file, (uint64_t)(int64_t)value, size, l.type[0] == '>');
            }
    finish(file);
}

static void every_layout_gives_the_same_poses(void **state)
{
    (void)state;
    static const char *const types[] = {"<f8", ">f8", "<f4", ">f4"};
    for (uint64_t seed = 0; seed < 300; seed++) {
        dice d = {seed};
        layout l = {.type = types[seed % COUNT_OF(types)], .is_single = one_in(&d, 4)};
        l.count = l.is_single ? 1 : 1 + below(&d, 200);
        l.rows = 3 + below(&d, 2);
        l.version = 1 + (int)below(&d, 3);
        l.is_fortran = one_in(&d, 2);
        culet_axes axes = one_in(&d, 2) ? CULET_AXES_OPENGL : CULET_AXES_OPENCV;
        sample poses[200], saved[200];
        for (size_t i = 0; i < l.count; i++) {
            poses[i] = random_sample(&d);
            saved[i] = axes == CULET_AXES_OPENGL ? with_other_axes(poses[i]) : poses[i];
        }
        write_array(l, saved);
        const culet_trajectory_frame *frames = load(NAME, axes, l.count);
        for (size_t i = 0; i < l.count; i++) {
            assert_pose(&frames[i], &poses[i], l.type[2] == '8' ? 0 : 1e-6);
            assert_true(isnan(frames[i].seconds));
        }
    }
}

static void integers_are_read(void **state)
{
    (void)state;
    static const char *const types[] = {"|i1", "<i2", ">i4", "<i8", "|u1", ">u2", "<u4", "<u8"};
    const sample poses[] = {
        {.rows = {{0, -1, 0, -128}, {1, 0, 0, 127}, {0, 0, 1, 3}, {0, 0, 0, 1}}},
        {.rows = {{0, 0, 1, 255}, {1, 0, 0, 2}, {0, 1, 0, 3}, {0, 0, 0, 1}}}};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        const sample *pose = &poses[types[i][1] == 'u'];
        write_array((layout){.type = types[i], 1, 4, 1}, pose);
        assert_pose(load(NAME, CULET_AXES_OPENCV, 1), pose, 0);
    }
}

static void matrices_must_be_rigid(void **state)
{
    (void)state;
    static const struct {
        size_t row, column;
        double value;
        const char *cause;
    } cases[] = {{1, 1, 2, NAME ": matrix 1: pose: it is not rigid, as it scales y by 2"},
                 {2, 2, -1, "matrix 1: pose: it is mirrored"},
                 {3, 0, 5, "Is it transposed?"},
                 {0, 1, 0.01, "skewed"},
                 {0, 3, NAN, "not finite"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const sample identity = {.rows = {{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}}};
        sample poses[] = {identity, identity};
        poses[1].rows[cases[i].row][cases[i].column] = cases[i].value;
        write_array((layout){.type = "<f8", 2, 4, 1}, poses);
        assert_refused(NAME, CULET_ERROR_FORMAT, cases[i].cause);
    }
}

static void other_arrays_are_named(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"'<f8'", "(20, 17)", "has the shape (20, 17), not"},
        {"'<f8'", "(4, 4, 9)", "has the shape (4, 4, 9), not"},
        {"'<f8'", "(2, 4, 4, 4)", "has the shape (2, 4, 4, 4), not"},
        {"'<f8'", "(4,)", "has the shape (4,), not"},
        {"'<f8'", "()", "has the shape (), not"},
        {"'<f8'", "(0, 4, 4)", NAME ": has no frames"},
        {"'<f8'", "(9999999L, 4L, 4L)", "is cut off: its array has 0 of 1279999872 bytes"},
        {"'<f8'", "None", "its header lacks"},
        {"'<f2'", "(4, 4)", "has the type <f2"},
        {"'<c16'", "(4, 4)", "has the type <c16"},
        {"'|O'", "()", "pickled"},
        {"[('x', '<f8')]", "(4, 4)", "records"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        finish(begin(1, cases[i][0], false, cases[i][1]));
        assert_refused(NAME, CULET_ERROR_FORMAT, cases[i][2]);
    }
    finish(begin(4, "'<f8'", false, "(4, 4)"));
    assert_refused(NAME, CULET_ERROR_FORMAT, "version 4");
    finish(begin(1, "'<f8'", false, "(10000001, 4, 4)"));
    assert_refused(NAME, CULET_ERROR_LIMIT, "more frames than the limit of 10000000");
    FILE *file = begin(1, "'|u1'", false, "(4, 4)");
    fprintf(file, "%17s", "");
    finish(file);
    assert_refused(NAME, CULET_ERROR_FORMAT, "goes on after its array");
}

static void every_cut_is_refused(void **state)
{
    (void)state;
    dice d = {1};
    sample poses[2];
    for (size_t i = 0; i < COUNT_OF(poses); i++)
        poses[i] = random_sample(&d);
    for (int version = 1; version <= 2; version++) {
        write_array((layout){.type = "<f4", 2, 4, version}, poses);
        assert_cuts_refused(NAME, NAME);
    }
}

int run_npy_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_gives_the_same_poses),
        cmocka_unit_test(integers_are_read),
        cmocka_unit_test(matrices_must_be_rigid),
        cmocka_unit_test(other_arrays_are_named),
        cmocka_unit_test(every_cut_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
