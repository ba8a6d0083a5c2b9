// What cooking makes of a mesh that gets a hierarchy. Needs no GPU.
#include "cuts.h"
#include "surfaces.h"

#include "cook/cook.h"
#include "cook/cube.h"
#include "cook/distance.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static int make_memory(void **state)
{
    *state = calloc(1, sizeof(import_arena));
    return *state ? 0 : -1;
}

static int free_memory(void **state)
{
    import_arena_free(*state);
    free(*state);
    return 0;
}

static pages cook(culet_mesh_desc mesh, bool keep_borders, import_arena *memory)
{
    cook_job job = {.mesh = &mesh, .keep_borders = keep_borders, .hierarchy_triangles = 1};
    assert_true(cook_meshes(&job, 1, &(import_workers){0}, memory));
    return pages_read(mesh.hierarchy, memory);
}

static uint32_t triangles_at(const pages *all, uint32_t level)
{
    return cut_at_level(all, level).vertex_count / 3;
}

// ---- Surfaces -----------------------------------------------------------------------------------

typedef struct triangle {
    uint32_t corners[3][5]; // the bits of a position and a UV
} triangle;

static int compare_triangles(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(triangle));
}

// Each begins at the corner that makes it least.
static triangle *sorted_triangles(const culet_mesh_desc *mesh, size_t count, import_arena *memory)
{
    triangle *all = surface_allocate(memory, count, sizeof *all);
    for (size_t i = 0; i < count; i++)
        for (size_t first = 0; first < 3; first++) {
            triangle turned = {0};
            for (size_t k = 0; k < 3; k++) {
                size_t corner = 3 * i + (first + k) % 3;
                size_t vertex = mesh->indices ? mesh->indices[corner] : corner;
                memcpy(turned.corners[k], mesh->positions + 3 * vertex, sizeof(float[3]));
                if (mesh->uvs[0])
                    memcpy(turned.corners[k] + 3, mesh->uvs[0] + 2 * vertex, sizeof(float[2]));
            }
            if (first == 0 || compare_triangles(&turned, &all[i]) < 0)
                all[i] = turned;
        }
    qsort(all, count, sizeof *all, compare_triangles);
    return all;
}

// And all levels together are within a constant factor of it.
static void assert_holds_mesh(const pages *all, const culet_mesh_desc *mesh)
{
    size_t count = (mesh->indices ? mesh->index_count : mesh->vertex_count) / 3;
    culet_mesh_desc full = cut_at_level(all, 0);
    assert_int_equal(full.vertex_count, 3 * count);
    assert_memory_equal(sorted_triangles(&full, count, all->memory),
                        sorted_triangles(mesh, count, all->memory), count * sizeof(triangle));
    for (uint32_t level = 1; level < all->levels; level++)
        assert_true(5 * triangles_at(all, level) <= 4 * triangles_at(all, level - 1));
}

static void level_0_is_the_mesh_and_the_last_is_a_handful(void **state)
{
    const culet_mesh_desc meshes[] = {surface_ground(90, *state), surface_ring(60, *state),
                                      surface_tree(2000, *state), surface_grass(2000, *state)};
    for (size_t i = 0; i < sizeof meshes / sizeof *meshes; i++) {
        pages all = cook(meshes[i], false, *state);
        assert_holds_mesh(&all, &meshes[i]);
        assert_true(triangles_at(&all, all.levels - 1) <= 16);
    }
}

static void any_cut_of_a_closed_mesh_is_closed(void **state)
{
    pages all = cook(surface_ring(100, *state), false, *state);
    uint32_t random = 1, sizes = 0, last = 0;
    for (uint32_t level = 0; triangles_at(&all, level) > 32; level++) {
        culet_mesh_desc cut = cut_at_level(&all, level);
        assert_int_equal(count_open_edges(&cut), 0);
    }
    for (int round = 0; round < 20; round++) {
        culet_mesh_desc cut = cut_at_random(&all, &random);
        assert_int_equal(count_open_edges(&cut), 0);
        sizes += cut.vertex_count != last;
        last = cut.vertex_count;
    }
    assert_true(sizes > 10);
}

static void seams_stay(void **state)
{
    pages all = cook(surface_ring(60, *state), false, *state);
    uint32_t level = 0;
    for (; triangles_at(&all, level) > 200; level++) {
        culet_mesh_desc cut = cut_at_level(&all, level);
        for (size_t i = 0; i < 2 * (size_t)cut.vertex_count; i++)
            assert_true(fabsf(cut.uvs[0][i] - cut.uvs[0][i / 6 * 6 + i % 2]) < 0.6F);
    }
    assert_true(level > 5);
}

static void rims_stay_until_the_tile_is_small(void **state)
{
    enum { SIDE = 90, RIM = 4 * SIDE };
    for (int keep_borders = 0; keep_borders < 2; keep_borders++) {
        pages all = cook(surface_ground(SIDE, *state), keep_borders, *state);
        uint32_t fewest = UINT32_MAX;
        for (uint32_t level = 0; level < all.levels; level++) {
            if (!keep_borders && greatest_error(&all, level) >= 0.2F)
                break;
            culet_mesh_desc cut = cut_at_level(&all, level);
            assert_int_equal(count_open_edges(&cut), RIM);
            fewest = cut.vertex_count / 3;
        }
        assert_true(fewest < 2 * RIM);
    }
}

static void kept_borders_include_those_of_leaves(void **state)
{
    assert_int_equal(cook(surface_grass(500, *state), true, *state).levels, 1);
}

// ---- Errors and coverage ------------------------------------------------------------------------

static cook_bvh bvh_of(culet_mesh_desc cut, import_arena *memory)
{
    const cook_cube cube = {-1.1, -1.1, -1.1, 2.2};
    uint32_t count = cut.vertex_count;
    cook_point *points = (cook_point *)cut.positions;
    uint32_t *welded = surface_allocate(memory, count, sizeof *welded);
    for (uint32_t i = 0; i < count; i++)
        points[i] = into_cube(&cube, points[i]);
    meshopt_generatePositionRemap(welded, &points->x, count, sizeof *points);
    cook_bvh bvh;
    assert_true(cook_bvh_build(&bvh, points, welded, count, memory) &&
                cook_bvh_list_corners(&bvh, welded, count, memory));
    return bvh;
}

// They were measured a level at a time, and are now measured as those of a chain are.
static void errors_hold_against_the_full_mesh(void **state)
{
    culet_mesh_desc meshes[] = {surface_ground(100, *state), surface_ring(70, *state),
                                surface_tree(2000, *state), surface_wires(30, *state)};
    meshes[1].uvs[0] = NULL; // a texture that slides is an error that no distance shows
    for (size_t i = 0; i < sizeof meshes / sizeof *meshes; i++) {
        pages all = cook(meshes[i], false, *state);
        cook_bvh full = bvh_of(cut_at_level(&all, 0), *state);
        float tightest = 0;
        for (uint32_t level = 1; level < all.levels; level++) {
            float error = greatest_error(&all, level);
            cook_bvh cut = bvh_of(cut_at_error(&all, error), *state);
            float share = cook_surface_distance(&full, &cut, error / 2.2F / 2) * 2.2F / error;
            assert_true(share < 1.1F);
            tightest = fmaxf(tightest, share);
        }
        assert_true(tightest > 0.7F); // else they are padded
    }
}

static double share_covered(const pages *all, uint32_t level, double full)
{
    culet_mesh_desc cut = cut_at_level(all, level);
    return measure_coverage(&cut) / full;
}

static void leaves_keep_their_coverage(void **state)
{
    const culet_mesh_desc meshes[] = {surface_tree(6000, *state), surface_grass(4000, *state)};
    for (size_t i = 0; i < sizeof meshes / sizeof *meshes; i++) {
        pages all = cook(meshes[i], false, *state);
        double full = share_covered(&all, 0, 1);
        for (uint32_t level = 1; triangles_at(&all, level) > 300; level++) {
            double share = share_covered(&all, level, full);
            print_message("%s, %5u triangles: %3.0f%%\n", i == 0 ? "tree" : "grass",
                          triangles_at(&all, level), 100 * share);
            assert_true(share > 0.9 && share < 1.15);
        }
    }
}

// A level is drawn where its error is a pixel.
static void wires_last_until_they_are_negligible(void **state)
{
    enum { WIRES = 50 };
    pages all = cook(surface_wires(WIRES, *state), false, *state);
    double full = share_covered(&all, 0, 1), thickness = 0.2 / WIRES;
    for (uint32_t level = 1; level < all.levels; level++) {
        double share = share_covered(&all, level, full);
        double pixels = thickness / greatest_error(&all, level);
        print_message("wires, %5u triangles: %3.0f%% at %.3f pixels thick\n",
                      triangles_at(&all, level), 100 * share, pixels);
        assert_true((1 - share) * pixels < 0.125);
    }
}

// ---- Awkward meshes -----------------------------------------------------------------------------

typedef enum awkward_kind { FAN, STACK, BOOK, SOUP, PLEATS, POINT, AWKWARD_COUNT } awkward_kind;

static cook_point awkward_corner(awkward_kind kind, uint32_t number, uint32_t k, uint32_t *random)
{
    float i = (float)number, turn = (i + (float)k) / 1000, noise = random_unit(random);
    uint32_t step = number + (number % 2 ? 2 - k : k), pleat = step / 2;
    switch (kind) {
    case FAN:
        return times((cook_point){cosf(turn), sinf(turn), 0}, k > 0);
    case STACK:
        return (cook_point){k == 1, k == 2, (float)(number % 2)};
    case BOOK:
        return k < 2 ? (cook_point){(float)k, 0, 0} : (cook_point){0, cosf(turn), sinf(turn)};
    case SOUP:
        return (cook_point){i / 100 + noise, sinf(1000 * noise), cosf(70 * noise)};
    case PLEATS:
        return (cook_point){(float)pleat, (float)(step % 2), (float)(pleat % 2)};
    default:
        return (cook_point){1, 2, 3};
    }
}

static void awkward_meshes_give_valid_hierarchies(void **state)
{
    enum { CORNERS = 3 * 5000 };
    uint32_t random = 1;
    for (awkward_kind kind = 0; kind < AWKWARD_COUNT; kind++) {
        cook_point *points = surface_allocate(*state, CORNERS, sizeof *points);
        for (uint32_t i = 0; i < CORNERS; i++)
            points[i] = awkward_corner(kind, i / 3, i % 3, &random);
        culet_mesh_desc mesh = {.positions = &points->x, .vertex_count = CORNERS};
        pages all = cook(mesh, false, *state);
        assert_holds_mesh(&all, &mesh);
    }
}

static void sizes_and_places_do_not_matter(void **state)
{
    const float scales[] = {1e-42F, 1e-20F, 2.5e38F, 1}, offsets[] = {0, 0, 0, 1e6F};
    for (size_t i = 0; i < 2 * sizeof scales / sizeof *scales; i++) {
        culet_mesh_desc mesh = i % 2 ? surface_tree(600, *state) : surface_ring(30, *state);
        for (size_t k = 0; k < 3 * (size_t)mesh.vertex_count; k++)
            ((float *)mesh.positions)[k] = mesh.positions[k] * scales[i / 2] + offsets[i / 2];
        pages all = cook(mesh, false, *state);
        assert_holds_mesh(&all, &mesh);
        assert_true(triangles_at(&all, all.levels - 1) < 100);
    }
}

// Few places and random indices, from one triangle on.
static void tangles_give_valid_hierarchies(void **state)
{
    uint32_t random = 1;
    for (uint32_t round = 0; round < 150; round++) {
        uint32_t triangles = 1 + round * round / 6, vertices = 1 + round % 10 * triangles / 3;
        culet_mesh_desc mesh = surface_empty(vertices, 3 * triangles, *state);
        for (; mesh.index_count < 3 * triangles; mesh.index_count++)
            ((uint32_t *)mesh.indices)[mesh.index_count] =
                (uint32_t)(random_unit(&random) * (float)vertices);
        mesh.vertex_count = vertices;
        for (size_t i = 0; i < 3 * (size_t)vertices; i++)
            ((float *)mesh.positions)[i] = floorf(random_unit(&random) * (float)(2 + round % 13));
        pages all = cook(mesh, round % 4 == 0, *state);
        assert_holds_mesh(&all, &mesh);
        import_arena_free(*state);
    }
}

// ---- Jobs ---------------------------------------------------------------------------------------

static void only_large_rigid_meshes_get_one(void **state)
{
    enum { DROPS, KEEPS, SMALL, UNWANTED, SKIPPED, ORDERED, MORPHED, COUNT };
    const culet_mesh_desc given = surface_ground(10, *state);
    culet_mesh_desc meshes[COUNT];
    cook_job jobs[COUNT];
    for (int i = 0; i < COUNT; i++) {
        meshes[i] = given;
        jobs[i] = (cook_job){.mesh = &meshes[i],
                             .hierarchy_triangles = i == UNWANTED ? 0 : 200 + (i == SMALL),
                             .drops_arrays = i != KEEPS,
                             .skip_levels = i == SKIPPED,
                             .keep_order = i == ORDERED};
    }
    meshes[MORPHED].targets = &(culet_morph_target){.positions = given.normals};
    meshes[MORPHED].target_count = 1;
    assert_true(cook_meshes(jobs, COUNT, &(import_workers){0}, *state));
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(jobs[i].hierarchy != NULL, i <= KEEPS);
        assert_ptr_equal(meshes[i].hierarchy, i <= KEEPS ? &jobs[i].hierarchy->desc : NULL);
        assert_true(i > KEEPS || meshes[i].level_count == 0);
        assert_int_equal(!meshes[i].positions + !meshes[i].normals + !meshes[i].indices,
                         i == DROPS ? 3 : 0);
        assert_int_equal(meshes[i].index_count, given.index_count);
        assert_int_equal(meshes[i].vertex_count, given.vertex_count);
    }
}

static int allocations_left = -1; // until one fails

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size);

void *__wrap_calloc(size_t count, size_t size)
{
    bool fails = allocations_left == 0;
    allocations_left -= allocations_left >= 0;
    return fails ? NULL : __real_calloc(count, size);
}
// NOLINTEND(bugprone-reserved-identifier)

static void any_want_of_memory_is_reported(void **state)
{
    const culet_mesh_desc meshes[] = {surface_tree(60, *state), surface_wires(1, *state)};
    for (size_t i = 0; i < sizeof meshes / sizeof *meshes; i++) {
        culet_cook_desc desc = {
            .meshes = &meshes[i], .mesh_count = 1, .threads = 1, .hierarchy_triangles = 1};
        bool has_failed = true;
        for (int allowed = 0; has_failed; allowed++) {
            culet_cooked *cooked;
            allocations_left = allowed;
            culet_result result = culet_cook(&desc, &cooked);
            has_failed = allocations_left < 0;
            allocations_left = -1;
            assert_int_equal(result, has_failed ? CULET_ERROR_MEMORY : CULET_OK);
            assert_true(has_failed || allowed > 100);
            culet_cooked_destroy(cooked);
        }
    }
}

typedef struct progress {
    size_t done, total, steps;
} progress;

static void note_progress(void *user, const char *stage, size_t done, size_t total)
{
    progress *last = user;
    assert_string_equal(stage, "cooking");
    assert_true(done >= last->done && done <= total);
    *last = (progress){done, total, last->steps + (done > last->done)};
}

static const cook_hierarchy *cook_on(culet_mesh_desc mesh, uint32_t threads, import_arena *memory)
{
    progress last = {0};
    cook_job job = {.mesh = &mesh, .hierarchy_triangles = 1};
    assert_true(cook_meshes(&job, 1, &(import_workers){threads, {note_progress, &last}}, memory));
    assert_int_equal(last.done, last.total);
    assert_true(last.steps > mesh.index_count / 3 / 100000);
    return job.hierarchy;
}

static void assert_same(const cook_hierarchy *a, const cook_hierarchy *b)
{
    assert_int_equal(a->desc.page_count, b->desc.page_count);
    assert_memory_equal(a->desc.pages, b->desc.pages, a->desc.page_count * sizeof *a->desc.pages);
    size_t parents = 0;
    for (uint32_t i = 0; i < a->desc.page_count; i++) {
        assert_int_equal(a->pages[i].size, b->pages[i].size);
        assert_memory_equal(a->pages[i].bytes, b->pages[i].bytes, a->pages[i].size);
        parents += a->desc.pages[i].parent_count;
    }
    assert_memory_equal(a->desc.parents, b->desc.parents, parents * sizeof *a->desc.parents);
}

static void threads_change_nothing(void **state)
{
    const culet_mesh_desc meshes[] = {surface_ground(200, *state), surface_tree(6000, *state)};
    for (size_t i = 0; i < sizeof meshes / sizeof *meshes; i++)
        assert_same(cook_on(meshes[i], 1, *state), cook_on(meshes[i], 7, *state));
}

static float ground_area(const culet_page_info *infos, uint32_t count)
{
    cook_box box = {{INFINITY, 0, INFINITY}, {-INFINITY, 0, -INFINITY}};
    for (const culet_page_info *p = infos; p < infos + count; p++)
        box = widen(widen(box, (cook_point){p->min[0], 0, p->min[2]}),
                    (cook_point){p->max[0], 0, p->max[2]});
    return (box.max.x - box.min.x) * (box.max.z - box.min.z);
}

static void a_scan_is_packed_tightly(void **state)
{
    enum { SIDE = 362, TRIANGLES = 2 * SIDE * SIDE, FULL_PAGES = 128 };
    const cook_hierarchy *h = cook_on(surface_ground(SIDE, *state), 0, *state);
    uint32_t count = h->desc.page_count;
    size_t bytes = 0, clusters = 0;
    for (uint32_t i = 0; i < count; i++) {
        bytes += h->pages[i].size;
        clusters += h->desc.pages[i].cluster_count;
    }
    assert_true(bytes < 18.5 * TRIANGLES);
    assert_true(clusters * CULET_CLUSTER_TRIANGLES < 2.1 * TRIANGLES);
    assert_true(clusters > 24 * (size_t)count);
    for (const culet_page_info *run = h->desc.pages + count - FULL_PAGES;
         run < h->desc.pages + count; run += 64) {
        assert_int_equal(run->level, 0);
        assert_true(ground_area(run, 64) < 2.4F); // half of it is 2
    }
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, make_memory, free_memory)
    const struct CMUnitTest tests[] = {
        TEST(level_0_is_the_mesh_and_the_last_is_a_handful),
        TEST(any_cut_of_a_closed_mesh_is_closed),
        TEST(seams_stay),
        TEST(rims_stay_until_the_tile_is_small),
        TEST(kept_borders_include_those_of_leaves),
        TEST(errors_hold_against_the_full_mesh),
        TEST(leaves_keep_their_coverage),
        TEST(wires_last_until_they_are_negligible),
        TEST(awkward_meshes_give_valid_hierarchies),
        TEST(sizes_and_places_do_not_matter),
        TEST(tangles_give_valid_hierarchies),
        TEST(only_large_rigid_meshes_get_one),
        TEST(any_want_of_memory_is_reported),
        TEST(threads_change_nothing),
        TEST(a_scan_is_packed_tightly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
