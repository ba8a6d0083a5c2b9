// What assimp keeps of the properties that a file's author has given.
#ifndef CULET_IMPORT_ASSIMP_EXTRAS_H
#define CULET_IMPORT_ASSIMP_EXTRAS_H

#include "assimp/reader.h"

// NULL unless there is such a value of that type. `metadata` may be NULL.
const void *assimp_metadata(const struct aiMetadata *metadata, const char *key,
                            aiMetadataType type);

// JSON text that lasts as long as the model, or NULL.
const char *assimp_read_extras(assimp_reader *reader, const struct aiNode *node);

#endif
