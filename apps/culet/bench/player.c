#include "player.h"

#include "failure.h"
#include "platform.h"

#include <stdlib.h>

static culet_result submit(bench_player *player, uint32_t frame, bool cut, double *edit_ms,
                           culet_batch *batch)
{
    command_run *run = player->run;
    culet_view_desc asked = run->options.view;
    asked.mode = player->mode;
    scene_moment moment = {player->played++, run_seconds_at(run, frame)};
    frame_plan plan;
    RETURN_IF_FAILED(scene_advance(run->scene, moment, &asked, &plan, &run->error));
    plan.views[0].cut |= cut;
    *edit_ms = plan.edit_ms;
    if (run->options.views)
        return batch_player_submit(&player->batches, run, player->mode, batch);
    return view_set_render(&player->views, run->renderer, &plan, &run->error);
}

culet_result bench_finish(bench_player *player)
{
    culet_renderer *renderer = player->run->renderer;
    culet_stats unwanted, *stats = player->in_flight ? &player->in_flight->stats : &unwanted;
    uint64_t id = player->in_flight_id;
    player->in_flight_id = 0;
    if (id == 0)
        return CULET_OK;
    if (player->run->options.views)
        RETURN_IF_FAILED(batch_player_finish(player->run, player->in_flight_batch, stats));
    else if (culet_view_stats(renderer, player->views.views[0], id, CULET_WAIT, stats) != CULET_OK)
        return fail_in_renderer(&player->run->error, renderer);
    player->peak_gpu_bytes = stats->peak_gpu_bytes;
    return CULET_OK;
}

static void keep_pace(bench_player *player)
{
    double early_ms = player->due_ms - platform_clock_ms();
    if (early_ms > 0)
        platform_sleep_ms(early_ms);
    if (player->run->options.pace > 0)
        player->due_ms = platform_clock_ms() + 1000.0 / player->run->options.pace;
}

// Without history to build, one frame is enough to take the edits of the jump in time.
static uint32_t lead_in_frames(frame_stretch stretch)
{
    uint32_t wanted = stretch.mode == CULET_MODE_OCCLUSION ? MIN_WARM_UP : 1;
    return wanted < stretch.first ? wanted : stretch.first;
}

// A frame is collected only once the next has been submitted, so the GPU never runs dry for it.
static culet_result play_frame(bench_player *player, uint32_t frame, bool cut, frame_sample *sample)
{
    keep_pace(player);
    double began = platform_clock_ms(), edit_ms;
    culet_batch batch = {0};
    RETURN_IF_FAILED(submit(player, frame, cut, &edit_ms, &batch));
    RETURN_IF_FAILED(bench_finish(player));
    if (sample)
        *sample = (frame_sample){.edit_ms = edit_ms, .wall_ms = platform_clock_ms() - began};
    player->in_flight = sample;
    player->in_flight_batch = batch;
    player->in_flight_id = culet_frame_id(player->run->renderer);
    return CULET_OK;
}

culet_result bench_play(bench_player *player, frame_stretch stretch, frame_sample *samples)
{
    bool continues = stretch.mode == player->mode && stretch.first == player->next_frame;
    if (player->run->options.views && stretch.mode != player->mode)
        RETURN_IF_FAILED(bench_finish(player));
    player->mode = stretch.mode;
    player->next_frame = stretch.first + stretch.count;
    uint32_t start = stretch.first - (continues ? 0 : lead_in_frames(stretch));
    for (uint32_t frame = start; frame < player->next_frame; frame++) {
        bool sampled = samples && frame >= stretch.first;
        RETURN_IF_FAILED(play_frame(player, frame, frame == start && !continues,
                                    sampled ? &samples[frame - stretch.first] : NULL));
    }
    return CULET_OK;
}

culet_result bench_play_one(bench_player *player, culet_mode mode, uint32_t frame,
                            frame_sample *sample)
{
    RETURN_IF_FAILED(bench_play(player, (frame_stretch){mode, frame, 1}, sample));
    return bench_finish(player);
}

culet_result bench_read(bench_player *player, culet_output kind, uint32_t **pixels)
{
    command_run *run = player->run;
    size_t bytes = sizeof **pixels * run->options.view.width * run->options.view.height;
    *pixels = malloc(bytes);
    if (!*pixels)
        return fail_out_of_memory(&run->error);
    return renderer_result(
        culet_view_read(run->renderer, player->views.views[0], kind, *pixels, bytes), run->renderer,
        &run->error);
}
