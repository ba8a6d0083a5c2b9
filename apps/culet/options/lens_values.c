// The values of the options that aim the camera and choose its lens.
#include "box.h"
#include "common/vec3.h"
#include "options.h"
#include "text.h"
#include "values.h"

#include <math.h>
#include <string.h>

static scene_lens *lens_of(void *parsed)
{
    return &((command_options *)parsed)->scene.lens;
}

static bool read_positive(const char *text, double *value)
{
    return parse_finite_numbers(text, 0, 1, value) && *value > 0;
}

static bool read_direction(const char *text, double xyz[3])
{
    if (!parse_finite_numbers(text, ',', 3, xyz))
        return false;
    vec3_store(vec3_direction(vec3_from(xyz), (vec3){0}), xyz);
    return is_direction(xyz);
}

bool read_eye(void *parsed, const char *text)
{
    ((command_options *)parsed)->has_eye = true;
    return parse_finite_numbers(text, ',', 3, lens_of(parsed)->eye);
}

bool read_target(void *parsed, const char *text)
{
    ((command_options *)parsed)->has_target = true;
    return parse_finite_numbers(text, ',', 3, lens_of(parsed)->target);
}

bool read_up(void *parsed, const char *text)
{
    return read_direction(text, lens_of(parsed)->up);
}

bool read_from(void *parsed, const char *text)
{
    static const char *const sides[][2] = {{"right", "1,0,0"}, {"left", "-1,0,0"},
                                           {"top", "0,1,0"},   {"bottom", "0,-1,0"},
                                           {"front", "0,0,1"}, {"back", "0,0,-1"}};
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++)
        if (strcmp(text, sides[i][0]) == 0)
            text = sides[i][1];
    return read_direction(text, lens_of(parsed)->from);
}

bool read_axes(void *parsed, const char *text)
{
    command_options *options = parsed;
    bool is_opengl;
    options->has_axes = parse_either(text, "opencv", "opengl", &is_opengl);
    options->scene.axes = is_opengl ? CULET_AXES_OPENGL : CULET_AXES_OPENCV;
    return options->has_axes;
}

bool read_projection(void *parsed, const char *text)
{
    static const char *const names[] = {[PROJECTION_PINHOLE] = "pinhole",
                                        [PROJECTION_EQUIRECT] = "equirect",
                                        [PROJECTION_ORTHO] = "ortho"};
    lens_projection *projection = &lens_of(parsed)->projection;
    for (*projection = PROJECTION_PINHOLE; *projection <= PROJECTION_ORTHO; ++*projection)
        if (strcmp(text, names[*projection]) == 0)
            return true;
    return false;
}

bool read_fov(void *parsed, const char *text)
{
    double degrees;
    if (!read_positive(text, &degrees) || degrees >= 180)
        return false;
    lens_of(parsed)->fov_y = degrees * PI / 180;
    return true;
}

bool read_ortho(void *parsed, const char *text)
{
    return read_positive(text, &lens_of(parsed)->ortho_height);
}

bool read_intrinsics(void *parsed, const char *text)
{
    double k[4];
    if (!parse_finite_numbers(text, ',', 4, k))
        return false;
    lens_of(parsed)->intrinsics = (culet_intrinsics){k[0], k[1], k[2], k[3]};
    return k[0] > 0 && k[1] > 0;
}

bool read_stereo(void *parsed, const char *text)
{
    double values[2] = {0};
    bool converges = parse_finite_numbers(text, ',', 2, values);
    if (converges ? values[1] <= 0 : !parse_finite_numbers(text, 0, 1, values))
        return false;
    lens_of(parsed)->eye_offset = values[0];
    lens_of(parsed)->convergence = values[1];
    return true;
}

bool read_near(void *parsed, const char *text)
{
    ((command_options *)parsed)->has_near = true;
    return parse_finite_numbers(text, 0, 1, &lens_of(parsed)->near_plane);
}

bool read_far(void *parsed, const char *text)
{
    return read_positive(text, &lens_of(parsed)->far_plane);
}
