add_subdirectory(reload)

add_library(culet_viewer STATIC
    actions.c
    bars.c
    camera_rig.c
    controls.c
    culling_panel.c
    fate.c
    file_dialog.c
    frame.c
    input.c
    loader.c
    marks.c
    overlay.c
    page.c
    panels.c
    picking.c
    pipeline_cache.c
    playback.c
    properties.c
    refinement.c
    saving.c
    section.c
    selection.c
    steering.c
    time_graph.c
    tree.c
    tree_keys.c
    tree_panel.c
    ui.c
    view.c
)
culet_configure_target(culet_viewer)
target_link_libraries(culet_viewer PUBLIC culet_command culet_reload culet_window)
