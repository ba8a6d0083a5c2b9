#include "trajectory/nerf.h"

#include "common/vec3.h"
#include "trajectory/fields.h"
#include "trajectory/lens.h"
#include "trajectory/pose.h"

#include <jansson.h>
#include <string.h>

enum { MAX_JSON_BYTES = 1 << 30 };

// A frame's own members come before those of the whole file.
typedef struct scope {
    trajectory_reader *reader;
    const json_t *frame, *root;
} scope;

// The ways to give the focal length along one axis, in instant-ngp's order of preference.
typedef struct focal_keys {
    const char *degrees, *pixels, *radians;
} focal_keys;

// Each is NaN if it is not given.
typedef struct focal {
    double pixels, radians;
} focal;

static const json_t *own_member(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

static const json_t *member(const scope *s, const char *key)
{
    const json_t *value = own_member(s->frame, key);
    return value ? value : own_member(s->root, key);
}

// NaN if it is absent or refused. Scripts that copy from COLMAP's text leave numbers in quotes.
static double number_of(trajectory_reader *reader, const json_t *json, const char *name)
{
    double value = json_number_value(json);
    if (json_is_number(json) ||
        (json_is_string(json) &&
         trajectory_field_number(reader, name, json_string_value(json), &value)))
        return value;
    if (json)
        trajectory_fail(reader, "%s is not a number", name);
    return NAN;
}

static double number(const scope *s, const char *key)
{
    return number_of(s->reader, member(s, key), key);
}

static double either(double value, double fallback)
{
    return isnan(value) ? fallback : value;
}

// ---- Cameras ------------------------------------------------------------------------------------

static bool is_given(focal f)
{
    return !isnan(either(f.pixels, f.radians));
}

static focal read_focal(const scope *s, focal_keys keys)
{
    const json_t *objects[] = {s->frame, s->root};
    for (size_t i = 0; i < 2; i++) {
        const scope own = {s->reader, objects[i], NULL};
        bool in_degrees = member(&own, keys.degrees);
        const char *key = in_degrees ? keys.degrees : keys.radians;
        double angle = number(&own, key), straight = in_degrees ? 180 : PI;
        focal f = {in_degrees ? NAN : number(&own, keys.pixels), angle * (PI / straight)};
        if (angle <= 0 || angle >= straight) {
            f.radians = NAN;
            if (isnan(f.pixels))
                trajectory_fail(s->reader, "%s is %g, and must be above 0 and below %s", key, angle,
                                in_degrees ? "180 degrees" : "pi, in radians");
        }
        if (is_given(f))
            return f;
    }
    return (focal){NAN, NAN};
}

static double pixels_of(focal f, double size)
{
    return either(f.pixels, size / 2 / tan(f.radians / 2));
}

static bool read_pinhole(const scope *s, culet_trajectory_frame *frame)
{
    focal x = read_focal(s, (focal_keys){"x_fov", "fl_x", "camera_angle_x"});
    focal y = read_focal(s, (focal_keys){"y_fov", "fl_y", "camera_angle_y"});
    double width = number(s, "w"), height = number(s, "h");
    double cx = number(s, "cx"), cy = number(s, "cy");
    if (!trajectory_is_ok(s->reader))
        return false;
    if (isnan(width) || isnan(height)) {
        frame->fov_x = either(x.radians, 0);
        bool needs_size = !isnan(either(cx, cy)) || (is_given(x) ? !frame->fov_x : is_given(y));
        return !needs_size ||
               trajectory_fail(s->reader, "its camera needs w and h, the size of its image");
    }
    if (!trajectory_check_size(s->reader, width, height))
        return false;
    frame->width = (uint32_t)width;
    frame->height = (uint32_t)height;
    if (!is_given(x) && !is_given(y))
        return true;
    double fx = pixels_of(x, width), fy = pixels_of(y, height);
    frame->intrinsics = (culet_intrinsics){either(fx, fy), either(fy, fx), either(cx, width / 2),
                                           either(cy, height / 2)};
    return trajectory_finish_pinhole(s->reader, &frame->intrinsics);
}

// Whether it is true or a number other than 0, or an array that has one.
static bool is_set(const json_t *json)
{
    for (size_t i = 0; i < json_array_size(json); i++)
        if (json_number_value(json_array_get(json, i)) != 0)
            return true;
    return json_is_true(json) || json_number_value(json) != 0;
}

static bool read_lens(culet_trajectory *trajectory, const scope *s)
{
    static const char *const coefficients[] = {"k1", "k2", "k3", "k4", "p1", "p2"};
    static const char *const others[][2] = {{"is_fisheye", "a fisheye"},
                                            {"ftheta_p1", "an f-theta fisheye"},
                                            {"latlong", "a panorama"},
                                            {"equirectangular", "a panorama"},
                                            {"orthographic", "orthographic"}};
    const char *model = json_string_value(member(s, "camera_model"));
    if (model && !trajectory_lens_named(s->reader, model))
        return false;
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (is_set(member(s, others[i][0])))
            return trajectory_refuse_lens(s->reader, others[i][1]);
    for (size_t i = 0; i < sizeof coefficients / sizeof *coefficients; i++)
        trajectory->has_distortion |= either(number(s, coefficients[i]), 0) != 0;
    trajectory->has_distortion |= is_set(member(s, "distortion_params"));
    trajectory->has_rolling_shutter |= is_set(member(s, "rolling_shutter"));
    return trajectory_is_ok(s->reader);
}

// ---- Frames -------------------------------------------------------------------------------------

static bool read_pose(trajectory_reader *reader, const json_t *matrix, double pose[16])
{
    if (!matrix)
        return trajectory_fail(reader, "has no transform_matrix");
    size_t rows = json_array_size(matrix);
    bool has_shape = rows == 3 || rows == 4;
    pose[15] = 1;
    for (size_t row = 0; row < rows && has_shape; row++) {
        const json_t *values = json_array_get(matrix, row);
        has_shape = json_array_size(values) == 4;
        for (size_t column = 0; column < 4; column++)
            pose[4 * column + row] =
                number_of(reader, json_array_get(values, column), "a value of transform_matrix");
    }
    if (!has_shape)
        return trajectory_fail(reader, "its transform_matrix is not 3 or 4 rows of 4 numbers");
    // A camera that is scaled in Blender sees the same, and its scale comes along in the matrix.
    trajectory_remove_scale(pose);
    return trajectory_finish_pose(reader, CULET_AXES_OPENGL, pose);
}

static bool read_frame(culet_trajectory *trajectory, const scope *s)
{
    culet_trajectory_frame *frame = trajectory_add_frame(trajectory, s->reader);
    const char *name = json_string_value(json_object_get(s->frame, "file_path"));
    return frame && read_pose(s->reader, own_member(s->frame, "transform_matrix"), frame->pose) &&
           read_lens(trajectory, s) && read_pinhole(s, frame) &&
           (!name || trajectory_name_frame(trajectory, s->reader, frame, name));
}

static bool read_frames(culet_trajectory *trajectory, trajectory_reader *reader, const json_t *root)
{
    const json_t *frames = json_object_get(root, "frames");
    if (!json_is_array(frames))
        return trajectory_fail(reader, "is JSON, but has no list `frames` as transforms.json has");
    reader->unit = "frame";
    for (reader->number = 0; reader->number < json_array_size(frames); reader->number++)
        if (!read_frame(trajectory, &(scope){reader, json_array_get(frames, reader->number), root}))
            return false;
    return true;
}

// ---- JSON ---------------------------------------------------------------------------------------

bool trajectory_is_nerf(const import_file *file)
{
    char head[sizeof file->head + 1] = "";
    memcpy(head, file->head, sizeof file->head);
    const char *start = head + strspn(head, "\xEF\xBB\xBF \t\r\n");
    if (*start == '[')
        start += 1 + strspn(start + 1, "[ \t\r\n");
    return *start == '{';
}

static size_t supply(void *bytes, size_t room, void *user)
{
    trajectory_reader *reader = user;
    size_t count = reader->left < room ? reader->left : room;
    return trajectory_read(reader, bytes, count) ? count : (size_t)-1;
}

static bool refuse_json(trajectory_reader *reader, const json_error_t *error)
{
    // The parser leaves some of its failures to allocate without a text.
    if (!error->text[0] || json_error_code(error) == json_error_out_of_memory)
        return trajectory_out_of_memory(reader);
    bool is_cut = json_error_code(error) == json_error_premature_end_of_input;
    return trajectory_fail(reader, "line %d, column %d: the JSON is %s: %s", error->line,
                           error->column, is_cut ? "cut off" : "broken", error->text);
}

bool trajectory_read_nerf(culet_trajectory *trajectory, trajectory_reader *reader)
{
    if (reader->left > MAX_JSON_BYTES)
        return trajectory_fail_as(reader, CULET_ERROR_LIMIT, "is JSON past the limit of 1 GiB");
    if (!trajectory_begin_text(reader))
        return false;
    json_error_t error = {0};
    json_t *root = json_load_callback(supply, reader, JSON_DECODE_INT_AS_REAL, &error);
    bool is_read = root ? read_frames(trajectory, reader, root) : refuse_json(reader, &error);
    json_decref(root);
    return is_read;
}
