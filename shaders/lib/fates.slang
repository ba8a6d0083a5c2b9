// The fate of one instance in each phase.
import lib.footprint;
import lib.members;
import lib.projection;
import lib.records;

// What the job's planes cut away counts as outside the frustum. Those are relative to its eye, so
// they have no say in where a box was for its previous camera.
footprint footprint_in<let IS_PREVIOUS : bool>(job_record *job, camera_record camera, eye_box box,
                                               bool has_lines)
{
    camera.snap += has_lines ? job->options.line_reach : 0;
    footprint area = footprint_of(camera, clip_box(camera, box));
    if (has_lines)
        area.nearest = depth_ahead(camera, area.nearest, LINE_REACH + 1);
    if (!IS_PREVIOUS && box.is_cut_away(&job->options))
        area.kind = coverage.outside_frustum;
    return area;
}

footprint instance_footprint<let IS_PREVIOUS : bool = false>(job_record *job,
                                                             instance_record instance,
                                                             mesh_record *mesh)
{
    camera_record camera = load_camera(IS_PREVIOUS ? &job->previous_camera : &job->camera);
    return footprint_in<IS_PREVIOUS>(job, camera,
                                     box_of_instance(camera, instance, mesh->center, mesh->extent),
                                     mesh->corners != 3);
}

footprint group_footprint<let IS_PREVIOUS : bool = false>(scene_root *scene, job_record *job,
                                                          group_record group)
{
    camera_record camera = load_camera(IS_PREVIOUS ? &job->previous_camera : &job->camera);
    return footprint_in<IS_PREVIOUS>(job, camera, box_of_group(camera, group),
                                     scene->has_lines_or_points != 0);
}

uint subject_fate(cull_context context, uint slot)
{
    return slot < context.job->subject_slots ? context.job->subject_fates[slot]
                                             : FATE_OUTSIDE_FRUSTUM;
}

bool is_drawn(uint fate)
{
    return fate == FATE_HISTORY_INVALID || fate == FATE_MAIN_VISIBLE || fate == FATE_POST_VISIBLE;
}

// Whether it is drawn wherever it may be.
bool takes_part(cull_context context, member m)
{
    if (context.job->hides_culled != 0 && !is_drawn(subject_fate(context, m.slot)))
        return false;
    if (!SHOWS_ALL && !is_shown(side_value(context.scene->layers, m.slot),
                                side_value(context.scene->flags, m.slot),
                                side_value(context.scene->world, m.slot),
                                context.job->options.layers, context.job->options.world))
        return false;
    return m.pipeline() < (context.job->is_shadow_map != 0 ? PIPELINE_LINES : PIPELINE_NONE);
}

// The fate of what the frustum alone has a say in: FATE_MAIN_VISIBLE if it may cover a sample.
uint frustum_fate(cull_context context, member m, out footprint area)
{
    area = instance_footprint(context.job, m.instance, m.mesh);
    if (!takes_part(context, m) || area.kind == coverage.outside_frustum)
        return FATE_OUTSIDE_FRUSTUM;
    return area.kind == coverage.between_samples ? FATE_SUB_PIXEL : FATE_MAIN_VISIBLE;
}

uint frustum_fate(cull_context context, member m)
{
    footprint area;
    return frustum_fate(context, m, area);
}

// Whether the job's history has seen this instance with this mesh. `group_born` is its group's.
bool previous_is_valid(cull_context context, uint group_born, member m)
{
    job_record *job = context.job;
    if (m.mesh->changed > job->history_frame)
        return false;
    if (group_born <= job->history_frame)
        return true;
    return !born_since(context.scene->details[m.slot].material_and_birth, context.scene->frame,
                       job->history_frame);
}

// Where the instance was in the frame of the job's history.
footprint previous_footprint(cull_context context, instance_record *saved, group_record *group,
                             uint lane, member m)
{
    instance_record was = m.instance;
    if (group->moved == context.scene->frame)
        was = load_instance(saved, group->previous * GROUP_SIZE + lane);
    return instance_footprint<true>(context.job, was, m.mesh);
}
