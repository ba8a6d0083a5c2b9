// Loads a trajectory, with the reader for what its file holds.
#include "trajectory/colmap.h"
#include "trajectory/nerf.h"
#include "trajectory/npy.h"
#include "trajectory/tum.h"

#include <stdlib.h>
#include <string.h>

static bool read_file(culet_trajectory *trajectory, trajectory_reader *reader, culet_axes axes)
{
    if (!trajectory_open(reader) || !trajectory_add_file(trajectory, reader))
        return false;
    if (trajectory_is_npy(&reader->file))
        return trajectory_read_npy(trajectory, reader, axes);
    if (trajectory_is_nerf(&reader->file))
        return trajectory_read_nerf(trajectory, reader);
    if (memcmp(reader->file.head, "PK\3\4", 4) == 0)
        return trajectory_fail(reader, "is a ZIP archive, as .npz and .xlsx are; save the poses "
                                       "alone, with numpy.save or as CSV");
    return trajectory_read_tum(trajectory, reader, axes);
}

static void fill(culet_trajectory *trajectory, trajectory_reader *reader, culet_axes axes)
{
    if (trajectory_try_colmap(trajectory, reader) || !trajectory_is_ok(reader))
        return;
    if (read_file(trajectory, reader, axes) && trajectory->count == 0) {
        reader->unit = NULL;
        trajectory_fail(reader, "has no frames");
    }
    trajectory_close(reader);
}

culet_result culet_trajectory_load(const culet_trajectory_desc *desc, culet_trajectory **trajectory)
{
    if (trajectory)
        *trajectory = NULL;
    if (!desc || !desc->path || !trajectory)
        return import_report(desc ? desc->error : NULL, CULET_ERROR_ARGUMENT, "", "",
                             "loading needs a path and a place for the trajectory");
    trajectory_status status = {CULET_OK, desc->error};
    trajectory_reader reader = {.status = &status, .path = desc->path};
    culet_trajectory *loaded = calloc(1, sizeof *loaded);
    if ((unsigned)desc->axes > CULET_AXES_OPENGL)
        trajectory_fail_as(&reader, CULET_ERROR_ARGUMENT, "there are no axes %d", (int)desc->axes);
    else if (!loaded)
        trajectory_out_of_memory(&reader);
    else
        fill(loaded, &reader, desc->axes);
    if (status.result == CULET_OK)
        *trajectory = loaded;
    else
        culet_trajectory_destroy(loaded);
    return status.result;
}
