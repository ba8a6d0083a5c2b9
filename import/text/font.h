// A font's face, the glyphs that have been asked of it, and the textures that hold them.
#ifndef CULET_IMPORT_TEXT_FONT_H
#define CULET_IMPORT_TEXT_FONT_H

#include <culet/culet_text.h>
#include <freetype/freetype.h>

enum { ATLAS_SIDE = 4096, MAX_GLYPH_SIDE = 2048 };

// Lengths are in pixels, with y down.
typedef struct font_glyph {
    uint32_t index; // in the face
    int32_t advance;
    int32_t left, top;      // of its bitmap, from the pen
    uint32_t width, height; // of its bitmap; 0 if it has no ink
    uint8_t *coverage;
    uint32_t x, y; // of its cell in its page
    culet_texture texture;
    float uv[4];
} font_glyph;

// A texture with the glyphs from `first` up to the next page's.
typedef struct font_page {
    size_t first;
    culet_texture texture;
} font_page;

// A glyph with ink, in a text.
typedef struct placed_glyph {
    size_t glyph;
    int64_t pen[2], line_width;
} placed_glyph;

#define FONT_LIST(type)                                                                            \
    struct {                                                                                       \
        type *at;                                                                                  \
        size_t count, capacity;                                                                    \
    }

struct culet_font {
    culet_renderer *renderer;
    FT_Library library;
    FT_Face face;
    uint8_t *file; // NULL for the built-in font
    uint32_t stand_in;
    int32_t baseline, line_height;

    uint32_t *glyph_numbers; // for each of the face's glyphs, 1 + its place in `glyphs`, or 0
    FONT_LIST(font_glyph) glyphs;
    FONT_LIST(font_page) pages;
    size_t paged_glyphs;

    // Of the latest text. They are kept so that the next one need not allocate.
    FONT_LIST(placed_glyph) placed;
    FONT_LIST(culet_sprite_desc) sprites;
};

extern const uint8_t default_font[];
extern const size_t default_font_size;

// Makes room for `count` items. `at` is the address of the pointer to them.
bool font_reserve(void *at, size_t *capacity, size_t count, size_t item_size);
#define FONT_RESERVE(list, count)                                                                  \
    font_reserve(&(list).at, &(list).capacity, count, sizeof *(list).at)

culet_result font_report(culet_error *error, culet_result code, const char *cause);
culet_result font_report_renderer(const culet_font *font, culet_error *error);

// Finds a character's place in `glyphs`, and rasterizes it if it is new.
culet_result font_find_glyph(culet_font *font, uint32_t character, size_t *glyph,
                             culet_error *error);

// What to add to the pen between two glyphs, given by their indices in the face.
int32_t font_kerning(const culet_font *font, uint32_t left, uint32_t right);

// Gives each glyph that has none yet its texture.
culet_result font_update_atlas(culet_font *font, culet_error *error);

// Destroys the pages from `first` on.
void font_drop_pages(culet_font *font, size_t first);

#endif
