// The bytes of a page give back what the renderer keeps of it, and any others are safe to decode.
#include "cuts.h"
#include "surfaces.h"

#include "cook/page.h"
#include "src/scene/attributes.h"

#include <string.h>

#include <cmocka.h>

enum { MOST_WORDS = 8 }; // that the renderer packs a vertex's attributes into

typedef struct sample {
    culet_hierarchy layout;
    culet_page_info info;
    culet_page contents;
    size_t index_count;
} sample;

// Zeros of either sign and equal values put directions on the folds of the octahedron.
static void fill(float *values, size_t count, uint32_t *random)
{
    static const float special[] = {0, -0.0F, 1, -1, 1e-6F, -1e-6F};
    for (size_t i = 0; values && i < count; i++) {
        size_t choice = (size_t)(12 * random_unit(random));
        values[i] = choice < 6 ? special[choice] : 3 * random_unit(random) - 1.5F;
    }
}

static uint32_t random_below(uint32_t end, uint32_t *random)
{
    return (uint32_t)((float)end * random_unit(random));
}

// The bits of `round` choose the attributes.
static sample make_sample(uint32_t round, uint32_t *random, import_arena *memory)
{
    bool is_full = round == 31;
    sample s = {.layout = {.has_normals = round & 1,
                           .has_tangents = round & 2,
                           .has_colors = round & 4,
                           .has_uvs = {round & 8, round & 16}},
                .info.level = round % 3};
    s.info.cluster_count = is_full ? CULET_PAGE_CLUSTERS : 1 + random_below(8, random);
    s.info.vertex_count = is_full ? CULET_PAGE_VERTICES : 1 + random_below(2000, random);
    s.contents = page_room(&s.layout, &s.info, memory);
    for (uint32_t i = 0; i < s.info.cluster_count; i++) {
        uint32_t spare = is_full ? 0 : random_below(CULET_CLUSTER_TRIANGLES, random);
        s.contents.triangle_counts[i] = (uint8_t)(CULET_CLUSTER_TRIANGLES - spare);
        s.contents.sources[i] = s.info.level > 0 ? random_below(CULET_MAX_PAGES, random) : 0;
        s.index_count += 3 * (size_t)s.contents.triangle_counts[i];
    }
    for (size_t i = 0; i < s.index_count; i++)
        s.contents.indices[i] = random_below(s.info.vertex_count, random);
    size_t count = s.info.vertex_count;
    fill(s.contents.positions, 3 * count, random);
    fill(s.contents.normals, 3 * count, random);
    fill(s.contents.tangents, 4 * count, random);
    fill(s.contents.colors, 4 * count, random);
    fill(s.contents.uvs[0], 2 * count, random);
    fill(s.contents.uvs[1], 2 * count, random);
    return s;
}

static const uint32_t *packed(const culet_page *page, uint32_t count, import_arena *memory)
{
    uint32_t *words = surface_allocate(memory, count, MOST_WORDS * sizeof *words);
    attributes_pack(&(culet_mesh_desc){.vertex_count = count,
                                       .normals = page->normals,
                                       .tangents = page->tangents,
                                       .colors = page->colors,
                                       .uvs = {page->uvs[0], page->uvs[1]}},
                    words);
    return words;
}

static bool is_same_triangle(const uint32_t *a, const uint32_t *b)
{
    for (int k = 0; k < 3; k++)
        if (a[0] == b[k] && a[1] == b[(k + 1) % 3] && a[2] == b[(k + 2) % 3])
            return true;
    return false;
}

static void pages_come_back(void **state)
{
    (void)state;
    uint32_t random = 1;
    for (uint32_t round = 0; round < 128; round++) {
        import_arena memory = {0};
        sample s = make_sample(round, &random, &memory);
        cook_encoded_page page = cook_encode_page(&s.info, &s.contents, &memory);
        assert_true(page.size <= COOK_MOST_PAGE_BYTES);
        culet_page back = page_room(&s.layout, &s.info, &memory);
        assert_int_equal(cook_decode_page(&s.info, page, &back), CULET_OK);

        uint32_t count = s.info.vertex_count;
        assert_memory_equal(back.triangle_counts, s.contents.triangle_counts, s.info.cluster_count);
        assert_memory_equal(back.sources, s.contents.sources, sizeof back.sources);
        assert_memory_equal(back.positions, s.contents.positions, count * sizeof(float[3]));
        assert_memory_equal(packed(&back, count, &memory), packed(&s.contents, count, &memory),
                            count * sizeof(uint32_t[MOST_WORDS]));
        for (size_t i = 0; i < s.index_count; i += 3)
            assert_true(is_same_triangle(back.indices + i, s.contents.indices + i));
        import_arena_free(&memory);
    }
}

static void damaged_pages_are_refused_or_in_range(void **state)
{
    (void)state;
    uint32_t random = 2, refusals = 0;
    for (uint32_t round = 0; round < 1500; round++) {
        import_arena memory = {0};
        sample s = make_sample(round, &random, &memory);
        cook_encoded_page whole = cook_encode_page(&s.info, &s.contents, &memory);
        bool is_cut_off = round % 5 == 0;
        uint32_t size = is_cut_off ? random_below(whole.size, &random) : whole.size;
        uint8_t *bytes = memcpy(surface_allocate(&memory, size, 1), whole.bytes, size);
        for (uint32_t i = 0; !is_cut_off && i < round % 5; i++)
            bytes[random_below(round % 2 && size > 200 ? 200 : size, &random)] =
                (uint8_t)random_below(256, &random);

        culet_page back = page_room(&s.layout, &s.info, &memory);
        culet_result result = cook_decode_page(&s.info, (cook_encoded_page){bytes, size}, &back);
        assert_true(result == CULET_ERROR_FORMAT || (result == CULET_OK && !is_cut_off));
        refusals += result != CULET_OK && !is_cut_off;
        const uint32_t *index = back.indices;
        for (uint32_t i = 0; result == CULET_OK && i < s.info.cluster_count; i++) {
            assert_true(back.triangle_counts[i] - 1U < CULET_CLUSTER_TRIANGLES);
            for (uint32_t k = 0; k < 3U * back.triangle_counts[i]; k++)
                assert_true(*index++ < s.info.vertex_count);
        }
        import_arena_free(&memory);
    }
    assert_true(refusals > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pages_come_back),
        cmocka_unit_test(damaged_pages_are_refused_or_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
