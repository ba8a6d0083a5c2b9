// The public calls that make and change views.
#include "renderer/renderer.h"

culet_result renderer_find_view(culet_renderer *r, culet_view handle, view **found)
{
    if (!r)
        return CULET_ERROR_ARGUMENT;
    TRY(SLOTS_CHECK(&r->ctx, &r->view_slots, handle));
    *found = &r->views.items[handle.slot];
    return CULET_OK;
}

culet_result renderer_list_views(culet_renderer *r, const culet_view *handles, size_t count,
                                 const view *found[CULET_MAX_VIEWS])
{
    bool is_listed[CULET_MAX_VIEWS] = {0};
    for (size_t i = 0; i < count; i++) {
        TRY(SLOTS_CHECK(&r->ctx, &r->view_slots, handles[i]));
        const view *v = &r->views.items[handles[i].slot];
        if (is_listed[handles[i].slot])
            return FAIL(&r->ctx, CULET_ERROR_ARGUMENT, "view \"%s\" is listed twice", v->label);
        is_listed[handles[i].slot] = true;
        found[i] = v;
    }
    return CULET_OK;
}

static culet_result create_view(culet_renderer *r, const culet_view_desc *desc, culet_view *handle)
{
    REQUIRE(r, "desc", desc);
    view made = {0};
    size_t end;
    TRY(view_configure(&r->gpu, &made, desc));
    TRY(slots_reserve(&r->ctx, &r->view_slots, 1, &end));
    TRY(ARRAY_EXTEND(&r->ctx, &r->views, end));
    TRY(ARRAY_EXTEND(&r->ctx, &r->reports, end));
    uint32_t slot = slots_take(&r->view_slots);
    r->views.items[slot] = made;
    *handle = SLOTS_HANDLE(culet_view, &r->view_slots, slot);
    return CULET_OK;
}

culet_view culet_view_create(culet_renderer *r, const culet_view_desc *desc)
{
    culet_view handle = {0};
    (void)create_view(r, desc, &handle);
    return handle;
}

culet_result culet_view_update(culet_renderer *r, culet_view handle, const culet_view_desc *desc)
{
    REQUIRE(r, "desc", desc);
    view *v;
    TRY(renderer_find_view(r, handle, &v));
    return view_configure(&r->gpu, v, desc);
}

culet_result culet_view_get(culet_renderer *r, culet_view handle, culet_view_desc *desc)
{
    REQUIRE(r, "desc", desc);
    view *v;
    TRY(renderer_find_view(r, handle, &v));
    *desc = v->desc;
    desc->label = v->label;
    return CULET_OK;
}

culet_result culet_view_set_camera(culet_renderer *r, culet_view handle, const culet_camera *desc)
{
    REQUIRE(r, "camera", desc);
    view *v;
    TRY(renderer_find_view(r, handle, &v));
    TRY(camera_from_desc(&r->ctx, desc, &v->settings.camera));
    v->desc.camera = *desc;
    return CULET_OK;
}

culet_result culet_view_cut(culet_renderer *r, culet_view handle)
{
    view *v;
    TRY(renderer_find_view(r, handle, &v));
    v->is_cut = true;
    return CULET_OK;
}

culet_result culet_view_destroy(culet_renderer *r, culet_view handle)
{
    view *v;
    TRY(renderer_find_view(r, handle, &v));
    targets_retire(&r->gpu, &v->targets);
    reports_free(&r->gpu, &r->reports.items[handle.slot]);
    slots_revoke(&r->view_slots, handle.slot);
    slots_vacate(&r->view_slots, handle.slot);
    return CULET_OK;
}
