#include "cooked/animations.h"

#include "model/animation.h"
#include "model/values.h"

enum { LEAST_ANIMATION_SIZE = 16, LEAST_CHANNEL_SIZE = 22, MOST_KEYS = 1 << 30 };

// It drives a run of the `count` numbers from `all` on.
static void run_of(cooked_stream *s, model_channel *channel, double *all, uint32_t count)
{
    uint32_t first = channel->target ? (uint32_t)(channel->target - all) : 0;
    cooked_index(s, &first, count);
    cooked_u32(s, &channel->width);
    if (cooked_expect(s, channel->width > 0 && channel->width <= count - first,
                      "has a channel that is wider than what it drives"))
        channel->target = all + first;
}

static void drive_numbers(cooked_tables *t, model_channel *channel)
{
    cooked_stream *s = t->s;
    uint32_t count = channel->numbers ? channel->numbers->count : 0;
    cooked_u32(s, &count);
    channel->numbers = cooked_values(t, channel->numbers, count);
    if (!cooked_is_sound(s))
        return;
    model_animate_values(t->model, channel->numbers);
    run_of(s, channel, channel->numbers->next, count);
}

static void drive_node(cooked_tables *t, model_channel *channel)
{
    cooked_stream *s = t->s;
    cooked_index(s, &channel->node, t->model->node_count);
    if (!cooked_is_sound(s))
        return;
    const model_node *node = &t->model->nodes[channel->node];
    if (channel->property == MODEL_VISIBILITY)
        channel->width = 1;
    else if (channel->property != MODEL_WEIGHTS)
        channel->width = (uint32_t)model_property_width((model_property)channel->property);
    else if (cooked_expect(s, node->deformer != NULL, "drives weights that a node lacks"))
        run_of(s, channel, node->deformer->next, node->mesh->target_count);
}

static void channel(cooked_tables *t, model_channel *channel)
{
    cooked_stream *s = t->s;
    COOKED_ENUM(s, channel->property, MODEL_NUMBERS);
    if (channel->property == MODEL_NUMBERS)
        drive_numbers(t, channel);
    else
        drive_node(t, channel);

    COOKED_ENUM(s, channel->interpolation, MODEL_CUBIC_SPLINE);
    cooked_u32(s, &channel->stride);
    cooked_u32(s, &channel->key_count);
    cooked_expect(s,
                  channel->stride >= channel->width && channel->stride <= CULET_MAX_TARGETS &&
                      channel->key_count > 0 && channel->key_count <= MOST_KEYS,
                  "has a channel with impossible keys");
    uint32_t count = channel->key_count * (channel->interpolation == MODEL_CUBIC_SPLINE ? 3 : 1);
    channel->times = cooked_times(t, channel->times, channel->key_count);
    channel->values = cooked_shared_floats(t, channel->values, count, channel->stride);
}

static void trs(cooked_stream *s, model_trs *trs)
{
    for (model_property i = 0; i < MODEL_PROPERTY_COUNT; i++)
        cooked_f64(s, trs->values[i], (size_t)model_property_width(i));
}

static model_trs read_rest(void *s, uint32_t node)
{
    (void)node;
    model_trs rest = {0};
    trs(s, &rest);
    return rest;
}

void cooked_animations(cooked_tables *t)
{
    cooked_stream *s = t->s;
    culet_model *model = t->model;
    cooked_begin(s, "ANIM");
    COOKED_LIST(s, model->animations, model->info.animations, INT32_MAX, LEAST_ANIMATION_SIZE);
    for (uint32_t i = 0; i < model->info.animations && cooked_is_sound(s); i++) {
        model_animation *animation = &model->animations[i];
        cooked_text(s, &animation->info.name);
        cooked_f64(s, &animation->info.duration, 1);
        cooked_expect(s, animation->info.duration >= 0, "has a duration below 0");
        COOKED_LIST(s, animation->channels, animation->channel_count, UINT32_MAX,
                    LEAST_CHANNEL_SIZE);
        for (uint32_t k = 0; k < animation->channel_count && cooked_is_sound(s); k++)
            channel(t, &animation->channels[k]);
    }
    cooked_end(s);

    cooked_begin(s, "REST");
    if (cooked_has_read(s))
        cooked_expect_memory(s, model_bind_node_channels(model, read_rest, s));
    else if (cooked_is_sound(s))
        for (uint32_t i = 0; i < model->animated_node_count; i++)
            trs(s, &model->animated_nodes[i].rest);
    cooked_end(s);
}
