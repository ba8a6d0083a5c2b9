// A model's file that is a ZIP archive.
#ifndef CULET_IMPORT_ASSIMP_ARCHIVE_H
#define CULET_IMPORT_ASSIMP_ARCHIVE_H

#include "assimp/reader.h"

typedef struct assimp_member {
    uint32_t index;
    const char *name;
    const char *text; // NULL unless its name has the ending that was asked for
    bool is_empty;
} assimp_member;

typedef struct assimp_archive {
    assimp_member *members;
    uint32_t count;
} assimp_archive;

// Charges all of its members, as assimp may unpack any. `ending` is in lower case.
bool assimp_read_archive(assimp_reader *reader, const char *ending, assimp_archive *archive);

// Makes the source an archive in which that member holds `text`.
bool assimp_replace_member(assimp_reader *reader, const assimp_member *member, const char *text);

#endif
