// Steps through the tags of XML text. Whether it is well formed is left to assimp.
#ifndef CULET_IMPORT_ASSIMP_XML_H
#define CULET_IMPORT_ASSIMP_XML_H

#include "assimp/reader.h"

typedef struct xml_text {
    const char *start;
    size_t length;
} xml_text;

typedef struct xml_tag {
    const char *start, *end; // at its <, and after its >
    xml_text name;           // without a prefix
    bool opens, closes;      // an empty element does both
} xml_tag;

// Moves on to the next tag. To find the first, set `end` to the text, which ends in a 0.
bool xml_next(xml_tag *tag);

bool xml_equals(xml_text text, const char *other);

static inline bool xml_opens(const xml_tag *tag, const char *name)
{
    return tag->opens && xml_equals(tag->name, name);
}

// Of any prefix, and with its entities as they are. Its `start` is NULL if there is none.
xml_text xml_attribute(const xml_tag *tag, const char *name);

// The tags by which groups hold each other: by nesting, and by reference to an `id`.
typedef struct xml_grouping {
    const char *groups[2], *references[2];
    const char *attribute; // of a reference
} xml_grouping;

// Assimp copies a group for each reference, by recursion. This refuses groups that hold themselves,
// or that would make too deep or too large a tree.
bool xml_check_groups(assimp_reader *reader, const char *text, const xml_grouping *grouping);

#endif
