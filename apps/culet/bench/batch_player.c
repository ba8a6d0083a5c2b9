#include "batch_player.h"

#include "common/vec3.h"
#include "failure.h"
#include "lens.h"

#include <math.h>
#include <stdlib.h>

enum { BATCHES_OF_CAMERAS = 4, PATH_SECONDS = 600 };

// From 0 to 1, and spread evenly in each of four dimensions: steps of the root of a prime.
static double scattered(uint32_t index, int dimension)
{
    static const double primes[] = {2, 3, 5, 7};
    return fmod((index + 1) * sqrt(primes[dimension]), 1);
}

static void place_within(culet_camera *camera, const scene_contents *box, uint32_t index)
{
    static const double margins[] = {0.1, 0.25, 0.1};
    double longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        double side = box->max[axis] - box->min[axis];
        double share = margins[axis] + (1 - 2 * margins[axis]) * scattered(index, axis + 1);
        camera->position[axis] = box->min[axis] + side * share;
        longest = fmax(longest, side);
    }
    camera->near_plane = longest / 1000;
}

culet_result batch_player_start(batch_player *player, command_run *run, uint32_t *played)
{
    uint32_t count = BATCHES_OF_CAMERAS * run->options.views;
    player->cameras = calloc(count, sizeof *player->cameras);
    if (!player->cameras)
        return fail_out_of_memory(&run->error);
    scene_contents box = scene_get_info(run->scene).contents;
    scene_lens lens = run->options.scene.lens;
    lens.placed = false;
    for (uint32_t i = 0; i < count; i++) {
        culet_camera *camera = &player->cameras[i];
        if (scene_is_builtin(run->scene)) {
            frame_plan plan;
            scene_moment moment = {(*played)++, PATH_SECONDS * scattered(i, 1)};
            RETURN_IF_FAILED(
                scene_advance(run->scene, moment, &run->options.view, &plan, &run->error));
            *camera = plan.views[0].desc.camera;
        } else {
            place_within(camera, &box, i);
            RETURN_IF_FAILED(apply_whole_lens(camera, &lens, &box, &box, run->options.view.width,
                                              run->options.view.height, &run->error));
        }
        double heading = 2 * PI * scattered(i, 0);
        vec3_store((vec3){sin(heading), 0, cos(heading)}, camera->forward);
    }
    return CULET_OK;
}

void batch_player_free(batch_player *player)
{
    free(player->cameras);
}

static culet_result create_batches(batch_player *player, command_run *run, culet_mode mode)
{
    const command_options *options = &run->options;
    const culet_batch_desc desc = {
        .label = "bench",
        .width = options->view.width,
        .height = options->view.height,
        .capacity = options->views,
        .stays_on_gpu = options->stays_on_gpu,
        .mode = mode,
        .lod_pixels = options->view.lod_pixels,
        .look = options->view.look,
        .draw = options->view.draw,
    };
    for (int i = 0; i < 2; i++) {
        if (!CULET_IS_NULL(player->batches[i]))
            RETURN_IF_FAILED(culet_batch_destroy(run->renderer, player->batches[i]));
        player->batches[i] = culet_batch_create(run->renderer, &desc);
        if (CULET_IS_NULL(player->batches[i]))
            return culet_last_error(run->renderer)->code;
    }
    player->mode = mode;
    return CULET_OK;
}

culet_result batch_player_submit(batch_player *player, command_run *run, culet_mode mode,
                                 culet_batch *batch)
{
    culet_renderer *renderer = run->renderer;
    if (player->drawn == 0 || mode != player->mode)
        RETURN_IF_FAILED(renderer_result(create_batches(player, run, mode), renderer, &run->error));
    size_t count = run->options.views;
    const culet_camera *cameras = player->cameras + player->drawn % BATCHES_OF_CAMERAS * count;
    *batch = player->batches[player->drawn++ % 2];
    return renderer_result(culet_batch_render(renderer, *batch, cameras, count), renderer,
                           &run->error);
}

culet_result batch_player_finish(command_run *run, culet_batch batch, culet_stats *stats)
{
    culet_renderer *renderer = run->renderer;
    const void *pixels; // one copy brings all outputs
    culet_result result = culet_batch_stats(renderer, batch, CULET_WAIT, stats);
    if (result == CULET_OK && !run->options.stays_on_gpu)
        result = culet_batch_map(renderer, batch, CULET_RGBA8, CULET_WAIT, &pixels);
    return renderer_result(result, renderer, &run->error);
}
