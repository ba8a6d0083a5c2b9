#include "cook/page.h"

#include <math.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

enum { VERTEX_CODEC_VERSION = 1, VERTEX_CODEC_LEVEL = 2 };

// ---- Attributes, as coarse as the renderer keeps them -------------------------------------------

// A point on an unfolded octahedron, with 16 bits each way; 0 if there is no direction.
static uint32_t encode_direction(const float *v)
{
    float sum = fabsf(v[0]) + fabsf(v[1]) + fabsf(v[2]);
    if (!(sum > 0 && isfinite(sum)))
        return 0;
    uint32_t word = 0;
    for (int i = 0; i < 2; i++) {
        float own = v[i] / sum, other = v[1 - i] / sum;
        float unfolded = v[2] < 0 ? copysignf(1 - fabsf(other), own) : own;
        word |= (uint32_t)(unfolded * 32767 + 32768.5F) << 16 * i;
    }
    return word;
}

static void decode_direction(uint32_t word, float *v)
{
    float x = (float)(word & 0xFFFF) - 32768, y = (float)(word >> 16) - 32768;
    float z = 32767 - fabsf(x) - fabsf(y);
    v[0] = z < 0 ? copysignf(32767 - fabsf(y), x) : x;
    v[1] = z < 0 ? copysignf(32767 - fabsf(x), y) : y;
    v[2] = z;
    float scale = word >> 16 ? 1 / sqrtf(v[0] * v[0] + v[1] * v[1] + z * z) : 0;
    for (int i = 0; i < 3; i++)
        v[i] *= scale;
}

static uint32_t encode_channel(float value)
{
    return value > 0 ? (uint32_t)((value < 1 ? value : 1) * 65535 + 0.5F) : 0;
}

static size_t vertex_size(const culet_page *page)
{
    size_t words = 3 + (page->normals != NULL) + (page->tangents != NULL) +
                   2 * ((page->colors != NULL) + (page->uvs[0] != NULL) + (page->uvs[1] != NULL));
    return words * sizeof(uint32_t);
}

static void pack_vertices(const culet_page *page, size_t count, uint32_t *words)
{
    for (size_t i = 0; i < count; i++) {
        memcpy(words, page->positions + 3 * i, 3 * sizeof *words);
        words += 3;
        if (page->normals)
            *words++ = encode_direction(page->normals + 3 * i);
        if (page->tangents)
            *words++ =
                (encode_direction(page->tangents + 4 * i) & ~1U) | (page->tangents[4 * i + 3] < 0);
        for (size_t k = 4 * i; page->colors && k < 4 * i + 4; k += 2)
            *words++ = encode_channel(page->colors[k]) | encode_channel(page->colors[k + 1]) << 16;
        for (size_t set = 0; set < 2; set++)
            if (page->uvs[set]) {
                memcpy(words, page->uvs[set] + 2 * i, 2 * sizeof *words);
                words += 2;
            }
    }
}

static void unpack_vertices(const uint32_t *words, size_t count, const culet_page *page)
{
    for (size_t i = 0; i < count; i++) {
        memcpy(page->positions + 3 * i, words, 3 * sizeof *words);
        words += 3;
        if (page->normals)
            decode_direction(*words++, page->normals + 3 * i);
        if (page->tangents) {
            page->tangents[4 * i + 3] = *words & 1 ? -1 : 1;
            decode_direction(*words++ | 1, page->tangents + 4 * i);
        }
        for (size_t k = 4 * i; page->colors && k < 4 * i + 4; k += 2, words++) {
            page->colors[k] = (float)(*words & 0xFFFF) / 65535;
            page->colors[k + 1] = (float)(*words >> 16) / 65535;
        }
        for (size_t set = 0; set < 2; set++)
            if (page->uvs[set]) {
                memcpy(page->uvs[set] + 2 * i, words, 2 * sizeof *words);
                words += 2;
            }
    }
}

// ---- Pages --------------------------------------------------------------------------------------

static size_t size_of_sources(const culet_page_info *info)
{
    return info->level > 0 ? info->cluster_count * sizeof(uint32_t) : 0;
}

// The triangle counts, the sources, and the size of the encoded indices.
static size_t size_of_head(const culet_page_info *info)
{
    return info->cluster_count + size_of_sources(info) + sizeof(uint32_t);
}

void cook_set_page_sources(const culet_page_info *info, cook_encoded_page page,
                           const uint32_t *sources)
{
    memcpy((uint8_t *)page.bytes + info->cluster_count, sources, size_of_sources(info));
}

cook_encoded_page cook_encode_page(const culet_page_info *info, const culet_page *contents,
                                   import_arena *memory)
{
    size_t index_count = 0, stride = vertex_size(contents), head = size_of_head(info);
    for (uint32_t i = 0; i < info->cluster_count; i++)
        index_count += 3 * (size_t)contents->triangle_counts[i];
    size_t room = meshopt_encodeIndexBufferBound(index_count, info->vertex_count) +
                  meshopt_encodeVertexBufferBound(info->vertex_count, stride);
    uint32_t *words = malloc(info->vertex_count * stride + room);
    if (!words)
        return (cook_encoded_page){0};
    uint8_t *body = (uint8_t *)words + info->vertex_count * stride;
    pack_vertices(contents, info->vertex_count, words);
    uint32_t index_size =
        (uint32_t)meshopt_encodeIndexBuffer(body, room, contents->indices, index_count);
    size_t size = index_size + meshopt_encodeVertexBufferLevel(
                                   body + index_size, room - index_size, words, info->vertex_count,
                                   stride, VERTEX_CODEC_LEVEL, VERTEX_CODEC_VERSION);

    uint8_t *bytes = import_arena_alloc(memory, head + size, 1);
    cook_encoded_page page = {bytes, (uint32_t)(head + size)};
    if (bytes) {
        memcpy(bytes, contents->triangle_counts, info->cluster_count);
        cook_set_page_sources(info, page, contents->sources);
        memcpy(bytes + head - sizeof index_size, &index_size, sizeof index_size);
        memcpy(bytes + head, body, size);
    }
    free(words);
    return page;
}

static bool decode_triangles(const culet_page_info *info, const uint8_t *bytes, size_t size,
                             const culet_page *contents)
{
    size_t count = 0;
    for (uint32_t i = 0; i < info->cluster_count; i++) {
        uint8_t triangles = contents->triangle_counts[i];
        if (triangles == 0 || triangles > CULET_CLUSTER_TRIANGLES)
            return false;
        count += 3 * (size_t)triangles;
    }
    if (meshopt_decodeIndexBuffer(contents->indices, count, sizeof(uint32_t), bytes, size) != 0)
        return false;
    bool is_past = false;
    for (size_t i = 0; i < count; i++)
        is_past |= contents->indices[i] >= info->vertex_count;
    return !is_past;
}

culet_result cook_decode_page(const culet_page_info *info, cook_encoded_page page,
                              culet_page *contents)
{
    size_t head = size_of_head(info), stride = vertex_size(contents);
    if (info->cluster_count == 0 || info->cluster_count > CULET_PAGE_CLUSTERS ||
        info->vertex_count > CULET_PAGE_VERTICES || page.size < head)
        return CULET_ERROR_FORMAT;
    uint32_t index_size;
    memcpy(contents->triangle_counts, page.bytes, info->cluster_count);
    memset(contents->sources, 0, sizeof contents->sources);
    memcpy(contents->sources, page.bytes + info->cluster_count, size_of_sources(info));
    memcpy(&index_size, page.bytes + head - sizeof index_size, sizeof index_size);
    if (index_size > page.size - head ||
        !decode_triangles(info, page.bytes + head, index_size, contents))
        return CULET_ERROR_FORMAT;

    uint32_t *words = malloc(info->vertex_count * stride);
    if (!words)
        return CULET_ERROR_MEMORY;
    size_t start = head + index_size;
    bool is_valid = meshopt_decodeVertexBuffer(words, info->vertex_count, stride,
                                               page.bytes + start, page.size - start) == 0;
    if (is_valid)
        unpack_vertices(words, info->vertex_count, contents);
    free(words);
    return is_valid ? CULET_OK : CULET_ERROR_FORMAT;
}
