// Numbers from text, and text for terminals.
#ifndef APPS_TEXT_H
#define APPS_TEXT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// Has the compiler check the arguments that follow a format.
#ifdef __GNUC__
#define PRINTF_LIKE(format_at) __attribute__((format(__printf__, format_at, format_at + 1)))
#else
#define PRINTF_LIKE(format_at)
#endif

// Each reads exactly `count` decimal numbers with `separator` between them, and nothing else.
bool parse_whole_numbers(const char *text, char separator, size_t count, uint64_t *values);
bool parse_finite_numbers(const char *text, char separator, size_t count, double *values);

// Whether a name's last dot starts `ending`, which is in small letters, in any case.
bool has_ending(const char *name, const char *ending);

// Prints text from a file or a user, with whatever could steer a terminal escaped.
void print_escaped(FILE *stream, const char *text);

// The same, but line breaks stay.
void print_escaped_lines(FILE *stream, const char *text);

typedef struct grouped_number {
    char text[27];
} grouped_number;

// 1234567 as "1,234,567".
grouped_number grouped(uint64_t value);

typedef struct exact_number {
    char text[32];
} exact_number;

// Without needless digits, but enough to read the same number back.
exact_number exact(double value);

// What follows a noun when there are `count` of it: "s" or "".
const char *plural(uint64_t count);

#endif
