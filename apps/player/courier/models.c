#include "models.h"

#include "failure.h"
#include "plan.h"
#include "shapes.h"

enum { WHITE = 0xFFFFFF, TRIM = 0xF3EDE0, IRON = 0x2B3138, LAWN = 0x6FA04A, PAVING = 0xC9BBA4 };

#define LOBBY_HEIGHT 2.9F
#define LOBBY_BACK 2.4F

// A box around X = 0.
static void slab(shape_builder *b, float half_width, float y0, float y1, float z0, float z1)
{
    shape_box(b, (shape_point){-half_width, y0, z0}, (shape_point){half_width, y1, z1},
              SHAPE_CLOSED);
}

static shape_rect square(float half, float y)
{
    return (shape_rect){-half, -half, half, half, y};
}

static void paint_glass(shape_builder *b, float y0, float y1)
{
    shape_gradient(b, 0x22384E, y0, 0x86B4D6, y1);
}

static void build_land(shape_builder *b)
{
    const float far = 5 * TOWN_SIDE;
    shape_paint(b, LAWN);
    shape_floor(b, square(far, -0.5F));
    shape_paint(b, 0x3F6B35);
    shape_taper(b, square(TOWN_SIDE / 2 + 0.2F, 1.3F), square(TOWN_SIDE / 2, 0), SHAPE_NO_BOTTOM);
    shape_paint(b, 0x6E6A66);
    shape_floor(b, square(TOWN_SIDE / 2, 0.01F));
}

static void build_street(shape_builder *b)
{
    const float edge = HALF_BLOCK;
    const float middle = BLOCK_PITCH / 2;
    const float paint_y = 0.03F;
    shape_paint(b, PAVING);
    const float inner = edge - 0.3F;
    const shape_point pavement[] = {
        {0, KERB_HEIGHT, 0}, {-inner, KERB_HEIGHT, inner}, {inner, KERB_HEIGHT, inner}};
    shape_polygon(b, pavement, 3);
    shape_paint(b, 0xE0DCD2);
    shape_box(b, (shape_point){-edge, 0, inner}, (shape_point){inner, KERB_HEIGHT + 0.02F, edge},
              SHAPE_NO_BOTTOM);
    shape_paint(b, 0xF0C850);
    for (int dash = -2; dash <= 2; dash++) {
        float x = (float)dash * 6;
        shape_floor(b, (shape_rect){x - 1.5F, middle - 0.08F, x + 1.5F, middle, paint_y});
    }
    shape_paint(b, 0xE8E8E4);
    for (int stripe = 0; stripe < 4; stripe++) {
        float z = edge + 0.25F + (float)stripe;
        shape_floor(b, (shape_rect){-edge + 0.5F, z, -edge + 3, z + 0.5F, paint_y});
        shape_floor(b, (shape_rect){edge - 3, z, edge - 0.5F, z + 0.5F, paint_y});
    }
}

static void build_park(shape_builder *b)
{
    const float near = 1.8F;
    const float far = 2 * HALF_HOUSE;
    shape_paint(b, LAWN);
    for (int i = 0; i < 4; i++) {
        float x = i % 2 ? near : -far;
        float z = i / 2 ? near : -far;
        shape_floor(b, (shape_rect){x, z, x + far - near, z + far - near, KERB_HEIGHT + 0.04F});
    }
    const float r = FOUNTAIN_RADIUS;
    const shape_knot stone[] = {{r, 0},           {r, 0.8F},    {r - 0.3F, 0.8F},
                                {r - 0.3F, 0.4F}, {0.5F, 0.4F}, {0.3F, 1.9F},
                                {1.4F, 2.3F},     {0.2F, 2.3F}, {0, 3.8F}};
    shape_paint(b, TRIM);
    shape_lathe(b, (shape_point){0}, stone, 9, 12, SHAPE_FLAT);
    shape_paint(b, 0x4FA8D8);
    shape_cylinder(b, (shape_point){0}, r - 0.2F, 0.65F, 12, SHAPE_FLAT);
}

static void build_ground_floor(shape_builder *b)
{
    const float h = HALF_HOUSE;
    const float top = GROUND_FLOOR_HEIGHT;
    const unsigned hidden = SHAPE_NO_BOTTOM | SHAPE_NO_TOP;
    shape_gradient(b, 0xA89C8A, 0, 0xE2D8C4, top);
    shape_box(b, (shape_point){-h, 0, -h}, (shape_point){-HALF_LOBBY, top, h}, hidden);
    shape_box(b, (shape_point){HALF_LOBBY, 0, -h}, (shape_point){h, top, h}, hidden);
    slab(b, HALF_LOBBY, LOBBY_HEIGHT, top, LOBBY_BACK, h);
    shape_paint(b, TRIM);
    slab(b, h + 0.15F, top - 0.25F, top + 0.05F, -h - 0.15F, h + 0.15F);
    shape_paint(b, 0x2F6F73);
    shape_panel(b, -HALF_LOBBY, 0, HALF_LOBBY, LOBBY_HEIGHT, LOBBY_BACK);
    shape_paint(b, 0xE9C98A);
    for (int i = 0; i < 15; i++) {
        int row = i / 5;
        float x = -1.05F + 0.43F * (float)(i % 5);
        float y = 1.45F + 0.36F * (float)row;
        shape_panel(b, x, y, x + 0.36F, y + 0.28F, LOBBY_BACK + 0.02F);
    }
    shape_paint(b, 0xA33B35);
    shape_floor(b, (shape_rect){-0.8F, COUNTER_Z, 0.8F, h + 0.8F, KERB_HEIGHT + 0.02F});
    shape_gradient(b, 0x5E3B22, 0, 0xA9713F, COUNTER_HEIGHT);
    slab(b, HALF_LOBBY, 0, COUNTER_HEIGHT, COUNTER_Z - 0.8F, COUNTER_Z);
}

static void build_walls(shape_builder *b)
{
    shape_gradient(b, 0xE4E4E4, 0, WHITE, 1);
    shape_taper(b, square(HALF_HOUSE, 0), square(HALF_HOUSE, 1), SHAPE_NO_BOTTOM | SHAPE_NO_TOP);
}

static void build_cornice(shape_builder *b)
{
    shape_paint(b, TRIM);
    shape_taper(b, square(HALF_HOUSE, -0.3F), square(HALF_HOUSE + 0.45F, 0.3F), SHAPE_NO_BOTTOM);
}

static void build_pitched_roof(shape_builder *b)
{
    build_cornice(b);
    shape_gradient(b, 0xA04A34, 0, 0xCF7550, 4);
    shape_taper(b, square(HALF_HOUSE, 0.3F), square(HALF_HOUSE - 3.5F, 4), SHAPE_NO_BOTTOM);
    shape_paint(b, 0x8A5A48);
    shape_box(b, (shape_point){3, 1, 4.6F}, (shape_point){4.4F, 5.4F, 5.5F}, SHAPE_NO_BOTTOM);
}

static void build_flat_roof(shape_builder *b)
{
    build_cornice(b);
    shape_paint(b, 0x66748A);
    shape_taper(b, square(HALF_HOUSE - 0.2F, 0.3F), square(HALF_HOUSE - 1, 2), SHAPE_NO_BOTTOM);
    shape_paint(b, 0xB8BEC6);
    slab(b, 2, 2, 4, -3, 1);
}

static void build_window(shape_builder *b)
{
    shape_paint(b, TRIM);
    shape_panel(b, -0.8F, 0.75F, 0.8F, 2.75F, 0.03F);
    shape_box(b, (shape_point){-0.95F, 0.62F, 0}, (shape_point){0.95F, 0.77F, 0.22F},
              SHAPE_NO_BACK);
    paint_glass(b, 0.9F, 2.9F);
    shape_panel(b, -0.68F, 0.88F, -0.04F, 2.62F, 0.05F);
    shape_panel(b, 0.04F, 0.88F, 0.68F, 2.62F, 0.05F);
}

static void build_shuttered_window(shape_builder *b)
{
    build_window(b);
    shape_paint(b, 0x3E7566);
    shape_panel(b, -1.4F, 0.8F, -0.84F, 2.7F, 0.07F);
    shape_panel(b, 0.84F, 0.8F, 1.4F, 2.7F, 0.07F);
}

static void build_tower_window(shape_builder *b)
{
    paint_glass(b, -0.5F, 2.6F);
    shape_panel(b, -1.75F, 0.6F, 1.75F, 2.8F, 0.05F);
}

static void build_shop(shape_builder *b)
{
    shape_paint(b, 0x4A382C);
    shape_box(b, (shape_point){-2.3F, 0, 0}, (shape_point){2.3F, 3, 0.08F},
              SHAPE_NO_BACK | SHAPE_NO_BOTTOM);
    paint_glass(b, 0.2F, 3);
    for (int pane = 0; pane < 3; pane++) {
        float x = -2.15F + 1.47F * (float)pane;
        shape_panel(b, x, 0.75F, x + 1.36F, 2.85F, 0.1F);
    }
}

static void build_awning(shape_builder *b)
{
    enum { STRIPES = 7 };
    const float width = 4.9F / STRIPES;
    for (int i = 0; i < STRIPES; i++) {
        float x0 = ((float)i - STRIPES / 2.0F) * width;
        float x1 = x0 + width;
        const shape_point cloth[] = {
            {x0, 2.9F, 1.2F}, {x1, 2.9F, 1.2F}, {x1, 3.6F, 0}, {x0, 3.6F, 0}};
        shape_paint(b, i % 2 ? 0xB4B4B4 : WHITE);
        shape_polygon(b, cloth, 4);
        shape_panel(b, x0, 2.65F, x1, 2.9F, 1.2F);
    }
}

static void build_door_leaf(shape_builder *b)
{
    shape_paint(b, WHITE);
    shape_box(b, (shape_point){0, 0, -0.04F},
              (shape_point){HALF_LOBBY - 0.01F, LOBBY_HEIGHT, 0.04F}, SHAPE_NO_BOTTOM);
    shape_gradient(b, 0x505050, 1.3F, 0x909090, 2.6F);
    shape_box(b, (shape_point){0.22F, 1.35F, -0.06F}, (shape_point){1.05F, 2.6F, 0.06F},
              SHAPE_CLOSED);
}

static void build_tree(shape_builder *b)
{
    shape_paint(b, 0x6B4A32);
    shape_cone(b, (shape_point){0}, 0.22F, 5, 5, SHAPE_SMOOTH);
    shape_gradient(b, 0x3C7A35, 2.8F, 0xA6CF55, 6.2F);
    shape_sphere(b, (shape_point){0, 4.7F, 0}, 1.65F, 7, SHAPE_FLAT);
    shape_sphere(b, (shape_point){0.95F, 3.8F, 0.3F}, 1.1F, 6, SHAPE_FLAT);
    shape_sphere(b, (shape_point){-0.9F, 3.9F, -0.2F}, 1, 6, SHAPE_FLAT);
}

static void build_lamp(shape_builder *b)
{
    const shape_knot pole[] = {{0.16F, 0}, {0.06F, 1}, {0.05F, 4}};
    shape_paint(b, IRON);
    shape_lathe(b, (shape_point){0}, pole, 3, 5, SHAPE_SMOOTH);
    shape_taper(b, square(0.3F, 4.5F), square(0, 4.8F), SHAPE_CLOSED);
    shape_paint(b, 0xFFF0C0);
    shape_taper(b, square(0.12F, 4), square(0.22F, 4.5F), SHAPE_NO_TOP);
}

// A body up to the windows, and a cabin whose roof runs from `front` to `back` at `height`.
static void build_vehicle(shape_builder *b, float front, float back, float height)
{
    const float l = CAR_HALF_LENGTH;
    const float w = CAR_HALF_WIDTH;
    const shape_knot body[] = {
        {-l, 0.3F}, {l, 0.3F}, {l, 0.95F}, {front - 0.6F, 0.95F}, {-l, 0.78F}};
    shape_paint(b, WHITE);
    shape_prism(b, body, 5, -w, w);
    shape_box(b, (shape_point){front, height, -w + 0.16F},
              (shape_point){back, height + 0.07F, w - 0.16F}, SHAPE_NO_BOTTOM);
    shape_gradient(b, 0x202830, 0.95F, 0x586878, height);
    shape_taper(b, (shape_rect){front - 0.55F, -w + 0.04F, back + 0.4F, w - 0.04F, 0.95F},
                (shape_rect){front, -w + 0.16F, back, w - 0.16F, height},
                SHAPE_NO_BOTTOM | SHAPE_NO_TOP);
    shape_paint(b, 0x1C1C1E);
    shape_box(b, (shape_point){-l - 0.06F, 0.28F, -w + 0.1F},
              (shape_point){l + 0.06F, 0.48F, w - 0.1F}, SHAPE_NO_BOTTOM);
    shape_wheel(b, (shape_point){-1.3F, 0.36F, 0}, 0.36F, 2 * w + 0.06F, 10);
    shape_wheel(b, (shape_point){1.3F, 0.36F, 0}, 0.36F, 2 * w + 0.06F, 10);
}

static void build_car(shape_builder *b)
{
    build_vehicle(b, -0.4F, 1.1F, 1.42F);
}

static void build_van(shape_builder *b)
{
    build_vehicle(b, -0.9F, 0, 1.7F);
    shape_paint(b, WHITE);
    shape_box(b, (shape_point){-0.1F, 0.95F, -CAR_HALF_WIDTH},
              (shape_point){CAR_HALF_LENGTH, 2.2F, CAR_HALF_WIDTH}, SHAPE_NO_BOTTOM);
}

static void build_parcel(shape_builder *b)
{
    shape_paint(b, 0xC8955A);
    slab(b, 0.28F, 0, 0.32F, -0.2F, 0.2F);
    shape_paint(b, TRIM);
    slab(b, 0.04F, 0, 0.325F, -0.205F, 0.205F);
}

static void build_beacon(shape_builder *b)
{
    shape_gradient(b, 0xFF6A10, 0, 0xFFD040, 1.6F);
    shape_taper(b, square(0, 0), square(0.45F, 1.1F), SHAPE_NO_BOTTOM | SHAPE_NO_TOP);
    shape_taper(b, square(0.45F, 1.1F), square(0, 1.6F), SHAPE_NO_BOTTOM | SHAPE_NO_TOP);
    shape_taper(b, square(0.03F, 1.6F), square(0.5F, 120), SHAPE_NO_BOTTOM);
}

static void (*const builders[MODEL_COUNT])(shape_builder *) = {
    [MODEL_LAND] = build_land,
    [MODEL_STREET] = build_street,
    [MODEL_PARK] = build_park,
    [MODEL_GROUND_FLOOR] = build_ground_floor,
    [MODEL_WALLS] = build_walls,
    [MODEL_PITCHED_ROOF] = build_pitched_roof,
    [MODEL_FLAT_ROOF] = build_flat_roof,
    [MODEL_WINDOW] = build_window,
    [MODEL_SHUTTERED_WINDOW] = build_shuttered_window,
    [MODEL_TOWER_WINDOW] = build_tower_window,
    [MODEL_SHOP] = build_shop,
    [MODEL_AWNING] = build_awning,
    [MODEL_DOOR_LEAF] = build_door_leaf,
    [MODEL_TREE] = build_tree,
    [MODEL_LAMP] = build_lamp,
    [MODEL_CAR] = build_car,
    [MODEL_VAN] = build_van,
    [MODEL_PARCEL] = build_parcel,
    [MODEL_BEACON] = build_beacon,
};

culet_result models_create(culet_renderer *renderer, culet_mesh meshes[MODEL_COUNT],
                           culet_error *error)
{
    shape_builder b = shape_begin();
    culet_result result = CULET_OK;
    for (int i = 0; i < MODEL_COUNT && result == CULET_OK; i++) {
        shape_clear(&b);
        builders[i](&b);
        culet_mesh_desc desc = shape_mesh(&b, NULL);
        result = b.failed ? fail_out_of_memory(error)
                          : renderer_result(culet_meshes_create(renderer, &desc, 1, &meshes[i]),
                                            renderer, error);
    }
    shape_free(&b);
    return result;
}
