// Which clusters of a hierarchy make up an instance's surface. See shared/pages.h.
import lib.records;

struct cut {
    scene_root *scene;
    lod_record *lod;
    instance_record instance;
    mesh_record *mesh;
    uint page_count; // at its level

    __init(cull_context context, instance_record own, uint level)
    {
        scene = context.scene;
        lod = &context.job->lod;
        instance = own;
        mesh = scene->meshes + mesh_of(own.mesh_and_pipeline);
        page_count = level_in(scene, mesh, level)->page_count;
    }

    // Past its level's it is the first, for idle threads. See within().
    page_record *page(uint number)
    {
        return scene->pages + (mesh->first_page + (number < page_count ? number : 0));
    }

    bool needs(page_bounds bounds)
    {
        return is_page_needed(lod, instance, bounds);
    }

    // None, unless it is open.
    uint open_clusters(uint number)
    {
        page_record *own = page(number);
        return number < page_count && needs(own->bounds) ? clusters_of_page(own->clusters_and_level)
                                                         : 0;
    }

    // Of a cluster whose own page is open.
    bool is_refined(uint row)
    {
        return open_clusters(scene->clusters[row].source) > 0;
    }

    uint row_of(uint primitive)
    {
        page_record *own = page(primitive / PAGE_TRIANGLES);
        uint cluster = primitive % PAGE_TRIANGLES / CLUSTER_SIZE;
        return own->first_cluster +
               (cluster < clusters_of_page(own->clusters_and_level) ? cluster : 0);
    }

    bool holds(uint primitive)
    {
        uint row = row_of(primitive);
        return primitive % PAGE_TRIANGLES / CLUSTER_SIZE <
                   open_clusters(primitive / PAGE_TRIANGLES) &&
               primitive % CLUSTER_SIZE < scene->clusters[row].triangle_count && !is_refined(row);
    }
}

// Whether a primitive of any mesh is a part of the surface.
bool is_in_cut(cull_context context, instance_record instance, uint level, uint primitive)
{
    mesh_record *mesh = context.scene->meshes + mesh_of(instance.mesh_and_pipeline);
    if (!is_paged(level_in(context.scene, mesh, level)))
        return true;
    return cut(context, instance, level).holds(primitive);
}

// A view's camera is the first field of its job.
cull_context context_of(scene_view view)
{
    return { view.scene, (job_record *)view.camera };
}
