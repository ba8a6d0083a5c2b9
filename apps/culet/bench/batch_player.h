// Draws batches of cameras that are elsewhere in each frame, as a maker of datasets would.
#ifndef CULET_BENCH_BATCH_PLAYER_H
#define CULET_BENCH_BATCH_PLAYER_H

#include "run.h"

// Starts zeroed. Its batches go with the renderer.
typedef struct batch_player {
    culet_camera *cameras;  // several batches' worth
    culet_batch batches[2]; // taken in turn
    culet_mode mode;        // of those
    uint32_t drawn;
} batch_player;

// Scatters the cameras, each level and facing any way: along the path of a built-in scene's camera,
// or through the middle of a file's bounds. `played` counts the moments that it visits.
culet_result batch_player_start(batch_player *player, command_run *run, uint32_t *played);
void batch_player_free(batch_player *player);

// The batch before must have been finished if the mode is another.
culet_result batch_player_submit(batch_player *player, command_run *run, culet_mode mode,
                                 culet_batch *batch);

// Waits until the pictures are where the options want them.
culet_result batch_player_finish(command_run *run, culet_batch batch, culet_stats *stats);

#endif
