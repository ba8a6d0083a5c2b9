#include "assimp/ifc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// ---- Units --------------------------------------------------------------------------------------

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
    for (at = strpbrk(at, "#;"); at && *at == '#'; at = strpbrk(at + 1, "#;"))
        if (strtoull(at + 1, NULL, 10) == entity)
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
        snprintf(quoted, sizeof quoted, "%.6s", name);
        for (size_t i = 0; i < sizeof units / sizeof *units; i++)
            if (assimp_ends_with(quoted, units[i].name))
                return units[i].metres;
    }
    return 1;
}

// ---- Strings ------------------------------------------------------------------------------------

// Returns its end.
static char *put_character(char *to, uint32_t code)
{
    if (code < 0x80) {
        bool is_plain = code > ' ' && code != '\'';
        *to = (char)(is_plain ? code : code == '\'' ? '`' : ASSIMP_KEPT_SPACE);
        return to + 1;
    }
    int rest = 1 + (code >= 0x800) + (code >= 0x10000);
    *to++ = (char)(0xFF80 >> rest | code >> 6 * rest);
    while (rest-- > 0)
        *to++ = (char)(0x80 | (code >> 6 * rest & 0x3F));
    return to;
}

static bool read_hex(const char **at, size_t digits, uint32_t *code)
{
    char text[9] = "";
    strncat(text, *at, digits);
    if (strspn(text, "0123456789ABCDEFabcdef") < digits)
        return false;
    *code = (uint32_t)strtoul(text, NULL, 16);
    *at += digits;
    return true;
}

static bool skip(const char **at, const char *text)
{
    bool is_there = strncmp(*at, text, strlen(text)) == 0;
    *at += is_there ? strlen(text) : 0;
    return is_there;
}

// Takes one character, or one run of them in hexadecimal. None grows.
static char *decode_next(const char **at, char *to)
{
    uint32_t code, low;
    if (skip(at, "\\X\\"))
        return read_hex(at, 2, &code) ? put_character(to, code) : to;
    size_t digits = skip(at, "\\X2\\") ? 4 : skip(at, "\\X4\\") ? 8 : 0;
    if (digits == 0) {
        char plain = *(*at)++;
        *to = (char)(plain == ' ' ? ASSIMP_KEPT_SPACE : plain);
        return to + 1;
    }
    while (read_hex(at, digits, &code)) {
        if (code >= 0xD800 && code < 0xDC00 && read_hex(at, digits, &low))
            code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
        to = put_character(to, code < 0x110000 ? code : 0xFFFD);
    }
    skip(at, "\\X0\\");
    return to;
}

// Assimp drops the spaces of a string, and all that is written in hexadecimal. Returns the new end.
static char *protect_strings(char *text)
{
    char *to = text;
    bool is_quoted = false;
    for (const char *at = text; *at;) {
        if (!is_quoted && skip(&at, "/*")) {
            while (*at && !skip(&at, "*/"))
                at++;
        } else if (is_quoted && *at != '\'') {
            to = decode_next(&at, to);
        } else {
            is_quoted ^= *at == '\'';
            *to++ = *at++;
        }
    }
    return to;
}

bool assimp_inspect_ifc(assimp_reader *reader)
{
    char *text = (char *)reader->source.bytes.data;
    const char *schema = strstr(text, "FILE_SCHEMA");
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
    reader->source.bytes.size = (size_t)(protect_strings(text) - text);
    return true;
}
