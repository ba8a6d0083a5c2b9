#include "rle_masks.h"

#include <stdlib.h>

// A character holds five bits of a number, the lowest first, and a bit that says that more follow.
enum { DIGIT_BASE = 32, MORE_FOLLOW = 32, FIRST_CHARACTER = '0' };
enum { LONGEST_NUMBER = 16 }; // with escapes and the end of the text

static bool make_room(rle_mask *mask)
{
    if (mask->length + LONGEST_NUMBER <= mask->capacity)
        return true;
    size_t capacity = 2 * (mask->capacity + LONGEST_NUMBER);
    char *text = realloc(mask->text, capacity);
    if (!text)
        return false;
    mask->text = text;
    mask->capacity = capacity;
    return true;
}

// In two's complement, so the top bit of the last character is its sign.
static void append_number(rle_mask *mask, int64_t number)
{
    for (bool has_more = true; has_more;) {
        int digit = (int)((uint64_t)number % DIGIT_BASE);
        number = (number - digit) / DIGIT_BASE;
        has_more = number != (digit < DIGIT_BASE / 2 ? 0 : -1);
        char character = (char)(FIRST_CHARACTER + digit + (has_more ? MORE_FOLLOW : 0));
        if (character == '\\')
            mask->text[mask->length++] = '\\';
        mask->text[mask->length++] = character;
    }
    mask->text[mask->length] = '\0';
}

// From the fourth on, a run is stored as its difference from the last of its kind.
static bool add_run(rle_mask *mask, uint32_t end)
{
    if (!make_room(mask))
        return false;
    uint32_t length = end - mask->end, *latest = &mask->latest[mask->count % 2];
    append_number(mask, (int64_t)length - (mask->count > 2 ? *latest : 0));
    *latest = length;
    mask->end = end;
    mask->count++;
    return true;
}

static int compare_id(const void *id, const void *mask)
{
    uint32_t a = *(const uint32_t *)id, b = ((const rle_mask *)mask)->id;
    return (a > b) - (a < b);
}

static bool add_pixels(rle_mask *masks, size_t count, uint32_t id, uint32_t start, uint32_t end)
{
    rle_mask *mask = id ? bsearch(&id, masks, count, sizeof *masks, compare_id) : NULL;
    return !mask || (add_run(mask, start) && add_run(mask, end));
}

bool encode_masks(const picture *ids, rle_mask *masks, size_t count)
{
    uint32_t id = 0, start = 0, at = 0;
    for (uint32_t x = 0; x < ids->width; x++) {
        for (uint32_t y = 0; y < ids->height; y++, at++) {
            uint32_t here = ids->pixels[(size_t)y * ids->width + x];
            if (here == id)
                continue;
            if (!add_pixels(masks, count, id, start, at))
                return false;
            id = here;
            start = at;
        }
    }
    bool is_encoded = add_pixels(masks, count, id, start, at);
    for (size_t i = 0; i < count && is_encoded; i++)
        is_encoded = masks[i].end == at || add_run(&masks[i], at);
    return is_encoded;
}
