// The jobs of a sampler's samples.
#include "renderer/sampling.h"

#include "scene/transform.h"
#include "view/sampler.h"
#include "view/temporal.h"

static job_record *records_of(const frame_plan *plan, const job_plan *set)
{
    return &plan->records.items[set->job.record_offset / sizeof(job_record)];
}

static bool is_panorama(const frame_plan *plan, const job_plan *set)
{
    return plan->views.items[set->view].next.settings.camera.is_panorama;
}

static void repeat_set(frame_plan *plan, const job_plan *first, uint32_t sample)
{
    job_plan *set = &ARRAY_NEXT(&plan->jobs);
    *set = *first;
    set->sample = sample;
    set->job.record_offset = plan->records.count * sizeof(job_record);
    set->first_lighting = plan->lightings.count;
    for (uint32_t i = 0; i < first->job.count; i++) {
        ARRAY_NEXT(&plan->records) = records_of(plan, first)[i];
        if (!is_panorama(plan, first))
            ARRAY_NEXT(&plan->lightings) = plan->lightings.items[first->first_lighting + i];
    }
}

// Jitter moves a parallel camera's eye, which the rows of cascades start from.
static void follow_eye(lighting_record *lighting, const camera_record *from,
                       const camera_record *to)
{
    vec3 way = vec3_add(vec3_sub(widen(to->eye_high), widen(from->eye_high)),
                        vec3_sub(widen(to->eye_low), widen(from->eye_low)));
    for (uint32_t i = 0; i < lighting->shadows.cascade_count; i++) {
        float4 *rows = lighting->shadows.cascades[i].rows;
        for (float4 *row = rows; row < rows + 3; row++)
            row->w += (float)vec3_dot((vec3){row->x, row->y, row->z}, way);
    }
}

static void jitter_job(const scene *s, view_settings settings, float2 offset, job_record *record,
                       lighting_record *lighting)
{
    settings.camera.lens.jitter[0] += offset.x;
    settings.camera.lens.jitter[1] += offset.y;
    const camera_record moved = view_projection(s->gpu, &settings);
    follow_eye(lighting, &record->camera, &moved);
    record->camera = moved;
    const options_record cut = options_for_picture(&settings.draw, &settings.look, &moved);
    memcpy(record->options.planes, cut.planes, sizeof cut.planes);
}

// The sample before has left an HZB of this very frame. A grid of pictures uses none.
static void follow_sample(const view_plan *v, cull_job *job, job_record *record)
{
    if (!job->hzb || record->least_occluder > 0)
        return;
    job->has_history = true;
    record->previous_camera = v->next.projection;
    record->history_frame = (uint32_t)v->next.frame;
    record->fate_without_history = FATE_MAIN_VISIBLE;
}

// The mean filters textures too, so each sample takes only its share of the pixel. A short history
// has few samples to its name.
static float footprint_of(const culet_look *look)
{
    if (!look->temporal)
        return 1 / sqrtf((float)look->samples);
    return 0.6F * (look->render_scale > 0 ? look->render_scale : 1);
}

static void aim_set(const scene *s, frame_plan *plan, const view_order *order, job_plan *set)
{
    view_plan *v = &plan->views.items[set->view];
    view_settings settings = v->next.settings;
    job_record *records = records_of(plan, set);
    set->offset = settings.look.temporal ? temporal_offset(plan->views.items[v->owner].temporal_age)
                                         : sample_offset(set->sample, settings.look.samples);
    if (is_panorama(plan, set))
        return;
    for (uint32_t i = 0; i < set->job.count; i++) {
        if (i > 0)
            settings.camera = order->cameras[i];
        jitter_job(s, settings, set->offset, &records[i],
                   &plan->lightings.items[set->first_lighting + i]);
        records[i].options.footprint = footprint_of(&settings.look);
    }
    if (set->sample > 0)
        follow_sample(v, &set->job, records);
    set->job.record = *records;
    v->next.projection = records->camera;
}

void plan_samples(const scene *s, frame_plan *plan, const view_order *order, size_t first_set)
{
    size_t end = plan->jobs.count;
    for (uint32_t sample = 1; sample < order->view->settings.look.samples; sample++)
        for (size_t i = first_set; i < end; i++)
            if (!plan->jobs.items[i].job.record.is_shadow_map)
                repeat_set(plan, &plan->jobs.items[i], sample);
    for (size_t i = first_set; i < plan->jobs.count; i++)
        if (!plan->jobs.items[i].job.record.is_shadow_map)
            aim_set(s, plan, order, &plan->jobs.items[i]);
}
