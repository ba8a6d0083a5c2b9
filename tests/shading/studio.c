#include "studio.h"

#include <stdlib.h>

static const culet_view_desc PLAIN_VIEW = {
    .width = SIZE,
    .height = SIZE,
    .camera = {.position = {0, 0, 5},
               .forward = {0, 0, -1},
               .up = {0, 1, 0},
               .ortho_height = 2,
               .far_plane = 10},
    .look = {.no_tone_mapping = true,
             .no_shadows = true,
             .no_auto_exposure = true,
             .plain_background = true,
             .background = {0, 0, 0, 1}},
};

int studio_open(void **state)
{
    studio *s = calloc(1, sizeof *s);
    assert_non_null(s);
    s->f = fixture_open((culet_renderer_desc){0});
    s->renderer = s->f->renderer;
    s->quad = new_mesh(s, quad_desc());
    s->ball = new_mesh(s, ball_desc());
    s->views = mode_views_create(s->f, PLAIN_VIEW);
    *state = s;
    return 0;
}

int studio_reset(void **state)
{
    studio *s = *state;
    clear_instances(s);
    // A test may have destroyed some already.
    while (s->light_count > 0)
        culet_light_destroy(s->renderer, s->lights[--s->light_count]);
    set_daylight(s, (beam){FORWARDS, grey(0)}, grey(0));
    s->views.desc = PLAIN_VIEW;
    return 0;
}

int studio_close(void **state)
{
    studio *s = *state;
    fixture *f = s->f;
    picture_free(&s->shot);
    picture_free(&s->before);
    free(s);
    fixture_close(f);
    return 0;
}

culet_mesh_desc quad_desc(void)
{
    static const float positions[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
    static const float normals[] = {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1};
    static const float uvs[] = {0, 1, 1, 1, 1, 0, 0, 0};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    return (culet_mesh_desc){.positions = positions,
                             .normals = normals,
                             .uvs = {uvs},
                             .vertex_count = 4,
                             .indices = indices,
                             .index_count = 6};
}

culet_mesh_desc ball_desc(void)
{
    enum { ROW = 2 * BALL_RINGS + 1 };
    static float points[BALL_VERTICES][3];
    static float uvs[BALL_VERTICES][2];
    static uint32_t indices[6 * BALL_VERTICES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < BALL_VERTICES; i++) {
        uint32_t ring = i / ROW;
        double around = PI * (i % ROW) / BALL_RINGS;
        double down = PI * ring / BALL_RINGS;
        store_floats(points[i],
                     (vector){-sin(around) * sin(down), cos(down), -cos(around) * sin(down)});
        uvs[i][0] = (float)(around / TURN);
        uvs[i][1] = (float)(down / PI);
        const uint32_t corners[] = {i, i + ROW, i + ROW + 1, i, i + ROW + 1, i + 1};
        for (int k = 0; k < 6 && ring < BALL_RINGS && i % ROW < ROW - 1; k++)
            indices[count++] = corners[k];
    }
    return (culet_mesh_desc){.positions = points[0],
                             .normals = points[0],
                             .uvs = {uvs[0]},
                             .vertex_count = BALL_VERTICES,
                             .indices = indices,
                             .index_count = count};
}

culet_material_desc surface(vector color, double metallic, double roughness)
{
    culet_material_desc desc = culet_material_defaults();
    store_floats(desc.base_color, color);
    desc.metallic = (float)metallic;
    desc.roughness = (float)roughness;
    return desc;
}

culet_material_desc unlit(vector color)
{
    culet_material_desc desc = surface(color, 0, 1);
    desc.unlit = true;
    return desc;
}

static void require_made(const studio *s, bool is_null)
{
    if (is_null)
        fail_msg("%s", culet_last_error(s->renderer)->message);
}

culet_mesh new_mesh(studio *s, culet_mesh_desc desc)
{
    culet_mesh mesh = culet_mesh_create(s->renderer, &desc);
    require_made(s, CULET_IS_NULL(mesh));
    return mesh;
}

culet_material new_material(studio *s, culet_material_desc desc)
{
    culet_material material = culet_material_create(s->renderer, &desc);
    require_made(s, CULET_IS_NULL(material));
    return material;
}

culet_texture new_texture(studio *s, uint32_t width, uint32_t height, const void *rgba, bool linear)
{
    culet_texture_desc desc = {.width = width, .height = height, .pixels = rgba, .linear = linear};
    culet_texture texture = culet_texture_create(s->renderer, &desc);
    require_made(s, CULET_IS_NULL(texture));
    return texture;
}

culet_light new_light(studio *s, culet_light_desc desc)
{
    culet_light light = culet_light_create(s->renderer, &desc);
    require_made(s, CULET_IS_NULL(light));
    if (s->light_count < STUDIO_LIGHTS)
        s->lights[s->light_count++] = light;
    else
        fail_msg("the studio has room for %d lights", STUDIO_LIGHTS);
    return light;
}

culet_transform placed(vector position, double scale)
{
    float k = (float)scale;
    return (culet_transform){{position.x, position.y, position.z}, {k, 0, 0, 0, k, 0, 0, 0, k}};
}

culet_instance put(studio *s, culet_mesh mesh, culet_material_desc material, culet_transform where)
{
    assert_true(s->instance_count < STUDIO_INSTANCES);
    culet_instance_desc desc = {.mesh = mesh,
                                .material = new_material(s, material),
                                .basis = where.basis,
                                .id = s->instance_count + 1};
    store_doubles(desc.position, VECTOR_OF(where.position));
    culet_instance instance = culet_instance_create(s->renderer, &desc);
    require_made(s, CULET_IS_NULL(instance));
    assert_ok(s->f, culet_material_destroy(s->renderer, desc.material));
    return s->instances[s->instance_count++] = instance;
}

void clear_instances(studio *s)
{
    // A test may have destroyed some already.
    while (s->instance_count > 0)
        culet_instance_destroy(s->renderer, s->instances[--s->instance_count]);
}

void show(studio *s, culet_mesh mesh, culet_material_desc material)
{
    clear_instances(s);
    put(s, mesh, material, placed(grey(0), 1));
    shoot(s);
}

void set_daylight(studio *s, beam sun, vector sky)
{
    culet_environment environment = {0};
    store_floats(environment.to_sun, sun.to_light);
    store_floats(environment.sun, sun.illuminance);
    store_floats(environment.zenith, sky);
    store_floats(environment.horizon, sky);
    store_floats(environment.ground, sky);
    assert_ok(s->f, culet_set_environment(s->renderer, &environment));
}

void look_at(studio *s, vector eye, vector target)
{
    culet_camera *camera = &s->views.desc.camera;
    *camera = (culet_camera){.up = {0, 1, 0}, .fov_y = 1, .near_plane = 0.1};
    store_doubles(camera->position, eye);
    store_doubles(camera->forward, minus(target, eye));
}

void shoot(studio *s)
{
    picture latest = render_all_modes(s->f, &s->views);
    picture_free(&s->before);
    s->before = s->shot;
    s->shot = latest;
    uint32_t messages = s->f->validation_messages;
    s->f->validation_messages = 0; // so that the test at fault is the one to fail
    assert_int_equal(messages, 0);
}

static size_t index_of(const picture *shot, pixel p)
{
    return (size_t)p.y * shot->width + p.x;
}

uint32_t id_at(const studio *s, pixel p)
{
    return s->shot.ids[index_of(&s->shot, p)];
}

const uint8_t *bytes_at(const picture *shot, pixel p)
{
    return shot->rgba + 4 * index_of(shot, p);
}

double pixel_size_at(const studio *s, pixel p)
{
    const culet_camera *camera = &s->views.desc.camera;
    double depth = s->shot.depth[index_of(&s->shot, p)];
    double height =
        camera->ortho_height > 0 ? camera->ortho_height : 2 * depth * tan(camera->fov_y / 2);
    return height / s->shot.height;
}

vector point_at(const studio *s, pixel p)
{
    const culet_camera *camera = &s->views.desc.camera;
    vector forward = unit(VECTOR_OF(camera->forward));
    vector right = unit(cross(forward, VECTOR_OF(camera->up)));
    double depth = s->shot.depth[index_of(&s->shot, p)];
    vector aside = plus(times(right, p.x + 0.5 - s->shot.width / 2.0),
                        times(cross(right, forward), s->shot.height / 2.0 - p.y - 0.5));
    return plus(VECTOR_OF(camera->position),
                plus(times(forward, depth), times(aside, pixel_size_at(s, p))));
}

vector to_eye_at(const studio *s, pixel p)
{
    const culet_camera *camera = &s->views.desc.camera;
    return unit(camera->ortho_height > 0 ? times(VECTOR_OF(camera->forward), -1)
                                         : minus(VECTOR_OF(camera->position), point_at(s, p)));
}

void check_color(const studio *s, pixel p, double steps, vector linear, const char *file, int line)
{
    const uint8_t *shown = bytes_at(&s->shot, p);
    const double wanted[] = {byte_of_linear(linear.x), byte_of_linear(linear.y),
                             byte_of_linear(linear.z)};
    for (int i = 0; i < 3; i++) {
        if (!(fabs(shown[i] - wanted[i]) <= steps))
            fail_msg("%s:%d: pixel (%u, %u) of ID %u is %d %d %d, not %.1f %.1f %.1f", file, line,
                     p.x, p.y, id_at(s, p), shown[0], shown[1], shown[2], wanted[0], wanted[1],
                     wanted[2]);
    }
}

uint32_t count_changed(const studio *s, int steps)
{
    uint32_t count = 0;
    for (EACH_PIXEL(s, p)) {
        bool differs = false;
        for (int i = 0; i < 4; i++)
            differs |= abs(bytes_at(&s->shot, p)[i] - bytes_at(&s->before, p)[i]) > steps;
        count += differs;
    }
    return count;
}

void check_alike(const studio *s, int steps, uint32_t strays, const char *file, int line)
{
    uint32_t bright = 0;
    for (EACH_PIXEL(s, p))
        bright += id_at(s, p) != 0 && bytes_at(&s->shot, p)[0] > 32;
    uint32_t changed = count_changed(s, steps);
    if (changed > strays || bright < SIZE)
        fail_msg("%s:%d: %u pixels differ, and %u are bright", file, line, changed, bright);
}
