#include "assimp/collada.h"

#include "assimp/archive.h"
#include "assimp/xml.h"

#include <stdlib.h>
#include <string.h>

// Assimp reserves room for any count.
static void check_count(assimp_reader *reader, const xml_tag *tag, size_t text_size)
{
    xml_text count = tag->opens ? xml_attribute(tag, "count") : (xml_text){0};
    if (count.start && strtoull(count.start, NULL, 10) > text_size)
        assimp_fail(reader, CULET_ERROR_FORMAT, "a <%.*s> counts more than the file can hold",
                    (int)tag->name.length, tag->name.start);
}

// At a stray character, assimp appends indices until memory runs out.
static void check_indices(assimp_reader *reader, const xml_tag *tag)
{
    if (xml_opens(tag, "p") && !tag->closes &&
        tag->end[strspn(tag->end, "0123456789+- \t\r\n")] != '<')
        assimp_fail(reader, CULET_ERROR_FORMAT,
                    "a list of indices is cut off, or holds other text");
}

static bool inspect(assimp_reader *reader, const char *text)
{
    static const xml_grouping nodes = {
        {"node", "visual_scene"}, {"instance_node", "instance_node"}, "url"};
    size_t size = strlen(text);
    bool is_in_mesh = false;
    for (xml_tag tag = {.end = text}; xml_next(&tag);) {
        if (xml_equals(tag.name, "mesh"))
            is_in_mesh = !tag.closes;
        check_count(reader, &tag, size);
        if (is_in_mesh)
            check_indices(reader, &tag);
        // Assimp finds joints and animated nodes by what it calls them. Only ids are sure to
        // differ.
        reader->source.names_nodes_by_id |= xml_opens(&tag, "skin") || xml_opens(&tag, "channel");
        reader->has_orthographic_camera |= xml_opens(&tag, "orthographic");
    }
    return xml_check_groups(reader, text, &nodes);
}

bool assimp_inspect_collada(assimp_reader *reader)
{
    // Assimp would take it for an archive whatever its extension.
    const uint8_t *text = reader->source.bytes.data;
    return text[0] == 'P' && text[1] == 'K' ? assimp_inspect_zipped_collada(reader)
                                            : inspect(reader, (const char *)text);
}

bool assimp_inspect_zipped_collada(assimp_reader *reader)
{
    assimp_archive archive;
    if (!assimp_read_archive(reader, ".dae", &archive))
        return false;
    for (uint32_t i = 0; i < archive.count; i++)
        if (archive.members[i].text && !inspect(reader, archive.members[i].text))
            return false;
    return true;
}
