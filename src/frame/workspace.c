#include "frame/workspace.h"

#include "shared/blending.h"

static void lay_out(bin_layout *bins, const scene *s)
{
    bins->level_count = (uint32_t)s->tables[TABLE_LEVELS].count;
    bins->first_bin_bit = LIST_COUNT * bins->level_count;
    // The bit just past the last bin is ranked too.
    bins->chunk_count = (bins->first_bin_bit + s->bins.bits.end) / CHUNK_BITS + 1;
    bins->command_count = 0;
    for (uint32_t list = 0; list < LIST_COUNT; list++) {
        bins->first_command[list] = bins->command_count;
        bins->command_count += s->bins.draw_room[list];
    }
}

cluster_limits workspace_cluster_room(const scene *s, uint64_t pixels)
{
    // Few triangles survive for each pixel, however fine the meshes. The items are only bits.
    enum { MOST_ITEMS = 1 << 25, MOST_CLUSTERS = 1 << (32 - CORNER_BITS - 1), LEAST = 1 << 18 };
    const gpu_device *gpu = s->gpu;
    uint64_t most = gpu->info.max_buffer_bytes / sizeof(kept_cluster) / 2;
    if (gpu->max_cluster_work)
        most = MIN(most, gpu->max_cluster_work);
    if (pixels == 0 || !gpu->info.multi_draw)
        most = 0;
    uint64_t items = MIN(s->bins.items, MIN(most, MOST_ITEMS));
    return (cluster_limits){
        .items = (uint32_t)items,
        .clusters = (uint32_t)MIN(items, MIN(2 * pixels + LEAST, MOST_CLUSTERS)),
        .triangles = (uint32_t)MIN(items * CLUSTER_SIZE, MIN(3 * pixels + LEAST, most)),
    };
}

// Of the units that one job could split the scene's instances into.
static uint64_t most_split_units(const scene *s)
{
    uint32_t longest = s->meshes.longest_level;
    uint64_t pieces = longest > LONGEST_RUN ? divide_up(longest, PIECE_SIZE) : 0;
    return s->bins.items + pieces * slots_in_use(&s->instances.slots);
}

static uint32_t room_for(const gpu_device *gpu, uint64_t wanted, uint64_t item_bytes)
{
    uint64_t room = MIN(MIN(wanted, MOST_SPANS), gpu->info.max_buffer_bytes / item_bytes);
    return (uint32_t)MAX(gpu->max_cluster_work ? MIN(room, gpu->max_cluster_work) : room, 1);
}

static uint32_t primitive_bits(const scene *s)
{
    uint32_t bits = MOST_PRIMITIVE_BITS;
    while (slots_end(&s->instances.slots) > (uint64_t)1 << (NAME_BITS - bits))
        bits--;
    return s->gpu->max_primitive_bits ? MIN(bits, s->gpu->max_primitive_bits) : bits;
}

// Either list holds more than a frame should draw.
static void lay_out_pages(workspace *work, const scene *s, const work_demand *demand)
{
    enum { MOST = 1 << 20, PIXELS_A_PAGE = 16 };
    uint64_t pages = demand->jobs * s->meshes.paged.pages;
    uint64_t clusters = demand->lists_clusters ? s->meshes.paged.pages * PAGE_CLUSTERS : 0;
    work->page_room = room_for(s->gpu, MIN(pages, MOST + demand->keyed_pixels / PIXELS_A_PAGE),
                               sizeof(page_item));
    work->listed_room = room_for(s->gpu, MIN(clusters, MOST), sizeof(listed_cluster));
    work->pages_may_overflow = pages > work->page_room || clusters > work->listed_room;
}

// Little is drawn for each pixel, however large the scene.
static void lay_out_compute(workspace *work, const scene *s, const work_demand *demand)
{
    enum { LEAST = 1 << 20, LEAST_LARGE = 1 << 12, PIXELS_A_LARGE = 32, MOST_DEFERRED = 1 << 26 };
    const gpu_device *gpu = s->gpu;
    uint64_t jobs = demand->drawn_pixels > 0 ? demand->jobs : 0;
    uint64_t instances = slots_in_use(&s->instances.slots);
    uint64_t units = jobs * most_split_units(s);
    uint64_t runs = jobs * (instances + s->meshes.paged.pages * PAGE_CLUSTERS) + units;
    uint64_t split =
        jobs * (s->meshes.longest_level > LONGEST_RUN ? instances : s->bins.large_instances);
    uint64_t blended_runs = (uint64_t)demand->pictures * s->bins.translucent *
                            divide_up(s->meshes.most_primitives, BLEND_GROUP);
    uint64_t pixels = demand->keyed_pixels + (demand->drawn_pixels - demand->keyed_pixels) / 8;
    compute_layout *room = &work->compute;
    *room = (compute_layout){
        .run_room = room_for(gpu, MIN(runs, LEAST + pixels), sizeof(span)),
        .split_room = room_for(gpu, MIN(split, LEAST + pixels / 4), sizeof(span)),
        .large_room = room_for(gpu, jobs ? LEAST_LARGE + pixels / PIXELS_A_LARGE : 0, STROKE_BYTES),
        .deferred_room =
            (uint32_t)MIN(MAX(units, 1), MIN(MOST_DEFERRED, gpu->info.max_buffer_bytes)),
        .rectangle_room = room_for(gpu, MIN(blended_runs, LEAST + pixels / 4), sizeof(blended_run)),
        .primitive_bits = primitive_bits(s),
    };
    work->may_overflow =
        runs > room->run_room || split > room->split_room || work->pages_may_overflow;
}

bool workspace_has_keys(const workspace *work, const scene *s, work_buffer which)
{
    bool is_hints = which == WORK_FACE_HINTS || which == WORK_LINE_HINTS;
    bool is_lines = which == WORK_LINE_KEYS || which == WORK_LINE_HINTS;
    return (!is_lines || has_solid_lines(&s->bins)) &&
           (!is_hints ||
            needs_hints(MAX(s->meshes.most_primitives, 1), work->compute.primitive_bits));
}

typedef struct work_need {
    const char *name;
    uint64_t bytes;
} work_need;

static void list_shared_needs(const workspace *work, const scene *s, const work_demand *demand,
                              work_need *needs)
{
    uint64_t pairs = (uint64_t)demand->jobs * worlds_most_groups(s);
    uint64_t blended = (uint64_t)demand->pictures * s->bins.blended;
    needs[WORK_SAVED_TRANSFORMS] = (work_need){
        "saved transforms", s->groups.moved.count * GROUP_SIZE * sizeof(instance_record)};
    needs[WORK_COUNTERS] = (work_need){
        "counters", sizeof(cull_counters) + (MAX(demand->pictures, 1) - 1) * sizeof(uint32_t)};
    needs[WORK_OPENED] = (work_need){"opened groups", pairs * sizeof(group_item)};
    needs[WORK_DEFERRED] = (work_need){"deferred groups", pairs * sizeof(group_item)};
    uint64_t runs_of_solids = demand->caps ? divide_up(s->solids.count, CAP_ROWS) : 0;
    needs[WORK_CAP_RECTANGLES] =
        (work_need){"cap rectangles", demand->pictures * runs_of_solids * sizeof(uint2)};
    needs[WORK_BLENDED] = (work_need){"blended instances", blended * sizeof(uint32_t)};
    needs[WORK_BLEND_ITEMS] = (work_need){"blend items", blended * sizeof(blended_item)};
    needs[WORK_BLEND_RUNS] =
        (work_need){"blend runs", work->compute.rectangle_room * sizeof(blended_run)};
}

static void list_bin_needs(const workspace *work, const scene *s, const work_demand *demand,
                           work_need *needs)
{
    uint64_t fills = demand->fills_bins;
    uint64_t chunks = fills * work->bins.chunk_count;
    uint64_t blended = fills * s->bins.blended;
    uint64_t binned = fills * slots_in_use(&s->instances.slots);
    needs[WORK_BITS] = (work_need){"bin bits", fills * workspace_bits_offset(work, PHASE_COUNT)};
    needs[WORK_RANKS] =
        (work_need){"bin ranks", PHASE_COUNT * chunks * (CHUNK_BLOCKS + 1) * sizeof(uint32_t)};
    needs[WORK_IDS] = (work_need){"draw ids", binned * sizeof(uint32_t)};
    needs[WORK_COMMANDS] =
        (work_need){"draw commands", fills * workspace_commands_offset(work, PHASE_COUNT)};
    needs[WORK_BLEND_KEYS] = (work_need){"blend keys", blended * sizeof(uint2)};
    needs[WORK_BLEND_SPARE_KEYS] = (work_need){"spare blend keys", blended * sizeof(uint2)};
    needs[WORK_BLEND_IDS] = (work_need){"blend ids", 2 * blended * sizeof(uint32_t)};
    needs[WORK_BLEND_COMMANDS] =
        (work_need){"blend commands", fills * workspace_blend_command_bytes(s)};
}

static void list_cluster_needs(const scene *s, const work_demand *demand, work_need *needs)
{
    cluster_limits room = workspace_cluster_room(s, demand->clustered_pixels);
    uint64_t item_bytes = workspace_item_bytes(room);
    uint64_t kept = room.clusters;
    needs[WORK_PASSED_ITEMS] = (work_need){"passed clusters", PHASE_COUNT * item_bytes};
    needs[WORK_DEFERRED_ITEMS] = (work_need){"deferred clusters", item_bytes};
    needs[WORK_ITEM_SUMS] =
        (work_need){"cluster sums", divide_up(room.items, SECTION_SIZE) * sizeof(uint32_t)};
    needs[WORK_RETURNING] =
        (work_need){"returning instances", (MIN(s->bins.large_instances, room.items) +
                                            demand->lists_clusters * s->meshes.paged.instances) *
                                               sizeof(uint32_t)};
    needs[WORK_KEPT_CLUSTERS] = (work_need){"kept clusters", kept * sizeof(kept_cluster)};
    needs[WORK_SURVIVORS] = (work_need){"surviving triangles", kept * sizeof(uint2)};
    needs[WORK_TRIANGLE_SUMS] =
        (work_need){"triangle sums", (kept + divide_up(kept, SECTION_SIZE)) * sizeof(uint32_t)};
    needs[WORK_GENERATED] = (work_need){"generated indices", room.triangles * sizeof(uint3)};
    needs[WORK_ORIGINS] = (work_need){"generated triangles", room.triangles * sizeof(uint32_t)};
}

static void list_page_needs(const workspace *work, const scene *s, const work_demand *demand,
                            work_need *needs)
{
    uint64_t listed_bytes = work->listed_room * sizeof(listed_cluster);
    needs[WORK_ASKED_PAGES] = (work_need){"asked pages", workspace_asked_bytes(s)};
    needs[WORK_WALKS] =
        (work_need){"walks", demand->jobs * s->meshes.paged.walks * sizeof(page_walk)};
    needs[WORK_OPEN_PAGES] = (work_need){"open pages", work->page_room * sizeof(page_item)};
    needs[WORK_LISTED_CLUSTERS] = (work_need){"listed clusters", listed_bytes};
    needs[WORK_SPARE_CLUSTERS] = (work_need){"spare listed clusters", listed_bytes};
}

static void list_compute_needs(const workspace *work, const scene *s, const work_demand *demand,
                               work_need *needs)
{
    static const char *const key_names[] = {"face keys", "face hints", "line keys", "line hints"};
    const compute_layout *room = &work->compute;
    uint64_t runs =
        MAX(room->run_room, demand->lists_runs_on_cpu ? slots_in_use(&s->instances.slots) : 0);
    needs[WORK_RUNS] = (work_need){"runs", runs * sizeof(span)};
    needs[WORK_SPLIT] = (work_need){"split instances", room->split_room * sizeof(span)};
    needs[WORK_DEFERRED_UNITS] =
        (work_need){"deferred units", round_up(room->deferred_room, 32) / 8};
    needs[WORK_LARGE] = (work_need){"large primitives", room->large_room * sizeof(span)};
    needs[WORK_STROKES] = (work_need){"strokes", (uint64_t)room->large_room * STROKE_BYTES};
    for (work_buffer which = WORK_FACE_KEYS; which <= WORK_LINE_HINTS; which++)
        needs[which] =
            (work_need){key_names[which - WORK_FACE_KEYS],
                        workspace_has_keys(work, s, which) * demand->keyed_pixels * sizeof(uint2)};
}

culet_result workspace_fit(workspace *work, const scene *s, const work_demand *demand)
{
    work_need needs[WORK_COUNT];
    lay_out(&work->bins, s);
    lay_out_pages(work, s, demand);
    lay_out_compute(work, s, demand);
    list_shared_needs(work, s, demand, needs);
    list_bin_needs(work, s, demand, needs);
    list_cluster_needs(s, demand, needs);
    list_page_needs(work, s, demand, needs);
    list_compute_needs(work, s, demand, needs);
    for (work_buffer which = 0; which < WORK_COUNT; which++)
        TRY(gpu_reserve_buffer(s->gpu, needs[which].name, MEMORY_DEVICE, needs[which].bytes,
                               &work->buffers[which]));
    return CULET_OK;
}

void workspace_retire(workspace *work, gpu_device *gpu)
{
    for (work_buffer which = 0; which < WORK_COUNT; which++)
        gpu_retire(gpu, &work->buffers[which]);
}
