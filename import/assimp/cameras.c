#include "assimp/cameras.h"

#include "assimp/nodes.h"
#include "common/vec3.h"
#include "model/camera.h"
#include "model/values.h"

#include <string.h>

// For a COLLADA camera that gives no width, assimp takes its default of pi / 4 to be degrees.
static bool lacks_width(const assimp_reader *reader, const struct aiCamera *camera)
{
    return reader->format == ASSIMP_COLLADA &&
           fabs(camera->mHorizontalFOV - PI / 4 * PI / 180) < 1e-7;
}

static void read_lens(const assimp_reader *reader, const struct aiCamera *camera, uint32_t node,
                      double numbers[CAMERA_SLOTS])
{
    // FBX's angle comes halved.
    double half_width = tan(camera->mHorizontalFOV / (reader->format == ASSIMP_FBX ? 1.0 : 2.0));
    double aspect = camera->mAspect > 0 && isfinite(camera->mAspect) ? camera->mAspect : 0;
    const model_affine *units = &reader->model->nodes[node].world;
    double scale = vec3_fast_length(vec3_from(units->axes[2]));
    if (reader->format == ASSIMP_FBX)
        scale = vec3_fast_length(vec3_from(reader->to_world.axes[2]));
    numbers[CAMERA_ASPECT] = aspect;
    numbers[CAMERA_FOV] = 2 * atan(half_width / (aspect > 0 ? aspect : 1));
    numbers[CAMERA_NEAR] = camera->mClipPlaneNear * scale;
    numbers[CAMERA_FAR] = camera->mClipPlaneFar * scale;
}

static void read_camera(assimp_reader *reader, const struct aiCamera *camera)
{
    culet_model *model = reader->model;
    uint32_t node = assimp_find_node(reader, &camera->mName);
    if (node == MODEL_NONE)
        return;
    double numbers[CAMERA_SLOTS] = {0};
    read_lens(reader, camera, node, numbers);
    culet_camera lens = model_describe_lens(false, numbers).camera;
    if (lacks_width(reader, camera) || !isfinite(lens.fov_y + lens.near_plane + lens.far_plane) ||
        model_check_lens(false, &lens) != LENS_VALID) {
        assimp_omit(reader, AFFECTS_SHAPE, "cameras without a valid perspective");
        return;
    }
    model_values *values = model_make_values(model, CAMERA_SLOTS);
    if (!values) {
        assimp_out_of_memory(reader);
        return;
    }
    memcpy(values->rest, numbers, sizeof numbers);
    model->cameras[model->info.cameras++] = (model_camera){
        .name = model->nodes[node].name,
        .node = node + (reader->format == ASSIMP_FBX),
        .values = values,
    };
}

bool assimp_read_cameras(assimp_reader *reader)
{
    const struct aiScene *scene = reader->scene;
    uint32_t count = reader->has_orthographic_camera ? 0 : scene->mNumCameras;
    if (count < scene->mNumCameras)
        assimp_omit(reader, AFFECTS_SHAPE, "cameras, as one is orthographic");
    reader->model->cameras = assimp_keep(reader, count, sizeof(model_camera));
    for (uint32_t i = 0; i < count && !assimp_failed(reader); i++)
        read_camera(reader, scene->mCameras[i]);
    return !assimp_failed(reader);
}
