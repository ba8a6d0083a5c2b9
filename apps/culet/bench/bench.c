// The modes take turns, a block of frames at a time, so that drift in the machine hits all alike.
#include "commands.h"
#include "failure.h"
#include "output/output_names.h"
#include "platform.h"
#include "report.h"

#include <math.h>
#include <stdlib.h>

enum { DEFAULT_FRAMES = 100, MAX_TIMED_FRAMES = 100000, BLOCK_FRAMES = 25, OWNER_FRAMES = 4 };

// Where the user leaves the choice to us: the slowest frame of a mode that is still timed, and the
// time that the timed frames of all modes share.
static const double slowest_frame_ms = 300, budget_ms = 3000;

// The time of a frame with fewer triangles than this says little about the cost of each.
static const double telling_triangles = 1e5;

typedef struct benchmark {
    command_run *run;
    bench_player player;
    bench_findings found;
    unsigned modes; // a bit for each that is timed
    culet_mode first_mode;
} benchmark;

static uint32_t least(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static uint32_t block_count(const benchmark *bench)
{
    return (bench->found.frames + BLOCK_FRAMES - 1) / BLOCK_FRAMES;
}

// ---- Starting -----------------------------------------------------------------------------------

static double lap_ms(double *mark)
{
    double before = *mark;
    *mark = platform_clock_ms();
    return *mark - before;
}

static culet_result reach_first_picture(benchmark *bench)
{
    command_run *run = bench->run;
    start_times *times = &bench->found.start;
    double mark = platform_clock_ms();
    RETURN_IF_FAILED(run_open_scene(run));
    if (scene_get_info(run->scene).scripted)
        return fail_with(&run->error, CULET_ERROR_ARGUMENT,
                         "%s is a test whose frames cannot be replayed; 'culet verify' times it",
                         run->options.scene.name);
    RETURN_IF_FAILED(check_output_clashes(&run->options, run->scene, 1, &run->error));
    times->read_ms = lap_ms(&mark);
    RETURN_IF_FAILED(run_create_renderer(run));
    times->device_ms = lap_ms(&mark);
    RETURN_IF_FAILED(scene_attach(run->scene, run->renderer, &run->error));
    times->attach_ms = lap_ms(&mark);

    if (run->options.views) {
        RETURN_IF_FAILED(batch_player_start(&bench->player.batches, run, &bench->player.played));
        lap_ms(&mark);
    }
    frame_sample first;
    RETURN_IF_FAILED(bench_play_one(&bench->player, bench->first_mode, 0, &first));
    times->submit_ms = first.stats.submit_ms;
    uint32_t *pixels = NULL;
    culet_result result =
        run->options.views ? CULET_OK : bench_read(&bench->player, CULET_RGBA8, &pixels);
    times->frame_ms = lap_ms(&mark);
    free(pixels);
    return result;
}

// ---- Choosing what to time ----------------------------------------------------------------------

static double frame_ms(const frame_sample *sample)
{
    return fmax(sample->edit_ms + sample->stats.cpu_ms, sample->stats.gpu_ms);
}

// One frame of `none` can take minutes, so it is judged by `direct` before it is tried.
static double guess_unculled_ms(const benchmark *bench, const culet_stats *direct)
{
    double triangles = (double)scene_get_info(bench->run->scene).contents.triangles;
    if (direct->counts.main > 0) // at the levels of detail that were drawn
        triangles = fmin(triangles, (double)direct->triangles / direct->counts.main *
                                        direct->counts.candidates);
    return direct->gpu_ms * triangles / fmax((double)direct->triangles, telling_triangles);
}

// Tries a frame of each mode. They are in order of speed, so each is expected to be no faster than
// the one before.
static culet_result try_modes(benchmark *bench)
{
    const command_options *options = &bench->run->options;
    frame_sample trial = {0};
    double expected_ms = 0;
    for (culet_mode mode = bench->first_mode; mode <= CULET_MODE_NONE; mode++) {
        if (!(bench->modes >> mode & 1))
            continue;
        bool optional = !options->modes && mode != bench->first_mode;
        if (optional && mode == CULET_MODE_NONE)
            expected_ms = fmax(expected_ms, guess_unculled_ms(bench, &trial.stats));
        if (!optional || expected_ms <= slowest_frame_ms) {
            RETURN_IF_FAILED(bench_play_one(&bench->player, mode, options->warm_up - 1, &trial));
            expected_ms = frame_ms(&trial);
        }
        mode_timing *timing = &bench->found.modes[mode];
        timing->expected_ms = expected_ms;
        timing->left_out = optional && expected_ms > slowest_frame_ms;
        if (timing->left_out)
            bench->modes &= ~(1u << mode);
    }
    return CULET_OK;
}

// Unless the user counts the frames, a slow mode is timed on the first few of each block only.
static uint32_t frames_a_block(const benchmark *bench, culet_mode mode)
{
    if (bench->run->options.frames)
        return BLOCK_FRAMES;
    uint32_t blocks = 0;
    for (int each = 0; each < MODE_COUNT; each++)
        blocks += (bench->modes >> each & 1) * block_count(bench);
    double affordable = budget_ms / blocks / bench->found.modes[mode].expected_ms;
    return (uint32_t)fmax(1, fmin(affordable, BLOCK_FRAMES));
}

// ---- Timing -------------------------------------------------------------------------------------

static culet_result time_block(benchmark *bench, culet_mode mode, uint32_t offset)
{
    mode_timing *timing = &bench->found.modes[mode];
    if (!timing->samples)
        timing->samples = calloc(bench->found.frames, sizeof *timing->samples);
    if (!timing->samples)
        return fail_out_of_memory(&bench->run->error);
    frame_stretch block = {mode, bench->run->options.warm_up + offset,
                           least(frames_a_block(bench, mode), bench->found.frames - offset)};
    frame_sample *samples = &timing->samples[timing->count];
    timing->count += block.count;
    return bench_play(&bench->player, block, samples);
}

static culet_result time_modes(benchmark *bench)
{
    for (uint32_t offset = 0; offset < bench->found.frames; offset += BLOCK_FRAMES) {
        run_show_progress(bench->run, offset, bench->found.frames);
        for (culet_mode mode = bench->first_mode; mode <= CULET_MODE_NONE; mode++)
            if (bench->modes >> mode & 1)
                RETURN_IF_FAILED(time_block(bench, mode, offset));
    }
    return bench_finish(&bench->player);
}

// ---- Who owns a pixel ---------------------------------------------------------------------------

static int by_id(const void *one, const void *other)
{
    uint32_t a = *(const uint32_t *)one, b = *(const uint32_t *)other;
    return (a > b) - (a < b);
}

// Drops the background and each ID that repeats the one before, and returns how many are left.
static size_t drop_repeats(uint32_t *ids, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (ids[i] != 0 && (kept == 0 || ids[i] != ids[kept - 1]))
            ids[kept++] = ids[i];
    return kept;
}

static void add_owners(benchmark *bench, uint32_t *ids)
{
    const culet_view_desc *view = &bench->run->options.view;
    size_t count = drop_repeats(ids, (size_t)view->width * view->height); // less to sort
    qsort(ids, count, sizeof *ids, by_id);
    count = drop_repeats(ids, count);
    bench->found.owners.objects += count;
    for (size_t i = 0; i < count; i++)
        bench->found.owners.instances += scene_object_instances(bench->run->scene, ids[i], NULL, 0);
}

// From the end backwards, since the frame after the timed ones may need no lead-in.
static culet_result count_owners(benchmark *bench)
{
    pixel_owners *owners = &bench->found.owners;
    owners->mode = bench->first_mode;
    owners->frames = least(block_count(bench), OWNER_FRAMES);
    for (uint32_t part = owners->frames; part > 0; part--) {
        uint32_t frame = bench->run->options.warm_up + bench->found.frames * part / owners->frames;
        frame_sample sample;
        RETURN_IF_FAILED(bench_play_one(&bench->player, owners->mode, frame, &sample));
        owners->drawn += sample.stats.counts.main + sample.stats.counts.post_visible;
        uint32_t *ids;
        culet_result result = bench_read(&bench->player, CULET_IDS, &ids);
        if (result == CULET_OK)
            add_owners(bench, ids);
        free(ids);
        RETURN_IF_FAILED(result);
    }
    return CULET_OK;
}

// ---- The command --------------------------------------------------------------------------------

// A GPU that has idled while the scene was made takes a while to raise its clocks.
static culet_result warm_the_device(benchmark *bench, frame_stretch warm_up)
{
    bool is_gpu = culet_renderer_device(bench->run->renderer)->kind != CULET_DEVICE_SOFTWARE;
    double until = platform_clock_ms() + (is_gpu && warm_up.count > 0 ? 500 : 0);
    do
        RETURN_IF_FAILED(bench_play(&bench->player, warm_up, NULL));
    while (platform_clock_ms() < until);
    return CULET_OK;
}

static culet_result measure(benchmark *bench)
{
    const command_options *options = &bench->run->options;
    RETURN_IF_FAILED(reach_first_picture(bench));
    bool all_is_chosen = options->modes && options->frames;
    // The first trial is the last frame of the warm-up.
    frame_stretch warm_up = {bench->first_mode, 1, options->warm_up - (all_is_chosen ? 1 : 2)};
    RETURN_IF_FAILED(warm_the_device(bench, warm_up));
    if (!all_is_chosen)
        RETURN_IF_FAILED(try_modes(bench));
    RETURN_IF_FAILED(time_modes(bench));
    bench->found.peak_gpu_bytes = bench->player.peak_gpu_bytes;
    return options->views ? CULET_OK : count_owners(bench);
}

static culet_result report(command_run *run, const bench_findings *found)
{
    json_t *document = bench_document(run, found);
    if (!document)
        return fail_out_of_memory(&run->error);
    run_hide_progress(run);
    if (run_may_print(run))
        print_bench_table(document);
    if (run->options.outputs[OUTPUT_JSON])
        return run_stage_json(run, 0, document);
    json_decref(document);
    return CULET_OK;
}

culet_result bench_command(command_run *run)
{
    options_default_to_levels(&run->options);
    run->options.view.interactive = true;
    const command_options *options = &run->options;
    if (options->frames > MAX_TIMED_FRAMES)
        return fail_with(&run->error, CULET_ERROR_ARGUMENT, "bench times at most %s frames",
                         grouped(MAX_TIMED_FRAMES).text);
    RETURN_IF_FAILED(check_output_names(options, &run->error));
    benchmark bench = {
        .run = run,
        .player.run = run,
        .found.frames = options->frames ? options->frames : DEFAULT_FRAMES,
        .modes = options->modes ? options->modes : (1u << MODE_COUNT) - 1,
    };
    if (options->views && !options->modes) // the CPU's modes would take a frame for each camera
        bench.modes = 1u << CULET_MODE_OCCLUSION;
    while (!(bench.modes >> bench.first_mode & 1))
        bench.first_mode++;

    culet_result result = measure(&bench);
    if (result == CULET_OK)
        result = report(run, &bench.found);
    for (int mode = 0; mode < MODE_COUNT; mode++)
        free(bench.found.modes[mode].samples);
    batch_player_free(&bench.player.batches);
    return result;
}
