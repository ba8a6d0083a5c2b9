#include "trajectory/colmap_binary.h"

enum { POINT_BYTES = 24 }; // x, y and the number of a point in space

typedef bool entry_reader(colmap_model *model, trajectory_reader *reader);

static uint64_t read_unsigned(trajectory_reader *reader, size_t size)
{
    return trajectory_read_unsigned(reader, size, false);
}

static bool read_doubles(trajectory_reader *reader, double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = trajectory_read_real(reader, sizeof *values, false);
    return trajectory_is_ok(reader);
}

static bool read_camera(colmap_model *model, trajectory_reader *reader)
{
    colmap_camera camera = {.id = (double)read_unsigned(reader, 4)};
    camera.lens = trajectory_lens_numbered(reader, read_unsigned(reader, 4));
    camera.width = (double)read_unsigned(reader, 8);
    camera.height = (double)read_unsigned(reader, 8);
    return camera.lens && read_doubles(reader, camera.parameters, camera.lens->parameters) &&
           colmap_add_camera(model, reader, &camera);
}

static bool read_image(colmap_model *model, trajectory_reader *reader)
{
    char name[TRAJECTORY_MAX_NAME + 2] = ""; // with room for one that is too long
    colmap_image image = {.name = name};
    read_unsigned(reader, 4); // its own number
    read_doubles(reader, image.pose, 7);
    image.camera = (double)read_unsigned(reader, 4);
    for (size_t i = 0; i <= TRAJECTORY_MAX_NAME; i++)
        if (!trajectory_read(reader, &name[i], 1) || !name[i])
            break;
    return trajectory_is_ok(reader) && colmap_add_image(model, reader, &image) &&
           trajectory_skip(reader, read_unsigned(reader, 8), POINT_BYTES);
}

static bool read_entries(colmap_model *model, trajectory_reader *reader, entry_reader *read_entry)
{
    uint64_t count = read_unsigned(reader, 8);
    if (!trajectory_check_count(reader, count, "entries"))
        return false;
    reader->unit = "entry";
    for (reader->number = 0; reader->number < count; reader->number++)
        if (!read_entry(model, reader))
            return false;
    reader->unit = NULL;
    return reader->left == 0 ? trajectory_is_ok(reader)
                             : trajectory_fail(reader, "goes on after its last entry");
}

bool colmap_read_binary_cameras(colmap_model *model, trajectory_reader *reader)
{
    return read_entries(model, reader, read_camera);
}

bool colmap_read_binary_images(colmap_model *model, trajectory_reader *reader)
{
    return read_entries(model, reader, read_image);
}
