// The view's canvases over its finished colours, each in one draw.
#include "passes/passes.h"

#include "passes/drawing.h"
#include "scene/canvases.h"

typedef struct canvas_job {
    drawing drawing;
    shader_call calls[CULET_MAX_VIEW_CANVASES];
    uint32_t sprites[CULET_MAX_VIEW_CANVASES];
    uint32_t count;
} canvas_job;

static culet_result record_canvases(gpu_batch *batch, const void *args)
{
    const canvas_job *job = args;
    begin_drawing(batch, &job->drawing);
    batch->gpu->vk.CmdSetCullMode(batch->commands, VK_CULL_MODE_NONE);
    for (uint32_t i = 0; i < job->count; i++) {
        TRY(record_call(batch, VK_PIPELINE_BIND_POINT_GRAPHICS, &job->calls[i]));
        batch->gpu->vk.CmdDraw(batch->commands, 6 * job->sprites[i], 1, 0, 0);
    }
    batch->gpu->vk.CmdEndRendering(batch->commands);
    return CULET_OK;
}

static shader_call call_for(frame *f, const canvas_state *canvas, culet_rect viewport)
{
    const culet_canvas_camera *c = &canvas->camera;
    float zoom = c->zoom != 0 ? c->zoom : 1;
    float2 scale = {2 * zoom / (float)viewport.width, 2 * zoom / (float)viewport.height};
    float cosine = cosf(c->rotation);
    float sine = sinf(c->rotation);
    canvas_args args = {
        .sprites = use_table(f, TABLE_SPRITES, USE_VERTEX_READ),
        .order = use_table(f, TABLE_SPRITE_ORDER, USE_VERTEX_READ) +
                 canvas->order.first * sizeof(uint32_t),
        .position = {c->position[0], c->position[1]},
        .x_axis = {cosine * scale.x, -sine * scale.y},
        .y_axis = {sine * scale.x, cosine * scale.y},
        .anchor = {2 * c->anchor[0] - 1, 2 * c->anchor[1] - 1},
    };
    return CALL(f, PROGRAM_CANVAS, args);
}

void add_canvases(frame *f, view_frame *v)
{
    canvas_job job;
    job.count = 0;
    for (size_t i = 0; i < CULET_MAX_VIEW_CANVASES; i++) {
        const canvas_state *canvas = canvases_find(f->scene, v->next.settings.canvases[i]);
        if (!canvas || canvas->sprites.count == 0)
            continue;
        job.calls[job.count] = call_for(f, canvas, v->next.settings.viewport);
        job.sprites[job.count++] = (uint32_t)canvas->sprites.count;
    }
    if (job.count == 0)
        return;
    job.drawing = (drawing){0};
    use_color(f, &job.drawing, v->view->targets.color, USE_COLOR_UPDATE);
    v->draw_calls += job.count;
    graph_add_pass(&f->graph, "canvas", record_canvases, &job, sizeof job);
}
