#include "assimp/collada.h"

#include "assimp/archive.h"
#include "assimp/xml.h"

static bool inspect(assimp_reader *reader, const char *text)
{
    static const xml_grouping nodes = {
        {"node", "visual_scene"}, {"instance_node", "instance_node"}, "url"};
    // Assimp gives a node its name or its id, and finds joints and animated nodes by that. Only ids
    // are sure to differ.
    for (xml_tag tag = {.end = text}; xml_next(&tag);) {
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
    zip_archive archive;
    if (!assimp_open_archive(reader, &archive))
        return false;
    for (size_t i = 0; i < archive.count; i++) {
        if (!assimp_ends_with(archive.members[i].name, ".dae"))
            continue;
        const char *text = assimp_unpack_text(reader, &archive.members[i]);
        if (!text || !inspect(reader, text))
            return false;
    }
    return true;
}
