// The last block of a cooked file: all of the model but its geometries and pixels.
#ifndef CULET_IMPORT_COOKED_TABLES_H
#define CULET_IMPORT_COOKED_TABLES_H

#include "cooked/block.h"
#include "cooked/shared.h"

// The blocks of the geometries, and then those of the images' bands.
typedef struct cooked_contents {
    cooked_block *blocks;
    uint32_t count;
} cooked_contents;

// The first sections: what the model says of itself, and where the rest of the file is.
void cooked_head_tables(cooked_tables *t, cooked_contents *contents);

// The others, which need the geometries. This ends `t`.
void cooked_scene_tables(cooked_tables *t);

#endif
