// The fate of one cluster in a phase: by the same tests as an instance, and by its cone.
import lib.clusters;
import lib.cone;
import lib.footprint;
import lib.members;
import lib.records;

static const uint REJECTED = 0, PASSED = 1, DEFERRED = 2;

// A cluster's guess ignores that its instance may have moved. That costs time, if anything.
uint judge_cluster<let HAS_HZB : bool>(cull_context context, member m, uint row, uint phase,
                                       Texture2D<float> hzb)
{
    job_record *job = context.job;
    cluster_record cluster = load_cluster(context.scene, m.mesh, row);
    clip_box box =
        box_of_instance(load_camera(&job->camera), m.instance, cluster.center, cluster.extent);
    footprint area = footprint_of(load_camera(&job->camera), box);
    uint sides = job->is_shadow_map != 0 ? SIDES_BOTH : m.pipeline() % SIDES_COUNT;
    if (area.kind < coverage.bounded ||
        faces_away(load_camera(&job->camera), m.instance, cluster, box, area, sides))
        return REJECTED;
    if (!HAS_HZB)
        return is_small(area, job->least_occluder) ? DEFERRED : PASSED;

    if (phase == PHASE_MAIN)
        area = footprint_of(load_camera(&job->previous_camera),
                            box_of_instance(load_camera(&job->previous_camera), m.instance,
                                            cluster.center, cluster.extent));
    // What fell between the last frame's samples says nothing of this frame's.
    if (area.kind == coverage.between_samples) {
        area.last = area.first = min(area.first, int2(job->camera.size) - 1);
        area.kind = coverage.bounded;
    }
    if (!is_hidden(area, hzb, job))
        return PASSED;
    return phase == PHASE_MAIN ? DEFERRED : REJECTED;
}
