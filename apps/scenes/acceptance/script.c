#include "script.h"

#include "city/layout.h"
#include "failure.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

// ---- Failing ------------------------------------------------------------------------------------

static bool has_failed(const script *s)
{
    return s->failure.code != CULET_OK;
}

void script_fail(script *s, culet_result code, const char *format, ...)
{
    if (has_failed(s))
        return;
    s->failure.code = code;
    va_list values;
    va_start(values, format);
    vsnprintf(s->failure.message, sizeof s->failure.message, format, values);
    va_end(values);
}

void script_check(script *s, culet_result result)
{
    if (result != CULET_OK && !has_failed(s))
        fail_in_renderer(&s->failure, s->renderer);
}

void script_check_refused(script *s, culet_result result, culet_result expected, const char *what)
{
    const culet_error *cause = culet_last_error(s->renderer);
    if (result != expected)
        script_fail(s, CULET_ERROR_DEVICE, "%s gave '%s', but must give '%s'", what,
                    culet_result_name(result), culet_result_name(expected));
    else if (cause->code != expected || !*cause->message)
        script_fail(s, CULET_ERROR_DEVICE, "%s failed without a message", what);
}

// ---- Meshes and materials -----------------------------------------------------------------------

double script_random(script *s, double low, double high)
{
    return low + (high - low) * city_random(&s->random);
}

uint32_t script_add_mesh(script *s, const culet_mesh_desc *desc)
{
    if (s->mesh_count == SCRIPT_MAX_MESHES)
        script_fail(s, CULET_ERROR_LIMIT, "more than %d meshes", SCRIPT_MAX_MESHES);
    if (has_failed(s))
        return CUBE;
    script_mesh *mesh = &s->meshes[s->mesh_count];
    script_check(s, culet_meshes_create(s->renderer, desc, 1, &mesh->handle));
    mesh->triangles = (desc->indices ? desc->index_count : desc->vertex_count) / 3;
    for (size_t i = 0; i < (size_t)desc->vertex_count * 3; i++) {
        float value = desc->positions[i];
        mesh->low[i % 3] = i < 3 ? value : fminf(mesh->low[i % 3], value);
        mesh->high[i % 3] = i < 3 ? value : fmaxf(mesh->high[i % 3], value);
    }
    s->contents.meshes++;
    return s->mesh_count++;
}

uint32_t script_add_shape(script *s, shape_builder *builder)
{
    if (builder->failed)
        script_fail(s, CULET_ERROR_MEMORY, "out of memory");
    culet_mesh_desc desc = shape_mesh(builder, "shape");
    uint32_t mesh = script_add_mesh(s, &desc);
    shape_free(builder);
    return mesh;
}

static void add_basics(script *s)
{
    shape_builder cube = shape_begin(), quad = shape_begin();
    shape_box(&cube, (shape_point){-0.5F, -0.5F, -0.5F}, (shape_point){0.5F, 0.5F, 0.5F}, 0);
    script_add_shape(s, &cube);
    shape_panel(&quad, -0.5F, -0.5F, 0.5F, 0.5F, 0);
    script_add_shape(s, &quad);

    static const uint32_t colors[PLAIN_PAINTS + SCRIPT_COLORS] = {
        [WHITE] = 0xFFFFFF, [GREY] = 0xA8A49C, [TWO_SIDED] = 0xE8D8A8,
        [GLASS] = 0x80C0E8, 0xD9534F,          0xF0A030,
        0xE8D040,           0x5CB860,          0x40B0B8,
        0x4878D0,           0xA068C8};
    culet_material_desc descs[COUNT_OF(colors)];
    for (uint32_t i = 0; i < COUNT_OF(colors); i++) {
        descs[i] = culet_material_defaults();
        shape_linear_color(colors[i], descs[i].base_color);
    }
    descs[TWO_SIDED].double_sided = true;
    descs[GLASS].alpha_mode = CULET_ALPHA_BLEND;
    descs[GLASS].base_color[3] = 0.5F;
    script_check(s, culet_materials_create(s->renderer, descs, COUNT_OF(descs), s->materials));
    s->contents.materials = COUNT_OF(descs);
}

// ---- Objects ------------------------------------------------------------------------------------

static void turn_pair(double *a, double *b, double angle)
{
    if (angle == 0)
        return;
    double turned = *a * cos(angle) - *b * sin(angle);
    *b = *a * sin(angle) + *b * cos(angle);
    *a = turned;
}

culet_transform object_transform(object_desc p)
{
    culet_transform transform = {.position = {p.at.x, p.at.y, p.at.z}};
    if (p.basis) {
        memcpy(transform.basis, p.basis, sizeof transform.basis);
        return transform;
    }
    double axes[3][3] = {{p.size.x, 0, 0}, {0, p.size.y, 0}, {0, 0, p.size.z}};
    for (int i = 0; i < 3; i++) {
        turn_pair(&axes[i][1], &axes[i][2], p.turn.x);
        turn_pair(&axes[i][2], &axes[i][0], p.turn.y);
        turn_pair(&axes[i][0], &axes[i][1], p.turn.z);
        for (int j = 0; j < 3; j++)
            transform.basis[i * 3 + j] = (float)axes[i][j];
    }
    return transform;
}

static void add_to_contents(scene_contents *contents, const script_mesh *mesh,
                            const culet_transform *transform)
{
    bool first = contents->instances++ == 0;
    contents->triangles += mesh->triangles;
    for (int i = 0; i < 3; i++) {
        double low = transform->position[i], high = low;
        for (int axis = 0; axis < 3; axis++) {
            double step = transform->basis[axis * 3 + i];
            low += fmin(step * mesh->low[axis], step * mesh->high[axis]);
            high += fmax(step * mesh->low[axis], step * mesh->high[axis]);
        }
        contents->min[i] = first ? low : fmin(contents->min[i], low);
        contents->max[i] = first ? high : fmax(contents->max[i], high);
    }
}

static culet_result create_instance(script *s, uint32_t object, object_desc p)
{
    culet_transform transform = object_transform(p);
    uint32_t material = p.paint == COLORED ? PLAIN_PAINTS + object % SCRIPT_COLORS : p.paint;
    culet_instance_desc desc = {
        .mesh = s->meshes[p.mesh].handle,
        .material = CULET_IS_NULL(p.material) ? s->materials[material] : p.material,
        .position = {p.at.x, p.at.y, p.at.z},
        .basis = transform.basis,
        .id = object,
    };
    RETURN_IF_FAILED(culet_instances_create(s->renderer, &desc, 1, &s->instances[object]));
    add_to_contents(&s->contents, &s->meshes[p.mesh], &transform);
    return CULET_OK;
}

static void make_room(script *s)
{
    if (s->objects + 1 < s->capacity)
        return;
    uint32_t capacity = s->capacity * 2 + 64;
    culet_instance *grown = realloc(s->instances, capacity * sizeof *grown);
    if (!grown) {
        script_fail(s, CULET_ERROR_MEMORY, "out of memory");
        return;
    }
    s->instances = grown;
    s->capacity = capacity;
}

culet_result script_try_add(script *s, object_desc p)
{
    make_room(s);
    RETURN_IF_FAILED(s->failure.code);
    RETURN_IF_FAILED(create_instance(s, s->objects + 1, p));
    s->objects++;
    return CULET_OK;
}

uint32_t script_add(script *s, object_desc p)
{
    script_check(s, script_try_add(s, p));
    return s->objects;
}

void script_move(script *s, uint32_t object, object_desc p)
{
    culet_transform transform = object_transform(p);
    if (!has_failed(s))
        script_check(s, culet_instance_move(s->renderer, s->instances[object], &transform));
}

void script_remove(script *s, uint32_t first, uint32_t count)
{
    if (has_failed(s))
        return;
    script_check(s, culet_instances_destroy(s->renderer, &s->instances[first], count));
    memset(&s->instances[first], 0, count * sizeof *s->instances);
}

void script_restore(script *s, uint32_t object, object_desc p)
{
    if (!has_failed(s))
        script_check(s, create_instance(s, object, p));
}

// ---- Views and expectations ---------------------------------------------------------------------

void script_add_view(script *s)
{
    if (s->plan.view_count == SCENE_MAX_VIEWS) {
        script_fail(s, CULET_ERROR_LIMIT, "more than %d views", SCENE_MAX_VIEWS);
        return;
    }
    s->view = &s->plan.views[s->plan.view_count++];
    s->view->desc.mode = s->plan.views[0].desc.mode;
}

culet_camera *script_look(script *s, uint32_t width, uint32_t height, vec3 eye, vec3 forward)
{
    s->view->desc = (culet_view_desc){
        .width = width,
        .height = height,
        .mode = s->view->desc.mode,
        .camera = {.position = {eye.x, eye.y, eye.z}, .forward = {forward.x, forward.y, forward.z}},
        .look = {.no_shadows = true},
    };
    return &s->view->desc.camera;
}

culet_camera *script_look_lit(script *s, uint32_t width, uint32_t height, vec3 eye, vec3 target)
{
    culet_camera *camera = script_look(s, width, height, eye, vec3_sub(target, eye));
    s->view->desc.look = (culet_look){0};
    return camera;
}

void script_set_sun(script *s, vec3 to_sun)
{
    culet_environment environment = culet_environment_defaults();
    const float direction[3] = {(float)to_sun.x, (float)to_sun.y, (float)to_sun.z};
    memcpy(environment.to_sun, direction, sizeof direction);
    for (int i = 0; i < 3; i++) // so that even a low sun outshines the sky
        environment.sun[i] *= 2;
    script_check(s, culet_set_environment(s->renderer, &environment));
}

culet_rect script_pixel(const script *s, vec3 point)
{
    const culet_view_desc *view = &s->view->desc;
    vec3 forward = vec3_from(view->camera.forward);
    vec3 seen = vec3_sub(point, vec3_from(view->camera.position));
    turn_pair(&seen.z, &seen.x, -atan2(-forward.x, -forward.z));
    turn_pair(&seen.y, &seen.z, -atan2(forward.y, hypot(forward.x, forward.z)));
    double scale = view->height / (2 * tan(SCRIPT_FOV_Y / 2)) / -seen.z;
    double x = view->width / 2.0 + seen.x * scale, y = view->height / 2.0 - seen.y * scale;
    bool in_view = seen.z < 0 && x >= 0 && x < view->width && y >= 0 && y < view->height;
    return in_view ? (culet_rect){(uint32_t)x, (uint32_t)y, 1, 1} : (culet_rect){0};
}

static void add_expectation(script *s, expectation expected)
{
    expectation_list *expectations = &s->view->expectations;
    if (expectations->count < MAX_EXPECTATIONS)
        expectations->list[expectations->count++] = expected;
    else
        script_fail(s, CULET_ERROR_LIMIT, "more than %d expectations", MAX_EXPECTATIONS);
}

void expect_between(script *s, view_measure measure, uint64_t least, uint64_t most)
{
    add_expectation(s, (expectation){.measure = measure, .least = least, .most = most});
}

void expect_exactly(script *s, view_measure measure, uint64_t value)
{
    expect_between(s, measure, value, value);
}

void expect_at_least(script *s, view_measure measure, uint64_t least)
{
    expect_between(s, measure, least, EXPECT_NO_LIMIT);
}

void expect_at_most(script *s, view_measure measure, uint64_t most)
{
    expect_between(s, measure, 0, most);
}

void expect_shown(script *s, uint32_t object)
{
    add_expectation(s, (expectation){MEASURE_PIXELS, 1, EXPECT_NO_LIMIT, .id = object});
}

void expect_pixels(script *s, uint32_t object, uint64_t count)
{
    add_expectation(s, (expectation){MEASURE_PIXELS, count, count, .id = object});
}

void expect_covers(script *s, uint32_t object, culet_rect rect)
{
    uint64_t area = (uint64_t)rect.width * rect.height;
    if (area > 0)
        add_expectation(s, (expectation){MEASURE_PIXELS, area, area, object, .region = rect});
}

void expect_fills(script *s, uint32_t object, culet_rect rect)
{
    expect_covers(s, object, rect);
    expect_pixels(s, object, (uint64_t)rect.width * rect.height);
}

void expect_shade(script *s, uint32_t object, vec3 point, vec3 sunlit, bool shaded)
{
    culet_rect pixel = script_pixel(s, point), beside = script_pixel(s, sunlit);
    if (pixel.width == 0 || beside.width == 0)
        script_fail(s, CULET_ERROR_ARGUMENT, "an expectation is about a point that is out of view");
    expect_covers(s, object, pixel);
    expect_covers(s, object, beside);
    add_expectation(
        s, (expectation){MEASURE_SHADED, shaded, shaded, object, pixel, {beside.x, beside.y}});
}

// ---- As a built-in scene ------------------------------------------------------------------------

static culet_result conclude(const script *s, culet_error *error)
{
    *error = s->failure;
    return error->code;
}

culet_result script_create(const builtin_setup *setup, void **state, scene_contents *contents,
                           culet_error *error)
{
    script *s = *state = calloc(1, sizeof *s);
    if (!s)
        return fail_out_of_memory(error);
    s->desc = (const acceptance_scene *)setup->scene;
    s->renderer = setup->renderer;
    s->count = setup->count;
    s->random = setup->seed;
    add_basics(s);
    if (s->desc->build)
        s->desc->build(s);
    *contents = s->contents;
    contents->objects = s->objects;
    return conclude(s, error);
}

culet_result script_advance(void *state, scene_moment moment, frame_plan *plan, culet_error *error)
{
    script *s = state;
    if (moment.frame < s->desc->scene.verify_frames || s->desc->endless) {
        s->frame = moment.frame;
        s->seconds = moment.seconds;
        s->plan = *plan;
        s->view = &s->plan.views[0];
        s->desc->play(s);
    } else {
        for (uint32_t i = 0; i < s->plan.view_count; i++)
            s->plan.views[i] = (scene_view){.desc = s->plan.views[i].desc};
    }
    *plan = s->plan;
    return conclude(s, error);
}

void script_destroy(void *state)
{
    free(((script *)state)->instances);
    free(state);
}

const char *script_object_name(const void *state, uint32_t object)
{
    (void)state;
    (void)object;
    return "";
}

uint32_t script_object_instances(const void *state, uint32_t object, culet_instance *instances,
                                 uint32_t capacity)
{
    culet_instance instance = ((const script *)state)->instances[object];
    if (CULET_IS_NULL(instance))
        return 0;
    if (capacity > 0)
        instances[0] = instance;
    return 1;
}
