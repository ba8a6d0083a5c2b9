// The fate of one instance in each phase.
import lib.footprint;
import lib.members;
import lib.records;

footprint instance_footprint(camera_record camera, instance_record instance, mesh_record *mesh)
{
    return footprint_of(camera, box_of_instance(camera, instance, mesh->center, mesh->extent));
}

// The fate of what the frustum alone has a say in: FATE_MAIN_VISIBLE if it may cover a sample.
uint frustum_fate(member_tables tables, member m)
{
    if (m.pipeline() == PIPELINE_NONE)
        return FATE_OUTSIDE_FRUSTUM;
    switch (instance_footprint(tables.view->camera, m.instance, m.mesh).kind) {
    case coverage.outside_frustum:
        return FATE_OUTSIDE_FRUSTUM;
    case coverage.between_samples:
        return FATE_SUB_PIXEL;
    default:
        return FATE_MAIN_VISIBLE;
    }
}

// Whether the view's history has seen this instance with this mesh.
bool previous_is_valid(member_tables tables, group_record *group, member m)
{
    view_constants *view = tables.view;
    if (m.mesh->changed > view->history_frame)
        return false;
    if (group->born <= view->history_frame)
        return true;
    uint age = (view->frame - birth_of(tables.details[m.slot].material_and_birth)) & BIRTH_MASK;
    return age >= view->frame - view->history_frame;
}

// Where the instance was in the frame of the view's history.
footprint previous_footprint(cull_args args, group_record *group, uint lane, member m)
{
    instance_record was = m.instance;
    if (group->moved == args.tables.view->frame)
        was = load_instance(args.saved, group->previous * GROUP_SIZE + lane);
    return instance_footprint(args.tables.view->previous_camera, was, m.mesh);
}
