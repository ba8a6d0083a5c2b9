#include "trajectory/number.h"

#include <charconv>
#include <cstring>

bool trajectory_parse_number(const char *text, double *value)
{
    const char *start = text + (text[0] == '+' && text[1] != '-'), *end = text + std::strlen(text);
    const std::from_chars_result result = std::from_chars(start, end, *value);
    return result.ec == std::errc() && result.ptr == end;
}
