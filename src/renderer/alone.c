// Counts the pixels that each object of a view's picture would cover alone.
//
// Objects whose bounds on screen do not overlap cannot hide each other, so they are drawn together,
// in one round. A round is the view's own cull job with all other instances left out, and goes
// through the frame's passes as far as the IDs. It reads the scene as the latest frame left it on
// the GPU, so nothing is uploaded and no frame is counted.
#include "renderer/renderer.h"

#include "frame/copy.h"
#include "renderer/id_counter.h"
#include "renderer/rounds.h"
#include "shade/shade.h"
#include "upload/upload.h"

#include <stdlib.h>

#define NAME "alone"

enum { MOST_ROUNDS_A_SET = 32 };

typedef struct alone_task {
    const view_settings *settings;
    const view_reports *own;
    const view_reports *faces; // a panorama's six, or else its own as the only one
    uint32_t face_count;
    uint32_t objects, slots;
    picture_grid grid; // of the rounds of one face that are drawn at once

    index_array ids;
    index_array rounds; // by face, then object
    uint32_t round_count;
    gpu_resource *bounds, *bounds_copy; // the same
    gpu_resource *fates;
    id_counter counter;
} alone_task;

static bool is_edited(const scene *s)
{
    bool edited = MAX(s->still_changed, s->moving_changed) >= s->frame ||
                  s->meshes.posed.count > 0 || s->textures.arriving.count > 0;
    for (const table *t = s->tables; t < s->tables + TABLE_COUNT; t++)
        edited |= t->changed_pages.count > 0 || t->count * t->stride > t->buffer->bytes;
    return edited;
}

static culet_result check_view(culet_renderer *r, const view *v)
{
    TRY(renderer_check_picture(r, v, CULET_IDS));
    bool is_latest = v->history.frame == culet_frame_id(r);
    if (!is_latest || is_edited(&r->scene))
        return FAIL(&r->ctx, CULET_ERROR_ARGUMENT,
                    "view \"%s\" cannot draw its objects alone, as %s since its picture", v->label,
                    is_latest ? "the scene has been edited" : "another frame has been drawn");
    return CULET_OK;
}

// One above the other, so that no texel between them is counted.
static picture_grid lay_out_grid(const gpu_device *gpu, const alone_task *t)
{
    enum { MOST_ITEMS = 1 << 21, MOST_ITEM_BYTES = sizeof(instance_record) };
    float2 size = t->faces->job.camera.size;
    picture_grid grid = lone_picture((uint32_t)size.x, (uint32_t)size.y);
    if (!t->faces->job.lists_runs || t->face_count > 1)
        return grid;
    uint64_t room = MIN(MOST_ITEMS, gpu->info.max_buffer_bytes / MOST_ITEM_BYTES) /
                    MAX(grid_pixels(grid), t->slots);
    room = MIN(room, MIN(gpu->info.max_view_size / grid.size.y, MOST_ROUNDS_A_SET));
    grid.count = (uint32_t)MAX(room, 1);
    return grid;
}

static culet_result prepare_picture(const scene *s, const alone_task *t, view_targets *targets)
{
    uint32_t needs = NEEDS_COMPUTE;
    if (!t->faces->job.lists_runs)
        needs = (has_solid_lines(&s->bins) ? NEEDS_LINES : 0) |
                (has_caps(s, t->settings) || t->settings->draw.solid_glass ? NEEDS_CAP_DEPTH : 0);
    return targets_prepare(s->gpu, targets, NAME, t->grid, NEEDS_SHADING | needs);
}

static culet_result prepare_targets(const scene *s, const alone_task *t, view_targets *targets)
{
    if (t->face_count == 1) {
        targets_retire_faces(s->gpu, targets);
        return prepare_picture(s, t, targets);
    }
    const culet_rect *whole = &t->settings->viewport;
    TRY(targets_prepare(s->gpu, targets, NAME, lone_picture(whole->width, whole->height),
                        NEEDS_SHADING | NEEDS_COMPUTE));
    if (!targets->faces)
        targets->faces = memory_zeroed(s->ctx, PANORAMA_FACES, sizeof *targets->faces);
    if (!targets->faces)
        return CULET_ERROR_MEMORY;
    for (uint32_t i = 0; i < PANORAMA_FACES; i++)
        TRY(prepare_picture(s, t, &targets->faces[i].targets));
    return CULET_OK;
}

static culet_result prepare(culet_renderer *r, alone_task *t)
{
    t->grid = lay_out_grid(&r->gpu, t);
    bool is_compute = t->faces->job.lists_runs;
    uint64_t pixels = is_compute ? grid_pixels(t->grid) : 0;
    const work_demand demand = {.jobs = t->grid.count,
                                .pictures = t->grid.count,
                                .fills_bins = !is_compute,
                                .lists_clusters = !is_compute,
                                .caps = has_caps(&r->scene, t->settings),
                                .drawn_pixels = pixels,
                                .keyed_pixels = pixels};
    TRY(workspace_fit(&r->frame.work, &r->scene, &demand));
    TRY(prepare_targets(&r->scene, t, &r->alone_targets));
    TRY(ARRAY_RESERVE(&r->ctx, &t->ids, t->objects));
    for (uint32_t i = 0; i < t->objects; i++)
        ARRAY_NEXT(&t->ids) = r->coverage.items[i].id;
    TRY(ARRAY_EXTEND(&r->ctx, &t->rounds, (size_t)t->face_count * t->objects));
    TRY(gpu_create_buffer(&r->gpu, "bounds of objects", MEMORY_DEVICE,
                          t->rounds.count * sizeof(object_bounds), &t->bounds));
    return gpu_create_buffer(&r->gpu, "fates", MEMORY_DEVICE,
                             (uint64_t)t->grid.count * t->slots * sizeof(uint32_t), &t->fates);
}

// Where things lie among the constants of one submission.
typedef struct alone_constants {
    uint64_t ids, rounds, own_job;
    cull_job sets[PANORAMA_FACES];
} alone_constants;

_Static_assert(sizeof(job_record) % 16 == 0, "appended one by one, the jobs make an array");

// With no rounds, it has the face's job with all of its instances.
static culet_result append_set(frame *f, const alone_task *t, job_record record, uint32_t rounds,
                               cull_job *set)
{
    record.hzb_mips = record.least_occluder = 0;
    record.cluster_room = (cluster_limits){0};
    record.subject_slots = t->slots;
    record.hides_culled = rounds > 0;
    *set = (cull_job){.record = record,
                      .count = rounds,
                      .record_offset = f->constants.count,
                      .mode = CULET_MODE_FRUSTUM,
                      .fills_bins = !record.lists_runs,
                      .subject_fates = rounds > 0 ? t->fates : NULL};
    for (uint32_t i = 0; i < MAX(rounds, 1); i++) {
        uint64_t offset;
        record.subject_fates = t->fates->address + (uint64_t)i * t->slots * sizeof(uint32_t);
        record.layer = i;
        TRY(constants_append(f, &record, sizeof record, &offset));
    }
    return CULET_OK;
}

static culet_result begin_submission(frame *f, const alone_task *t, uint32_t rounds,
                                     alone_constants *at)
{
    TRY(frame_begin(f));
    TRY(constants_begin(f));
    TRY(constants_append(f, t->ids.items, t->ids.count * sizeof(uint32_t), &at->ids));
    TRY(constants_append(f, t->rounds.items, t->rounds.count * sizeof(uint32_t), &at->rounds));
    TRY(constants_append(f, &t->own->job, sizeof(job_record), &at->own_job));
    for (uint32_t i = 0; i < t->face_count; i++)
        TRY(append_set(f, t, t->faces[i].job, rounds, &at->sets[i]));
    TRY(add_constants(f));
    graph_use_all(&f->graph, f->constant_buffer, USE_COMPUTE_READ);
    graph_use_all(&f->graph, f->constant_buffer, USE_VERTEX_READ);
    graph_use_all(&f->graph, f->constant_buffer, USE_FRAGMENT_READ);
    graph_add_pass(&f->graph, NAME, NULL, NULL, 0);
    return CULET_OK;
}

// `lag` is how many submissions the GPU may still be at when this returns.
static culet_result end_submission(frame *f, uint64_t lag)
{
    TRY(graph_plan(&f->graph));
    TRY(frame_submit(f, VK_NULL_HANDLE));
    return gpu_reach(f->gpu, f->gpu->submitted - lag, CULET_WAIT);
}

static alone_args args_of(const frame *f, const alone_task *t, const alone_constants *at,
                          uint32_t face)
{
    const cull_job *set = &at->sets[face];
    return (alone_args){
        .context = {constant_address(f, 0), constant_address(f, set->record_offset)},
        .ids = constant_address(f, at->ids),
        .bounds = t->bounds->address + (uint64_t)face * t->objects * sizeof(object_bounds),
        .rounds = constant_address(f, at->rounds + (uint64_t)face * t->objects * sizeof(uint32_t)),
        .fates = t->fates->address,
        .objects = t->objects,
        .slots = t->slots,
        .jobs = set->count,
    };
}

static culet_result find_rounds(frame *f, alone_task *t)
{
    const scene *s = f->scene;
    alone_constants at;
    TRY(begin_submission(f, t, 0, &at));
    add_fill(f, NAME, t->bounds, 0, VK_WHOLE_SIZE, 0);
    for (uint32_t i = 0; i < t->face_count; i++) {
        const alone_args args = args_of(f, t, &at, i);
        graph_use_all(&f->graph, t->bounds, USE_COMPUTE_UPDATE);
        add_dispatch(f, NAME, CALL(f, KERNEL(alone, bound_instances), args), s->groups.count);
        if (!has_caps(s, t->settings))
            continue;
        graph_use_all(&f->graph, t->bounds, USE_COMPUTE_UPDATE);
        add_dispatch(f, NAME, CALL(f, KERNEL(alone, bound_caps), args),
                     divide_up(s->solids.count, WIDE_GROUP));
    }
    TRY(add_buffer_readback(f, t->bounds, t->bounds->bytes, &t->bounds_copy));
    TRY(end_submission(f, 0));

    const object_bounds *bounds = (const void *)t->bounds_copy->mapped;
    for (size_t first = 0; first < t->rounds.count; first += t->objects) {
        uint32_t count;
        TRY(rounds_assign(s->ctx, bounds + first, t->objects, t->grid.size.y,
                          t->rounds.items + first, &count));
        t->round_count = MAX(t->round_count, count);
    }
    return CULET_OK;
}

// Leaves depth and visibility, as add_frame() does in the mode `frustum`.
static pictures_args add_drawing(frame *f, const view_settings *settings, const cull_job *set,
                                 view_targets *targets)
{
    bool is_compute = set->record.lists_runs;
    const rasterizer raster =
        is_compute ? compute_rasterizer(targets)
                   : visibility_rasterizer(targets, has_solid_lines(&f->scene->bins));
    targets->grid.count = set->count;
    f->clips = set->record.options.plane_count > 0;
    f->is_panorama = false;
    add_init(f, set);
    add_main_cull(f, set);
    if (set->fills_bins)
        add_bins(f, set, PHASE_MAIN);
    add_split(f, set, PHASE_MAIN);
    add_page_cull(f, set, PHASE_MAIN);
    raster.draw(f, &raster, set, PHASE_MAIN);
    raster.merge(f, &raster, set);
    if (has_caps(f->scene, settings))
        add_caps(f, targets, set);

    const pictures_args pictures = {{.view = view_of_job(f, set)},
                                    targets->grid,
                                    .camera_stride = sizeof(job_record) / sizeof(uint32_t)};
    if (f->scene->bins.blended == 0 || !settings->draw.solid_glass)
        return pictures;
    add_blend_bounds(f, set);
    add_solid_glass(f, targets, pictures);
    return pictures;
}

static void add_face(frame *f, const alone_task *t, const alone_constants *at, uint32_t index,
                     view_targets *whole)
{
    view_targets *face = &whole->faces[index].targets;
    const pictures_args drawn = add_drawing(f, t->settings, &at->sets[index], face);
    // Its light is gathered too, but never looked at, so no pass need write it.
    graph_use_all(&f->graph, face->outputs[CULET_LINEAR], USE_COMPUTE_WRITE);
    graph_use_all(&f->graph, face->unlit_share, USE_COMPUTE_WRITE);
    graph_add_pass(&f->graph, NAME, NULL, NULL, 0);
    f->is_panorama = true;
    add_panorama_face(f, whole,
                      (gather_args){view_of_job(f, &(cull_job){.record_offset = at->own_job}),
                                    drawn.first.view.camera, .face = index});
}

static culet_result draw_rounds(frame *f, alone_task *t, uint32_t first, view_targets *targets)
{
    uint32_t count = MIN(t->round_count - first, t->grid.count);
    alone_constants at;
    TRY(begin_submission(f, t, count, &at));
    if (first == 0)
        TRY(counter_begin(f, &t->counter, t->objects));
    for (uint32_t i = 0; i < t->face_count; i++) {
        alone_args args = args_of(f, t, &at, i);
        args.first_round = first;
        graph_use_all(&f->graph, t->fates, USE_COMPUTE_WRITE);
        add_dispatch(f, NAME, CALL(f, KERNEL(alone, choose_instances), args),
                     divide_up(t->slots, WIDE_GROUP));
        if (t->face_count > 1)
            add_face(f, t, &at, i, targets);
        else
            add_surface_output(f, targets, add_drawing(f, t->settings, &at.sets[i], targets),
                               CULET_IDS);
    }
    uint2 extent = grid_extent(targets->grid);
    counter_add(f, &t->counter, targets->outputs[CULET_IDS],
                (culet_rect){0, 0, extent.x, extent.y});
    bool is_last = first + count == t->round_count;
    if (is_last)
        TRY(counter_end(f, &t->counter));
    return end_submission(f, is_last ? 0 : 2);
}

static int compare_ids(const void *a, const void *b)
{
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static culet_result count_alone(culet_renderer *r, alone_task *t)
{
    r->alone_pixels.count = 0;
    TRY(ARRAY_EXTEND(&r->ctx, &r->alone_pixels, t->objects));
    TRY(prepare(r, t));
    TRY(find_rounds(&r->frame, t));
    for (uint32_t first = 0; first < t->round_count; first += t->grid.count)
        TRY(draw_rounds(&r->frame, t, first, &r->alone_targets));

    const coverage_record *seen;
    uint32_t count = 0;
    if (t->counter.list)
        TRY(counter_read(&r->gpu, t->counter.list, &seen, &count));
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *id =
            bsearch(&seen[i].id, t->ids.items, t->objects, sizeof *id, compare_ids);
        if (id)
            r->alone_pixels.items[id - t->ids.items] = seen[i].pixels;
    }
    return CULET_OK;
}

static void free_task(gpu_device *gpu, alone_task *t)
{
    ARRAY_FREE(gpu->ctx, &t->ids);
    ARRAY_FREE(gpu->ctx, &t->rounds);
    gpu_retire(gpu, &t->bounds);
    gpu_retire(gpu, &t->bounds_copy);
    gpu_retire(gpu, &t->fates);
    gpu_retire(gpu, &t->counter.table);
    gpu_retire(gpu, &t->counter.list);
}

culet_result culet_view_coverage_alone(culet_renderer *r, culet_view handle,
                                       culet_coverage_list *list, const uint32_t **alone_pixels)
{
    REQUIRE(r, "list or alone_pixels", list && alone_pixels);
    view *v;
    culet_coverage_list seen;
    TRY(renderer_find_view(r, handle, &v));
    TRY(check_view(r, v));
    TRY(culet_view_coverage(r, handle, NULL, &seen));

    const view_reports *reports = &r->reports.items[handle.slot];
    bool is_panorama = v->history.settings.camera.is_panorama;
    alone_task task = {
        .settings = &v->history.settings,
        .own = reports,
        .faces = is_panorama ? reports->faces : reports,
        .face_count = is_panorama ? PANORAMA_FACES : 1,
        .objects = (uint32_t)seen.count,
        .slots = slots_end(&r->scene.instances.slots),
    };
    culet_result result = seen.count > 0 ? count_alone(r, &task) : CULET_OK;
    free_task(&r->gpu, &task);
    TRY(result);
    *list = seen;
    *alone_pixels = r->alone_pixels.items;
    return CULET_OK;
}
