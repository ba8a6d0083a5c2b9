// Buffers that the tests encode themselves.
#include "decode/meshopt.h"

#include <cmocka.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

enum { ROOM = 4096 };

// Also asserts that each shorter part of the buffer is refused.
static void decode_whole(meshopt_buffer buffer, void *elements)
{
    size_t length = buffer.length;
    for (buffer.length = 0; buffer.length < length; buffer.length++)
        assert_int_equal(meshopt_decode(&buffer, elements, NULL), CULET_ERROR_FORMAT);
    assert_int_equal(meshopt_decode(&buffer, elements, NULL), CULET_OK);
}

static void pass_attributes(void *elements, size_t count, size_t stride, meshopt_filter filter,
                            int version)
{
    uint8_t bytes[ROOM];
    size_t length =
        meshopt_encodeVertexBufferLevel(bytes, ROOM, elements, count, stride, 2, version);
    assert_true(length > 0);
    memset(elements, 0xAA, count * stride);
    decode_whole((meshopt_buffer){bytes, length, count, stride, MESHOPT_ATTRIBUTES, filter},
                 elements);
}

static void attributes_of_both_versions_come_back(void **state)
{
    (void)state;
    for (int version = 0; version < 2; version++) {
        uint32_t values[90];
        for (uint32_t i = 0; i < 90; i++)
            values[i] = i * i * 977;
        pass_attributes(values, 30, 12, MESHOPT_NO_FILTER, version);
        for (uint32_t i = 0; i < 90; i++)
            assert_int_equal(values[i], i * i * 977);
    }
}

static void indices_of_both_modes_and_widths_come_back(void **state)
{
    (void)state;
    // The codec may rotate a triangle, but not one that shares no edge and starts with a new
    // vertex.
    static const uint32_t indices[] = {0, 1, 2, 3, 900, 70, 4, 60000, 5};
    for (int way = 0; way < 4; way++) {
        uint8_t bytes[ROOM];
        bool triangles = way & 1, wide = way & 2;
        size_t length = triangles ? meshopt_encodeIndexBuffer(bytes, ROOM, indices, 9)
                                  : meshopt_encodeIndexSequence(bytes, ROOM, indices, 9);
        union {
            uint16_t narrow[9];
            uint32_t wide[9];
        } decoded;
        decode_whole((meshopt_buffer){bytes, length, 9, wide ? 4 : 2,
                                      triangles ? MESHOPT_TRIANGLES : MESHOPT_INDICES,
                                      MESHOPT_NO_FILTER},
                     &decoded);
        for (int i = 0; i < 9; i++)
            assert_int_equal(wide ? decoded.wide[i] : decoded.narrow[i], indices[i]);
    }
}

static void filters_are_undone(void **state)
{
    (void)state;
    static const float normal[4] = {0.48f, -0.6f, -0.64f, 1}, turn[4] = {0.1f, -0.5f, 0.86f, 0.02f};
    static const float color[4] = {0.9f, 0.2f, 0.4f, 0.6f}, numbers[4] = {1.5f, -96, 0.125f, 7};
    _Alignas(4) int16_t normals[4], turns[4];
    _Alignas(4) uint8_t colors[4];
    float floats[4];
    meshopt_encodeFilterOct(normals, 1, 8, 16, normal);
    meshopt_encodeFilterQuat(turns, 1, 8, 16, turn);
    meshopt_encodeFilterColor(colors, 1, 4, 8, color);
    meshopt_encodeFilterExp(floats, 1, 16, 15, numbers, meshopt_EncodeExpSeparate);
    pass_attributes(normals, 1, 8, MESHOPT_OCTAHEDRAL, 0);
    pass_attributes(turns, 1, 8, MESHOPT_QUATERNION, 0);
    pass_attributes(colors, 1, 4, MESHOPT_COLOR, 1);
    pass_attributes(floats, 1, 16, MESHOPT_EXPONENTIAL, 0);
    for (int i = 0; i < 4; i++) {
        assert_float_equal(normals[i] / 32767.0f, normal[i], 1e-3f);
        assert_float_equal(turns[i] / 32767.0f, turn[i], 1e-3f);
        assert_float_equal(colors[i] / 255.0f, color[i], 1e-2f);
        assert_float_equal(floats[i], numbers[i], 0);
    }
}

static void broken_rules_are_named(void **state)
{
    (void)state;
    static const struct {
        size_t count, stride;
        meshopt_mode mode;
        meshopt_filter filter;
        const char *cause;
    } cases[] = {
        {3, 0, MESHOPT_ATTRIBUTES, MESHOPT_NO_FILTER, "from 4 to 256"},
        {3, 6, MESHOPT_ATTRIBUTES, MESHOPT_EXPONENTIAL, "multiple of 4"},
        {3, 260, MESHOPT_ATTRIBUTES, MESHOPT_NO_FILTER, "from 4 to 256"},
        {3, 12, MESHOPT_ATTRIBUTES, MESHOPT_OCTAHEDRAL, "4 or 8"},
        {3, 12, MESHOPT_ATTRIBUTES, MESHOPT_COLOR, "4 or 8"},
        {3, 4, MESHOPT_ATTRIBUTES, MESHOPT_QUATERNION, "stride of 8"},
        {4, 2, MESHOPT_TRIANGLES, MESHOPT_NO_FILTER, "multiple of 3"},
        {3, 1, MESHOPT_INDICES, MESHOPT_NO_FILTER, "2 or 4"},
        {3, 4, MESHOPT_INDICES, MESHOPT_EXPONENTIAL, "filter"},
        {1 << 20, 4, MESHOPT_ATTRIBUTES, MESHOPT_NO_FILTER, "too short"},
        {SIZE_MAX / 4 + 2, 4, MESHOPT_ATTRIBUTES, MESHOPT_NO_FILTER, "too short"},
        {300, 4, MESHOPT_TRIANGLES, MESHOPT_NO_FILTER, "too short"},
        {65, 4, MESHOPT_INDICES, MESHOPT_NO_FILTER, "too short"},
    };
    static const uint8_t bytes[64];
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const meshopt_buffer buffer = {bytes,           sizeof bytes,  cases[i].count,
                                       cases[i].stride, cases[i].mode, cases[i].filter};
        culet_error error;
        assert_int_equal(meshopt_decode(&buffer, NULL, &error), CULET_ERROR_FORMAT);
        assert_non_null(strstr(error.message, cases[i].cause));
    }
}

static void the_best_compression_is_not_too_short(void **state)
{
    (void)state;
    enum { COUNT = 1 << 16, BYTES = 1 << 15 };
    static uint8_t zeros[COUNT][12], bytes[BYTES];
    for (int version = 0; version < 2; version++)
        for (size_t stride = 4; stride <= sizeof *zeros; stride += 4) {
            meshopt_buffer buffer = {.bytes = bytes, .count = COUNT, .stride = stride};
            buffer.length =
                meshopt_encodeVertexBufferLevel(bytes, BYTES, zeros, COUNT, stride, 3, version);
            assert_int_equal(meshopt_decode(&buffer, zeros, NULL), CULET_OK);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(attributes_of_both_versions_come_back),
        cmocka_unit_test(indices_of_both_modes_and_widths_come_back),
        cmocka_unit_test(filters_are_undone),
        cmocka_unit_test(broken_rules_are_named),
        cmocka_unit_test(the_best_compression_is_not_too_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
