// The fate of one cluster in a phase: by the same tests as an instance, and by its cone.
import lib.clusters;
import lib.cone;
import lib.footprint;
import lib.members;
import lib.records;

static const uint REJECTED = 0, PASSED = 1, DEFERRED = 2;

// Of a box of an instance that is in the frustum. The guess ignores that the instance may have
// moved. That costs time, if anything.
uint judge_occlusion<let HAS_HZB : bool>(job_record *job, member m, float3 center, float3 extent,
                                         footprint area, uint phase, Texture2D<float> hzb)
{
    if (!HAS_HZB)
        return is_small(area, job->least_occluder) ? DEFERRED : PASSED;

    if (phase == PHASE_MAIN) {
        camera_record was = load_camera(&job->previous_camera);
        area = footprint_of(was, clip_box(was, box_of_instance(was, m.instance, center, extent)));
    }
    // What fell between the last frame's samples says nothing of this frame's.
    if (area.kind == coverage.between_samples) {
        area.last = area.first = min(area.first, int2(job->camera.size) - 1);
        area.kind = coverage.bounded;
    }
    if (!is_hidden(area, hzb, job))
        return PASSED;
    return phase == PHASE_MAIN ? DEFERRED : REJECTED;
}

uint judge_cluster<let HAS_HZB : bool>(cull_context context, member m, uint row, uint phase,
                                       Texture2D<float> hzb)
{
    job_record *job = context.job;
    cluster_record cluster = load_cluster(context.scene, m.mesh, row);
    camera_record camera = load_camera(&job->camera);
    eye_box bounds = box_of_instance(camera, m.instance, cluster.center, cluster.extent);
    clip_box box = clip_box(camera, bounds);
    footprint area = footprint_of(camera, box);
    if (area.kind < coverage.bounded || bounds.is_cut_away(&job->options) ||
        faces_away(camera, m.instance, cluster, box, area, sides_of(&job->options, m.instance)))
        return REJECTED;
    return judge_occlusion<HAS_HZB>(job, m, cluster.center, cluster.extent, area, phase, hzb);
}
