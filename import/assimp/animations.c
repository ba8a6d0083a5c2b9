#include "assimp/animations.h"

#include "assimp/nodes.h"
#include "model/animation.h"

static uint32_t count_keys(const struct aiNodeAnim *track, model_property property)
{
    if (property == MODEL_ROTATION)
        return track->mNumRotationKeys;
    return property == MODEL_SCALE ? track->mNumScalingKeys : track->mNumPositionKeys;
}

// Returns its time in ticks.
static double get_key(const struct aiNodeAnim *track, model_property property, uint32_t index,
                      float value[4])
{
    if (property == MODEL_ROTATION) {
        const struct aiQuatKey *key = &track->mRotationKeys[index];
        value[0] = key->mValue.x;
        value[1] = key->mValue.y;
        value[2] = key->mValue.z;
        value[3] = key->mValue.w;
        return key->mTime;
    }
    const struct aiVectorKey *key =
        &(property == MODEL_SCALE ? track->mScalingKeys : track->mPositionKeys)[index];
    value[0] = key->mValue.x;
    value[1] = key->mValue.y;
    value[2] = key->mValue.z;
    return key->mTime;
}

// Keys that are out of order or not finite are passed over.
static void read_channel(assimp_reader *reader, const struct aiNodeAnim *track, double rate,
                         model_channel channel, model_animation *animation)
{
    uint32_t count = count_keys(track, channel.property);
    float *times = assimp_keep(reader, count, sizeof *times);
    float *values = assimp_keep(reader, count, 4 * sizeof *values);
    for (uint32_t i = 0; values && i < count; i++) {
        size_t next = channel.key_count;
        float *value = values + 4 * next;
        times[next] = (float)(get_key(track, channel.property, i, value) / rate);
        channel.key_count += isfinite(times[next] + value[0] + value[1] + value[2] + value[3]) &&
                             (next == 0 || times[next] >= times[next - 1]);
    }
    if (channel.key_count == 0)
        return;
    channel.width = (uint32_t)model_property_width(channel.property);
    channel.stride = 4;
    channel.times = times;
    channel.values = values;
    animation->channels[animation->channel_count++] = channel;
    animation->info.duration = fmax(animation->info.duration, times[channel.key_count - 1]);
}

static void read_animation(assimp_reader *reader, const struct aiAnimation *from,
                           model_animation *animation)
{
    double rate = from->mTicksPerSecond > 0 ? from->mTicksPerSecond : 1;
    animation->info.name = assimp_keep_text(reader, from->mName.data);
    animation->channels =
        assimp_keep(reader, from->mNumChannels, MODEL_PROPERTY_COUNT * sizeof(model_channel));
    for (uint32_t i = 0; i < from->mNumChannels && !assimp_failed(reader); i++) {
        const struct aiNodeAnim *track = from->mChannels[i];
        uint32_t node = assimp_find_node(reader, &track->mNodeName);
        for (uint32_t property = 0; node != MODEL_NONE && property < MODEL_PROPERTY_COUNT;
             property++)
            read_channel(reader, track, rate, (model_channel){.node = node, .property = property},
                         animation);
    }
}

static model_trs rest_pose(void *model, uint32_t node)
{
    return model_affine_to_trs(&((const culet_model *)model)->nodes[node].local);
}

bool assimp_read_animations(assimp_reader *reader)
{
    culet_model *model = reader->model;
    uint32_t count = reader->scene->mNumAnimations;
    model->animations = assimp_keep(reader, count, sizeof *model->animations);
    for (uint32_t i = 0; i < count && !assimp_failed(reader); i++)
        read_animation(reader, reader->scene->mAnimations[i],
                       &model->animations[model->info.animations++]);
    return !assimp_failed(reader) &&
           (model_bind_node_channels(model, rest_pose, model) || assimp_out_of_memory(reader));
}
