// It is laid out for a camera in front (+Z), to the right and above, and lights every other side
// well too. The walls are dark beside the boxes, as metal has nothing but contrast to show.
#include "scene/studio.h"

#include "scene/sphere_grid.h"

typedef struct soft_box {
    double azimuth, elevation;      // degrees: from +Z towards +X, and up
    double half_width, half_height; // at a distance of 1
    double radiance;
} soft_box;

static const soft_box BOXES[] = {
    {-20, 33, 0.36, 0.27, 4.8}, // the key, where the sun is too
    {80, 12, 0.2, 0.42, 2.2},   // the fill, weaker so that a box has sides
    {170, 74, 0.3, 0.16, 2.6},  // overhead
    {-148, 24, 0.4, 0.15, 4.4}, // behind, for the tops of things
    {-92, 2, 0.12, 0.5, 5},     // a strip on either side, for their rims
    {148, 3, 0.13, 0.5, 6},     //
    {22, -8, 0.42, 0.13, 1.8},  // a low reflector, for their fronts
};

enum { BOX_COUNT = COUNT_OF(BOXES) };

typedef struct box_axes {
    vec3 forward, right, up;
} box_axes;

static box_axes axes_of(const soft_box *box)
{
    double azimuth = box->azimuth * PI / 180, elevation = box->elevation * PI / 180;
    vec3 forward = {sin(azimuth) * cos(elevation), sin(elevation), cos(azimuth) * cos(elevation)};
    vec3 right = {cos(azimuth), 0, -sin(azimuth)};
    return (box_axes){forward, right, vec3_cross(forward, right)};
}

culet_environment culet_environment_studio(void)
{
    vec3 key = axes_of(&BOXES[0]).forward;
    return (culet_environment){
        .to_sun = {(float)key.x, (float)key.y, (float)key.z},
        .sun = {0.6F, 0.6F, 0.6F},
        .zenith = {1, 1, 1},
        .horizon = {1.3F, 1.3F, 1.3F},
        .ground = {0.9F, 0.9F, 0.9F},
        .surroundings = CULET_SURROUNDINGS_STUDIO,
    };
}

static double smooth_step(double from, double to, double at)
{
    double t = (at - from) / (to - from);
    return t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t);
}

// Brightest in its middle, with edges a few pixels wide.
static double box_radiance(const soft_box *box, const box_axes *axes, vec3 direction)
{
    const double edge = 0.02;
    double depth = vec3_dot(direction, axes->forward);
    if (depth < 0.7) // no box is so large
        return 0;
    double x = fabs(vec3_dot(direction, axes->right)) / depth;
    double y = fabs(vec3_dot(direction, axes->up)) / depth;
    double cover = smooth_step(-edge, edge, box->half_width - x) *
                   smooth_step(-edge, edge, box->half_height - y);
    if (cover == 0)
        return 0;
    x /= box->half_width;
    y /= box->half_height;
    return box->radiance * cover * (1.2 - 0.3 * (x * x + y * y));
}

// Walls that darken downwards, and a floor that is brightest under the model.
static double room_radiance(double height)
{
    double wall = 0.14 + 0.11 * smooth_step(-0.2, 0.7, height);
    double floor = 0.3 + 0.35 * smooth_step(-0.2, -0.8, height);
    return wall + (floor - wall) * smooth_step(-0.17, -0.23, height);
}

void studio_draw(float *pixels)
{
    box_axes axes[BOX_COUNT];
    for (int i = 0; i < BOX_COUNT; i++)
        axes[i] = axes_of(&BOXES[i]);
    vec3 equator[STUDIO_WIDTH];
    for (int x = 0; x < STUDIO_WIDTH; x++)
        equator[x] = sphere_direction((x + 0.5) / STUDIO_WIDTH, 0.5);

    for (int y = 0; y < STUDIO_HEIGHT; y++) {
        vec3 meridian = sphere_direction(0, (y + 0.5) / STUDIO_HEIGHT);
        double room = room_radiance(meridian.y);
        for (int x = 0; x < STUDIO_WIDTH; x++, pixels += 3) {
            vec3 direction = {equator[x].x * meridian.z, meridian.y, equator[x].z * meridian.z};
            double radiance = room;
            for (int i = 0; i < BOX_COUNT; i++)
                radiance += box_radiance(&BOXES[i], &axes[i], direction);
            pixels[0] = pixels[1] = pixels[2] = (float)radiance;
        }
    }
}
