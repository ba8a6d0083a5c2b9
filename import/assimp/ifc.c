#include "assimp/ifc.h"

#include <stdlib.h>
#include <string.h>

// The statement that has the character at `at`, within `text`.
static const char *start_of_statement(const char *text, const char *at)
{
    while (at > text && at[-1] != ';')
        at--;
    return at + strspn(at, " \t\r\n");
}

// Whether the statement from `at` on refers to the entity of that number.
static bool refers_to(const char *at, unsigned long long entity)
{
    while ((at = strpbrk(at, "#;")) != NULL && *at++ == '#')
        if (strtoull(at, NULL, 10) == entity)
            return true;
    return false;
}

// Assimp takes any length that is not metric to be in metres.
static double read_imperial_unit(const char *text)
{
    static const char kind[] = "IFCCONVERSIONBASEDUNIT";
    static const struct {
        const char *name;
        double metres;
    } units[] = {{"'inch'", 0.0254}, {"'foot'", 0.3048}, {"'yard'", 0.9144}, {"'mile'", 1609.344}};
    enum { MOST_UNITS = 256 };
    const char *assignment = strstr(text, "IFCUNITASSIGNMENT"), *at = text;
    for (int tried = 0; assignment && tried < MOST_UNITS && (at = strstr(at + 1, kind)) != NULL;
         tried++) {
        const char *start = start_of_statement(text, at), *name = strchr(at, '\'');
        char quoted[sizeof "'inch'"] = "";
        if (!name || *start != '#' || !refers_to(assignment, strtoull(start + 1, NULL, 10)))
            continue;
        strncat(quoted, name, sizeof quoted - 1);
        for (size_t i = 0; i < sizeof units / sizeof *units; i++)
            if (assimp_ends_with(quoted, units[i].name))
                return units[i].metres;
    }
    return 1;
}

bool assimp_inspect_ifc(assimp_reader *reader)
{
    static const char mark[] = "\xEF\xBB\xBF";
    assimp_bytes *bytes = &reader->source.bytes;
    if (strncmp((const char *)bytes->data, mark, strlen(mark)) == 0)
        *bytes = (assimp_bytes){bytes->data + strlen(mark), bytes->size - strlen(mark)};
    const char *text = (const char *)bytes->data, *schema = strstr(text, "FILE_SCHEMA");
    schema = schema ? strchr(schema, '\'') : NULL;
    if (!schema || !strstr(text, "ISO-10303-21"))
        return assimp_fail(reader, CULET_ERROR_FORMAT, "is not an IFC file: it has no STEP header");
    if (!strstr(text, "END-ISO-10303-21"))
        return assimp_fail(reader, CULET_ERROR_FORMAT, "is cut off: it lacks END-ISO-10303-21");
    if (strncmp(schema, "'IFC2", strlen("'IFC2")) != 0)
        return assimp_fail(reader, CULET_ERROR_FORMAT,
                           "its schema is %.*s; export it as IFC2X3, or as glTF",
                           (int)strcspn(schema + 1, "';"), schema + 1);
    double scale = read_imperial_unit(text);
    reader->to_world = (model_affine){.axes = {{scale, 0, 0}, {0, scale, 0}, {0, 0, scale}}};
    return true;
}
