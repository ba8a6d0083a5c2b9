// The per-vertex arrays of a culet_mesh_desc. Cooking knows them only through this table.
#ifndef CULET_IMPORT_STREAMS_H
#define CULET_IMPORT_STREAMS_H

#include <culet/culet.h>

typedef struct cook_stream {
    const char *name;
    size_t member; // the offset of its pointer in the desc
    size_t size;   // bytes a vertex
    // Above 0 it holds floats that steer simplification: how far the surface may as well move, in
    // edge lengths, as one of them change by 1.
    float weight;
    bool keeps_seams; // no collapse crosses an edge on whose two sides it differs
} cook_stream;

enum { COOK_STREAM_COUNT = 3 };

extern const cook_stream cook_streams[COOK_STREAM_COUNT]; // positions first

// NULL if the mesh lacks the stream.
const void *cook_get_stream(const culet_mesh_desc *mesh, const cook_stream *stream);
void cook_set_stream(culet_mesh_desc *mesh, const cook_stream *stream, const void *data);

#endif
