#include "renderer/reports.h"

#include "frame/copy.h"
#include "renderer/renderer.h"
#include "resolve/resolve.h"

culet_result culet_view_diagnose(culet_renderer *r, culet_view handle,
                                 const culet_diagnostics *diagnostics)
{
    const culet_diagnostics asked = diagnostics ? *diagnostics : (culet_diagnostics){0};
    REQUIRE(r, "watched", asked.watched || !asked.watched_count);
    view *v;
    TRY(renderer_find_view(r, handle, &v));
    if ((unsigned)asked.paint > CULET_PAINT_HZB)
        return FAIL(&r->ctx, CULET_ERROR_ARGUMENT, "there is no paint %d", (int)asked.paint);
    if (asked.watched_count > CULET_MAX_WATCHED)
        return FAIL(&r->ctx, CULET_ERROR_LIMIT, "%u watched instances are past the limit of %d",
                    asked.watched_count, CULET_MAX_WATCHED);
    for (uint32_t i = 0; i < asked.watched_count; i++)
        TRY(SLOTS_CHECK(&r->ctx, &r->scene.instances.slots, asked.watched[i]));

    if (!CULET_IS_NULL(asked.subject))
        TRY(SLOTS_CHECK(&r->ctx, &r->view_slots, asked.subject));

    view_reports *reports = &r->reports.items[handle.slot];
    TRY(ARRAY_RESERVE(&r->ctx, &reports->watched, asked.watched_count));
    reports->watched.count = 0;
    for (uint32_t i = 0; i < asked.watched_count; i++)
        ARRAY_NEXT(&reports->watched) = asked.watched[i];
    reports->paint = asked.paint;
    reports->hzb_mip = asked.hzb_mip;
    reports->counts_bins = asked.count_bins;
    reports->records_fates = asked.record_fates;
    reports->subject = asked.subject;
    reports->hides_culled = asked.hide_culled;
    if (!asked.record_fates)
        gpu_retire(&r->gpu, &reports->fates);
    return CULET_OK;
}

void report_clear(gpu_device *gpu, frame_report *report)
{
    if (report->frame == 0)
        return;
    for (report_part part = 0; part < PART_COUNT; part++)
        gpu_retire(gpu, &report->parts[part]);
    ARRAY_FREE(gpu->ctx, &report->direct_draws);
    ARRAY_FREE(gpu->ctx, &report->transitions);
    snapshot_free(gpu, &report->snapshot);
    *report = (frame_report){0};
}

static void free_own(gpu_device *gpu, view_reports *reports)
{
    report_clear(gpu, &reports->pending);
    for (size_t i = 0; i < CULET_STATS_KEPT; i++)
        report_clear(gpu, &reports->recent[i]);
    ARRAY_FREE(gpu->ctx, &reports->watched);
    gpu_retire(gpu, &reports->fates);
}

static void free_with_faces(gpu_device *gpu, view_reports *reports)
{
    free_own(gpu, reports);
    for (size_t i = 0; reports->faces && i < PANORAMA_FACES; i++)
        free_own(gpu, &reports->faces[i]);
    memory_free(gpu->ctx, reports->faces);
}

void reports_free(gpu_device *gpu, view_reports *reports)
{
    free_with_faces(gpu, reports);
    if (reports->sampler)
        free_with_faces(gpu, reports->sampler);
    memory_free(gpu->ctx, reports->sampler);
    *reports = (view_reports){0};
}

culet_result reports_prepare_sampler(context *ctx, view_reports *own)
{
    if (!own->sampler)
        own->sampler = memory_zeroed(ctx, 1, sizeof *own->sampler);
    if (!own->sampler)
        return CULET_ERROR_MEMORY;
    own->sampler->subject = own->subject;
    own->sampler->hides_culled = own->hides_culled;
    return CULET_OK;
}

culet_result reports_prepare_faces(context *ctx, const view_plan *v)
{
    view_reports *own = v->reports;
    if (own->paint == CULET_PAINT_FATE || own->paint == CULET_PAINT_HZB || own->counts_bins ||
        own->records_fates || !CULET_IS_NULL(own->subject))
        return FAIL(ctx, CULET_ERROR_ARGUMENT,
                    "view \"%s\" is a panorama, which is culled six times and so has no one HZB, "
                    "bins or fates",
                    v->view->label);
    if (!own->faces)
        own->faces = memory_zeroed(ctx, PANORAMA_FACES, sizeof *own->faces);
    if (!own->faces)
        return CULET_ERROR_MEMORY;
    for (view_reports *face = own->faces; face < own->faces + PANORAMA_FACES; face++) {
        TRY(ARRAY_RESERVE(ctx, &face->watched, own->watched.count));
        for (face->watched.count = 0; face->watched.count < own->watched.count;
             face->watched.count++)
            face->watched.items[face->watched.count] = own->watched.items[face->watched.count];
    }
    return CULET_OK;
}

bool reports_are_kept(const view_reports *reports)
{
    return reports->counts_bins || reports->captures_next || reports->watched.count > 0;
}

bool reports_are_asked_for(const view_reports *reports)
{
    return reports_are_kept(reports) || reports->records_fates ||
           reports->paint != CULET_PAINT_SHADED;
}

static bool records_fates(const view_plan *v)
{
    return v->reports->records_fates && !v->view->drawer.draw;
}

// NULL unless the view's subject has recorded them, in an earlier frame or earlier in this one.
static gpu_resource *subject_fates(const culet_renderer *r, const view_plan *v)
{
    if (!SLOTS_HOLD(&r->view_slots, v->reports->subject))
        return NULL;
    const view_reports *subject = &r->reports.items[v->reports->subject.slot];
    for (const view_plan *earlier = r->plan.views.items; earlier < r->plan.views.items + v->owner;
         earlier++)
        if (earlier->reports == subject && earlier->job && records_fates(earlier))
            return subject->fates;
    return subject->fates && subject->fates->states[0].has_contents ? subject->fates : NULL;
}

culet_result reports_plan_fates(culet_renderer *r, const view_plan *v, cull_job *job)
{
    const view_reports *own = v->reports;
    job->fills_bins |=
        reports_are_kept(own) || own->records_fates || own->paint == CULET_PAINT_FATE;
    job->subject_fates = subject_fates(r, v);
    if (job->subject_fates) {
        job->record.subject_fates = job->subject_fates->address;
        job->record.subject_slots = (uint32_t)(job->subject_fates->bytes / sizeof(uint32_t));
        job->record.hides_culled = v->reports->hides_culled;
    }
    if (!records_fates(v))
        return CULET_OK;
    return gpu_reserve_buffer(&r->gpu, "fates", MEMORY_DEVICE,
                              slots_end(&r->scene.instances.slots) * sizeof(uint32_t),
                              &v->reports->fates);
}

// All that it reads back has 4 bytes a texel.
static culet_result read_back(frame *f, const view_plan *v, gpu_resource *image, report_part part)
{
    return add_image_readback(f, image, v->next.settings.viewport, 4,
                              &v->reports->pending.parts[part]);
}

culet_result reports_before_view(frame *f, const view_plan *v)
{
    view_reports *reports = v->reports;
    frame_report *report = &reports->pending;
    report_clear(f->gpu, report); // of a frame that failed
    if (!reports_are_kept(reports))
        return CULET_OK;
    *report = (frame_report){
        .frame = v->next.frame,
        .drawn = v->next,
        .before = v->view->history,
        .was_cut = v->view->is_cut,
        .counts_bins = reports->counts_bins,
        .is_capture = reports->captures_next,
    };
    bool has_history = v->job && v->job->has_history;
    if (report->is_capture)
        TRY(snapshot_take(f, v->view, has_history ? report->before.frame : 0, &report->snapshot));
    if (v->job && reports->watched.count > 0 && !v->next.settings.camera.is_panorama)
        TRY(add_explain_previous(f, v->job, reports->watched.items, reports->watched.count,
                                 &report->explanations));
    if (v->job)
        v->job->explanations = report->explanations;
    if (!report->is_capture || !has_history)
        return CULET_OK;
    TRY(add_buffer_readback(f, f->work.buffers[WORK_SAVED_TRANSFORMS],
                            f->scene->groups.moved.count * GROUP_SIZE * sizeof(instance_record),
                            &report->parts[PART_SAVED_TRANSFORMS]));
    return read_back(f, v, v->job->hzb, PART_HISTORY);
}

static culet_result read_back_draws(frame *f, const cull_job *job, frame_report *report)
{
    TRY(ARRAY_RESERVE(f->gpu->ctx, &report->direct_draws, job->direct_draw_count));
    for (size_t i = 0; i < job->direct_draw_count; i++)
        ARRAY_NEXT(&report->direct_draws) = f->direct_draws.items[job->first_direct_draw + i];
    report->bins = f->work.bins;
    add_blend_draws(f, job);

    gpu_resource *const *work = f->work.buffers;
    uint32_t phases = culls_on_gpu(job->mode) ? 1 + job->has_history : 0;
    TRY(add_buffer_readback(f, work[WORK_COUNTERS], sizeof(cull_counters),
                            &report->parts[PART_COUNTERS]));
    TRY(add_buffer_readback(f, work[WORK_COMMANDS], workspace_commands_offset(&f->work, phases),
                            &report->parts[PART_COMMANDS]));
    return add_buffer_readback(f, work[WORK_BLEND_COMMANDS],
                               f->scene->bins.blended * sizeof(draw_command),
                               &report->parts[PART_BLEND_COMMANDS]);
}

culet_result reports_after_view(frame *f, const view_plan *v)
{
    view_reports *reports = v->reports;
    frame_report *report = &reports->pending;
    const view_targets *targets = &v->view->targets;
    const cull_job *job = v->job;
    if (report->is_capture)
        TRY(read_back(f, v, targets->outputs[CULET_RGBA8], PART_COLOR));
    for (culet_output output = 0; report->is_capture && output_desc_of(output); output++)
        if (v->next.settings.outputs >> output & 1)
            TRY(add_image_readback(f, targets->outputs[output], v->next.settings.viewport,
                                   output_desc_of(output)->texel_bytes,
                                   &report->parts[PART_OUTPUTS + output]));
    if (reports->paint != CULET_PAINT_SHADED && !v->view->drawer.draw) {
        add_paint(f, job, targets, reports->paint, reports->hzb_mip);
        add_canvases(f, targets, &v->next.settings); // again, as it has covered them
    }
    if (records_fates(v))
        add_record_fates(f, job, reports->fates);
    if (report->counts_bins)
        TRY(read_back_draws(f, job, report));
    if (report->explanations) {
        add_explain_current(f, job, report->explanations);
        TRY(add_buffer_readback(f, report->explanations, report->explanations->bytes,
                                &report->parts[PART_EXPLANATIONS]));
    }
    if (reports->watched.count > 0 || report->is_capture) {
        TRY(read_back(f, v, depth_of(targets), PART_DEPTH));
        TRY(read_back(f, v, targets->outputs[CULET_IDS], PART_IDS));
    }
    return CULET_OK;
}

culet_result reports_list_transitions(frame *f, const view_plan *v)
{
    frame_report *report = &v->reports->pending;
    return report->is_capture ? graph_list_transitions(&f->graph, &report->transitions) : CULET_OK;
}

void reports_commit(frame *f, const view_plan *v)
{
    view_reports *reports = v->reports;
    if (v->job)
        reports->job = v->job->record;
    // A report ages out with the statistics of its frame.
    frame_report *entry = &reports->recent[v->view->frames_rendered % CULET_STATS_KEPT];
    report_clear(f->gpu, entry);
    if (reports->pending.frame == 0)
        return;
    *entry = reports->pending;
    entry->submission = f->gpu->submitted;
    reports->pending = (frame_report){0};
    reports->captures_next = false;
}

frame_report *reports_of_frame(view_reports *reports, uint64_t frame_id)
{
    for (size_t i = 0; frame_id != 0 && i < CULET_STATS_KEPT; i++)
        if (reports->recent[i].frame == frame_id)
            return &reports->recent[i];
    return NULL;
}

culet_result reports_find(culet_renderer *r, culet_view handle, uint64_t frame_id, culet_wait wait,
                          frame_report **found)
{
    view *v;
    TRY(renderer_find_view(r, handle, &v));
    frame_id = frame_id ? frame_id : v->history.frame;
    *found = reports_of_frame(&r->reports.items[handle.slot], frame_id);
    return *found ? gpu_reach(&r->gpu, (*found)->submission, wait) : CULET_OK;
}
