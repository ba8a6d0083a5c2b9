#include "page.h"

#include <SDL3/SDL_stdinc.h>

enum { KEY_LETTERS = 100, VALUE_LETTERS = 1000, ELLIPSIS = 0x2026 };

void escape_text(char *escaped, size_t size, const char *text, size_t letters)
{
    letters = SDL_min(letters, (size - 1) / 4);
    char *end = escaped, *last = escaped;
    for (Uint32 letter; (letter = SDL_StepUTF8(&text, NULL)) != 0;) {
        bool is_control = letter < 0x20 || (letter >= 0x7f && letter <= 0x9f);
        size_t width = is_control ? 4 : 1;
        if (width > letters) {
            if (letters > 0 || end > escaped) // with no room left, in the place of the last letter
                end = SDL_UCS4ToUTF8(ELLIPSIS, letters > 0 ? end : last);
            break;
        }
        letters -= width;
        last = end;
        end = is_control ? end + snprintf(end, 5, "\\x%02x", letter) : SDL_UCS4ToUTF8(letter, end);
    }
    *end = '\0';
}

void page_clear(text_page *page)
{
    page->used = 0;
    page->is_full = false;
    page->text[0] = '\0';
}

void page_add(text_page *page, const char *key, const char *format, ...)
{
    static const char left_out[] = "… and more\n";
    if (page->is_full)
        return;
    char given[4 * VALUE_LETTERS + 8], value[4 * VALUE_LETTERS + 1], name[4 * KEY_LETTERS + 1];
    va_list values;
    va_start(values, format);
    vsnprintf(given, sizeof given, format, values);
    va_end(values);
    escape_text(name, sizeof name, key, KEY_LETTERS);
    escape_text(value, sizeof value, given, VALUE_LETTERS);

    char *end = page->text + page->used;
    size_t room = sizeof page->text - page->used - sizeof left_out;
    size_t length = (size_t)snprintf(end, room, "%s%s%s\n", name, *name ? "\t" : "", value);
    page->is_full = length >= room;
    page->used += page->is_full ? SDL_strlcpy(end, left_out, sizeof left_out) : length;
}

void page_print(const char *lines)
{
    for (const char *at = lines; *at; at++) {
        if (at == lines || at[-1] == '\n')
            fputs("  ", stdout);
        if (*at == '\t')
            fputs(": ", stdout);
        else
            putchar(*at);
    }
}
