// What is drawn over the scene: long messages, progress and the frustum.
#include "viewer.h"

#include <math.h>

static const ui_color highlight = {{1, 0.9f, 0.25f, 1}};

static void draw_notice(ui_context *ui, float down, const char *text)
{
    char escaped[4096];
    escape_text(escaped, sizeof escaped, text, sizeof escaped);
    ui_card(ui, down, escaped);
}

static void draw_progress(ui_context *ui, const scene_loader *loader)
{
    char text[512];
    snprintf(text, sizeof text, "Loading %s: %s", loader->name, loader->step);
    draw_notice(ui, 0.5f, text);
    ui_rect bar = {ui->size[0] / 3, ui->size[1] / 2 + 2 * ui->line, ui->size[0] / 3, ui->letter};
    ui_box(ui, bar, ui_raised);
    // Where the size of the job is unknown, a short bar swings.
    float share = loader->share, swing = 0.4f + 0.4f * (float)sin((double)SDL_GetTicks() / 300);
    bar.x += share > 0 ? 0 : swing * bar.width;
    bar.width *= share > 0 ? share : 0.2f;
    ui_box(ui, bar, ui_accent);
}

static void draw_edge(ui_context *ui, const camera_rig *observer, vec3 from, vec3 to)
{
    const culet_camera *eye = &observer->camera;
    double nearest = observer->distance / 1000; // so that a float can place the line's ends
    const vec3 ends[2] = {camera_from_world(eye, from), camera_from_world(eye, to)};
    if (ends[0].z < nearest && ends[1].z < nearest)
        return;
    float pixels[2][2];
    for (int end = 0; end < 2; end++) {
        vec3 point = ends[end], to_other = vec3_sub(ends[1 - end], point);
        if (point.z < nearest)
            point = vec3_add(point, vec3_scale(to_other, (nearest - point.z) / to_other.z));
        double scale = (double)ui->size[1] / 2 / camera_half_height(eye, point.z);
        pixels[end][0] = ui->size[0] / 2 + (float)(point.x * scale);
        pixels[end][1] = ui->size[1] / 2 - (float)(point.y * scale);
    }
    ui_line(ui, pixels[0], pixels[1], highlight);
}

// On the canvas rather than in the scene, where it would be culled and counted too.
static void draw_frustum(ui_context *ui, const viewer_pane *subject, const camera_rig *observer)
{
    static const double sides[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    const culet_camera *camera = &subject->rig.camera;
    double aspect = (double)subject->desc.viewport.width / subject->desc.viewport.height;
    double depths[2] = {fmax(camera->near_plane, 0), subject->rig.distance};
    vec3 corners[2][4];
    for (int end = 0; end < 2; end++) {
        double half = camera_half_height(camera, depths[end]);
        for (int i = 0; i < 4; i++) {
            vec3 offset = {sides[i][0] * half * aspect, sides[i][1] * half, depths[end]};
            corners[end][i] = camera_to_world(camera, offset);
        }
    }
    for (int i = 0; i < 4; i++) {
        draw_edge(ui, observer, corners[0][i], corners[1][i]);
        for (int end = 0; end < 2; end++)
            draw_edge(ui, observer, corners[end][i], corners[end][(i + 1) % 4]);
    }
}

void overlay_draw(const viewer *v, ui_context *ui, pane_kind kind)
{
    const viewer_pane *panes = v->shown.panes;
    if (kind == PANE_OUTSIDE)
        draw_frustum(ui, &panes[PANE_MAIN], &panes[kind].rig);
    if (kind + 1 != viewer_pane_end(v))
        return;
    if (v->loader.thread)
        draw_progress(ui, &v->loader);
    else if (!v->shown.scene)
        ui_card(ui, 0.5f,
                "Drop a model here, or press Open.\nglTF, OBJ, STL, PLY, FBX, COLLADA, 3MF, IFC or "
                ".culet");
    if (v->shows_card)
        draw_notice(ui, 1, v->message);
}
