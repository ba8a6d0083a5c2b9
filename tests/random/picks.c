#include "picks.h"

#include <float.h>

static culet_area any_area(const viewer *v, uint32_t most)
{
    dice *d = v->dice;
    culet_area area;
    area.width = (uint32_t)log_between(d, 1, most + 1);
    area.height = (uint32_t)log_between(d, 1, most + 1);
    area.x = (int32_t)below(d, v->desc.width + area.width + 1) - (int32_t)area.width;
    area.y = (int32_t)below(d, v->desc.height + area.height + 1) - (int32_t)area.height;
    return area;
}

picks picks_request(const viewer *v)
{
    picks p = {.picked = any_area(v, CULET_MAX_PICK_SIZE)};
    p.counted = any_area(v, 2 * v->max_size);
    p.counts_all = one_in(v->dice, 3);
    if (p.counts_all)
        p.counted = (culet_area){0, 0, v->desc.width, v->desc.height};
    p.pick = culet_view_request_pick(v->renderer, v->views[TESTED], p.picked);
    assert_made(v->renderer, p.pick);
    p.coverage = culet_view_request_coverage(v->renderer, v->views[TESTED],
                                             p.counts_all ? NULL : &p.counted);
    assert_made(v->renderer, p.coverage);
    return p;
}

static bool holds(culet_area area, int64_t x, int64_t y)
{
    return x >= area.x && y >= area.y && x - area.x < area.width && y - area.y < area.height;
}

// The square of twice the distance.
static int64_t off_center(culet_area area, int64_t x, int64_t y)
{
    int64_t across = 2 * (x - area.x) + 1 - area.width, down = 2 * (y - area.y) + 1 - area.height;
    return across * across + down * down;
}

// The library's own conversions must lead to the same point, and back to the pixel.
static void check_place(const culet_hit *hit, const viewer *v)
{
    const culet_rect *area = &v->desc.viewport;
    const culet_camera *camera = &v->desc.camera;
    const double pixel[] = {hit->x - area->x + 0.5, hit->y - area->y + 0.5, hit->depth};
    sight_line line = lens_line(&v->lens, hit->x - area->x, hit->y - area->y);
    vector expected = plus(v->lens.eye, plus(line.origin, times(line.direction, hit->depth)));
    double distance = hit->depth * length(line.direction);
    double tolerance =
        FLT_EPSILON * (fabs(distance) + length(line.origin)) + 0x1p-46 * length(v->lens.eye);
    assert_true(length(minus(VECTOR_OF(hit->position), expected)) <= tolerance);
    assert_true(fabs(hit->distance - distance) <= tolerance);

    double point[3], back[3];
    culet_ray ray;
    assert_int_equal(culet_camera_unproject(camera, area->width, area->height, pixel, point, NULL),
                     CULET_OK);
    assert_true(length(minus(VECTOR_OF(point), expected)) <= tolerance);
    assert_int_equal(
        culet_camera_ray(camera, area->width, area->height, pixel[0], pixel[1], &ray, NULL),
        CULET_OK);
    vector reached = plus(VECTOR_OF(ray.origin), times(VECTOR_OF(ray.direction), distance));
    assert_true(length(minus(reached, expected)) <= tolerance);
    assert_int_equal(culet_camera_project(camera, area->width, area->height, point, back, NULL),
                     CULET_OK);
    assert_true(fabs(back[2] - pixel[2]) <= tolerance);
    if (tolerance * (v->lens.zoom + v->lens.zoom_across) <
        1e-3 * (v->lens.is_perspective ? hit->depth : 1))
        assert_true(hypot(back[0] - pixel[0], back[1] - pixel[1]) < 0.25);
}

static void check_hit(const culet_hit *hit, culet_area area, const viewer *v,
                      const oracle_picture *picture, const float *normals)
{
    size_t pixel = (size_t)hit->y * v->desc.width + hit->x;
    int64_t least = hit->id ? off_center(area, hit->x, hit->y) : INT64_MAX;
    if (hit->id) {
        assert_true(holds(area, hit->x, hit->y) && hit->x < v->desc.width &&
                    hit->y < v->desc.height);
        assert_int_equal(hit->id, picture->ids[pixel]);
        assert_true(hit->depth == picture->depth[pixel]);
        assert_true(fabs(length(VECTOR_OF(hit->normal)) - 1) < 1e-5);
        if (normals)
            assert_true(length(minus(VECTOR_OF(hit->normal), VECTOR_OF(normals + 3 * pixel))) <
                        1e-6);
        check_place(hit, v);
    }
    for (uint32_t i = 0; i < v->desc.width * v->desc.height; i++) {
        uint32_t x = i % v->desc.width, y = i / v->desc.width;
        if (!picture->ids[i] || !holds(area, x, y))
            continue;
        int64_t own = off_center(area, x, y);
        assert_true(own > least || (own == least && picture->depth[i] >= hit->depth));
    }
}

static culet_coverage coverage_of(uint32_t id, culet_area area, const viewer *v,
                                  const uint32_t *ids)
{
    culet_coverage seen = {.id = id, .bounds.x = UINT32_MAX};
    uint32_t right = 0;
    for (uint32_t i = 0; i < v->desc.width * v->desc.height; i++) {
        if (ids[i] != id)
            continue;
        uint32_t x = i % v->desc.width, y = i / v->desc.width;
        if (!holds(area, x, y))
            continue;
        if (seen.pixels++ == 0)
            seen.bounds.y = y;
        seen.bounds.height = y + 1 - seen.bounds.y;
        seen.bounds.x = x < seen.bounds.x ? x : seen.bounds.x;
        right = x > right ? x : right;
    }
    seen.bounds.width = right + 1 - seen.bounds.x;
    return seen;
}

static void check_list(culet_coverage_list list, culet_area area, const viewer *v,
                       const uint32_t *ids)
{
    uint64_t listed = 0, shown = 0;
    for (size_t i = 0; i < list.count; i++) {
        assert_true(list.objects[i].id > (i ? list.objects[i - 1].id : 0));
        const culet_coverage seen = coverage_of(list.objects[i].id, area, v, ids);
        assert_true(seen.pixels > 0);
        assert_memory_equal(&list.objects[i], &seen, sizeof seen);
        listed += seen.pixels;
    }
    for (uint32_t i = 0; i < v->desc.width * v->desc.height; i++)
        shown += ids[i] && holds(area, i % v->desc.width, i / v->desc.width);
    assert_int_equal(listed, shown);
}

bool picks_check(const picks *p, const viewer *v, const oracle_picture *picture,
                 const float *normals, bool is_latest)
{
    culet_renderer *renderer = v->renderer;
    culet_hit hit;
    culet_coverage_list list;
    assert_done(renderer, culet_readback_take_pick(renderer, p->pick, CULET_WAIT, &hit));
    check_hit(&hit, p->picked, v, picture, normals);
    assert_done(renderer, culet_readback_take_coverage(renderer, p->coverage, CULET_WAIT, &list));
    check_list(list, p->counted, v, picture->ids);
    if (is_latest) {
        assert_done(renderer, culet_view_pick(renderer, v->views[TWIN], p->picked, &hit));
        check_hit(&hit, p->picked, v, picture, normals);
        assert_done(renderer, culet_view_coverage(renderer, v->views[TWIN], &p->counted, &list));
        check_list(list, p->counted, v, picture->ids);
    }
    return hit.id != 0;
}
