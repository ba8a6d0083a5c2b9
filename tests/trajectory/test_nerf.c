#include "fixture.h"

#define NAME "transforms.json"
#define MATRIX "'transform_matrix': [[1, 0, 0, 1], [0, 1, 0, 2], [0, 0, 1, 3], [0, 0, 0, 1]]"
#define SIZE "'w': 640.0, 'h': 480, "
#define RIGHT_ANGLE "1.5707963267948966"

// With ' for ".
static void write_json(const char *text)
{
    FILE *file = create(NAME);
    for (; *text; text++)
        fputc(*text == '\'' ? '"' : *text, file);
    finish(file);
}

// The members of the file, and those of the second of its frames. Each ends in a comma.
static void write_members(const char *shared, const char *own)
{
    char text[1024];
    snprintf(text, sizeof text, "{%s 'frames': [{" MATRIX "}, {%s " MATRIX "}]}", shared, own);
    write_json(text);
}

static void poses_keep_their_order_and_lose_their_scale(void **state)
{
    (void)state;
    dice d = {1};
    sample poses[200];
    FILE *file = create(NAME);
    fputs("\xEF\xBB\xBF\r\n{\"camera_angle_x\": 0.75, \"frames\": [", file);
    for (size_t i = 0; i < COUNT_OF(poses); i++) {
        poses[i] = random_sample(&d);
        sample saved = with_other_axes(poses[i]);
        double scale = one_in(&d, 2) ? 1 : log_between(&d, 2, 100);
        fprintf(file, "%s{\"file_path\": \"./r_%zu\", \"transform_matrix\": [", i ? ",\r\n" : "",
                COUNT_OF(poses) - i);
        for (size_t row = 0, rows = 3 + below(&d, 2); row < rows; row++) {
            const double *v = saved.rows[row];
            fprintf(file, "%s[%.17g, %.17g, %.17g, %.17g]", row ? ", " : "", scale * v[0],
                    scale * v[1], scale * v[2], v[3]);
        }
        fputs("]}", file);
    }
    fputs("], \"applied_transform\": [[0, 1, 0, 0], [1, 0, 0, 0], [0, 0, -1, 0]]}", file);
    finish(file);

    const culet_trajectory_frame *frames = load(NAME, CULET_AXES_OPENCV, COUNT_OF(poses));
    for (size_t i = 0; i < COUNT_OF(poses); i++) {
        assert_pose(&frames[i], &poses[i], 1e-14);
        assert_pinhole(&frames[i], 0, 0, (culet_intrinsics){0});
        assert_near(frames[i].fov_x, 0.75, 0);
    }
    assert_string_equal(frames[0].name, "./r_200");
    assert_null(culet_trajectory_omission(loaded, 0));
}

static void each_way_to_give_a_pinhole_is_read(void **state)
{
    (void)state;
    static const struct {
        const char *shared, *own;
        uint32_t width;
        culet_intrinsics pinhole;
    } cases[] = {
        {SIZE "'fl_x': 500, 'fl_y': 510, 'cx': 300, 'cy': 200, 'camera_angle_x': 1,",
         "",
         640,
         {500, 510, 299.5, 199.5}},
        {SIZE "'fl_x': '500.5', 'fl_y': null,", "", 640, {500.5, 500.5, 319.5, 239.5}},
        {SIZE "'camera_angle_x': " RIGHT_ANGLE ",", "", 640, {320, 320, 319.5, 239.5}},
        {SIZE "'camera_angle_y': " RIGHT_ANGLE ",", "", 640, {240, 240, 319.5, 239.5}},
        {SIZE "'x_fov': 90, 'y_fov': 90,", "", 640, {320, 240, 319.5, 239.5}},
        {SIZE "'fl_x': 500, 'cy': 200,", "'w': 800, 'fl_x': 600,", 800, {600, 600, 399.5, 199.5}},
        {SIZE "'fl_x': 500,", "'camera_angle_x': " RIGHT_ANGLE ",", 640, {320, 320, 319.5, 239.5}},
        {"", SIZE "'fl_x': 500, 'camera_model': 'OPENCV', 'k1': 0,", 640, {500, 500, 319.5, 239.5}},
        {SIZE, "", 640, {0, 0, 0, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_members(cases[i].shared, cases[i].own);
        const culet_trajectory_frame *frame = &load(NAME, CULET_AXES_OPENCV, 2)[1];
        assert_pinhole(frame, cases[i].width, 480, cases[i].pinhole);
        assert_near(frame->fov_x, 0, 0);
        assert_null(culet_trajectory_omission(loaded, 0));
    }
    write_members("'camera_angle_x': 0.5, 'fl_x': 500,", "");
    assert_near(load(NAME, CULET_AXES_OPENCV, 2)->fov_x, 0.5, 0);
}

static void omissions_are_listed(void **state)
{
    (void)state;
    static const char *const members[] = {"'k1': 0.1,", "'p2': -1e-3,",
                                          "'distortion_params': [0, 0.1],"};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        write_members("'rolling_shutter': [0, 0, 1],", members[i]);
        load(NAME, CULET_AXES_OPENCV, 2);
        assert_string_equal(culet_trajectory_omission(loaded, 0), "lens distortion");
        assert_string_equal(culet_trajectory_omission(loaded, 1), "rolling shutter");
        assert_null(culet_trajectory_omission(loaded, 2));
    }
}

static void errors_name_the_frame_and_the_cause(void **state)
{
    (void)state;
    static const char *const members[][2] = {
        {"'camera_model': 'OPENCV_FISHEYE',", NAME ": frame 1: its camera is OPENCV_FISHEYE"},
        {"'camera_model': 'EQUIRECTANGULAR',", "its camera is EQUIRECTANGULAR"},
        {"'is_fisheye': true,", "its camera is a fisheye"},
        {"'fl_x': 500,", "needs w and h"},
        {"'camera_angle_x': 1, 'cx': 5,", "needs w and h"},
        {"'camera_angle_x': 40,", "camera_angle_x is 40, and must be above 0 and below pi"},
        {"'w': 64.5, 'h': 48,", "its size is 64.5 by 48"},
        {SIZE "'fl_x': 0,", "its focal lengths are 0 and 0"},
        {SIZE "'fl_x': [500],", "fl_x is not a number"},
    };
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        write_members("", members[i][0]);
        assert_refused(NAME, CULET_ERROR_FORMAT, members[i][1]);
    }
    static const char *const files[][2] = {
        {"{'frames': []}", NAME ": has no frames"},
        {"[{'id': 0}]", "has no list `frames`"},
        {"{\n'frames': [", "line 2, column 11: the JSON is cut off"},
        {"{'w': NaN}", "the JSON is broken"},
        {"{'frames': [7]}", "frame 0: has no transform_matrix"},
        {"{'frames': [{'transform_matrix': [[1, 0, 0], [0, 1, 0], [0, 0, 1]]}]}", "rows of 4"},
        {"{'frames': [{'transform_matrix': [[2,0,0,0], [0,1,0,0], [0,0,1,0]]}]}", "scales x by 2"},
        {"{'frames': [{'transform_matrix': [[2,0,0,0], [0,2,0,0], [0,0,-2,0]]}]}", "mirrored"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_json(files[i][0]);
        assert_refused(NAME, CULET_ERROR_FORMAT, files[i][1]);
    }
}

int run_nerf_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poses_keep_their_order_and_lose_their_scale),
        cmocka_unit_test(each_way_to_give_a_pinhole_is_read),
        cmocka_unit_test(omissions_are_listed),
        cmocka_unit_test(errors_name_the_frame_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
