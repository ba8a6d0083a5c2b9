// Plays any stretch of a scene's frames in any mode, as an application would draw them.
//
// All modes take turns in one view, so that memory is that of an application too. Views that took
// turns frame by frame would not do: the first would upload all edits, and each would lose the
// previous transforms of what moved.
#ifndef CULET_BENCH_PLAYER_H
#define CULET_BENCH_PLAYER_H

#include "batch_player.h"
#include "view_set.h"

typedef struct frame_sample {
    culet_stats stats;
    double edit_ms; // in the library's calls that edit the scene
    double wall_ms; // from the start of this frame to that of the next, less any wait for --pace
} frame_sample;

// Set `run`, and zero the rest.
typedef struct bench_player {
    command_run *run;
    view_set views;
    batch_player batches; // in their place, with --views
    culet_batch in_flight_batch;
    uint32_t played;         // frames so far
    uint32_t next_frame;     // the one that would continue the last stretch
    culet_mode mode;         // of the last stretch
    uint64_t in_flight_id;   // of the frame that has yet to be collected, or 0
    frame_sample *in_flight; // where its statistics go, or NULL
    double due_ms;           // when --pace lets the next frame start
    uint64_t peak_gpu_bytes; // so far
} bench_player;

typedef struct frame_stretch {
    culet_mode mode;
    uint32_t first, count;
} frame_stretch;

// Draws the stretch, and fills in a sample for each frame unless `samples` is NULL. A stretch that
// does not continue the last is led into by a cut and a few of the frames before it, unsampled.
culet_result bench_play(bench_player *player, frame_stretch stretch, frame_sample *samples);

// Waits for the last frame played, whose sample is incomplete until then.
culet_result bench_finish(bench_player *player);

// Plays one frame and finishes it.
culet_result bench_play_one(bench_player *player, culet_mode mode, uint32_t frame,
                            frame_sample *sample);

// A picture of the last frame played. The caller frees the pixels, after a failure too.
culet_result bench_read(bench_player *player, culet_output kind, uint32_t **pixels);

#endif
