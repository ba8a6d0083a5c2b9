// Hands a phase's draws to a host that has pipelines of its own.
#include "raster/hardware.h"

#include "view/projection.h"

_Static_assert(sizeof(culet_vulkan_instance) == sizeof(instance_record) &&
                   sizeof(culet_vulkan_detail) == sizeof(instance_detail) &&
                   sizeof(culet_vulkan_command) == sizeof(draw_command) &&
                   CULET_VULKAN_SLOT_MASK == (1 << SLOT_BITS) - 1 &&
                   CULET_VULKAN_MESH_MASK == (1 << MESH_BITS) - 1 &&
                   (int)CULET_VULKAN_CLOCKWISE == ENTRY_CLOCKWISE,
               "culet_vulkan.h describes the records");

typedef struct host_pass {
    culet_vulkan_drawer drawer;
    culet_vulkan_draws draws;
    culet_vulkan_draw_list lists[LIST_COUNT];
} host_pass;

static culet_result record_host(gpu_batch *batch, const void *args)
{
    const host_pass *pass = args;
    culet_vulkan_draws draws = pass->draws;
    draws.command_buffer = batch->commands;
    draws.lists = pass->lists;
    pass->drawer.draw(pass->drawer.user, &draws);
    return CULET_OK;
}

static VkDeviceAddress use_in_shaders(frame *f, gpu_resource *buffer)
{
    graph_use_all(&f->graph, buffer, USE_FRAGMENT_READ);
    return graph_use_all(&f->graph, buffer, USE_VERTEX_READ);
}

static host_pass use_host(frame *f, const rasterizer *self, const cull_job *job,
                          culet_vulkan_phase phase, work_buffer ids, work_buffer commands)
{
    static const use_kind depth_uses[] = {[CULET_VULKAN_MAIN] = USE_DEPTH_WRITE,
                                          [CULET_VULKAN_POST] = USE_DEPTH_UPDATE,
                                          [CULET_VULKAN_BLENDED] = USE_DEPTH_TEST};
    drawing d = drawing_of_meshes(f, &job->record);
    use_depth(f, &d, self->depth, 0, depth_uses[phase]);
    return (host_pass){
        .drawer = self->host,
        .draws =
            {
                .phase = phase,
                .extent = d.size,
                .depth = d.depth,
                .depth_bias_slope = -d.snap,
                .commands = f->work.buffers[commands]->buffer,
                .counts = f->work.buffers[WORK_COUNTERS]->buffer,
                .indices = d.indices,
                .positions = d.positions,
                .commands_address = use_in_shaders(f, f->work.buffers[commands]),
                .ids = use_in_shaders(f, f->work.buffers[ids]),
                .instances = f->scene->tables[TABLE_INSTANCES].buffer->address,
                .details = f->scene->tables[TABLE_DETAILS].buffer->address,
                .camera = projection_for_host(&job->record.camera),
            },
    };
}

static void list_for_host(host_pass *pass, draw_list list, uint32_t pipeline,
                          VkCullModeFlags culled)
{
    VkPrimitiveTopology others = pipeline == PIPELINE_LINES ? VK_PRIMITIVE_TOPOLOGY_LINE_LIST
                                                            : VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
    if (list.room > 0)
        pass->lists[pass->draws.list_count++] = (culet_vulkan_draw_list){
            .offset = list.offset,
            .count_offset = list.count_offset,
            .max_count = list.room,
            .topology = is_lines_or_points(pipeline) ? others : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
            .cull_mode = culled,
            .masked = is_masked(pipeline),
        };
}

static uint32_t draw_by_host(frame *f, const rasterizer *self, const cull_job *job, uint32_t phase)
{
    bool is_main = phase == PHASE_MAIN;
    host_pass pass = use_host(f, self, job, is_main ? CULET_VULKAN_MAIN : CULET_VULKAN_POST,
                              WORK_IDS, WORK_COMMANDS);
    for (uint32_t list = 0; list < LIST_COUNT; list++)
        list_for_host(&pass, use_bin_draws(f, job, phase, list), pipeline_of_list(list),
                      culled_faces(job, pipeline_of_list(list)));
    graph_add_pass(&f->graph, is_main ? "main_raster" : "post_raster", record_host, &pass,
                   sizeof pass);
    return pass.draws.list_count;
}

uint32_t add_host_blend(frame *f, const rasterizer *self, const cull_job *job)
{
    add_blend_draws(f, job);
    host_pass pass =
        use_host(f, self, job, CULET_VULKAN_BLENDED, WORK_BLEND_IDS, WORK_BLEND_COMMANDS);
    static const uint32_t drawn_like[] = {[CULET_TRIANGLES] = PIPELINE_BLENDED,
                                          [CULET_LINES] = PIPELINE_LINES,
                                          [CULET_POINTS] = PIPELINE_POINTS};
    for (culet_topology topology = 0; topology < blended_list_count(&f->scene->bins); topology++)
        list_for_host(&pass, use_blended_draws(f, topology), drawn_like[topology],
                      VK_CULL_MODE_NONE);
    graph_add_pass(&f->graph, "blend", record_host, &pass, sizeof pass);
    return pass.draws.list_count;
}

rasterizer host_rasterizer(const view_targets *targets, culet_vulkan_drawer host)
{
    return (rasterizer){.draw = draw_by_host,
                        .add_hzb = add_hzb,
                        .needs_seams = true,
                        .depth = depth_of(targets),
                        .targets = targets,
                        .host = host};
}
