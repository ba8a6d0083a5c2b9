// The values of the options that say what is in the scene, and what is drawn of it.
#include "box.h"
#include "common/vec3.h"
#include "options.h"
#include "text.h"
#include "values.h"

#include <math.h>
#include <string.h>

static const double most_in_a_placement = 1e15;

// ---- By name ------------------------------------------------------------------------------------

static bool add_rule(command_options *options, object_rule rule)
{
    if (options->scene.rule_count == MAX_REPEATS)
        return false;
    options->rules[options->scene.rule_count++] = rule;
    return true;
}

bool read_hide(void *parsed, const char *text)
{
    return add_rule(parsed, (object_rule){text, .action = RULE_HIDE});
}

bool read_only(void *parsed, const char *text)
{
    return add_rule(parsed, (object_rule){text, .action = RULE_ONLY});
}

bool read_select(void *parsed, const char *text)
{
    return add_rule(parsed, (object_rule){text, .action = RULE_SELECT});
}

bool read_tint(void *parsed, const char *text)
{
    char color[128];
    size_t length = strcspn(text, ":");
    if (length >= sizeof color || !text[length] || !text[length + 1])
        return false;
    memcpy(color, text, length);
    color[length] = '\0';
    double rgba[4];
    if (!parse_color(color, rgba))
        return false;
    object_rule rule = {text + length + 1, .action = RULE_TINT};
    for (int i = 0; i < 4; i++)
        rule.tint[i] = (uint8_t)lround(rgba[i] * 255);
    return add_rule(parsed, rule);
}

// ---- Further placements -------------------------------------------------------------------------

bool read_add(void *parsed, const char *text)
{
    command_options *options = parsed;
    if (options->scene.addition_count == MAX_REPEATS)
        return false;
    options->additions[options->scene.addition_count++] = (scene_addition){.path = text};
    return true;
}

bool read_at(void *parsed, const char *text)
{
    enum { TURN = 3, SECONDS, MOST };
    command_options *options = parsed;
    double values[MOST] = {0};
    size_t count = 1;
    for (const char *at = text; *at; at++)
        count += *at == ',';
    if (options->scene.addition_count == 0 || count < TURN || count > MOST ||
        !parse_finite_numbers(text, ',', count, values))
        return false;
    for (size_t i = 0; i < count; i++)
        if (fabs(values[i]) > most_in_a_placement)
            return false;
    scene_addition *latest = &options->additions[options->scene.addition_count - 1];
    double angle = fmod(values[TURN], 360) * PI / 180, c = cos(angle), s = sin(angle);
    latest->transform =
        (culet_model_transform){{values[0], values[1], values[2]}, {c, 0, -s, 0, 1, 0, s, 0, c}};
    latest->seconds_ahead = values[SECONDS];
    return true;
}

// ---- Drawing ------------------------------------------------------------------------------------

static culet_draw_options *draw_of(void *parsed)
{
    return &((command_options *)parsed)->view.draw;
}

bool read_clip(void *parsed, const char *text)
{
    for (int i = 0; i < CULET_MAX_CLIP_PLANES; i++) {
        double *plane = draw_of(parsed)->clip_planes[i];
        if (!is_direction(plane))
            return parse_finite_numbers(text, ',', 4, plane) && is_direction(plane);
    }
    return false;
}

bool read_caps(void *parsed, const char *text)
{
    return parse_either(text, "on", "off", &draw_of(parsed)->no_caps);
}

bool read_glass(void *parsed, const char *text)
{
    return parse_either(text, "clear", "solid", &draw_of(parsed)->solid_glass);
}

static bool read_width(const char *text, float *width)
{
    double pixels;
    if (!parse_finite_numbers(text, 0, 1, &pixels) || pixels < 1 || pixels > CULET_MAX_LINE_WIDTH)
        return false;
    *width = (float)pixels;
    return true;
}

bool read_line_width(void *parsed, const char *text)
{
    return read_width(text, &draw_of(parsed)->line_width);
}

bool read_point_size(void *parsed, const char *text)
{
    return read_width(text, &draw_of(parsed)->point_size);
}
