// Courier, the 3D game: joins the rules to the town, the map and the HUD.
#include "failure.h"
#include "game.h"
#include "hud.h"
#include "town.h"

#include <math.h>
#include <stdlib.h>

#define EYE_HEIGHT 1.8
#define MAP_ALTITUDE 150.0

enum { VIEW_STREET, VIEW_MAP, VIEW_COUNT };

const game_info game_about = {
    .name = "courier",
    .title = "Courier",
    .controls = "  Arrows or W A S D   walk\n"
                "  Shift               run\n"
                "  Mouse               look around\n"
                "  Space or E          open a door\n"
                "  Enter or R          play another round\n",
    .mouse_look = true,
};

struct game {
    round_state before, now;
    town town;
    hud hud;
    culet_view views[VIEW_COUNT];
};

culet_result game_create(culet_renderer *renderer, game **created, culet_error *error)
{
    game *g = *created = calloc(1, sizeof *g);
    if (!g)
        return fail_out_of_memory(error);
    g->before = g->now = rules_start();
    for (int i = 0; i < VIEW_COUNT; i++) {
        g->views[i] = culet_view_create(renderer, &(culet_view_desc){0});
        if (CULET_IS_NULL(g->views[i]))
            return fail_in_renderer(error, renderer);
    }
    RETURN_IF_FAILED(hud_create(&g->hud, renderer, error));
    return town_build(&g->town, renderer, error);
}

void game_step(game *g, game_input input)
{
    g->before = g->now;
    rules_step(&g->now, input);
    if (g->now.steps == 0)
        g->before = g->now;
}

static double mix(double from, double to, double fraction)
{
    return from + (to - from) * fraction;
}

static culet_view_desc street_view(const game *g, const round_state *r, game_frame frame)
{
    double level = cos(r->pitch);
    return (culet_view_desc){
        .label = "street",
        .width = frame.width,
        .height = frame.height,
        .camera = {.position = {r->x, EYE_HEIGHT, r->z},
                   .forward = {sin(r->heading) * level, sin(r->pitch), -cos(r->heading) * level},
                   .fov_y = 1.1},
        .look = {.shadow_distance = 160, .temporal = true},
        .canvases = {g->hud.screen},
    };
}

static culet_view_desc map_view(const game *g, const round_state *r, game_frame frame)
{
    return (culet_view_desc){
        .label = "map",
        .width = frame.width,
        .height = frame.height,
        .viewport = hud_map_viewport(frame),
        .camera = {.position = {r->x, MAP_ALTITUDE, r->z},
                   .forward = {0, -1, 0},
                   .up = {0, 0, -1},
                   .ortho_height = MAP_METRES,
                   .far_plane = MAP_ALTITUDE + 1},
        .look = {.no_shadows = true, .temporal = true},
        .canvases = {g->hud.map},
    };
}

culet_result game_draw(game *g, game_frame frame, game_views *views, culet_error *error)
{
    const round_state *before = &g->before;
    round_state r = g->now;
    r.x = mix(before->x, r.x, frame.fraction);
    r.z = mix(before->z, r.z, frame.fraction);
    r.heading = mix(before->heading, r.heading, frame.fraction);
    r.pitch = mix(before->pitch, r.pitch, frame.fraction);
    double seconds = mix(before->steps, r.steps, frame.fraction) / GAME_STEPS_PER_SECOND;
    double door_opened = mix(before->door_opened, r.door_opened, frame.fraction) / DOOR_STEPS;
    RETURN_IF_FAILED(town_show(&g->town, &r, seconds, door_opened, error));
    RETURN_IF_FAILED(hud_draw(&g->hud, &r, frame, g->town.object_count, error));

    const culet_view_desc descs[VIEW_COUNT] = {
        [VIEW_STREET] = street_view(g, &r, frame),
        [VIEW_MAP] = map_view(g, &r, frame),
    };
    for (int i = 0; i < VIEW_COUNT; i++) {
        if (culet_view_update(g->town.renderer, g->views[i], &descs[i]) != CULET_OK)
            return fail_in_renderer(error, g->town.renderer);
        views->views[i] = g->views[i];
    }
    views->count = VIEW_COUNT;
    return CULET_OK;
}

void game_outcome(const game *g, char line[GAME_OUTCOME_SIZE])
{
    static const char *const words[] = {
        [ROUND_PLAYING] = "playing", [ROUND_WON] = "won", [ROUND_LOST] = "lost"};
    const round_state *r = &g->now;
    snprintf(line, GAME_OUTCOME_SIZE, "%s: %d of %d parcels, %d s left, %d bump%s",
             words[r->status], r->delivered, PARCEL_COUNT, rules_seconds_left(r), r->bumps,
             plural((uint64_t)r->bumps));
}

void game_destroy(game *g)
{
    if (g)
        hud_destroy(&g->hud);
    free(g);
}
