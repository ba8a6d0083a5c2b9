// Hierarchies that are wholly in memory: their pictures are exact, closed and cheap.
#include "fixture.h"
#include "rock.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 96, HEIGHT = 64, PIXELS = WIDTH * HEIGHT };

static rock stone;

static const culet_view_desc SMALL = {.width = WIDTH, .height = HEIGHT};

// The environment may ask for a longer run.
static uint32_t rounds_or(uint32_t usual)
{
    const char *asked = getenv("CULET_TEST_ROUNDS");
    return asked ? (uint32_t)strtoul(asked, NULL, 10) : usual;
}

static culet_material material_of(fixture *f, culet_alpha_mode mode, bool double_sided)
{
    culet_material_desc desc = culet_material_defaults();
    desc.alpha_mode = mode;
    desc.double_sided = double_sided;
    return culet_material_create(f->renderer, &desc);
}

static uint32_t count_covered(const picture *p)
{
    return PIXELS - picture_count(p, 0);
}

static void full_detail_is_the_mesh_itself(void **state)
{
    fixture *f = *state;
    culet_renderer *r = f->renderer;
    const culet_mesh_desc *descs[] = {&stone.plain, &stone.paged};
    culet_mesh mesh = culet_mesh_create(r, descs[0]);
    culet_instance instance = culet_instance_create(r, &(culet_instance_desc){.mesh = mesh});
    mode_views views = mode_views_create(f, SMALL);
    dice d = {1};
    for (int round = 0; round < 2; round++) {
        picture both[2];
        views.desc.camera = camera_around_rock(&d);
        for (int i = 0; i < 2; i++) {
            assert_ok(f, culet_mesh_update(r, mesh, descs[i]));
            both[i] = render_all_modes(f, &views);
        }
        assert_true(count_covered(&both[0]) > 100);
        assert_memory_equal(both[0].ids, both[1].ids, sizeof(uint32_t) * PIXELS);
        // Triangles may start at another corner, and so round otherwise.
        for (size_t i = 0; i < PIXELS; i++)
            assert_true(fabsf(both[0].raw_depth[i] - both[1].raw_depth[i]) <=
                        1e-4F * both[0].raw_depth[i]);
        for (size_t i = 0; i < (size_t)4 * PIXELS; i++)
            assert_true(abs(both[0].rgba[i] - both[1].rgba[i]) <= 2);
        picture_free(&both[0]);
        picture_free(&both[1]);
    }
    assert_ok(f, culet_instance_destroy(r, instance));
    assert_ok(f, culet_mesh_destroy(r, mesh));
}

// Any crack would show the sky to a camera inside.
static void no_cut_has_a_crack(void **state)
{
    fixture *f = *state;
    culet_renderer *r = f->renderer;
    culet_mesh mesh = culet_mesh_create(r, &stone.paged);
    culet_instance_desc desc = {.mesh = mesh, .material = material_of(f, CULET_ALPHA_OPAQUE, true)};
    culet_instance instance = culet_instance_create(r, &desc);
    culet_view_desc own = {.width = 2 * WIDTH, .height = 2 * HEIGHT, .look.no_shadows = true};
    culet_view view = culet_view_create(r, &own);
    dice d = {2};
    uint64_t least = UINT64_MAX, most = 0;
    for (uint32_t round = 0; round < rounds_or(12); round++) {
        const float size = (float)log_between(&d, 1e-2, 1e3),
                    basis[] = {size, 0, 0, 0, -size, 0, 0.2F * size, 0, size};
        desc.basis = basis;
        desc.position[0] = one_in(&d, 2) ? 6e6 : 0;
        assert_ok(f, culet_instance_update(r, instance, &desc));
        vector eye = within(&d, 0.35 * size), way = within(&d, 1);
        own.camera = (culet_camera){.position = {desc.position[0] + eye.x, eye.y, eye.z},
                                    .forward = {way.x, way.y, way.z},
                                    .fov_y = between(&d, 1, 2.5),
                                    .near_plane = 1e-3 * size};
        own.lod_pixels = (float)log_between(&d, 0.2, 4);
        assert_ok(f, culet_view_update(r, view, &own));
        assert_ok(f, culet_render(r, &view, 1));
        picture p = picture_read(f, view, own.width, own.height);
        assert_int_equal(picture_count(&p, 0), 0);
        least = p.stats.triangles < least ? p.stats.triangles : least;
        most = p.stats.triangles > most ? p.stats.triangles : most;
        picture_free(&p);
    }
    assert_true(2 * least < most);
    assert_ok(f, culet_instance_destroy(r, instance));
    assert_ok(f, culet_mesh_destroy(r, mesh));
    assert_ok(f, culet_view_destroy(r, view));
}

enum { ROCKS = 5 };

// The second lies in the first, so that every depth of theirs ties.
static void scatter(fixture *f, dice *d, culet_mesh mesh, const culet_material *materials,
                    uint32_t material_count, const culet_instance *instances)
{
    for (uint32_t i = 0; i < ROCKS; i++) {
        float basis[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
        vector at = within(d, i < 2 ? 0 : 2);
        if (i >= 2)
            fill_between(d, basis, 9, -0.7, 0.7);
        const culet_instance_desc desc = {
            mesh, materials[below(d, material_count)], {at.x, at.y, at.z}, .basis = basis};
        assert_ok(f, culet_instance_update(f->renderer, instances[i], &desc));
    }
}

// Returns how many passes drew whole meshes.
static uint32_t compare_modes(fixture *f, uint64_t seed, uint32_t rounds, bool is_rich)
{
    culet_renderer *r = f->renderer;
    dice d = {seed};
    culet_mesh mesh = culet_mesh_create(r, &stone.paged);
    const culet_material materials[] = {
        material_of(f, CULET_ALPHA_OPAQUE, false), material_of(f, CULET_ALPHA_OPAQUE, true),
        material_of(f, CULET_ALPHA_MASK, false), material_of(f, CULET_ALPHA_BLEND, true)};
    culet_instance instances[ROCKS];
    for (uint32_t i = 0; i < ROCKS; i++)
        instances[i] = culet_instance_create(r, &(culet_instance_desc){.mesh = mesh});
    mode_views views = mode_views_create(f, SMALL);
    culet_view_desc *desc = &views.desc;
    uint32_t fallbacks = 0, covered = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        if (round % 3 == 0)
            scatter(f, &d, mesh, materials, is_rich ? 4 : 2, instances);
        desc->camera = camera_around_rock(&d);
        if (one_in(&d, 5)) {
            desc->camera.ortho_height = between(&d, 0.5, 4);
            desc->camera.far_plane = 20;
        }
        desc->lod_pixels = (float)log_between(&d, 0.3, 4);
        desc->look.no_shadows = round % 3 != 1;
        vector normal = within(&d, is_rich && round % 3 == 2);
        memcpy(desc->draw.clip_planes, (double[]){normal.x, normal.y, normal.z, 0},
               sizeof *desc->draw.clip_planes);
        picture p = render_all_modes(f, &views);
        fallbacks += p.stats.clusters.fallbacks;
        covered += count_covered(&p);
        picture_free(&p);
    }
    assert_true(covered > rounds * PIXELS / 10);
    assert_ok(f, culet_instances_destroy(r, instances, ROCKS));
    assert_ok(f, culet_mesh_destroy(r, mesh));
    return fallbacks;
}

static void all_modes_agree(void **state)
{
    assert_int_equal(compare_modes(*state, 3, rounds_or(6), true), 0);
}

static void all_modes_agree_on_a_lesser_device(void **state)
{
    (void)state;
    fixture *f = fixture_open_empty((culet_renderer_desc){.check_memory = true,
                                                          .limits = {.max_cluster_work = 40,
                                                                     .max_work_groups = 5,
                                                                     .max_primitive_bits = 3,
                                                                     .no_multi_draw = true}});
    assert_true(compare_modes(f, 4, rounds_or(4), false) > 0);
    fixture_close(f);
}

static void caps_close_a_cut(void **state)
{
    fixture *f = *state;
    culet_mesh mesh = culet_mesh_create(f->renderer, &stone.paged);
    culet_instance instance =
        culet_instance_create(f->renderer, &(culet_instance_desc){.mesh = mesh, .id = 7});
    mode_views views = mode_views_create(f, SMALL);
    views.desc.camera = (culet_camera){.position = {0, 0, 0.8}};
    views.desc.lod_pixels = 1;
    views.desc.look.no_shadows = true;
    views.desc.draw.clip_planes[0][2] = -1;
    picture p = render_all_modes(f, &views);
    assert_int_equal(picture_count(&p, 7), PIXELS);
    for (size_t i = 0; i < PIXELS; i++)
        assert_true(fabsf(p.depth[i] - 0.8F) < 1e-4F);
    picture_free(&p);
    assert_ok(f, culet_instance_destroy(f->renderer, instance));
    assert_ok(f, culet_mesh_destroy(f->renderer, mesh));
}

static void assert_refused(fixture *f, const culet_hierarchy *desc, const char *cause)
{
    assert_true(
        CULET_IS_NULL(culet_mesh_create(f->renderer, &(culet_mesh_desc){.hierarchy = desc})));
    assert_non_null(strstr(culet_last_error(f->renderer)->message, cause));
}

static void a_broken_hierarchy_is_refused(void **state)
{
    fixture *f = *state;
    const culet_hierarchy *whole = stone.paged.hierarchy;
    const size_t bytes = whole->page_count * sizeof *whole->pages;
    culet_page_info *pages = malloc(bytes), *last = pages + whole->page_count - 1;
    culet_hierarchy desc = *whole;
    desc.pages = pages;
#define REFUSED(edit, cause)                                                                       \
    (memcpy(pages, whole->pages, bytes), (edit), assert_refused(f, &desc, cause))
    REFUSED(last->level = 1, "order of levels");
    REFUSED(last->cluster_count = CULET_PAGE_CLUSTERS + 1, "too many");
    REFUSED(last->vertex_count = 0, "is empty");
    REFUSED(last->error = NAN, "box or error");
    REFUSED(last->min[1] = INFINITY, "box or error");
    REFUSED(last->max[0] = last->min[0], "outside its box");
    REFUSED((pages->parent_count = 1, last->parent_count--), "parent that is not");
    REFUSED(last->parent_count = 0, "not its child");
    REFUSED(desc.page_count = CULET_MAX_PAGES + 1, "limit");
    REFUSED(desc.read = NULL, "no way to read");
    free(pages);
}

int main(void)
{
    stone = rock_create(36);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(full_detail_is_the_mesh_itself),
        cmocka_unit_test(no_cut_has_a_crack),
        cmocka_unit_test(all_modes_agree),
        cmocka_unit_test(all_modes_agree_on_a_lesser_device),
        cmocka_unit_test(caps_close_a_cut),
        cmocka_unit_test(a_broken_hierarchy_is_refused),
    };
    int failures = cmocka_run_group_tests(tests, fixture_setup, fixture_teardown);
    rock_destroy(&stone);
    return failures;
}
