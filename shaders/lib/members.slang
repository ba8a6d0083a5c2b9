// An instance as a member of its bin: its level, and its bits in the set of what is drawn.
import lib.portable;
import lib.ranks;
import lib.records;

struct member {
    uint slot;
    instance_record instance;
    mesh_record *mesh;

    __init(cull_context context, uint at)
    {
        slot = at;
        instance = load_instance(context.scene->instances, slot);
        mesh = context.scene->meshes + mesh_of(instance.mesh_and_pipeline);
    }

    uint pipeline()
    {
        return pipeline_of(instance.mesh_and_pipeline);
    }

    uint level(cull_context context)
    {
        round_to_nearest();
        return choose_level(&context.job->lod, instance, mesh,
                            context.scene->levels + mesh->first_level);
    }

    bool is_paged_at(cull_context context, uint level)
    {
        return is_paged(level_in(context.scene, mesh, level));
    }

    uint list(cull_context context, uint level)
    {
        return list_for(pipeline(), mesh_kind_of(context.scene->levels[mesh->first_level + level]));
    }

    // Set if any instance is drawn with this pipeline, mesh and level.
    uint draw_bit(cull_context context, uint level)
    {
        return list(context, level) * context.scene->bins.level_count + mesh->first_level + level;
    }

    // Among the commands of both phases. `set` is that phase's.
    uint command_index(cull_context context, ranked_bits set, uint phase, uint level)
    {
        bin_layout *bins = &context.scene->bins;
        uint own_list = list(context, level);
        return phase * bins->command_count + bins->first_command[own_list] +
               set.rank(draw_bit(context, level)) - set.rank(own_list * bins->level_count);
    }

    // The first bit of the members that take this level.
    uint level_bit(cull_context context, uint level)
    {
        bin_record bin = mesh->bins[pipeline()];
        return context.scene->bins.first_bin_bit + bin.first_bit + level * bin.capacity;
    }

    uint own_bit(cull_context context, uint level)
    {
        return level_bit(context, level) + context.scene->details[slot].member;
    }
}

// Lengthens a list by one. `items_a_work_group` is how many one work group of its dispatch takes.
uint take_place(scene_root *scene, list_head *head, uint items_a_work_group)
{
    uint index;
    InterlockedAdd(head->count, 1, index);
    if (index % items_a_work_group == 0)
        InterlockedMax(head->dispatch.x,
                       min(index / items_a_work_group + 1, scene->max_work_groups));
    return index;
}

// Of one job of a set.
cull_context context_of(cull_context first, uint job)
{
    return { first.scene, first.job + job };
}

struct job_and_group {
    uint job, group;

    __init(scene_root *scene, uint pair)
    {
        job = pair < scene->group_count ? 0 : pair / scene->group_count;
        group = pair - job * scene->group_count;
    }
}

// How many blended instances a job of the set has listed.
uint *blended_count(cull_counters *counters, uint job)
{
    return &counters->blended + job;
}

member member_of_group(cull_context context, uint group, uint lane)
{
    return member(context, context.scene->lanes[group * GROUP_SIZE + lane]);
}

draw_command make_command(cull_context context, member m, uint level, uint first_id, uint count)
{
    level_record range = context.scene->levels[m.mesh->first_level + level];
    uint first_instance = context.scene->has_multi_draw != 0 ? first_id : 0;
    uint first_index = context.job->keeps_seams != 0 ? range.first_index
                                                     : first_index_to_draw(range, m.pipeline());
    uint key = make_draw_key(m.instance.mesh_and_pipeline, mesh_kind_of(range), level);
    // A VkDrawIndirectCommand, which is given vertices only if its clusters overflow their list.
    if (m.is_paged_at(context, level) && context.job->keeps_seams == 0)
        return { 0, count, 0, first_instance, first_instance, first_id, key, 0 };
    return { range.index_count, count,    first_index, m.mesh->first_vertex,
             first_instance,    first_id, key,         0 };
}

// Gives an instance that the first phase draws a place in the bins of the second too.
void requeue_for_post(cull_context context, cull_counters *counters, uint *all_bits,
                      uint *returning, member m, uint level)
{
    uint *bits = all_bits + context.scene->bins.chunk_count * (CHUNK_BITS / 32);
    uint bit = m.own_bit(context, level);
    if (is_set(bits, bit))
        return;
    if (set_bit(bits, bit))
        return;
    set_bit(bits, m.draw_bit(context, level));
    returning[take_place(context.scene, &counters->returning, GROUP_SIZE)] = m.slot;
}

void add_wide(uint2 *sum, uint low, uint high)
{
    uint before;
    InterlockedAdd(sum->x, low, before);
    high += before + low < before ? 1 : 0;
    if (high != 0)
        InterlockedAdd(sum->y, high);
}

// In halves, since 64-bit integers are optional.
void count_triangles(cull_counters *counters, draw_command command)
{
    uint2 a = uint2(command.index_count / 3 & 0xFFFF, command.index_count / 3 >> 16);
    uint2 b = uint2(command.instance_count & 0xFFFF, command.instance_count >> 16);
    uint middle = a.x * b.y + a.y * b.x; // both counts are below 2^29, so this cannot overflow
    uint low = a.x * b.x + (middle << 16);
    uint carry = low < a.x * b.x ? 1 : 0;
    add_wide(&counters->triangles, low, a.y * b.y + (middle >> 16) + carry);
}
