#include "assimp/ply.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ELEMENTS = 64, MAX_PROPERTIES = 1024, WORD = 32 };

// Sizes in bytes; `count_size` is 0 unless it is a list.
typedef struct ply_property {
    uint8_t count_size, size;
} ply_property;

typedef struct ply_element {
    char name[WORD];
    uint64_t count;
    const ply_property *properties, *end;
} ply_element;

typedef struct ply_file {
    char *at, *end;
    char *kept; // of text: the end of the lines that have been closed up
    bool is_text, is_big_endian;
    ply_element elements[MAX_ELEMENTS];
    ply_property properties[MAX_PROPERTIES];
    uint32_t element_count, property_count;
} ply_file;

// ---- The header ---------------------------------------------------------------------------------

static uint8_t size_of_type(const char *type)
{
    static const struct {
        const char *names[2];
        uint8_t size;
    } types[] = {{{"char", "int8"}, 1},     {{"uchar", "uint8"}, 1},   {{"short", "int16"}, 2},
                 {{"ushort", "uint16"}, 2}, {{"int", "int32"}, 4},     {{"uint", "uint32"}, 4},
                 {{"float", "float32"}, 4}, {{"double", "float64"}, 8}};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (strcmp(type, types[i].names[0]) == 0 || strcmp(type, types[i].names[1]) == 0)
            return types[i].size;
    return 0;
}

static void add_element(assimp_reader *reader, ply_file *file, char words[][WORD])
{
    if (!assimp_within_limit(reader, file->element_count + 1, MAX_ELEMENTS,
                             "kinds of element or more"))
        return;
    ply_element *element = &file->elements[file->element_count++];
    memcpy(element->name, words[1], WORD);
    element->count = strtoull(words[2], NULL, 10);
    element->properties = element->end = file->properties + file->property_count;
}

static void add_property(assimp_reader *reader, ply_file *file, char words[][WORD])
{
    bool is_list = strcmp(words[1], "list") == 0;
    ply_property property = {is_list ? size_of_type(words[2]) : 0,
                             size_of_type(words[is_list ? 3 : 1])};
    const char *name = words[is_list ? 4 : 2];
    bool counts_in_integers =
        property.count_size > 0 && !strstr(words[2], "float") && property.count_size < 8;
    if (file->element_count == 0 || property.size == 0 || (is_list && !counts_in_integers)) {
        assimp_fail(reader, CULET_ERROR_FORMAT,
                    "its property \"%s\" has no element, or no type of PLY", name);
        return;
    }
    if (!assimp_within_limit(reader, file->property_count + 1, MAX_PROPERTIES,
                             "properties or more"))
        return;
    ply_element *element = &file->elements[file->element_count - 1];
    file->properties[file->property_count++] = property;
    element->end++;
    if (strcmp(element->name, "face") == 0 && strcmp(name, "red") == 0)
        assimp_omit(reader, AFFECTS_COLOR, "colours of faces");
    if (strcmp(element->name, "face") == 0 && strcmp(name, "texcoord") == 0)
        assimp_omit(reader, AFFECTS_COLOR, "seams between the UVs of faces");
    if (strcmp(element->name, "edge") == 0 && element->count > 0)
        assimp_omit(reader, AFFECTS_SHAPE, "edges");
}

// Takes the first words of a line, and steps over it.
static void read_words(ply_file *file, char words[][WORD], int count)
{
    for (int i = 0; i < count; i++) {
        file->at += strspn(file->at, " \t");
        size_t length = strcspn(file->at, " \t\r\n");
        snprintf(words[i], WORD, "%.*s", (int)(length < WORD ? length : WORD), file->at);
        file->at += length;
    }
    file->at += strcspn(file->at, "\r\n");
    file->at += *file->at == '\r';
    file->at += *file->at == '\n';
}

static bool read_header(assimp_reader *reader, ply_file *file)
{
    char words[5][WORD];
    read_words(file, words, 1);
    if (strcmp(words[0], "ply") != 0 && strcmp(words[0], "PLY") != 0)
        return assimp_fail(reader, CULET_ERROR_FORMAT,
                           "is not a PLY file: it does not begin with \"ply\"");
    while (*file->at && !assimp_failed(reader)) {
        read_words(file, words, 5);
        if (strcmp(words[0], "end_header") == 0)
            return true;
        if (strcmp(words[0], "format") == 0) {
            file->is_text = strcmp(words[1], "ascii") == 0;
            file->is_big_endian = strcmp(words[1], "binary_big_endian") == 0;
        } else if (strcmp(words[0], "element") == 0) {
            add_element(reader, file, words);
        } else if (strcmp(words[0], "property") == 0) {
            add_property(reader, file, words);
        }
    }
    return assimp_fail(reader, CULET_ERROR_FORMAT, "is cut off: its header has no end");
}

// ---- The data -----------------------------------------------------------------------------------

static bool skip_binary(ply_file *file, const ply_element *element)
{
    for (const ply_property *property = element->properties; property < element->end; property++) {
        size_t left = (size_t)(file->end - file->at), width = property->count_size;
        uint64_t count = width == 0;
        for (size_t i = 0; i < width && width <= left; i++)
            count = count << 8 | (uint8_t)file->at[file->is_big_endian ? i : width - 1 - i];
        if (width + count * property->size > left)
            return false;
        file->at += width + count * property->size;
    }
    return true;
}

// Returns it, or NULL at the end of the line.
static char *skip_word(ply_file *file)
{
    char *word = file->at + strspn(file->at, " \t");
    file->at = word + strcspn(word, " \t\r\n");
    return file->at > word ? word : NULL;
}

// Assimp loses the line after a blank one, and a last one without an end.
static void keep_line(ply_file *file, const char *start)
{
    size_t length = (size_t)(file->at - start);
    file->at += *file->at != '\0';
    memmove(file->kept, start, length);
    file->kept += length;
    *file->kept++ = '\n';
    file->at = file->at > file->kept ? file->at : file->kept;
}

static bool skip_line(ply_file *file, const ply_element *element)
{
    const char *start = file->at += strspn(file->at, " \t\r\n");
    for (const ply_property *property = element->properties; property < element->end; property++) {
        const char *word = skip_word(file);
        // Without faces, Blender has declared their list among the vertex's properties.
        if (!word && property->count_size && property > element->properties && *file->at)
            break;
        for (uint64_t count = word && property->count_size ? strtoull(word, NULL, 10) : 0;
             word && count > 0; count--)
            word = skip_word(file);
        if (!word)
            return false;
    }
    file->at += strcspn(file->at, "\r\n");
    keep_line(file, start);
    return true;
}

bool assimp_inspect_ply(assimp_reader *reader)
{
    char *text = (char *)reader->source.bytes.data;
    ply_file file = {.at = text, .end = text + reader->source.bytes.size};
    if (!read_header(reader, &file))
        return false;
    file.kept = file.at;
    for (const ply_element *element = file.elements; element < file.elements + file.element_count;
         element++)
        for (uint64_t i = 0; i < element->count; i++)
            if (element->properties == element->end ||
                !(file.is_text ? skip_line : skip_binary)(&file, element))
                return assimp_fail(reader, CULET_ERROR_FORMAT,
                                   "is cut off or broken at %s %" PRIu64 " of %" PRIu64,
                                   element->name, i, element->count);
    if (file.is_text)
        reader->source.bytes.size = (size_t)(file.kept - text);
    return true;
}
