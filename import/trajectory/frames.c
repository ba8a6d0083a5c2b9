#include "trajectory/frames.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool trajectory_check_count(trajectory_reader *reader, uint64_t count, const char *things)
{
    return count <= TRAJECTORY_MAX_FRAMES ||
           trajectory_fail_as(reader, CULET_ERROR_LIMIT, "has more %s than the limit of %d", things,
                              TRAJECTORY_MAX_FRAMES);
}

void *trajectory_grow(trajectory_reader *reader, void *items, size_t size, size_t count,
                      size_t *capacity)
{
    if (count < *capacity)
        return items;
    size_t larger = count + count / 2 + 16;
    void *grown = realloc(items, larger * size);
    if (grown)
        *capacity = larger;
    else
        trajectory_out_of_memory(reader);
    return grown;
}

culet_trajectory_frame *trajectory_add_frame(culet_trajectory *trajectory,
                                             trajectory_reader *reader)
{
    if (!trajectory_check_count(reader, trajectory->count + 1, "frames"))
        return NULL;
    culet_trajectory_frame *frames = trajectory_grow(reader, trajectory->frames, sizeof *frames,
                                                     trajectory->count, &trajectory->capacity);
    if (!frames)
        return NULL;
    trajectory->frames = frames;
    frames[trajectory->count] = (culet_trajectory_frame){.seconds = NAN, .name = ""};
    return &frames[trajectory->count++];
}

static bool keep_string(culet_trajectory *trajectory, trajectory_reader *reader, const char *text,
                        const char **kept)
{
    size_t size = strlen(text) + 1;
    char *copy = import_arena_alloc(&trajectory->strings, size, 1);
    if (!copy)
        return trajectory_out_of_memory(reader);
    *kept = memcpy(copy, text, size);
    return true;
}

bool trajectory_name_frame(culet_trajectory *trajectory, trajectory_reader *reader,
                           culet_trajectory_frame *frame, const char *name)
{
    if (strlen(name) > TRAJECTORY_MAX_NAME)
        return trajectory_fail_as(reader, CULET_ERROR_LIMIT,
                                  "its name is longer than the limit of %d bytes",
                                  TRAJECTORY_MAX_NAME);
    culet_error printable;
    import_report(&printable, CULET_OK, "", "", name);
    return keep_string(trajectory, reader, printable.message, &frame->name);
}

bool trajectory_add_file(culet_trajectory *trajectory, trajectory_reader *reader)
{
    const char **next = &trajectory->files[trajectory->files[0] != NULL];
    return keep_string(trajectory, reader, reader->path, next);
}

const culet_trajectory_frame *culet_trajectory_frames(const culet_trajectory *trajectory,
                                                      size_t *count)
{
    if (count)
        *count = trajectory ? trajectory->count : 0;
    return trajectory ? trajectory->frames : NULL;
}

const char *culet_trajectory_file(const culet_trajectory *trajectory, uint32_t index)
{
    return trajectory && index < TRAJECTORY_MAX_FILES ? trajectory->files[index] : NULL;
}

const char *culet_trajectory_omission(const culet_trajectory *trajectory, uint32_t index)
{
    if (trajectory && trajectory->has_distortion && index-- == 0)
        return "lens distortion";
    return trajectory && trajectory->has_rolling_shutter && index == 0 ? "rolling shutter" : NULL;
}

void culet_trajectory_destroy(culet_trajectory *trajectory)
{
    if (!trajectory)
        return;
    import_arena_free(&trajectory->strings);
    free(trajectory->frames);
    free(trajectory);
}
