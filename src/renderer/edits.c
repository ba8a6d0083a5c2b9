// The public calls that edit the scene.
#include "renderer/renderer.h"

culet_result culet_meshes_create(culet_renderer *r, const culet_mesh_desc *descs, size_t count,
                                 culet_mesh *meshes)
{
    REQUIRE(r, "descs or meshes", !count || (descs && meshes));
    return meshes_create(&r->scene, descs, count, meshes);
}

culet_mesh culet_mesh_create(culet_renderer *r, const culet_mesh_desc *desc)
{
    culet_mesh mesh = {0};
    (void)culet_meshes_create(r, desc, 1, &mesh);
    return mesh;
}

culet_result culet_mesh_update(culet_renderer *r, culet_mesh mesh, const culet_mesh_desc *desc)
{
    REQUIRE(r, "desc", desc);
    return meshes_update(&r->scene, mesh, desc);
}

culet_result culet_meshes_destroy(culet_renderer *r, const culet_mesh *meshes, size_t count)
{
    REQUIRE(r, "meshes", !count || meshes);
    return meshes_destroy(&r->scene, meshes, count);
}

culet_result culet_mesh_destroy(culet_renderer *r, culet_mesh mesh)
{
    return culet_meshes_destroy(r, &mesh, 1);
}

culet_result culet_materials_create(culet_renderer *r, const culet_material_desc *descs,
                                    size_t count, culet_material *materials)
{
    REQUIRE(r, "descs or materials", !count || (descs && materials));
    return materials_create(&r->scene, descs, count, materials);
}

culet_material culet_material_create(culet_renderer *r, const culet_material_desc *desc)
{
    culet_material material = {0};
    (void)culet_materials_create(r, desc, 1, &material);
    return material;
}

culet_result culet_material_update(culet_renderer *r, culet_material material,
                                   const culet_material_desc *desc)
{
    REQUIRE(r, "desc", desc);
    return materials_update(&r->scene, material, desc);
}

culet_result culet_materials_destroy(culet_renderer *r, const culet_material *materials,
                                     size_t count)
{
    REQUIRE(r, "materials", !count || materials);
    return materials_destroy(&r->scene, materials, count);
}

culet_result culet_material_destroy(culet_renderer *r, culet_material material)
{
    return culet_materials_destroy(r, &material, 1);
}

culet_result culet_instances_create(culet_renderer *r, const culet_instance_desc *descs,
                                    size_t count, culet_instance *instances)
{
    REQUIRE(r, "descs", !count || descs);
    return instances_create(&r->scene, descs, count, instances);
}

culet_instance culet_instance_create(culet_renderer *r, const culet_instance_desc *desc)
{
    culet_instance instance = {0};
    (void)culet_instances_create(r, desc, 1, &instance);
    return instance;
}

uint32_t culet_highest_id(const culet_renderer *r)
{
    return r ? r->scene.instances.highest_id : 0;
}

culet_result culet_instances_update(culet_renderer *r, const culet_instance *instances,
                                    const culet_instance_desc *descs, size_t count)
{
    REQUIRE(r, "instances or descs", !count || (instances && descs));
    return instances_update(&r->scene, instances, descs, count);
}

culet_result culet_instance_update(culet_renderer *r, culet_instance instance,
                                   const culet_instance_desc *desc)
{
    return culet_instances_update(r, &instance, desc, 1);
}

culet_result culet_instances_move(culet_renderer *r, const culet_instance *instances,
                                  const culet_transform *transforms, size_t count)
{
    REQUIRE(r, "instances or transforms", !count || (instances && transforms));
    return moves_apply(&r->scene, instances, transforms, count);
}

culet_result culet_instance_move(culet_renderer *r, culet_instance instance,
                                 const culet_transform *transform)
{
    return culet_instances_move(r, &instance, transform, 1);
}

static culet_result create_move_set(culet_renderer *r, const culet_instance *instances,
                                    size_t count, culet_move_set *set)
{
    REQUIRE(r, "instances", !count || instances);
    return move_sets_create(&r->scene, instances, count, set);
}

culet_move_set culet_move_set_create(culet_renderer *r, const culet_instance *instances,
                                     size_t count)
{
    culet_move_set set = {0};
    (void)create_move_set(r, instances, count, &set);
    return set;
}

culet_result culet_move_set_apply(culet_renderer *r, culet_move_set set,
                                  const culet_transform *transforms, size_t count)
{
    REQUIRE(r, "transforms", !count || transforms);
    return move_sets_apply(&r->scene, set, transforms, count);
}

culet_result culet_move_set_destroy(culet_renderer *r, culet_move_set set)
{
    return r ? move_sets_destroy(&r->scene, set) : CULET_ERROR_ARGUMENT;
}

culet_result culet_instances_destroy(culet_renderer *r, const culet_instance *instances,
                                     size_t count)
{
    REQUIRE(r, "instances", !count || instances);
    return instances_destroy(&r->scene, instances, count);
}

culet_result culet_instance_destroy(culet_renderer *r, culet_instance instance)
{
    return culet_instances_destroy(r, &instance, 1);
}

culet_result culet_mesh_pose(culet_renderer *r, culet_mesh mesh, const float *joints,
                             const float *weights)
{
    return r ? meshes_pose(&r->scene, mesh, joints, weights) : CULET_ERROR_ARGUMENT;
}

culet_result culet_set_environment(culet_renderer *r, const culet_environment *environment)
{
    REQUIRE(r, "environment", environment);
    return environment_set(&r->scene, environment);
}

culet_environment culet_get_environment(const culet_renderer *r)
{
    return r ? r->scene.environment.desc : culet_environment_defaults();
}

culet_result culet_set_environment_image(culet_renderer *r, const culet_environment_image *image)
{
    REQUIRE(r, "image or its pixels", image && image->pixels);
    return environment_set_image(&r->scene, image);
}

static culet_result create_light(culet_renderer *r, const culet_light_desc *desc,
                                 culet_light *light)
{
    REQUIRE(r, "desc", desc);
    return lights_create(&r->scene, desc, light);
}

culet_light culet_light_create(culet_renderer *r, const culet_light_desc *desc)
{
    culet_light light = {0};
    (void)create_light(r, desc, &light);
    return light;
}

culet_result culet_light_update(culet_renderer *r, culet_light light, const culet_light_desc *desc)
{
    REQUIRE(r, "desc", desc);
    return lights_update(&r->scene, light, desc);
}

culet_result culet_light_destroy(culet_renderer *r, culet_light light)
{
    return r ? lights_destroy(&r->scene, light) : CULET_ERROR_ARGUMENT;
}
