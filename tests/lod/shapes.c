#include "shapes.h"

#include "common/vec3.h"

#include <math.h>
#include <stdlib.h>

#include <cmocka.h>

const char *const shape_names[SHAPE_COUNT] = {"sphere", "torus", "blob", "spikes", "gear", "sheet"};

typedef struct point {
    double v[3];
} point;

static point revolve(double radius, double height, double angle)
{
    return (point){{radius * cos(angle), radius * sin(angle), height}};
}

static point on_ball(shape_kind kind, double around, double v)
{
    double ring = v > 0 && v < 1 ? sin(PI * v) : 0, radius = 1;
    if (kind == SHAPE_BLOB)
        radius =
            0.8 + ring * (0.15 * sin(3 * around + 9 * v) + 0.05 * sin(11 * around) * sin(31 * v));
    if (kind == SHAPE_SPIKES)
        radius = 0.3 + 0.7 * pow(fmax(cos(4 * around) * cos(4 * PI * v), 0) * sqrt(ring), 12);
    return revolve(radius * ring, -radius * cos(PI * v), around);
}

static point on_gear(double around, double v)
{
    double out = fmin(fmax(3 * cos(2 * PI * v), -1), 1),
           up = fmin(fmax(3 * sin(2 * PI * v), -1), 1);
    double rim = sin(8 * around + 0.4) > 0 ? 1 : 0.8;
    return revolve(0.4 + (rim - 0.4) * (out + 1) / 2, 0.2 * up, around);
}

static point on_shape(shape_kind kind, double column, double row)
{
    double u = column / SHAPE_COLUMNS, v = row / SHAPE_ROWS;
    double around = 2 * PI * (u - floor(u)), tube = 2 * PI * (v - floor(v));
    switch (kind) {
    case SHAPE_TORUS:
        return revolve(0.75 + 0.25 * cos(tube), 0.25 * sin(tube), around);
    case SHAPE_GEAR:
        return on_gear(around, v - floor(v));
    case SHAPE_SHEET:
        return (point){{2 * u - 1, 2 * v - 1, 0.2 * sin(7 * u) * cos(5 * v)}};
    default:
        return on_ball(kind, around, v);
    }
}

// At right angles to the line from a to b and to that from c to d.
static void store_normal(point a, point b, point c, point d, float normal[3])
{
    double product[3], square = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        product[i] = (b.v[j] - a.v[j]) * (d.v[k] - c.v[k]) - (b.v[k] - a.v[k]) * (d.v[j] - c.v[j]);
        square += product[i] * product[i];
    }
    for (int i = 0; i < 3; i++)
        normal[i] = square > 0 ? (float)(product[i] / sqrt(square)) : i == 2 ? (float)a.v[2] : 0;
}

static void store_corner(shape *s, shape_kind kind, int corner)
{
    static const int steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    int column = corner / 6 % SHAPE_COLUMNS, row = corner / 6 / SHAPE_COLUMNS;
    double x = column + steps[corner % 6][0], y = row + steps[corner % 6][1];
    for (int i = 0; i < 3; i++)
        s->positions[corner][i] = (float)on_shape(kind, x, y).v[i] + 0.0F; // never -0
    if (kind == SHAPE_GEAR)
        store_normal(on_shape(kind, column, row), on_shape(kind, column + 1, row + 1),
                     on_shape(kind, column + 1, row), on_shape(kind, column, row + 1),
                     s->normals[corner]);
    else
        store_normal(on_shape(kind, x - 0.5, y), on_shape(kind, x + 0.5, y),
                     on_shape(kind, x, y - 0.5), on_shape(kind, x, y + 0.5), s->normals[corner]);
    s->colors[corner][column < SHAPE_COLUMNS / 2 ? 0 : 2] = s->colors[corner][3] = 1;
}

shape *shape_create(shape_kind kind)
{
    shape *s = calloc(1, sizeof *s);
    assert_non_null(s);
    for (int corner = 0; corner < SHAPE_CORNERS; corner++)
        store_corner(s, kind, corner);
    s->desc = (culet_mesh_desc){.label = shape_names[kind],
                                .positions = s->positions[0],
                                .normals = s->normals[0],
                                .colors = kind == SHAPE_SHEET ? s->colors[0] : NULL,
                                .vertex_count = SHAPE_CORNERS};
    return s;
}

culet_cooked *shape_cook(shape_kind kind, culet_cook_desc desc)
{
    shape *s = shape_create(kind);
    desc.meshes = &s->desc;
    desc.mesh_count = 1;
    culet_cooked *cooked;
    assert_int_equal(culet_cook(&desc, &cooked), CULET_OK);
    free(s);
    return cooked;
}

culet_mesh shape_upload(shape_kind kind, culet_cook_desc desc, culet_renderer *renderer)
{
    culet_cooked *cooked = shape_cook(kind, desc);
    culet_mesh mesh = culet_mesh_create(renderer, culet_cooked_meshes(cooked));
    assert_false(CULET_IS_NULL(mesh));
    culet_cooked_destroy(cooked);
    return mesh;
}
