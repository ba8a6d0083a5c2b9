#include "fixture.h"

#define NAME "poses.any"
#define POSE "1 2 3 0 0 0.6 0.8"

enum { POSES = 5 };

// What POSE stands for.
static const sample turned = {
    .rows = {{0.28, -0.96, 0, 1}, {0.96, 0.28, 0, 2}, {0, 0, 1, 3}, {0, 0, 0, 1}}};

#define PICK(d, ...)                                                                               \
    ((const char *[]){__VA_ARGS__})[below(d, COUNT_OF(((const char *[]){__VA_ARGS__})))]

typedef struct spelling {
    const char *separator, *quote, *tail, *newline, *notation;
    bool has_decimal_commas;
    uint32_t order[8];
} spelling;

static void put_row(FILE *file, const spelling *s, const char *const fields[8])
{
    for (size_t i = 0; i < 8; i++)
        fprintf(file, "%s%s%s%s", i ? s->separator : "", s->quote, fields[s->order[i]], s->quote);
    fputs(s->tail, file);
}

static void put_pose(FILE *file, const spelling *s, double seconds, const sample *pose)
{
    char texts[8][40];
    const char *fields[8];
    for (size_t i = 0; i < 8; i++) {
        double value = i == 0 ? seconds : i < 4 ? pose->rows[i - 1][3] : pose->quaternion[i - 4];
        snprintf(texts[i], sizeof texts[i], s->notation, value);
        char *point = strchr(texts[i], '.');
        if (point && s->has_decimal_commas)
            *point = ',';
        fields[i] = texts[i];
    }
    put_row(file, s, fields);
}

static spelling random_spelling(dice *d)
{
    spelling s = {.order = {0, 1, 2, 3, 4, 5, 6, 7}};
    s.separator = PICK(d, " ", "   ", "\t", ",", ", ", " , ", ";", "; ");
    s.quote = PICK(d, "", "", "\"");
    s.tail = PICK(d, "", "", s.separator, " ", " # seen, twice; 1.5");
    s.newline = PICK(d, "\n", "\r\n", "\r");
    s.notation = PICK(d, "%.17g", "%.15f", "%.18e", "%+.16E");
    s.has_decimal_commas = one_in(d, 3) && (*s.quote || !strchr(s.separator, ','));
    return s;
}

static void put_header(FILE *file, dice *d, spelling *s)
{
    static const char *const names[][8] = {
        {"timestamp", "tx", "ty", "tz", "qx", "qy", "qz", "qw"},
        {"Time [s]", "X [m]", "Y [m]", "Z [m]", "Q_X", "Q_Y", "Q_Z", "Q_W"},
        {"t", "pos.x", "pos.y", "pos.z", "quat.x", "quat.y", "quat.z", "quat.w"}};
    for (uint32_t i = 1; i < 8; i++) {
        uint32_t other = below(d, i + 1);
        s->order[i] = s->order[other];
        s->order[other] = i;
    }
    fputs(PICK(d, "", "#", "# ", "% ", "// "), file);
    put_row(file, s, names[below(d, COUNT_OF(names))]);
    fputs(s->newline, file);
}

static void every_spelling_gives_the_same_poses(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        dice d = {seed};
        spelling s = random_spelling(&d);
        culet_axes axes = one_in(&d, 2) ? CULET_AXES_OPENGL : CULET_AXES_OPENCV;
        FILE *file = create(NAME);
        fputs(PICK(&d, "", "\xEF\xBB\xBF"), file);
        if (one_in(&d, 2))
            fprintf(file, "%s%s", PICK(&d, "# ground truth", "Run 12, lab", ""), s.newline);
        if (one_in(&d, 2))
            put_header(file, &d, &s);
        sample poses[POSES];
        for (size_t i = 0; i < POSES; i++) {
            poses[i] = random_sample(&d);
            sample saved = axes == CULET_AXES_OPENGL ? with_other_axes(poses[i]) : poses[i];
            if (one_in(&d, 4))
                fprintf(file, "%s%s", PICK(&d, "", " \t", ",,,", "# 1 2 3"), s.newline);
            put_pose(file, &s, 1305031102.25 + (double)i, &saved);
            fputs(i + 1 < POSES || one_in(&d, 2) ? s.newline : "", file);
        }
        finish(file);

        const culet_trajectory_frame *frames = load(NAME, axes, POSES);
        for (size_t i = 0; i < POSES; i++) {
            assert_pose(&frames[i], &poses[i], 1e-13);
            assert_near(frames[i].seconds, 1305031102.25 + (double)i, 0);
        }
    }
}

static void a_table_gives_only_poses_and_times(void **state)
{
    (void)state;
    write_text(NAME, "0.5 " POSE);
    const culet_trajectory_frame *frame = load(NAME, CULET_AXES_OPENCV, 1);
    assert_pose(frame, &turned, 1e-15);
    assert_pinhole(frame, 0, 0, (culet_intrinsics){0});
    assert_near(frame->fov_x, 0, 0);
    assert_string_equal(frame->name, "");
    assert_string_equal(culet_trajectory_file(loaded, 0), FOLDER NAME);
    assert_null(culet_trajectory_file(loaded, 1));
    assert_null(culet_trajectory_omission(loaded, 0));
}

static void rounded_quaternions_are_normalized(void **state)
{
    (void)state;
    dice d = {1};
    sample poses[500];
    FILE *file = create(NAME);
    const spelling s = {" ", "", "\n", "", "%.2f", false, {0, 1, 2, 3, 4, 5, 6, 7}};
    for (size_t i = 0; i < COUNT_OF(poses); i++) {
        poses[i] = random_sample(&d);
        put_pose(file, &s, 0, &poses[i]);
    }
    finish(file);
    const culet_trajectory_frame *frames = load(NAME, CULET_AXES_OPENCV, COUNT_OF(poses));
    for (size_t i = 0; i < COUNT_OF(poses); i++)
        assert_pose(&frames[i], &poses[i], 0.02);
}

static void headers_are_followed(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        double seconds;
    } cases[] = {
        {"#timestamp, p_RS_R_x [m], p_RS_R_y [m], p_RS_R_z [m], q_RS_w [], q_RS_x [], q_RS_y [], "
         "q_RS_z [], v_RS_R_x [m s^-1]\n1403636580500000000,1,2,3,0.8,0,0,0.6,9",
         1403636580.5},
        {"#timestamp [ns],px,py,pz,qw,qx,qy,qz\n2500000000,1,2,3,0.8,0,0,0.6", 2.5},
        {"time (ms) x y z qx qy qz qw\n2500 " POSE, 2.5},
        {"timestamp_us x y z qx qy qz qw\n2500000 " POSE, 2.5},
        {"%time,field.header.frame_id,field.pose.position.x,field.pose.position.y,"
         "field.pose.position.z,field.pose.orientation.x,field.pose.orientation.y,"
         "field.pose.orientation.z,field.pose.orientation.w\n"
         "1403636580500000000,map,1,2,3,0,0,0.6,0.8",
         1403636580.5},
        {",t,x,y,z,qx,qy,qz,qw\n0,2.5,1,2,3,0,0,0.6,0.8", 2.5},
        {"# Each line is: time x y z qw qx qy qz\n# in metres\n2.5 1 2 3 0.8 0 0 0.6", 2.5},
        {"# time, position, quaternion\n2.5 " POSE, 2.5},
        {"# time [x y z] [qw qx qy qz]\n2.5 1 2 3 0.8 0 0 0.6", 2.5},
        {"t,x,y,z,qx,qy,qz,qw,note\n2.5,1,2,3,0,0,0.6,0.8,", 2.5},
        {"x y z qx qy qz qw\n" POSE, NAN},
        {"image,x,y,z,qx,qy,qz,qw\na.png,1,2,3,0,0,0.6,0.8", NAN},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text(NAME, cases[i].text);
        const culet_trajectory_frame *frame = load(NAME, CULET_AXES_OPENCV, 1);
        assert_pose(frame, &turned, 1e-15);
        if (isnan(cases[i].seconds))
            assert_true(isnan(frame->seconds));
        else
            assert_near(frame->seconds, cases[i].seconds, 1e-6);
    }
}

static void joined_files_keep_their_own_orders(void **state)
{
    (void)state;
    write_text(NAME, "0 " POSE "\n# t x y z qw qx qy qz\n1 1 2 3 0.8 0 0 0.6\n"
                     "qx,qy,qz,qw,x,y,z,t\n0,0,0.6,0.8,1,2,3,2\n");
    const culet_trajectory_frame *frames = load(NAME, CULET_AXES_OPENCV, 3);
    for (int i = 0; i < 3; i++) {
        assert_pose(&frames[i], &turned, 1e-15);
        assert_near(frames[i].seconds, i, 0);
    }
}

static void errors_name_the_line_and_the_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"# nothing\n\n", NAME ": has no row of `time tx"},
        {"\r\n\r\n" POSE, NAME ": line 3: has 7 values"},
        {POSE, "without its time"},
        {"1 0 0 0\n0 1 0 0\n", "a row of a matrix"},
        {"1 0 0 0 0 1 0 0 0 0 1 0", "KITTI"},
        {"1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1", "a 4x4 matrix"},
        {"0 " POSE " 7", "name them in a header"},
        {"0 " POSE "\r1 1 2", "line 2: has 3 values, and the poses before it have 8"},
        {"t x y z qx qy qz qw\n0 " POSE " 7", "line 2: has 9 values, and the header in line 1"},
        {"0 1 2 3 0 0 0 0", "line 1: its quaternion has length 0"},
        {"0 0 0 0.6 0.8 1 2 3", "its quaternion has length 3.8"},
        {"0 1 nan 3 0 0 0 1", "line 1: ty is \"nan\", which is not a finite number"},
        {"0 1 2 -inf 0 0 0 1", "tz is \"-inf\""},
        {"0 1e999 2 3 0 0 0 1", "tx is \"1e999\""},
        {"O 1 2 3 0 0 0 1\n0 " POSE, "line 1: time is \"O\""},
        {"0 1 2 3m 0 0 0 1", "tz is \"3m\""},
        {"0 1 2 \x1B[2J 0 0 0 1", "tz is \"\\x1b[2J\""},
        {"0,1,,3,0,0,0,1", "ty is missing"},
        {"t,x,y,z,qx,qy,qz,qw\n0,1,2,3,0,0,1,", "qw is missing"},
        {"#VALUE!,1,2,3,0,0,0,1\n0 " POSE, "line 1: time is \"#VALUE!\""},
        {"0 " POSE "\nlost", "line 2: has 1 value"},
        {"// poses\n{\"frames\": []}", "line 2: looks like JSON"},
        {"# t p(x y z) q(w x y z)\n0 " POSE, "the header leaves the order"},
        {"0;1,000;2;3;0;0;0.6;0.8", "both commas and points"},
        {"0,5,1,5,2,5,3,5,0,0,0,6,0,8,1", "decimal commas"},
        {"# a\n# t x y z w x y z\n0 " POSE, "line 2: the header leaves the order"},
        {"t,x,y,z,q0,q1,q2,q3\n0 " POSE, "line 1: the header leaves the order"},
        {"# time, position, quaternion (wxyz)\n0 " POSE, "the header leaves the order"},
        {"a b c d e f g h\n0 " POSE, "the header leaves the order"},
        {"# IMAGE_ID, QW, QX, QY, QZ, TX, TY, TZ, CAMERA_ID, NAME\n1 1 0 0 0 1 2 3 1 a", "COLMAP"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text(NAME, cases[i][0]);
        assert_refused(NAME, CULET_ERROR_FORMAT, cases[i][1]);
    }
}

static void only_a_comment_may_be_very_long(void **state)
{
    (void)state;
    FILE *file = create(NAME);
    fprintf(file, "#%50000s\n0 " POSE, "end");
    finish(file);
    assert_pose(load(NAME, CULET_AXES_OPENCV, 1), &turned, 1e-15);
    file = create(NAME);
    fprintf(file, "0 " POSE "%50000s", "7");
    finish(file);
    assert_refused(NAME, CULET_ERROR_LIMIT, "line 1: is longer than the limit");
}

int run_tum_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_same_poses),
        cmocka_unit_test(a_table_gives_only_poses_and_times),
        cmocka_unit_test(rounded_quaternions_are_normalized),
        cmocka_unit_test(headers_are_followed),
        cmocka_unit_test(joined_files_keep_their_own_orders),
        cmocka_unit_test(errors_name_the_line_and_the_cause),
        cmocka_unit_test(only_a_comment_may_be_very_long),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
