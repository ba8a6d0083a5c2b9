#include "model/animation.h"

#include "model/deformer.h"
#include "model/node.h"

#include <math.h>

// ---- Channels -----------------------------------------------------------------------------------

enum { IN_TANGENT = -1, VALUE, OUT_TANGENT };

// Values are handled four numbers at a time, from number `first` on.
static void get_key(const model_channel *channel, uint32_t first, uint32_t key, int part,
                    double value[4])
{
    size_t element = key;
    if (channel->interpolation == MODEL_CUBIC_SPLINE)
        element = 3 * element + (size_t)(1 + part);
    for (uint32_t i = 0; i < 4; i++)
        value[i] =
            first + i < channel->width ? channel->values[element * channel->stride + first + i] : 0;
}

// The last key that is not after `seconds`, or else the first.
static uint32_t find_key(const model_channel *channel, float seconds)
{
    uint32_t low = 0, high = channel->key_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (channel->times[middle] <= seconds)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static bool same_value(const double a[4], const double b[4])
{
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2] && a[3] == b[3];
}

static void blend(double a[4], double a_weight, const double b[4], double b_weight)
{
    for (int i = 0; i < 4; i++)
        a[i] = a[i] * a_weight + b[i] * b_weight;
}

// Turns `a` towards `b` at constant speed, the short way round.
static void slerp(double a[4], double b[4], double t)
{
    model_quaternion_normalize(a);
    model_quaternion_normalize(b);
    double cosine = model_quaternion_dot(a, b), sign = cosine < 0 ? -1 : 1;
    double angle = acos(fmin(fabs(cosine), 1));
    if (angle < 1e-6)
        blend(a, 1 - t, b, sign * t);
    else
        blend(a, sin((1 - t) * angle) / sin(angle), b, sign * sin(t * angle) / sin(angle));
}

static void sample(const model_channel *channel, uint32_t first, double seconds, double value[4])
{
    // Keys are floats, so a key at 0.1 must be reached by the double nearest to 0.1 as well.
    uint32_t key = find_key(channel, (float)seconds);
    get_key(channel, first, key, VALUE, value);
    double start = channel->times[key];
    if (channel->interpolation == MODEL_STEP || key + 1 == channel->key_count || seconds <= start)
        return;

    double span = channel->times[key + 1] - start, t = (seconds - start) / span, next[4];
    get_key(channel, first, key + 1, VALUE, next);
    if (channel->interpolation == MODEL_CUBIC_SPLINE) {
        double leaving[4], arriving[4], ease = t * t * (3 - 2 * t);
        get_key(channel, first, key, OUT_TANGENT, leaving);
        get_key(channel, first, key + 1, IN_TANGENT, arriving);
        blend(value, 1 - ease, next, ease);
        blend(value, 1, leaving, span * t * (1 - t) * (1 - t));
        blend(value, 1, arriving, span * t * t * (t - 1));
    } else if (same_value(value, next)) {
        return; // blending would round, and make what rests seem to move
    } else if (channel->property == MODEL_ROTATION) {
        slerp(value, next, t);
    } else {
        blend(value, 1 - t, next, t);
    }
}

static void play_channel(const model_channel *channel, double seconds)
{
    double value[4];
    for (uint32_t i = 0; i < channel->width; i++) {
        if (i % 4 == 0)
            sample(channel, i, seconds, value);
        channel->target[i] = value[i % 4];
    }
}

// Backwards, so that the first channel to drive a property has the last word.
static void play(const model_animation *animation, double seconds)
{
    for (uint32_t i = animation->channel_count; i-- > 0;)
        play_channel(&animation->channels[i], seconds);
}

void model_play(culet_model *model, int32_t animation, double seconds)
{
    if (animation >= 0)
        play(&model->animations[animation], seconds);
    if (animation == CULET_ANIMATION_ALL)
        for (uint32_t i = model->info.animations; i-- > 0;)
            play(&model->animations[i], seconds);
}

// ---- Nodes --------------------------------------------------------------------------------------

static void number_nodes(culet_model *model)
{
    model_animation *end = model->animations + model->info.animations;
    for (model_animation *animation = model->animations; animation < end; animation++)
        for (uint32_t i = 0; i < animation->channel_count; i++)
            if (!animation->channels[i].target)
                model->nodes[animation->channels[i].node].animated = 1;
    for (uint32_t i = 0; i < model->node_count; i++) {
        model_node *node = &model->nodes[i];
        if (node->animated)
            node->animated = ++model->animated_node_count;
        if (node->animated || model->nodes[node->parent].movable)
            node->movable = ++model->movable_node_count;
        if (node->movable || model_is_skinned(node))
            model->movable_instance_count +=
                model_first_instance(model, i + 1) - node->first_instance;
    }
}

static void set_targets(culet_model *model)
{
    model_animation *end = model->animations + model->info.animations;
    for (model_animation *animation = model->animations; animation < end; animation++)
        for (uint32_t i = 0; i < animation->channel_count; i++) {
            model_channel *channel = &animation->channels[i];
            if (channel->target)
                continue;
            model_animated_node *animated =
                &model->animated_nodes[model->nodes[channel->node].animated - 1];
            channel->target = channel->property == MODEL_VISIBILITY
                                  ? &animated->next_visible
                                  : animated->next.values[channel->property];
        }
}

bool model_bind_node_channels(culet_model *model, model_rest_pose *rest_of, void *user)
{
    number_nodes(model);
    model->animated_nodes = import_arena_alloc(&model->memory, model->animated_node_count,
                                               sizeof *model->animated_nodes);
    if (!model->animated_nodes)
        return false;
    for (uint32_t i = 0; i < model->node_count; i++) {
        const model_node *node = &model->nodes[i];
        if (!node->animated)
            continue;
        model_trs rest = rest_of(user, i);
        double visible = !node->is_invisible;
        model->animated_nodes[node->animated - 1] =
            (model_animated_node){i, rest, rest, visible, visible};
    }
    set_targets(model);
    model_classify_deformers(model);
    return true;
}

static bool same_trs(const model_trs *a, const model_trs *b)
{
    for (int i = 0; i < MODEL_PROPERTY_COUNT; i++)
        if (!same_value(a->values[i], b->values[i]))
            return false;
    return true;
}

// Lists in `moved` the subtrees that change.
static void update_locals(model_pose *pose)
{
    const culet_model *model = pose->model;
    pose->moved_count = 0;
    uint32_t covered = 0;
    for (uint32_t i = 0; i < model->animated_node_count; i++) {
        model_animated_node *animated = &model->animated_nodes[i];
        const model_node *node = &model->nodes[animated->node];
        model_posed_local *posed = &pose->locals[i];
        bool moves = !same_trs(&animated->next, &posed->trs),
             is_invisible = animated->next_visible == 0;
        if (moves) {
            // A node's own matrix may have a shear, which its parts have lost.
            posed->trs = animated->next;
            posed->local = same_trs(&posed->trs, &animated->rest)
                               ? node->local
                               : model_affine_from_trs(&posed->trs);
        }
        if ((moves || is_invisible != posed->is_invisible) && animated->node >= covered) {
            pose->moved[pose->moved_count++] = animated->node;
            covered = node->end;
        }
        posed->is_invisible = is_invisible;
        animated->next = animated->rest;
        animated->next_visible = animated->rest_visible;
    }
}

static void place_node(model_pose *pose, const model_node *node)
{
    const model_node *parent = &pose->model->nodes[node->parent];
    const model_posed_local *own = node->animated ? &pose->locals[node->animated - 1] : NULL;
    const model_affine *local = own ? &own->local : &node->local;
    model_posed_node *posed = &pose->nodes[node->movable - 1];
    posed->moved_in = pose->count;
    posed->is_hidden = (own ? own->is_invisible : node->is_invisible) ||
                       (parent != node && model_is_hidden(pose, parent));
    posed->world =
        parent == node ? *local : model_affine_multiply(model_world(pose, parent), local);
}

void model_update_nodes(model_pose *pose)
{
    const model_node *nodes = pose->model->nodes;
    update_locals(pose);
    for (uint32_t i = 0; i < pose->moved_count; i++)
        for (uint32_t node = pose->moved[i]; node < nodes[pose->moved[i]].end; node++)
            place_node(pose, &nodes[node]);
}
