// What the steps from a file to a model share. assimp.c has their order.
#ifndef CULET_IMPORT_ASSIMP_READER_H
#define CULET_IMPORT_ASSIMP_READER_H

#include "assimp/parser.h"
#include "base/budget.h"
#include "base/root.h"
#include "model/omission.h"

#include <jansson.h>

typedef enum assimp_format {
    ASSIMP_OBJ,
    ASSIMP_STL,
    ASSIMP_PLY,
    ASSIMP_FBX,
    ASSIMP_COLLADA,
    ASSIMP_3MF,
    ASSIMP_IFC,
} assimp_format;

// The first failure is kept, and later allocations fail, so a step may check at its end.
typedef struct assimp_reader {
    culet_model *model;
    const culet_model_desc *desc;
    import_arena *scratch;
    import_budget budget;
    import_root root;
    import_failure failure;

    assimp_format format;
    assimp_source source;
    const struct aiScene *scene;
    bool has_orthographic_camera; // which assimp takes for a perspective one
    model_affine to_world;        // whatever assimp leaves undone of making metres with Y up

    // Tables by name.
    json_t *files;         // a set of the identities of those that were read
    json_t *listed_files;  // a set of those in the model's `files`
    json_t *object_names;  // of 3MF, by assimp's name for the node
    json_t *node_places;   // in the model's nodes, of the first of that name
    json_t *mesh_places;   // in the model's meshes, by a node's list of assimp's
    json_t *image_sources; // places in `images`, by the name that a material gives
    json_t *texture_keys;  // places in the model's textures, by what they are made of

    const char *library_folder;  // of an OBJ's latest material library, from the model's
    const char *missing_library; // its name, unless another was found in its place
    uint32_t file_room;

    struct assimp_image *images;
    uint32_t image_count;
    struct assimp_material *materials; // by assimp's index
    struct assimp_part *parts;         // likewise, for its meshes
    const struct aiNode **nodes;       // by place in the model's; NULL for one that we add
} assimp_reader;

static inline bool assimp_failed(const assimp_reader *reader)
{
    return reader->failure.code != CULET_OK;
}

// Both return false.
bool assimp_fail(assimp_reader *reader, culet_result code, const char *format, ...)
    IMPORT_PRINTF(3);
bool assimp_out_of_memory(assimp_reader *reader);

bool assimp_within_limit(assimp_reader *reader, uint64_t count, uint64_t limit, const char *what);

// Zeroed memory that lasts as long as the model, and until it is cooked. NULL on failure.
void *assimp_keep(assimp_reader *reader, size_t count, size_t size);
void *assimp_scratch(assimp_reader *reader, size_t count, size_t size);

enum { ASSIMP_KEPT_SPACE = 0x1F }; // stands for a space that assimp would drop

// Writes `text` with U+FFFD for what is not UTF-8. `to` has room for three times its bytes, plus 1.
void assimp_clean_text(const char *text, char *to);

// Such a copy that lasts as long as the model; "" on failure.
const char *assimp_keep_text(assimp_reader *reader, const char *text);

// The place that a table has for a key, or MODEL_NONE.
uint32_t assimp_find(const json_t *table, const void *key, size_t size);

// Likewise, but a new key gets `next`. MODEL_NONE on failure.
uint32_t assimp_intern(assimp_reader *reader, json_t *table, const void *key, size_t size,
                       uint32_t next);

// Notes a kind of thing that is left out of the picture.
void assimp_omit(assimp_reader *reader, model_effect effect, const char *format, ...)
    IMPORT_PRINTF(3);

model_affine assimp_affine(const struct aiMatrix4x4 *matrix);

// Turns Z up into Y up, and scales.
model_affine assimp_from_z_up(double scale);

// The colours of these formats are sRGB. The result is from 0 to 1.
float assimp_linear(float value);

// Whether `text` ends in `ending`, which is in lower case, in any case.
bool assimp_ends_with(const char *text, const char *ending);

#endif
