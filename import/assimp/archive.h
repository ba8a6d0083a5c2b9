// A model's file that is a ZIP archive.
#ifndef CULET_IMPORT_ASSIMP_ARCHIVE_H
#define CULET_IMPORT_ASSIMP_ARCHIVE_H

#include "assimp/reader.h"
#include "decode/zip.h"

// Charges all of its parts, as assimp may unpack any.
bool assimp_open_archive(assimp_reader *reader, zip_archive *archive);

// With a 0 after it; NULL on failure.
const char *assimp_unpack_text(assimp_reader *reader, const zip_member *member);

#endif
