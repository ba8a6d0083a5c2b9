#include "fixture.h"

culet_trajectory *loaded;

// The matrix is by Rodrigues' formula, and owes nothing to the quaternion.
sample random_sample(dice *d)
{
    vector v = within(d, 1);
    double length = sqrt(v.x * v.x + v.y * v.y + v.z * v.z), angle = between(d, -6, 6);
    const double n[] = {v.x / length, v.y / length, v.z / length};
    const double cross[3][3] = {{0, -n[2], n[1]}, {n[2], 0, -n[0]}, {-n[1], n[0], 0}};
    sample s = {.rows[3][3] = 1, .quaternion[3] = cos(angle / 2)};
    for (int i = 0; i < 3; i++) {
        for (int k = 0; k < 3; k++)
            s.rows[i][k] =
                (i == k) * cos(angle) + cross[i][k] * sin(angle) + n[i] * n[k] * (1 - cos(angle));
        s.rows[i][3] = between(d, -10, 10);
        s.quaternion[i] = n[i] * sin(angle / 2);
    }
    return s;
}

sample with_other_axes(sample s)
{
    for (int i = 0; i < 3; i++) {
        s.rows[i][1] *= -1;
        s.rows[i][2] *= -1;
    }
    const double *q = s.quaternion;
    memcpy(s.quaternion, (double[]){q[3], q[2], -q[1], -q[0]}, sizeof s.quaternion);
    return s;
}

static const char *path_of(const char *name)
{
    static char path[4096];
    snprintf(path, sizeof path, FOLDER "%s", name);
    return path;
}

void remove_file(const char *name)
{
    remove(path_of(name));
}

FILE *create(const char *name)
{
    remove_file(name); // emptying a file makes some file systems wait for the disk
    FILE *file = fopen(path_of(name), "wb");
    assert_non_null(file);
    return file;
}

void finish(FILE *file)
{
    assert_int_equal(fclose(file), 0);
}

void write_bytes(const char *name, const void *bytes, size_t size)
{
    FILE *file = create(name);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    finish(file);
}

void write_text(const char *name, const char *text)
{
    write_bytes(name, text, strlen(text));
}

void put_unsigned(FILE *file, uint64_t value, size_t size, bool is_big_endian)
{
    for (size_t i = 0; i < size; i++)
        fputc((uint8_t)(value >> 8 * (is_big_endian ? size - 1 - i : i)), file);
}

void put_real(FILE *file, double value, size_t size, bool is_big_endian)
{
    uint32_t narrow;
    uint64_t wide;
    memcpy(&narrow, &(float){(float)value}, sizeof narrow);
    memcpy(&wide, &value, sizeof wide);
    put_unsigned(file, size == sizeof narrow ? narrow : wide, size, is_big_endian);
}

static culet_result try_load(const char *name, culet_axes axes, culet_error *error)
{
    culet_trajectory_destroy(loaded);
    return culet_trajectory_load(&(culet_trajectory_desc){path_of(name), axes, error}, &loaded);
}

const culet_trajectory_frame *load(const char *name, culet_axes axes, size_t count)
{
    culet_error error;
    if (try_load(name, axes, &error) != CULET_OK)
        fail_msg("%s", error.message);
    size_t found;
    const culet_trajectory_frame *frames = culet_trajectory_frames(loaded, &found);
    assert_int_equal(found, count);
    return frames;
}

void assert_near(double value, double expected, double tolerance)
{
    if (!(fabs(value - expected) <= tolerance))
        fail_msg("%.17g is not within %g of %.17g", value, tolerance, expected);
}

void assert_pose(const culet_trajectory_frame *frame, const sample *expected, double tolerance)
{
    for (size_t i = 0; i < 16; i++)
        assert_near(frame->pose[i], expected->rows[i % 4][i / 4], tolerance);
    assert_int_equal(
        culet_camera_set_pose(&(culet_camera){0}, frame->pose, CULET_AXES_OPENCV, NULL), CULET_OK);
}

void assert_pinhole(const culet_trajectory_frame *frame, uint32_t width, uint32_t height,
                    culet_intrinsics expected)
{
    assert_int_equal(frame->width, width);
    assert_int_equal(frame->height, height);
    assert_near(frame->intrinsics.fx, expected.fx, 1e-9);
    assert_near(frame->intrinsics.fy, expected.fy, 1e-9);
    assert_near(frame->intrinsics.cx, expected.cx, 1e-9);
    assert_near(frame->intrinsics.cy, expected.cy, 1e-9);
}

void assert_refused(const char *name, culet_result code, const char *words)
{
    culet_error error = {0};
    culet_result result = try_load(name, CULET_AXES_OPENCV, &error);
    if (result != code || error.code != code || !strstr(error.message, words))
        fail_msg("expected %d, \"%s\", not %d, \"%s\"", code, words, result, error.message);
    assert_null(loaded);
}

void assert_cuts_refused(const char *name, const char *file)
{
    uint8_t bytes[2048];
    FILE *whole = fopen(path_of(file), "rb");
    assert_non_null(whole);
    size_t size = fread(bytes, 1, sizeof bytes, whole);
    finish(whole);
    assert_uint_in_range(size, 1, sizeof bytes - 1);
    for (size_t length = 0; length < size; length++) {
        write_bytes(file, bytes, length);
        assert_refused(name, length ? CULET_ERROR_FORMAT : CULET_ERROR_FILE, file);
    }
    write_bytes(file, bytes, size);
}
