// Churns instances, meshes, materials, textures, views and sizes, and sees that memory stays flat.
// Usage: test_soak [--frames N]
#include "saboteur.h"

#include "bundled_vulkan.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    INSTANCES = 96,
    KINDS = 6, // of mesh and material
    VIEWS = 3,
    MAX_TRIANGLES = 12,
    MAX_SIDE = 48,
    ROUND_FRAMES = 50, // memory is read after each round
    MIN_ROUNDS = 6,
    // How many submissions overlap depends on timing, and each has commands and staging of its own.
    SPARE_BATCHES = 3,
    BATCH_HOST_BLOCKS = 2,
    BATCH_GPU_BYTES = 64 << 10,
    BATCH_OBJECTS = 3,
    // Arrays keep the room that their fullest frame needed, and chance sets a record now and then.
    SPARE_HOST_BYTES = 16 << 10,
};

typedef struct world {
    fixture f;
    uint64_t random;
    culet_mesh meshes[KINDS];
    culet_material materials[KINDS];
    culet_instance instances[INSTANCES];
    culet_view views[VIEWS];
} world;

typedef struct usage {
    int64_t host_blocks, host_bytes, gpu_bytes, objects;
} usage;

static uint32_t below(world *w, uint32_t end)
{
    w->random = w->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(w->random >> 33) % end;
}

static void renew_mesh(world *w, culet_mesh *mesh)
{
    float positions[MAX_TRIANGLES * 9];
    const culet_mesh_desc desc = {.positions = positions,
                                  .vertex_count = 3 * (1 + below(w, MAX_TRIANGLES))};
    for (uint32_t i = 0; i < 3 * desc.vertex_count; i++)
        positions[i] = (float)below(w, 200) / 100 - 1;
    if (!CULET_IS_NULL(*mesh)) {
        assert_ok(&w->f, culet_mesh_update(w->f.renderer, *mesh, &desc));
        assert_ok(&w->f, culet_mesh_destroy(w->f.renderer, *mesh));
    }
    assert_ok(&w->f, culet_meshes_create(w->f.renderer, &desc, 1, mesh));
}

static void renew_material(world *w, culet_material *material)
{
    static const uint8_t pixels[4 * 4 * 4] = {255, 255, 255, 255};
    culet_renderer *r = w->f.renderer;
    culet_texture texture = culet_texture_create(
        r, &(culet_texture_desc){.width = 1 + below(w, 4), .height = 4, .pixels = pixels});
    culet_material_desc desc = culet_material_defaults();
    desc.maps[CULET_MAP_BASE_COLOR].texture = texture;
    if (!CULET_IS_NULL(*material))
        assert_ok(&w->f, culet_material_destroy(r, *material));
    assert_ok(&w->f, culet_materials_create(r, &desc, 1, material));
    assert_ok(&w->f, culet_texture_destroy(r, texture));
}

static void renew_instance(world *w, culet_instance *instance)
{
    culet_instance_desc desc = {.mesh = w->meshes[below(w, KINDS)]};
    desc.material = w->materials[below(w, KINDS)];
    for (int axis = 0; axis < 3; axis++)
        desc.position[axis] = (double)below(w, 16) - (axis == 2 ? 24 : 8);
    if (!CULET_IS_NULL(*instance))
        assert_ok(&w->f, culet_instance_destroy(w->f.renderer, *instance));
    assert_ok(&w->f, culet_instances_create(w->f.renderer, &desc, 1, instance));
}

static void renew_view(world *w, culet_view *view, bool only_resize)
{
    culet_view_desc desc = {.width = 1 + below(w, MAX_SIDE), .look.no_shadows = true};
    desc.height = 1 + below(w, MAX_SIDE);
    if (only_resize) {
        assert_ok(&w->f, culet_view_update(w->f.renderer, *view, &desc));
        return;
    }
    if (!CULET_IS_NULL(*view))
        assert_ok(&w->f, culet_view_destroy(w->f.renderer, *view));
    *view = culet_view_create(w->f.renderer, &desc);
}

static void populate(world *w)
{
    for (int i = 0; i < KINDS; i++) {
        renew_mesh(w, &w->meshes[i]);
        renew_material(w, &w->materials[i]);
    }
    for (int i = 0; i < INSTANCES; i++)
        renew_instance(w, &w->instances[i]);
    for (int i = 0; i < VIEWS; i++)
        renew_view(w, &w->views[i], false);
}

static void churn(world *w, uint32_t frame)
{
    for (int i = 0; i < 8; i++) {
        const culet_transform moved = {{0, 0, -4.0 - below(w, 16)}, {1, 0, 0, 0, 1, 0, 0, 0, 1}};
        assert_ok(&w->f,
                  culet_instance_move(w->f.renderer, w->instances[below(w, INSTANCES)], &moved));
        renew_instance(w, &w->instances[below(w, INSTANCES)]);
    }
    if (frame % 2 == 0)
        renew_mesh(w, &w->meshes[below(w, KINDS)]);
    if (frame % 10 == 1)
        renew_material(w, &w->materials[below(w, KINDS)]);
    if (frame % 10 == 5)
        renew_view(w, &w->views[below(w, VIEWS)], below(w, 2));
    assert_ok(&w->f, culet_render(w->f.renderer, &w->views[frame % VIEWS], 1));
}

// Replaces everything with the same scene each time, so that one reading compares with another.
static usage measure(world *w)
{
    static uint32_t ids[MAX_SIDE * MAX_SIDE];
    culet_renderer *r = w->f.renderer;
    uint64_t random = w->random;
    w->random = 0;
    populate(w);
    w->random = random;
    culet_stats stats;
    for (int i = 0; i < 2; i++) { // the first lets go of what was replaced
        assert_ok(&w->f, culet_render(r, w->views, VIEWS));
        assert_ok(&w->f, culet_view_read(r, w->views[0], CULET_IDS, ids, sizeof ids));
    }
    assert_ok(&w->f, culet_view_stats(r, w->views[0], 0, CULET_WAIT, &stats));
    assert_int_equal(stats.counts.candidates, INSTANCES);
    assert_true(stats.triangles > 0);
    holdings held = saboteur_holdings();
    return (usage){held.host_blocks, held.host_bytes, (int64_t)stats.gpu_bytes, held.objects};
}

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static usage peak_of_rounds(world *w, uint32_t first, uint32_t end)
{
    usage peak = {0};
    for (uint32_t round = first; round < end; round++) {
        for (uint32_t frame = 0; frame < ROUND_FRAMES; frame++)
            churn(w, frame);
        usage now = measure(w);
        peak = (usage){larger(peak.host_blocks, now.host_blocks),
                       larger(peak.host_bytes, now.host_bytes),
                       larger(peak.gpu_bytes, now.gpu_bytes), larger(peak.objects, now.objects)};
    }
    print_message("frames %u to %u: at most %" PRId64 " host bytes in %" PRId64 " blocks, %" PRId64
                  " GPU bytes and %" PRId64 " Vulkan objects\n",
                  first * ROUND_FRAMES, end * ROUND_FRAMES, peak.host_bytes, peak.host_blocks,
                  peak.gpu_bytes, peak.objects);
    return peak;
}

static void memory_stays_flat(void **state)
{
    uint32_t rounds = *(uint32_t *)*state;
    world w = {0};
    culet_error error;
    const culet_renderer_desc desc = {.allocator = saboteur_allocator(), .error = &error};
    use_bundled_vulkan();
    if (culet_vulkan_renderer_create(&desc, saboteur_vulkan(), &w.f.renderer) != CULET_OK)
        fail_msg("%s", error.message);
    print_message("%s\n", culet_renderer_device(w.f.renderer)->name);
    populate(&w);
    usage early = peak_of_rounds(&w, 0, rounds / 2);
    usage late = peak_of_rounds(&w, rounds / 2, rounds);
    culet_renderer_destroy(w.f.renderer);

    assert_true(late.host_bytes - early.host_bytes <= SPARE_HOST_BYTES);
    assert_true(late.host_blocks - early.host_blocks <= (int64_t)SPARE_BATCHES * BATCH_HOST_BLOCKS);
    assert_true(late.gpu_bytes - early.gpu_bytes <= (int64_t)SPARE_BATCHES * BATCH_GPU_BYTES);
    assert_true(late.objects - early.objects <= (int64_t)SPARE_BATCHES * BATCH_OBJECTS);
    assert_int_equal(saboteur_holdings().host_blocks, 0);
    assert_int_equal(saboteur_holdings().objects, 0);
}

int main(int argc, char **argv)
{
    uint32_t rounds = MIN_ROUNDS;
    if (argc == 3 && strcmp(argv[1], "--frames") == 0)
        rounds = (uint32_t)(strtoul(argv[2], NULL, 10) / ROUND_FRAMES);
    else if (argc > 1)
        rounds = 0;
    if (rounds < MIN_ROUNDS) {
        print_error("usage: test_soak [--frames N], with N at least %d\n",
                    MIN_ROUNDS * ROUND_FRAMES);
        return 2;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(memory_stays_flat, &rounds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
