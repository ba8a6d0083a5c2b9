#include "model/camera.h"

#include "common/vec3.h"
#include "model/layout.h"
#include "model/values.h"

#include <math.h>

culet_model_camera model_describe_lens(bool is_orthographic, const double *numbers)
{
    culet_model_camera lens = {.camera = {.fov_y = numbers[CAMERA_FOV],
                                          .near_plane = numbers[CAMERA_NEAR],
                                          .far_plane = numbers[CAMERA_FAR]},
                               .aspect = numbers[CAMERA_ASPECT]};
    if (is_orthographic)
        lens = (culet_model_camera){
            .camera = {.ortho_height = 2 * fabs(numbers[CAMERA_HALF_HEIGHT]),
                       .near_plane = numbers[CAMERA_ORTHO_NEAR],
                       .far_plane = numbers[CAMERA_ORTHO_FAR]},
            .aspect = fabs(numbers[CAMERA_HALF_WIDTH] / numbers[CAMERA_HALF_HEIGHT])};
    if (!(lens.aspect > 0 && isfinite(lens.aspect)))
        lens.aspect = 0;
    return lens;
}

model_lens_fault model_check_lens(bool is_orthographic, const culet_camera *lens)
{
    if (is_orthographic && (lens->ortho_height == 0 || isinf(lens->ortho_height)))
        return LENS_BAD_HEIGHT;
    if (!is_orthographic && (lens->fov_y <= 0 || lens->fov_y >= PI))
        return LENS_BAD_FOV;
    if (!is_orthographic && lens->near_plane <= 0)
        return LENS_BAD_NEAR;
    bool endless = !is_orthographic && lens->far_plane == 0;
    return !endless && lens->far_plane <= lens->near_plane ? LENS_BAD_FAR : LENS_VALID;
}

bool model_get_camera(const model_layout *layout, uint32_t index, culet_model_camera *camera)
{
    const culet_model *model = layout->pose->model;
    if (!camera || index >= model->info.cameras)
        return false;
    const model_camera *from = &model->cameras[index];
    model_affine world = model_node_in_world(layout, &model->nodes[from->node]);
    *camera = model_describe_lens(from->is_orthographic, model_numbers(layout->pose, from->values));
    if (model_check_lens(from->is_orthographic, &camera->camera) != LENS_VALID)
        *camera = model_describe_lens(from->is_orthographic, from->values->rest);
    camera->name = from->name;
    vec3 forward = vec3_scale(vec3_from(world.axes[2]), -1);
    vec3_store(vec3_from(world.origin), camera->camera.position);
    vec3_store(vec3_fast_normalize(forward), camera->camera.forward);
    vec3_store(vec3_fast_normalize(vec3_from(world.axes[1])), camera->camera.up);
    return true;
}

bool culet_model_get_camera(const culet_model *model, uint32_t index, culet_model_camera *camera)
{
    return model && model_get_camera(&model->layout, index, camera);
}
