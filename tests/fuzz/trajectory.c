// Any bytes, as a file of poses or as a COLMAP model, give either a message or usable frames.
#include "fuzz.h"

#include <culet/culet_trajectory.h>

#include <jansson.h>
#include <math.h>

// What stands before this is a model's cameras, and what follows is its images.
#define DIVIDER "<images>"

static void write_file(const char *path, const uint8_t *bytes, size_t size)
{
    remove(path);
    FILE *file = fopen(path, "wb");
    CHECK(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static void check_frame(const culet_trajectory_frame *frame)
{
    const culet_intrinsics *k = &frame->intrinsics;
    CHECK(culet_camera_set_pose(&(culet_camera){0}, frame->pose, CULET_AXES_OPENCV, NULL) ==
          CULET_OK);
    CHECK(isfinite(k->fx) && isfinite(k->fy) && isfinite(k->cx) && isfinite(k->cy));
    CHECK(k->fx == 0 || (k->fx > 0 && k->fy > 0 && frame->width > 0 && frame->height > 0));
    CHECK(frame->fov_x >= 0 && frame->fov_x < 4 && !isinf(frame->seconds));
    json_t *name = json_string(frame->name); // NULL unless it is UTF-8
    CHECK(name);
    json_decref(name);
}

static void load(const char *path)
{
    culet_trajectory *trajectory;
    culet_error error;
    size_t count;
    culet_result result =
        culet_trajectory_load(&(culet_trajectory_desc){.path = path, .error = &error}, &trajectory);
    const culet_trajectory_frame *frames = culet_trajectory_frames(trajectory, &count);
    CHECK(result == CULET_OK ? count > 0 : !trajectory && !strpbrk(error.message, "\r\n\x1B"));
    for (size_t i = 0; i < count; i++)
        check_frame(&frames[i]);
    culet_trajectory_destroy(trajectory);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    for (size_t at = 0, rest = strlen(DIVIDER); rest <= size; at++, rest++) {
        if (memcmp(bytes + at, DIVIDER, strlen(DIVIDER)) != 0)
            continue;
        bool is_binary = memchr(bytes, 0, at);
        const char *images = is_binary ? "images.bin" : "images.txt";
        write_file(is_binary ? "cameras.bin" : "cameras.txt", bytes, at);
        write_file(images, bytes + rest, size - rest);
        load(images);
        return 0;
    }
    write_file("poses", bytes, size);
    load("poses");
    return 0;
}
