#include "trajectory/fields.h"

#include "trajectory/number.h"

#include <math.h>
#include <string.h>

#define BLANKS " \t"

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static void trim_end(char *text)
{
    for (size_t length = strlen(text); length > 0 && strchr(BLANKS, text[length - 1]); length--)
        text[length - 1] = '\0';
}

// Commas that all lie between digits, in a row that blanks divide too, are decimal commas.
static const char *separators_of(const char *row)
{
    if (strchr(row, ';'))
        return ";";
    for (const char *comma = strchr(row, ','); comma; comma = strchr(comma + 1, ','))
        if (comma == row || !is_digit(comma[-1]) || !is_digit(comma[1]))
            return ",";
    return strpbrk(row, BLANKS) ? BLANKS : ",";
}

// Ends the field at `*rest`, and steps to the next, or to NULL.
static char *take_field(char **rest, const char *separators)
{
    char *field = *rest + strspn(*rest, BLANKS);
    char *quote = *field == '"' ? strchr(field + 1, '"') : NULL;
    char *end = quote ? quote : field;
    end += strcspn(end, separators);
    *rest = *end ? end + 1 : NULL;
    *end = '\0';
    trim_end(field);
    if (quote && !quote[1]) {
        *quote = '\0';
        field += 1 + strspn(field + 1, BLANKS);
        trim_end(field);
    }
    return field;
}

bool trajectory_begins_comment(const char *text)
{
    static const char *const errors[] = {"#N/A", "#VALUE!", "#DIV/0!", "#REF!", "#NAME?", "#NUM!"};
    if (*text != '#')
        return false;
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++)
        if (strncmp(text, errors[i], strlen(errors[i])) == 0)
            return false;
    return true;
}

void trajectory_split(char *row, trajectory_fields *fields)
{
    row += strspn(row, BLANKS);
    char *hash = strchr(row, '#');
    if (hash && trajectory_begins_comment(hash))
        *hash = '\0';
    trim_end(row);
    const char *separators = separators_of(row);
    fields->count = fields->width = 0;
    while (row) {
        char *field = take_field(&row, separators);
        if (fields->width < TRAJECTORY_MAX_FIELDS)
            fields->text[fields->width] = field;
        fields->width++;
        if (*field)
            fields->count = fields->width;
    }
}

bool trajectory_field_number(trajectory_reader *reader, const char *name, const char *text,
                             double *value)
{
    if (!*text)
        return trajectory_fail(reader, "%s is missing", name);
    return (trajectory_parse_number(text, value) && isfinite(*value)) ||
           trajectory_fail(reader, "%s is \"%.40s\", which is not a finite number", name, text);
}
