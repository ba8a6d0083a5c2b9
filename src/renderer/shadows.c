#include "renderer/shadows.h"

#include "base/checksum.h"
#include "renderer/lamp_shadows.h"
#include "renderer/reports.h"
#include "view/cascades.h"

bool has_shadows(const scene *s, const view_settings *settings)
{
    const float *sun = s->environment.desc.sun;
    return !settings->look.no_shadows && !settings->no_scene && sun[0] + sun[1] + sun[2] > 0;
}

uint32_t shadow_size(const view_settings *settings)
{
    uint32_t height = settings->viewport.height;
    return settings->look.samples > 1 ? cascades_fine_size(height) : cascades_size(height);
}

static bool is_same_map(const shadow_map *a, const shadow_map *b)
{
    // They are of floats and integers with no gaps, and what is not the same bits is drawn again.
    return memcmp((const unsigned char *)a, (const unsigned char *)b, sizeof *a) == 0;
}

// One picture's maps.
typedef struct shadowing {
    const view_settings *settings;
    view_volume viewer;
    cascade_set set;
    lighting_record *lighting;
} shadowing;

static shadowing fit_maps(const scene *s, const view_settings *settings, uint32_t maps_per_cascade,
                          lighting_record *lighting)
{
    shadowing own = {
        .settings = settings, .viewer = view_volume_of(settings), .lighting = lighting};
    if (has_shadows(s, settings))
        own.set = cascades_fit(&own.viewer, shadow_size(settings), settings->look.shadow_distance,
                               environment_to_sun(s), extent_scale(s, settings->camera.world));
    lighting->shadows.cascade_count = own.set.count;
    lighting->shadows.maps_per_cascade = maps_per_cascade;
    lighting->shadows.shadow_size = (float)own.set.size;
    lighting->shadows.shadows_fade = own.set.fades;
    for (uint32_t i = 0; i < own.set.count; i++) {
        lighting->shadows.cascades[i] = cascade_describe(&own.set.cascades[i], &own.viewer);
        lighting->shadows.cascades[i].layer = i * maps_per_cascade;
    }
    return own;
}

// A capture has only the pages that are in memory, and its replay draws all maps.
bool may_keep_maps(const scene *s, const frame_plan *plan, const view_plan *v)
{
    return culls_on_gpu(v->next.settings.mode) &&
           !(has_streaming(s) && plan->views.items[v->owner].reports->captures_next);
}

job_record shadow_job(const scene *s, const view_settings *settings, const view_volume *map,
                      culet_rect area)
{
    bool is_compute = s->gpu->info.raster == CULET_RASTER_COMPUTE;
    const camera_record projection = projection_of(map, subpixel_bits(s->gpu));
    return (job_record){
        .camera = projection,
        .options = options_for_casters(&settings->draw, &projection),
        .fate_without_history = FATE_MAIN_VISIBLE,
        .subset = SUBSET_ALL,
        .is_shadow_map = true,
        .lists_runs = is_compute,
        .lists_clusters = is_compute,
        .first_pixel = {area.x, area.y},
        .last_pixel = {area.x + area.width - 1, area.y + area.height - 1},
    };
}

static job_record describe_job(const scene *s, const shadowing *own, uint32_t index,
                               uint32_t subset, bool is_kept, const lod_record *levels)
{
    const cascade *c = &own->set.cascades[index];
    // Of a map that will not outlast the frame, only what the picture looks up is drawn.
    culet_rect area =
        !is_kept ? cascade_texels_seen(&own->set, index, &own->viewer, own->settings->lod_pixels)
                 : (culet_rect){0, 0, own->set.size, own->set.size};
    job_record record = shadow_job(s, own->settings, &c->map, area);
    record.subset = subset;
    record.lod = cascade_levels(c, &own->viewer, levels);
    record.layer = own->lighting->shadows.cascades[index].layer + (subset == SUBSET_MOVING);
    plan_choose_world(s, own->settings->camera.world, &record);
    return record;
}

static shadow_map contents_of(const scene *s, const job_record *job)
{
    uint2 first = job->first_pixel;
    return (shadow_map){
        .projection = job->camera,
        .options = job->options,
        .lod_eye = {job->lod.eye_high, job->lod.eye_low},
        .lod_lens = {job->lod.scale, job->lod.corner_squared},
        .area = {first.x, first.y, job->last_pixel.x + 1 - first.x,
                 job->last_pixel.y + 1 - first.y},
        .subset = job->subset,
        .casters_changed = (uint32_t)MAX(job->subset & SUBSET_STILL ? s->still_changed : 0,
                                         job->subset & SUBSET_MOVING ? s->moving_changed : 0),
    };
}

void plan_add_map(frame_plan *plan, const view_plan *v, const job_record *record, rasterizer raster,
                  bool is_like_latest)
{
    bool is_on_gpu = culls_on_gpu(v->next.settings.mode);
    cull_job job = {.record = *record,
                    .mode = is_on_gpu ? CULET_MODE_FRUSTUM : v->next.settings.mode,
                    .fills_bins = !record->lists_runs};
    if (is_like_latest && is_on_gpu && record->lists_runs)
        plan_add_job(plan, record);
    else
        plan_add_set(plan, v, job, raster);
}

static void add_map(const scene *s, frame_plan *plan, const view_plan *v, const job_record *record)
{
    gpu_resource *maps = v->view->targets.shadows;
    bool follows_map =
        plan->jobs.count > 0 && plan->jobs.items[plan->jobs.count - 1].job.record.is_shadow_map;
    plan_add_map(plan, v, record,
                 record->lists_runs
                     ? compute_shadow_rasterizer(maps)
                     : shadow_rasterizer(maps, record->layer, contents_of(s, record).area),
                 follows_map);
}

static culet_result prepare_maps(const scene *s, const view_plan *v, lighting_record *lightings,
                                 uint32_t count, uint32_t layers)
{
    view_targets *targets = &v->view->targets;
    TRY(targets_prepare_shadows(s->gpu, targets, v->view->label,
                                (uint32_t)lightings->shadows.shadow_size, layers));
    for (uint32_t i = 0; targets->shadows && i < count; i++)
        lightings[i].shadows.shadow_texels = targets->shadows->address;
    return CULET_OK;
}

culet_result plan_shadows(const scene *s, frame_plan *plan, view_plan *v, const lod_record *levels)
{
    bool is_on_gpu = culls_on_gpu(v->next.settings.mode);
    uint32_t apart = is_on_gpu && s->groups.moving.count > 0 ? 2 : 1;
    shadowing own =
        fit_maps(s, &v->next.settings, apart, &plan->lightings.items[v->first_lighting]);
    TRY(prepare_maps(s, v, own.lighting, 1, own.set.count * apart));
    for (uint32_t layer = 0; layer < own.set.count * apart; layer++) {
        const gpu_resource *maps = v->view->targets.shadows;
        uint32_t subset = apart == 1 ? SUBSET_ALL : layer % 2 ? SUBSET_MOVING : SUBSET_STILL;
        const job_record record =
            describe_job(s, &own, layer / apart, subset, subset != SUBSET_MOVING, levels);
        shadow_map *drawn = &v->next.shadow_maps[layer];
        *drawn = contents_of(s, &record);
        drawn->pages_changed =
            v->next.settings.interactive ? (uint32_t)s->residency.changed + 1 : 0;
        if (!may_keep_maps(s, plan, v) || !maps->states[maps->image ? layer : 0].has_contents ||
            !is_same_map(drawn, &v->view->history.shadow_maps[layer]))
            add_map(s, plan, v, &record);
    }
    return plan_lamp_shadows(s, plan, v, &v->next.settings.camera, 1);
}

// The maps of a batch, each once. Their jobs are the plan's last records.
typedef struct map_table {
    index_array layers; // each plus 1, by hash
    size_t first_record;
} map_table;

static shadow_map contents_anywhere(const scene *s, const job_record *job)
{
    shadow_map contents = contents_of(s, job);
    contents.area = (culet_rect){0};
    return contents;
}

// Returns its layer. A map that is shared is drawn wherever any of its pictures looks.
static uint32_t find_or_add_map(const scene *s, frame_plan *plan, const view_plan *v,
                                map_table *known, job_record record)
{
    const shadow_map wanted = contents_anywhere(s, &record);
    for (uint64_t at = checksum(&wanted, sizeof wanted) >> 32;; at++) {
        uint32_t *entry = &known->layers.items[at % known->layers.count];
        if (*entry == 0) {
            record.layer = (uint32_t)(plan->records.count - known->first_record);
            *entry = record.layer + 1;
            add_map(s, plan, v, &record);
            return record.layer;
        }
        job_record *job = &plan->records.items[known->first_record + *entry - 1];
        const shadow_map other = contents_anywhere(s, job);
        if (is_same_map(&wanted, &other)) {
            uint2 *first = &job->first_pixel, *last = &job->last_pixel;
            *first =
                (uint2){MIN(first->x, record.first_pixel.x), MIN(first->y, record.first_pixel.y)};
            *last = (uint2){MAX(last->x, record.last_pixel.x), MAX(last->y, record.last_pixel.y)};
            return job->layer;
        }
    }
}

culet_result plan_shared_shadows(const scene *s, frame_plan *plan, view_plan *v,
                                 const camera *cameras, uint32_t count)
{
    view_settings settings = v->next.settings;
    lighting_record *lightings = &plan->lightings.items[v->first_lighting];
    map_table known = {.first_record = plan->records.count};
    uint32_t shadowed = has_shadows(s, &settings) ? count : 0;
    TRY(ARRAY_EXTEND(s->ctx, &known.layers, (size_t)2 * MAX_CASCADES * shadowed + 1));
    for (uint32_t i = 0; i < shadowed; i++) {
        settings.camera = cameras[i];
        shadowing own = fit_maps(s, &settings, 1, &lightings[i]);
        lod_record levels =
            hysteresis_follow(&(lod_hysteresis){0}, &own.viewer, settings.lod_pixels);
        for (uint32_t k = 0; k < own.set.count; k++)
            lightings[i].shadows.cascades[k].layer = find_or_add_map(
                s, plan, v, &known, describe_job(s, &own, k, SUBSET_ALL, false, &levels));
    }
    ARRAY_FREE(s->ctx, &known.layers);

    uint32_t layers = (uint32_t)(plan->records.count - known.first_record);
    TRY(prepare_maps(s, v, lightings, count, layers));
    if (layers > 0) // only now is it known how large they are
        plan->jobs.items[plan->jobs.count - 1].raster =
            compute_shadow_rasterizer(v->view->targets.shadows);
    return plan_lamp_shadows(s, plan, v, cameras, count);
}
