// Two faces that overlap in one plane would flicker, and tie in depth between the modes.
#include "city/generate.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { MAX_FACES = 400000 };

static const double tolerance = 1e-3;

// A triangle that faces along an axis.
typedef struct face {
    long plane;  // its direction and its distance from the origin, in steps of the tolerance
    double left; // the least of `corners[][0]`
    double corners[3][2];
    const char *label;
} face;

typedef struct survey {
    shape_builder meshes[MESH_COUNT];
    const char *labels[MESH_COUNT];
    size_t count;
    face faces[MAX_FACES];
} survey;

static void add_face(survey *city, double points[3][3], const char *label)
{
    for (int axis = 0; axis < 3; axis++) {
        double at = points[0][axis];
        if (fabs(points[1][axis] - at) > 1e-5 || fabs(points[2][axis] - at) > 1e-5)
            continue;
        face flat = {.left = INFINITY, .label = label};
        for (int i = 0; i < 3; i++) {
            flat.corners[i][0] = points[i][(axis + 1) % 3];
            flat.corners[i][1] = points[i][(axis + 2) % 3];
            flat.left = fmin(flat.left, flat.corners[i][0]);
        }
        const double *a = flat.corners[0], *b = flat.corners[1], *c = flat.corners[2];
        bool positive = (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
        flat.plane = 2 * (3 * lround(at / tolerance) + axis) + positive;
        if (city->count < MAX_FACES)
            city->faces[city->count++] = flat;
    }
}

static bool add_object(void *user, const city_object *object)
{
    survey *city = user;
    const shape_builder *mesh = &city->meshes[object->mesh];
    const float *basis = object->transform.basis;
    double points[3][3];
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        const float *vertex = mesh->positions + (size_t)3 * mesh->indices[i];
        for (int axis = 0; axis < 3; axis++)
            points[i % 3][axis] = object->transform.position[axis] + basis[axis] * vertex[0] +
                                  basis[3 + axis] * vertex[1] + basis[6 + axis] * vertex[2];
        if (i % 3 == 2)
            add_face(city, points, city->labels[object->mesh]);
    }
    return city->count < MAX_FACES;
}

static int by_plane_then_left(const void *first, const void *second)
{
    const face *a = first, *b = second;
    if (a->plane != b->plane)
        return a->plane < b->plane ? -1 : 1;
    return (a->left > b->left) - (a->left < b->left);
}

// Whether all of `b` lies beyond one edge of `a`.
static bool separates(const face *a, const face *b)
{
    for (int edge = 0; edge < 3; edge++) {
        const double *from = a->corners[edge], *to = a->corners[(edge + 1) % 3];
        double x = to[0] - from[0], y = to[1] - from[1], inmost = -INFINITY;
        double scale = (a->plane % 2 ? 1 : -1) / sqrt(x * x + y * y);
        for (int i = 0; i < 3; i++)
            inmost = fmax(inmost, scale * (x * (b->corners[i][1] - from[1]) -
                                           y * (b->corners[i][0] - from[0])));
        if (inmost < tolerance)
            return true;
    }
    return false;
}

static void no_faces_overlap_in_a_plane(void **state)
{
    (void)state;
    survey *city = calloc(1, sizeof *city);
    assert_non_null(city);
    for (city_mesh mesh = 0; mesh < MESH_COUNT; mesh++) {
        city->meshes[mesh] = shape_begin();
        city->labels[mesh] = city_mesh_build(mesh, &city->meshes[mesh]);
    }
    city_generate(0, add_object, city);
    qsort(city->faces, city->count, sizeof(face), by_plane_then_left);

    int overlaps = 0;
    const face *end = city->faces + city->count;
    for (const face *a = city->faces; a < end; a++) {
        double right = fmax(a->corners[0][0], fmax(a->corners[1][0], a->corners[2][0]));
        for (const face *b = a + 1; b < end && b->plane == a->plane && b->left < right; b++)
            if (!separates(a, b) && !separates(b, a) && overlaps++ < 10)
                print_error("%s overlaps %s\n", a->label, b->label);
    }
    for (city_mesh mesh = 0; mesh < MESH_COUNT; mesh++)
        shape_free(&city->meshes[mesh]);
    free(city);
    assert_int_equal(overlaps, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_faces_overlap_in_a_plane)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
