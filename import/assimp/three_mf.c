#include "assimp/three_mf.h"

#include "assimp/archive.h"
#include "assimp/xml.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// ---- Parts --------------------------------------------------------------------------------------

typedef struct model_part {
    const assimp_member *member;
    const char *text;
    xml_text resources; // within that element
    bool has_items;     // which only the main part has
} model_part;

static void read_part(const assimp_member *member, model_part *part)
{
    *part = (model_part){.member = member, .text = member->text};
    for (xml_tag tag = {.end = part->text}; xml_next(&tag);) {
        part->has_items |= xml_opens(&tag, "item");
        if (!xml_equals(tag.name, "resources") || (tag.opens && tag.closes))
            continue;
        if (tag.opens)
            part->resources = (xml_text){tag.end, 0};
        else if (part->resources.start)
            part->resources.length = (size_t)(tag.start - part->resources.start);
    }
}

static char *append(char *at, const char *start, size_t length)
{
    return length > 0 ? (char *)memcpy(at, start, length) + length : at;
}

// Slicers put each mesh into a part of its own, by the production extension. Assimp reads only the
// main part, so that gets the resources of all.
static const char *join_parts(assimp_reader *reader, const model_part *parts, size_t count,
                              const model_part *top)
{
    uint64_t size = strlen(top->text);
    for (const model_part *part = parts; part < parts + count; part++)
        size += part != top ? part->resources.length : 0;
    assimp_within_limit(reader, size, UINT32_MAX - 1, "bytes of XML");
    char *text = assimp_scratch(reader, size + 1, 1);
    if (!text)
        return NULL;
    const char *rest = top->resources.start ? top->resources.start : top->text + strlen(top->text);
    char *at = append(text, top->text, (size_t)(rest - top->text));
    for (const model_part *part = parts; part < parts + count; part++)
        if (part != top)
            at = append(at, part->resources.start, part->resources.length);
    append(at, rest, strlen(rest));
    return text;
}

// Returns the text of the whole model, which the source's main part then holds.
static const char *read_model(assimp_reader *reader, const assimp_archive *archive)
{
    model_part *parts = assimp_scratch(reader, archive->count, sizeof *parts), *top = NULL;
    size_t count = 0;
    bool has_relationships = false;
    for (size_t i = 0; i < archive->count && !assimp_failed(reader); i++) {
        const assimp_member *member = &archive->members[i];
        has_relationships |= strcmp(member->name, "_rels/.rels") == 0 && !member->is_empty;
        if (!member->text)
            continue;
        read_part(member, &parts[count]);
        top = !top && parts[count].has_items ? &parts[count] : top;
        count++;
    }
    if (!top || !has_relationships) {
        assimp_fail(reader, CULET_ERROR_FORMAT, "is a ZIP archive, but no 3MF with items to build");
        return NULL;
    }
    const char *text = count > 1 ? join_parts(reader, parts, count, top) : top->text;
    return text && assimp_replace_member(reader, top->member, text) ? text : NULL;
}

// ---- The model ----------------------------------------------------------------------------------

typedef struct model_scan {
    assimp_reader *reader;
    json_t *sizes;         // of each resource, by id: how many colours, materials or UVs it has
    json_t *latest;        // the size of the latest
    uint32_t vertex_count; // of the latest mesh
    long property;         // of its latest triangle that has one, or -1
    bool has_mixed_triangles;
} model_scan;

static void read_unit(assimp_reader *reader, xml_text unit)
{
    static const struct {
        const char *name;
        double metres;
    } units[] = {
        {"micron", 1e-6}, {"centimeter", 0.01}, {"inch", 0.0254}, {"foot", 0.3048}, {"meter", 1}};
    double metres = 0.001;
    for (size_t i = 0; i < sizeof units / sizeof *units; i++)
        metres = xml_equals(unit, units[i].name) ? units[i].metres : metres;
    reader->to_world = assimp_from_z_up(metres);
}

// Only XML's own five.
static void decode_entities(xml_text text, char *to, size_t room)
{
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    const char *end = text.start + text.length;
    for (const char *at = text.start; at < end && room-- > 1; to++) {
        size_t i = 0;
        while (i < 5 && strncmp(at, entities[i], strlen(entities[i])) != 0)
            i++;
        *to = *(i < 5 ? &"&<>\"'"[i] : at);
        at += i < 5 ? strlen(entities[i]) : 1;
    }
    *to = '\0';
}

static void add_resource(model_scan *scan, const xml_tag *tag, xml_text id)
{
    assimp_reader *reader = scan->reader;
    if (json_object_getn(scan->sizes, id.start, id.length))
        assimp_fail(reader, CULET_ERROR_FORMAT, "two of its resources have the id %ld",
                    strtol(id.start, NULL, 10));
    assimp_intern(reader, scan->sizes, id.start, id.length, 0);
    scan->latest = json_object_getn(scan->sizes, id.start, id.length);
    scan->vertex_count = 0;
    scan->property = -1;

    xml_text name = xml_attribute(tag, "name");
    char key[32], text[AI_MAXLEN];
    if (name.length == 0)
        return;
    decode_entities(name, text, sizeof text);
    snprintf(key, sizeof key, "Object_%ld", strtol(id.start, NULL, 10));
    if (json_object_set_new(reader->object_names, key, json_string_nocheck(text)) != 0)
        assimp_out_of_memory(reader);
}

static void check_index(model_scan *scan, const xml_tag *tag, const char *name, uint32_t count)
{
    xml_text text = xml_attribute(tag, name);
    long long index = text.start ? strtoll(text.start, NULL, 10) : 0;
    if (text.start && (index < 0 || index >= count))
        assimp_fail(scan->reader, CULET_ERROR_FORMAT,
                    "a %.*s has %s=\"%lld\", but there are %" PRIu32, (int)tag->name.length,
                    tag->name.start, name, index, count);
}

// A group that assimp does not know is not followed.
static void check_property(model_scan *scan, const xml_tag *tag, const char *name)
{
    xml_text group = xml_attribute(tag, "pid");
    uint32_t size = group.start ? assimp_find(scan->sizes, group.start, group.length) : MODEL_NONE;
    check_index(scan, tag, name, size);
}

static void check_triangle(model_scan *scan, const xml_tag *tag)
{
    if (!xml_attribute(tag, "p1").start && !xml_attribute(tag, "p2").start &&
        !xml_attribute(tag, "p3").start)
        return;
    static const char *const names[][2] = {{"v1", "p1"}, {"v2", "p2"}, {"v3", "p3"}};
    for (int i = 0; i < 3; i++) {
        check_index(scan, tag, names[i][0], scan->vertex_count);
        check_property(scan, tag, names[i][1]);
    }
    // Assimp keeps one material for a mesh, and one colour or UV for a vertex.
    xml_text own = xml_attribute(tag, "p1");
    long property = own.start ? strtol(own.start, NULL, 10) : 0;
    scan->has_mixed_triangles |= scan->property >= 0 && scan->property != property;
    scan->property = property;
}

static void scan_tag(model_scan *scan, const xml_tag *tag)
{
    if (xml_opens(tag, "vertex")) {
        scan->vertex_count++;
    } else if (xml_opens(tag, "triangle")) {
        check_triangle(scan, tag);
    } else if (xml_opens(tag, "model")) {
        read_unit(scan->reader, xml_attribute(tag, "unit"));
    } else if (xml_opens(tag, "base") || xml_opens(tag, "color") || xml_opens(tag, "tex2coord")) {
        json_integer_set(scan->latest, json_integer_value(scan->latest) + 1);
    } else if (xml_opens(tag, "object") || xml_opens(tag, "basematerials") ||
               xml_opens(tag, "colorgroup") || xml_opens(tag, "texture2dgroup")) {
        xml_text id = xml_attribute(tag, "id");
        if (id.start)
            add_resource(scan, tag, id);
        check_property(scan, tag, "pindex");
    }
}

bool assimp_inspect_3mf(assimp_reader *reader)
{
    static const xml_grouping objects = {{"object", "object"}, {"component", "item"}, "objectid"};
    assimp_archive archive;
    const char *text =
        assimp_read_archive(reader, ".model", &archive) ? read_model(reader, &archive) : NULL;
    if (!text)
        return false;
    model_scan scan = {.reader = reader, .sizes = json_object()};
    for (xml_tag tag = {.end = text}; !assimp_failed(reader) && xml_next(&tag);)
        scan_tag(&scan, &tag);
    json_decref(scan.sizes);
    if (scan.has_mixed_triangles)
        assimp_omit(reader, AFFECTS_COLOR, "borders of colour between the triangles of a mesh");
    return xml_check_groups(reader, text, &objects);
}
