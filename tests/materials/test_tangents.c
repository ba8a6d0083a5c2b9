// Derived tangents shade as the true ones do, with no facets. The mesh is a coarse, flat half ring
// whose U goes around, so that the tangent turns by 22.5 degrees from each face to the next.
#include "tiles.h"

#include <stdlib.h>

// One more step at either end lies out of sight, as only the last vertices have one-sided means.
enum { STEPS = 10, VERTICES = 2 * (STEPS + 1), CORNERS = 6 * STEPS };

typedef struct ring_case {
    bool is_unindexed, uses_second_set, is_skinned, mirrors_instance;
    bool mirrors_uvs; // on its left, about vertices that both sides share
    bool has_tangents;
} ring_case;

static culet_mesh new_ring(studio *s, ring_case c)
{
    static const uint16_t joints[CORNERS] = {0};
    float positions[CORNERS][3], normals[CORNERS][3], tangents[CORNERS][4], uvs[CORNERS][2];
    float weights[CORNERS];
    uint32_t indices[CORNERS];
    for (uint32_t i = 0; i < CORNERS; i++)
        indices[i] = i / 6 * 2 + (uint32_t[]){0, 1, 3, 0, 3, 2}[i % 6];
    uint32_t count = c.is_unindexed ? CORNERS : VERTICES;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t vertex = c.is_unindexed ? indices[i] : i;
        int step = (int)vertex / 2 - STEPS / 2;
        double angle = PI / 2 + step * PI / 8, radius = vertex % 2 ? 1.9 : 1.2;
        float side = c.mirrors_uvs && i / 6 >= STEPS / 2 ? -1 : 1;
        store_floats(positions[i], (vector){radius * cos(angle), radius * sin(angle), 0});
        store_floats(normals[i], FORWARDS);
        store_floats(tangents[i], times((vector){-sin(angle), cos(angle), 0}, side));
        tangents[i][3] = side;
        uvs[i][0] = (float)(c.mirrors_uvs && step > 0 ? -step : step);
        uvs[i][1] = (float)(vertex % 2);
        weights[i] = 1;
    }
    culet_mesh_desc desc = {.positions = positions[0],
                            .normals = normals[0],
                            .tangents = c.has_tangents ? tangents[0] : NULL,
                            .vertex_count = count,
                            .indices = c.is_unindexed ? NULL : indices,
                            .index_count = c.is_unindexed ? 0 : CORNERS};
    desc.uvs[c.uses_second_set] = uvs[0];
    if (c.is_skinned) {
        desc.joints = joints;
        desc.weights = weights;
        desc.influences = desc.joint_count = 1;
    }
    return new_mesh(s, desc);
}

static void show_ring(studio *s, ring_case c)
{
    culet_material_desc material = surface(grey(0.8), 0, 1);
    material.maps[CULET_MAP_NORMAL].texture =
        new_texture(s, 1, 1, (uint8_t[]){200, 160, 220, 255}, true);
    material.maps[CULET_MAP_NORMAL].uv_set = c.uses_second_set;
    culet_mesh mesh = new_ring(s, c);
    if (c.is_skinned) {
        const float turned[12] = {0.995F, 0.1F, 0, -0.1F, 0.995F, 0, 0, 0, 1};
        assert_ok(s->f, culet_mesh_pose(s->renderer, mesh, turned, NULL));
    }
    culet_transform where = placed((vector){0, -1.1, 0}, 0.5);
    where.basis[0] *= c.mirrors_instance ? -1 : 1;
    clear_instances(s);
    put(s, mesh, material, where);
    shoot(s);
}

static void show_derived_then_true(studio *s, ring_case c)
{
    set_daylight(s, (beam){unit((vector){1, 0.3, 1}), grey(3)}, grey(0));
    show_ring(s, c);
    c.has_tangents = c.is_unindexed = true;
    show_ring(s, c);
}

static void assert_like_true_tangents(studio *s, ring_case c)
{
    show_derived_then_true(s, c);
    assert_alike(s, 1, 0);
}

static void they_are_smooth_across_triangles(void **state)
{
    assert_like_true_tangents(*state, (ring_case){0});
    assert_like_true_tangents(*state, (ring_case){.is_unindexed = true});
    assert_like_true_tangents(*state, (ring_case){.uses_second_set = true});
}

static void they_follow_skins_and_mirrored_instances(void **state)
{
    assert_like_true_tangents(*state, (ring_case){.is_skinned = true});
    assert_like_true_tangents(*state, (ring_case){.mirrors_instance = true});
}

// The vertices on the seam know one side only, and so are off by half a step. That fades out over
// the faces beside it.
static void mirrored_uvs_may_share_vertices(void **state)
{
    studio *s = *state;
    show_derived_then_true(s, (ring_case){.mirrors_uvs = true});
    for (EACH_PIXEL(s, p)) {
        bool is_by_seam = abs((int)p.x - MIDDLE) <= 12;
        assert_true(abs(*bytes_at(&s->shot, p) - *bytes_at(&s->before, p)) <=
                    (is_by_seam ? 24 : 1));
    }
}

int run_tangents(void)
{
    const struct CMUnitTest tangents[] = {
        STUDIO_TEST(they_are_smooth_across_triangles),
        STUDIO_TEST(they_follow_skins_and_mirrored_instances),
        STUDIO_TEST(mirrored_uvs_may_share_vertices),
    };
    return cmocka_run_group_tests(tangents, share_studio, NULL);
}
