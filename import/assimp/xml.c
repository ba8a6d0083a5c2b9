#include "assimp/xml.h"

#include <string.h>

static const char blanks[] = " \t\r\n";

// ---- Tags ---------------------------------------------------------------------------------------

static xml_text read_name(const char *at)
{
    xml_text name = {at, strcspn(at, " \t\r\n/>=")};
    const char *colon = memchr(at, ':', name.length);
    return colon ? (xml_text){colon + 1, name.length - (size_t)(colon + 1 - at)} : name;
}

// The > of a tag, which may not lie within quotes; or NULL.
static const char *find_end(const char *at)
{
    while ((at = strpbrk(at, "\"'>")) != NULL && *at != '>') {
        at = strchr(at + 1, *at);
        if (!at++)
            return NULL;
    }
    return at;
}

bool xml_next(xml_tag *tag)
{
    const char *at = strchr(tag->end, '<');
    while (at && (at[1] == '!' || at[1] == '?')) {
        at = strstr(at, strncmp(at, "<!--", 4) == 0 ? "-->" : at[2] == '[' ? "]]>" : ">");
        at = at ? strchr(at, '<') : NULL;
    }
    const char *end = at ? find_end(at) : NULL;
    if (!end)
        return false;
    bool is_end_tag = at[1] == '/';
    *tag = (xml_tag){at, end + 1, read_name(at + 1 + is_end_tag), !is_end_tag,
                     is_end_tag || end[-1] == '/'};
    return true;
}

bool xml_equals(xml_text text, const char *other)
{
    return text.start && text.length == strlen(other) &&
           memcmp(text.start, other, text.length) == 0;
}

xml_text xml_attribute(const xml_tag *tag, const char *name)
{
    const char *at = tag->name.start + tag->name.length;
    for (;;) {
        at += strspn(at, blanks);
        const char *quote = strpbrk(at, "\"'>");
        const char *end = *quote == '>' ? NULL : strchr(quote + 1, *quote);
        if (!end)
            return (xml_text){0};
        if (xml_equals(read_name(at), name))
            return (xml_text){quote + 1, (size_t)(end - quote - 1)};
        at = end + 1;
    }
}

// ---- Groups -------------------------------------------------------------------------------------

enum { MAX_DEPTH = 1024 };

// A group, or a reference to one.
typedef struct element {
    xml_text target;      // of a reference
    uint32_t parent, end; // what it holds follows it up to `end`
    uint64_t size;        // of its tree, once known
    uint32_t depth;
    bool is_open;
} element;

typedef struct forest {
    assimp_reader *reader;
    element *elements;
    json_t *ids;
} forest;

static bool is_either(const xml_tag *tag, const char *const names[2])
{
    return xml_equals(tag->name, names[0]) || xml_equals(tag->name, names[1]);
}

static uint32_t list_elements(forest *all, const char *text, const xml_grouping *grouping)
{
    uint32_t count = 0, open = MODEL_NONE;
    for (xml_tag tag = {.end = text}; xml_next(&tag);) {
        bool is_group = is_either(&tag, grouping->groups);
        if (tag.opens && (is_group || is_either(&tag, grouping->references))) {
            xml_text key = xml_attribute(&tag, is_group ? "id" : grouping->attribute);
            all->elements[count] = (element){.parent = open, .end = count + 1};
            if (is_group && key.start)
                assimp_intern(all->reader, all->ids, key.start, key.length, count);
            if (is_group)
                open = count;
            else if (key.length > 0 && key.start[0] == '#')
                all->elements[count].target = (xml_text){key.start + 1, key.length - 1};
            else
                all->elements[count].target = key;
            count++;
        }
        if (tag.closes && is_group && open != MODEL_NONE) {
            all->elements[open].end = count;
            open = all->elements[open].parent;
        }
    }
    return count;
}

// `above` counts the groups that hold it.
static void measure(forest *all, uint32_t index, uint32_t above)
{
    xml_text target = all->elements[index].target;
    uint32_t group = target.start ? assimp_find(all->ids, target.start, target.length) : index;
    if (group == MODEL_NONE)
        return;
    element *own = &all->elements[group];
    if (own->is_open)
        assimp_fail(
            all->reader, CULET_ERROR_FORMAT, "the nodes form a cycle: \"%.*s\" holds itself",
            (int)(target.length < 80 ? target.length : 80), target.start ? target.start : "");
    if (own->size == 0 && above < MAX_DEPTH) {
        own->is_open = true;
        own->size = 1;
        for (uint32_t i = group + 1; i < own->end && !assimp_failed(all->reader);
             i = all->elements[i].end) {
            measure(all, i, above + 1);
            own->size += all->elements[i].size;
            own->depth = own->depth > all->elements[i].depth ? own->depth : all->elements[i].depth;
        }
        own->depth++;
        own->is_open = false;
    }
    assimp_within_limit(all->reader, own->size, CULET_MAX_INSTANCES, "nodes or more");
    assimp_within_limit(all->reader, above + (own->depth > 0 ? own->depth : 1), MAX_DEPTH,
                        "levels of nodes or more");
    all->elements[index].size = own->size;
    all->elements[index].depth = own->depth;
}

bool xml_check_groups(assimp_reader *reader, const char *text, const xml_grouping *grouping)
{
    size_t room = 0;
    for (xml_tag tag = {.end = text}; xml_next(&tag);)
        room += tag.opens &&
                (is_either(&tag, grouping->groups) || is_either(&tag, grouping->references));
    forest all = {reader, assimp_scratch(reader, room, sizeof(element)), json_object()};
    uint32_t count = all.elements ? list_elements(&all, text, grouping) : 0;
    uint64_t nodes = 0;
    for (uint32_t i = 0; i < count && !assimp_failed(reader); i = all.elements[i].end) {
        measure(&all, i, 0);
        nodes += all.elements[i].size;
    }
    json_decref(all.ids);
    return !assimp_failed(reader) &&
           import_charge_unpacking(&reader->budget, nodes * sizeof(struct aiNode),
                                   &reader->failure);
}
