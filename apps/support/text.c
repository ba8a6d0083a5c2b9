#include "text.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// The C library would also take spaces, hexadecimal, "inf" and a minus sign on a whole number.
static bool is_field(const char *text, const char *end, const char *allowed, int next)
{
    return end != text && end == text + strspn(text, allowed) && *end == next;
}

bool parse_whole_numbers(const char *text, char separator, size_t count, uint64_t *values)
{
    for (size_t i = 0; i < count; i++) {
        char *end;
        errno = 0;
        values[i] = strtoull(text, &end, 10);
        if (errno != 0 || !is_field(text, end, "0123456789", i + 1 < count ? separator : '\0'))
            return false;
        text = end + 1;
    }
    return true;
}

bool parse_finite_numbers(const char *text, char separator, size_t count, double *values)
{
    for (size_t i = 0; i < count; i++) {
        char *end;
        text += i > 0 ? strspn(text, " ") : 0; // as in "1, 2, 3"
        values[i] = strtod(text, &end);
        if (!isfinite(values[i]) ||
            !is_field(text, end, "0123456789+-.eE", i + 1 < count ? separator : '\0'))
            return false;
        text = end + 1;
    }
    return true;
}

static void escape(FILE *stream, const char *text, bool keep_lines)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] <= 0x9f) // the second range of controls
            fprintf(stream, "\\x%02x", *++at);
        else if ((*at < 0x20 && !(keep_lines && *at == '\n')) || *at == 0x7f)
            fprintf(stream, "\\x%02x", *at);
        else
            fputc(*at, stream);
    }
}

void print_escaped(FILE *stream, const char *text)
{
    escape(stream, text, false);
}

void print_escaped_lines(FILE *stream, const char *text)
{
    escape(stream, text, true);
}

grouped_number grouped(uint64_t value)
{
    char digits[21];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, value);
    grouped_number number = {{0}};
    char *out = number.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    return number;
}

exact_number exact(double value)
{
    exact_number number;
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value + 0.0); // -0 becomes 0
        if (strtod(number.text, NULL) == value)
            break;
    }
    return number;
}

const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

bool has_ending(const char *name, const char *ending)
{
    const char *dot = strrchr(name, '.');
    if (!dot || strlen(dot) != strlen(ending))
        return false;
    for (size_t i = 0; dot[i]; i++)
        if (tolower((unsigned char)dot[i]) != ending[i])
            return false;
    return true;
}
