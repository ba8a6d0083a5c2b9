#include "streams.h"

#include <string.h>

#define FLOATS(field, count) #field, offsetof(culet_mesh_desc, field), (count) * sizeof(float)

const cook_stream cook_streams[COOK_STREAM_COUNT] = {
    {FLOATS(positions, 3), .weight = 0},
    {FLOATS(normals, 3), .weight = 0.05F},
    {FLOATS(colors, 4), .weight = 1, .keeps_seams = true},
};

const void *cook_get_stream(const culet_mesh_desc *mesh, const cook_stream *stream)
{
    const void *data;
    memcpy((void *)&data, (const char *)mesh + stream->member, sizeof data);
    return data;
}

void cook_set_stream(culet_mesh_desc *mesh, const cook_stream *stream, const void *data)
{
    memcpy((char *)mesh + stream->member, (const void *)&data, sizeof data);
}
