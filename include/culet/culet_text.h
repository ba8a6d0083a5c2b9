// Text for canvases: each glyph becomes a sprite. Part of the import library. The conventions of
// culet_canvas.h hold here too, but a failure's cause goes to `error`, which may be NULL.
#ifndef CULET_TEXT_H
#define CULET_TEXT_H

#include <culet/culet_canvas.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    CULET_MAX_FONT_PIXELS = 1024,
    CULET_MAX_FONT_BYTES = 1 << 30,
    CULET_MAX_TEXT_BYTES = 1 << 22, // of one string
};

// A typeface at one size, and the textures that hold its glyphs in one renderer. Only the thread
// that is using the renderer may use it.
typedef struct culet_font culet_font;

// With neither `path` nor `bytes`, the font is the built-in one, whose letters are equally wide.
typedef struct culet_font_desc {
    const char *path;  // a TrueType or OpenType file, in UTF-8
    const void *bytes; // or such a file's contents
    size_t byte_count;
    uint32_t pixels;    // an em; 16
    culet_error *error; // if not NULL, receives the cause when creation fails
} culet_font_desc;

// On failure `*font` is NULL.
CULET_API culet_result culet_font_create(culet_renderer *renderer, const culet_font_desc *desc,
                                         culet_font **font);

// Call it before the renderer is destroyed. Text that is on a canvas stays. NULL is allowed.
CULET_API void culet_font_destroy(culet_font *font);

// In whole pixels, at scale 1.
typedef struct culet_text_metrics {
    float size[2];       // of the text's box: its longest line, and all of its lines
    float line_height;   // from one baseline to the next
    float baseline;      // of the first line, below the top of the box
    size_t sprite_count; // one for each character that shows
} culet_text_metrics;

// `text` is UTF-8. '\n' starts a line, '\t' goes to the next multiple of four spaces, and '\r' and
// byte-order marks are skipped. Bad bytes, and characters that the font lacks, show a stand-in.
CULET_API culet_result culet_text_measure(culet_font *font, const char *text,
                                          culet_text_metrics *metrics, culet_error *error);

typedef enum culet_align { CULET_ALIGN_LEFT, CULET_ALIGN_CENTER, CULET_ALIGN_RIGHT } culet_align;

// Zero is a value like any other here, so start from culet_text_defaults(). All are finite. Text
// is crisp when its position is a whole pixel, and it is neither scaled nor rotated.
typedef struct culet_text_desc {
    const char *text; // as in culet_text_measure()
    int32_t layer;
    float position[2]; // of the pivot
    float pivot[2];    // a share of the text's box, taken to a whole pixel: (0, 0) is the top left
    culet_align align; // of the lines within the box
    float scale;       // about the pivot
    float rotation;    // about the pivot, in radians, clockwise
    float color[4];    // linear RGBA
    bool clips;
    float clip[4]; // as in culet_sprite_desc
} culet_text_desc;

// White, and of scale 1.
CULET_API culet_text_desc culet_text_defaults(const char *text);

// Where the handles of a text's sprites go. Room for one a byte of the text is always enough.
typedef struct culet_text_sprites {
    culet_sprite *handles;
    size_t capacity;
    size_t count; // receives how many there are
} culet_text_sprites;

// Creates all of the text's sprites, or none. `sprites` may be NULL if the handles are not wanted.
// A glyph is rasterized only the first time, so clearing a canvas and adding its text again each
// frame is cheap.
CULET_API culet_result culet_text_add(culet_font *font, culet_canvas canvas,
                                      const culet_text_desc *desc, culet_text_sprites *sprites,
                                      culet_error *error);

#ifdef __cplusplus
}
#endif

#endif
