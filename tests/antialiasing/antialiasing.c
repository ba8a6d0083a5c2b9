#include "antialiasing.h"

culet_transform transform_of(card c, double z)
{
    float along = (float)(c.half_side * cos(c.turn)), across = (float)(c.half_side * sin(c.turn));
    return (culet_transform){{c.x, c.y, z}, {along, across, 0, -across, along, 0, 0, 0, 1}};
}

typedef struct polygon {
    vector corners[8];
    int count;
} polygon;

// Keeps normal . p <= offset.
static polygon clipped(polygon whole, vector normal, double offset)
{
    polygon kept = {0};
    for (int i = 0; i < whole.count; i++) {
        vector from = whole.corners[i], to = whole.corners[(i + 1) % whole.count];
        double before = dot(normal, from) - offset, after = dot(normal, to) - offset;
        if (before <= 0)
            kept.corners[kept.count++] = from;
        if (before * after < 0)
            kept.corners[kept.count++] = mixed(from, to, before / (before - after));
    }
    return kept;
}

double share_covered(const studio *s, card c, pixel p)
{
    double side = 2.0 / s->shot.height;
    double left = p.x * side - 1 - c.x, top = 1 - p.y * side - c.y;
    polygon part = {{{left, top, 0},
                     {left, top - side, 0},
                     {left + side, top - side, 0},
                     {left + side, top, 0}},
                    4};
    for (int i = 0; i < 4; i++) {
        double angle = c.turn + i * PI / 2;
        part = clipped(part, (vector){cos(angle), sin(angle), 0}, c.half_side);
    }
    double area = 0;
    for (int i = 0; i < part.count; i++)
        area += cross(part.corners[i], part.corners[(i + 1) % part.count]).z / 2;
    return area / (side * side);
}

double next_random(uint32_t *seed)
{
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 8) * 0x1p-24;
}

const float *read_floats(studio *s, culet_output output)
{
    static float values[SIZE * SIZE * 4];
    assert_ok(s->f, culet_view_read(s->renderer, s->views.views[CULET_MODE_OCCLUSION], output,
                                    values, sizeof values));
    return values;
}

errors coverage_errors(studio *s, card c)
{
    const float *light = read_floats(s, CULET_LINEAR);
    errors found = {0};
    uint32_t crossed = 0;
    for (EACH_PIXEL(s, p)) {
        const float *own = light + 4 * (size_t)(p.y * s->shot.width + p.x);
        const uint8_t *bytes = bytes_at(&s->shot, p);
        assert_true(fabsf(own[0] - own[3]) < 0.005F && fabs(own[3] - bytes[3] / 255.0) < 0.005);
        assert_true(bytes[3] < 32 || bytes[0] >= 250); // straight, and so still white
        double share = share_covered(s, c, p), error = fabs(own[3] - share);
        found.worst = fmax(found.worst, error);
        found.mean += error;
        crossed += share > 1e-6 && share < 1 - 1e-6;
    }
    assert_true(crossed > 0);
    found.mean /= crossed;
    return found;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(samples_cover_exact_areas),
        STUDIO_TEST(samples_leave_the_centres_alone),
        STUDIO_TEST(a_highlight_does_not_harden_an_edge),
        STUDIO_TEST(samples_keep_parallel_shadows_in_place),
        STUDIO_TEST(samples_keep_textures_sharp),
        STUDIO_TEST(samples_serve_batches_and_panoramas),
        STUDIO_TEST(bad_sampling_is_refused),
        STUDIO_TEST(a_still_view_converges_and_stays),
        STUDIO_TEST(changes_leave_no_ghost),
        STUDIO_TEST(a_moving_edge_stays_smooth),
        STUDIO_TEST(history_resets_as_the_hzb_does),
        STUDIO_TEST(temporal_centres_are_exact_when_asked_for_or_at_rest),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
