// From an instance to runs of its primitives.
import lib.members;
import lib.records;
import lib.spans;

// One level of a member.
struct shown_level {
    level_record *level;
    uint primitives;
    bool has_clusters; // that the job culls

    __init(cull_context context, member m, uint number)
    {
        level = level_in(context.scene, m.mesh, number);
        primitives = primitive_count(m.mesh, level);
        has_clusters = context.job->lists_clusters != 0 && level->cluster_count > 0 &&
                       m.pipeline() < PIPELINE_MASKED;
    }

    bool is_split()
    {
        return has_clusters || primitives > LONGEST_RUN;
    }

    uint split_units()
    {
        return has_clusters ? level->cluster_count : (primitives + PIECE_SIZE - 1) / PIECE_SIZE;
    }

    // The first primitive of one of those, and their count.
    uint2 run_of(scene_root *scene, uint unit)
    {
        if (!has_clusters)
            return uint2(unit * PIECE_SIZE, min(primitives - unit * PIECE_SIZE, PIECE_SIZE));
        cluster_record *cluster = scene->clusters + (level->first_cluster + unit);
        return uint2(cluster->first_triangle, cluster->triangle_count);
    }
}

// A phase whose runs do not fit their lists draws whole meshes.
void list_or_overflow(scene_root *scene, cull_counters *counters, uint phase, span_list list,
                      uint job, uint entry, uint first, uint units)
{
    if (list.append(scene, job, entry, first, units, SPAN_GROUP_BITS).index >= list.room)
        counters->clusters[phase].overflows = 1;
}
