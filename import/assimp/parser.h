// All that needs assimp's C++ interface. It opens no file itself.
#ifndef CULET_IMPORT_ASSIMP_PARSER_H
#define CULET_IMPORT_ASSIMP_PARSER_H

#include <assimp/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "base/message.h"

// What the model's own file is called within assimp, before its extension. No real file is.
#define ASSIMP_OWN_NAME "*"

typedef struct assimp_bytes {
    uint8_t *data;
    size_t size;
} assimp_bytes;

typedef struct assimp_source {
    const char *extension; // in lower case; it alone chooses the importer
    assimp_bytes bytes;
    bool names_nodes_by_id; // of COLLADA
    // Gives a file that the model names, or no data. It must outlast the parser.
    assimp_bytes (*open)(void *user, const char *name);
    void *user;
} assimp_source;

typedef struct assimp_parser assimp_parser;

// The scene is not validated, and lasts as long as the parser. Close that even after a failure.
const struct aiScene *assimp_parse(const assimp_source *source, assimp_parser **parser,
                                   import_failure *failure);

// Cuts the scene's polygons into triangles. All their indices must be in range.
bool assimp_triangulate(assimp_parser *parser, import_failure *failure);

// NULL is allowed.
void assimp_close(assimp_parser *parser);

#ifdef __cplusplus
}
#endif

#endif
