#include "renderer/capture/hierarchy.h"

#include "renderer/capture/vertices.h"

static void write_page(stream *out, const scene *s, const hierarchy *h, uint32_t page)
{
    const page_record *record = scene_page(s, h->first_page + page);
    mesh_record vertices = *scene_mesh(s, h->slot);
    vertices.first_vertex = h->states[page].first_vertex;
    vertices.first_attribute =
        record->first_attribute + vertices.first_vertex * vertices.attribute_words;

    uint8_t sizes[PAGE_CLUSTERS];
    uint32_t sources[PAGE_CLUSTERS], indices[3 * PAGE_TRIANGLES], count = 0;
    captured_page own = {capture_vertices(s, &vertices, h->desc.pages[page].vertex_count),
                         {h->desc.pages[page].cluster_count, sizes},
                         sources};
    for (uint32_t i = 0; i < own.clusters.count; i++) {
        const cluster_record *cluster = scene_cluster(s, record->first_cluster + i);
        const uint32_t *from =
            capture_row_of(s, TABLE_INDICES, record->first_index + 3 * cluster->first_triangle);
        sizes[i] = (uint8_t)cluster->triangle_count;
        sources[i] = cluster->source == NO_PAGE ? 0 : cluster->source;
        for (uint32_t k = 0; k < 3 * cluster->triangle_count; k++)
            indices[count++] = from[k] - vertices.first_vertex;
    }
    own.mesh.levels[0] = (culet_level_desc){indices, count, 0};
    stream_page(out, &own);
}

culet_result capture_write_hierarchy(stream *out, const scene *s, uint32_t slot)
{
    const hierarchy *h = s->meshes.states.items[slot].hierarchy;
    if (!h) {
        stream_hierarchy(out, &(captured_hierarchy){0});
        return out->failure;
    }
    uint32_t count = h->desc.page_count;
    uint8_t *present = memory_zeroed(s->ctx, count, 1);
    if (!present)
        return CULET_ERROR_MEMORY;
    captured_hierarchy whole = {true, h->desc, .present = present};
    for (uint32_t page = 0; page < count; page++) {
        present[page] =
            clusters_of_page(scene_page(s, h->first_page + page)->clusters_and_level) > 0;
        whole.parent_count += h->desc.pages[page].parent_count;
    }
    stream_hierarchy(out, &whole);
    for (uint32_t page = 0; page < count; page++) {
        culet_page_info info = h->desc.pages[page];
        stream_page_info(out, &info);
    }
    for (uint32_t page = 0; page < count; page++)
        if (present[page])
            write_page(out, s, h, page);
    memory_free(s->ctx, present);
    return out->failure;
}

typedef struct page_reader {
    stream *in;
    ARRAY(culet_page_info) infos;
} page_reader;

static bool is_as_described(const captured_page *page, const culet_page_info *info,
                            const culet_page *room)
{
    const captured_mesh *mesh = &page->mesh;
    uint32_t triangles = 0;
    for (uint32_t i = 0; i < MIN(page->clusters.count, PAGE_CLUSTERS); i++)
        triangles += ((const uint8_t *)page->clusters.sizes)[i];
    return mesh->vertex_count == info->vertex_count &&
           page->clusters.count == info->cluster_count &&
           mesh->levels->index_count == 3 * triangles &&
           triangles <= info->cluster_count * CLUSTER_SIZE &&
           !mesh->normals.items == !room->normals && !mesh->tangents.items == !room->tangents &&
           !mesh->colors.items == !room->colors && !mesh->uvs[0].items == !room->uvs[0] &&
           !mesh->uvs[1].items == !room->uvs[1];
}

// The renderer asks for them in the order in which they were written.
static culet_result read_page(void *user, uint32_t number, culet_page *contents, culet_error *error)
{
    const page_reader *reader = user;
    stream *in = reader->in;
    captured_page page = {0};
    stream_page(in, &page);
    stream_expect(
        in, stream_is_sound(in) && is_as_described(&page, &reader->infos.items[number], contents),
        "a page is not as its hierarchy says");
    if (!stream_is_sound(in)) {
        *error = in->ctx->error;
        return in->failure;
    }
    const captured_mesh *mesh = &page.mesh;
    memcpy(contents->positions, mesh->positions, mesh->vertex_count * sizeof(float3));
    capture_decode_vertices(mesh, contents->normals, contents->tangents, contents->colors);
    for (int i = 0; i < 2; i++)
        if (contents->uvs[i])
            memcpy(contents->uvs[i], mesh->uvs[i].items, mesh->vertex_count * sizeof(float2));
    if (mesh->levels->index_count > 0)
        memcpy(contents->indices, mesh->levels->indices,
               mesh->levels->index_count * sizeof(uint32_t));
    memcpy(contents->triangle_counts, page.clusters.sizes, page.clusters.count);
    memcpy(contents->sources, page.sources, page.clusters.count * sizeof(uint32_t));
    return CULET_OK;
}

static culet_result read_infos(page_reader *reader, const captured_hierarchy *whole)
{
    uint64_t parents = 0;
    for (uint32_t i = 0; i < whole->desc.page_count && stream_is_sound(reader->in); i++) {
        TRY(ARRAY_EXTEND(reader->in->ctx, &reader->infos, i + 1));
        stream_page_info(reader->in, &reader->infos.items[i]);
        parents += reader->infos.items[i].parent_count;
    }
    stream_expect(reader->in, parents == whole->parent_count,
                  "a hierarchy's parents do not add up");
    return reader->in->failure;
}

culet_result capture_restore_hierarchy(stream *in, scene *s, captured_hierarchy whole,
                                       const char *label, culet_mesh *made)
{
    page_reader reader = {.in = in};
    culet_result result = read_infos(&reader, &whole);
    whole.desc.pages = reader.infos.items;
    whole.desc.read = read_page;
    whole.desc.user = &reader;
    if (result == CULET_OK)
        result = meshes_create_in_part(
            s, &(culet_mesh_desc){.label = label, .hierarchy = &whole.desc}, whole.present, made);
    ARRAY_FREE(s->ctx, &reader.infos);
    return result;
}
