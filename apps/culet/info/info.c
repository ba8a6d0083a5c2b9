#include "commands.h"
#include "failure.h"
#include "output/capture_facts.h"
#include "output/capture_file.h"
#include "output/object_lists.h"
#include "output/output_names.h"

#include <stdlib.h>

static const char *device_kind_name(culet_device_kind kind)
{
    static const char *const names[] = {
        [CULET_DEVICE_OTHER] = "other",           [CULET_DEVICE_SOFTWARE] = "software",
        [CULET_DEVICE_VIRTUAL] = "virtual GPU",   [CULET_DEVICE_INTEGRATED] = "integrated GPU",
        [CULET_DEVICE_DISCRETE] = "discrete GPU",
    };
    return names[kind];
}

static void print_device(uint32_t index, const culet_device_info *device)
{
    const uint32_t *version = device->vulkan_version;
    printf("%u: %s\n", index, device->name);
    printf("  kind            %s\n", device_kind_name(device->kind));
    printf("  driver          %s\n", device->driver);
    printf("  Vulkan          %u.%u.%u\n", version[0], version[1], version[2]);
    printf("  memory          %s MiB\n", grouped(device->memory_bytes >> 20).text);
    printf("  largest buffer  %s MiB\n", grouped(device->max_buffer_bytes >> 20).text);
    printf("  largest view    %u pixels a side\n", device->max_view_size);
    printf("  work groups     %s\n", grouped(device->max_work_groups).text);
    printf("  subgroup size   %u\n", device->subgroup_size);
    printf("  multi-draw      %s\n", device->multi_draw ? "yes" : "no");
    printf("  rasterizers     %s%s%s; auto takes %s\n", device->hardware_raster ? "hardware" : "",
           device->hardware_raster && device->compute_raster ? ", " : "",
           device->compute_raster    ? "compute"
           : device->hardware_raster ? ""
                                     : "none",
           culet_raster_name(device->raster));
    printf("  timestamps      %s\n", device->timestamps ? "yes" : "no");
    printf("  usable          %s%s\n\n", *device->missing ? "no, it lacks " : "yes",
           device->missing);
}

static culet_result print_devices(command_run *run)
{
    uint32_t capacity, count = 0;
    RETURN_IF_FAILED(culet_list_devices(NULL, 0, &capacity, &run->error));
    culet_device_info *devices = calloc((size_t)capacity + 1, sizeof *devices);
    if (!devices)
        return fail_out_of_memory(&run->error);
    culet_result result = culet_list_devices(devices, capacity, &count, &run->error);
    for (uint32_t i = 0; result == CULET_OK && i < count && i < capacity; i++)
        print_device(i, &devices[i]);
    free(devices);
    RETURN_IF_FAILED(result);

    RETURN_IF_FAILED(run_create_renderer(run));
    printf("Chosen: %s\n", culet_renderer_device(run->renderer)->name);
    return CULET_OK;
}

static void print_names(const loaded_scene *scene, const char *heading, uint32_t count,
                        const char *(*name_at)(const loaded_scene *, uint32_t))
{
    printf("  %-11s %s\n", heading, grouped(count).text);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = name_at(scene, i);
        printf("    %u: ", i);
        print_escaped(stdout, *name ? name : "(no name)");
        putchar('\n');
    }
}

static void print_scene(const loaded_scene *scene, const char *name)
{
    scene_info info = scene_get_info(scene);
    const scene_contents *all = &info.contents;
    print_escaped(stdout, name);
    if (*info.origin) {
        printf("\n  %-11s ", scene_is_builtin(scene) ? "about" : "generator");
        print_escaped(stdout, info.origin);
    }
    printf("\n  objects     %s\n", grouped(all->objects).text);
    printf("  instances   %s\n", grouped(all->instances).text);
    printf("  meshes      %s\n", grouped(all->meshes).text);
    printf("  materials   %s\n", grouped(all->materials).text);
    if (!scene_is_builtin(scene)) {
        printf("  textures    %s\n", grouped(info.textures).text);
        printf("  lights      %s\n", grouped(info.lights).text);
    }
    printf("  triangles   %s\n", grouped(all->triangles).text);
    if (info.pages > 0)
        printf("  pages       %s, which stream\n", grouped(info.pages).text);
    if (all->instances > 0)
        printf("  bounds      %.7g,%.7g,%.7g to %.7g,%.7g,%.7g\n", all->min[0], all->min[1],
               all->min[2], all->max[0], all->max[1], all->max[2]);
    print_names(scene, "cameras", info.cameras, scene_camera_name);
    if (scene_is_builtin(scene))
        return;
    print_names(scene, "animations", info.animations, scene_animation_name);
    print_names(scene, "variants", info.variants, scene_variant_name);
    print_names(scene, "scenes", info.file_scenes, scene_file_scene_name);
    if (info.file_scenes > 1)
        printf("  shown       scene %u\n", info.file_scene);
    for (uint32_t i = 0; scene_omission(scene, i); i++) {
        printf("  %-11s ", i == 0 ? "left out" : "");
        print_escaped(stdout, scene_omission(scene, i));
        putchar('\n');
    }
}

static void print_facts(const culet_capture *capture, fact_topic topic)
{
    fact_list list;
    list_facts(capture, topic, &list);
    puts(list.topic);
    for (uint32_t i = 0; i < list.count; i++) {
        printf("  %-16s ", list.facts[i].name);
        print_escaped(stdout, list.facts[i].text);
        putchar('\n');
    }
}

static void print_costs(const culet_stats *stats)
{
    printf("costs\n  draw calls       %s\n", grouped(stats->draw_calls).text);
    printf("  GPU memory       %s bytes, at most %s\n", grouped(stats->gpu_bytes).text,
           grouped(stats->peak_gpu_bytes).text);
    printf("  CPU              %.3f ms\n  GPU              %.3f ms\n", stats->cpu_ms,
           stats->gpu_ms);
    for (uint32_t i = 0; i < stats->pass_count; i++) {
        printf("    %10.3f ms  ", stats->passes[i].ms);
        print_escaped(stdout, stats->passes[i].name);
        putchar('\n');
    }
}

static void print_capture(const culet_capture *capture, const char *name)
{
    const culet_capture_info *info = culet_capture_get_info(capture);
    print_escaped(stdout, name);
    printf(": a capture of format %u, %s bytes\n", info->format_version, grouped(info->size).text);
    printf("scene\n  instances        %s\n", grouped(info->instances).text);
    printf("  meshes           %s\n", grouped(info->meshes).text);
    printf("  materials        %s\n", grouped(info->materials).text);
    for (int topic = 0; topic < TOPIC_COUNT; topic++)
        print_facts(capture, (fact_topic)topic);
    print_costs(&info->stats);
}

static culet_result describe_capture(command_run *run, const char *name)
{
    RETURN_IF_FAILED(read_capture(name, &run->captures[0], &run->error));
    if (run->options.transitions)
        print_escaped_lines(stdout, culet_capture_get_info(run->captures[0])->transitions);
    else
        print_capture(run->captures[0], name);
    return CULET_OK;
}

static culet_result describe_scene(command_run *run)
{
    const command_options *options = &run->options;
    RETURN_IF_FAILED(check_output_names(options, &run->error));
    RETURN_IF_FAILED(run_open_scene(run));
    RETURN_IF_FAILED(check_output_clashes(options, run->scene, 1, &run->error));
    if (scene_is_builtin(run->scene) || options->scene.addition_count > 0) {
        RETURN_IF_FAILED(run_create_renderer(run));
        RETURN_IF_FAILED(scene_attach(run->scene, run->renderer, &run->error));
    }
    if (run_may_print(run))
        print_scene(run->scene, options->scene.name);
    if (!options->outputs[OUTPUT_OBJECTS])
        return CULET_OK;
    return stage_output(options, OUTPUT_OBJECTS, 0, write_objects, run->scene, &run->error);
}

culet_result info_command(command_run *run)
{
    const char *name = run->options.scene.name;
    bool is_capture = name && (run->options.transitions || file_is_capture(name));
    if (run->options.outputs[OUTPUT_OBJECTS] && (!name || is_capture))
        return fail_with(&run->error, CULET_ERROR_ARGUMENT, "--objects needs a scene");
    if (is_capture)
        return describe_capture(run, name);
    if (run->options.transitions)
        return fail_with(&run->error, CULET_ERROR_ARGUMENT, "--transitions needs a capture");
    return name ? describe_scene(run) : print_devices(run);
}
