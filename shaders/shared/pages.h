// Culling inside hierarchies.
//
// A page is open if it is needed and in memory. A cluster is in the cut if its own page is open and
// its source is not. No page is open unless its parents are: each is needed wherever a
// child is, and is in memory before it. So each cluster decides alone, and there is no
// crack. The passes here only find the same clusters sooner, by way of nodes and pages.
#ifndef CULET_SHARED_PAGES_H
#define CULET_SHARED_PAGES_H

#include "compute.h"
#include "levels.h"

SHARED_FUNCTION uint nodes_for(uint pages)
{
    return (pages + NODE_PAGES - 1) / NODE_PAGES;
}

// How many walks share an instance of so many pages.
SHARED_FUNCTION uint walks_for(uint pages)
{
    uint walks = (nodes_for(pages) + 3) / 4;
    return walks < 128 ? walks : 128;
}

// A page that a job needs and has in its frustum.
SHARED_STRUCT(page_item)
{
    uint entry;
    uint job;
    uint page;     // of its mesh
    uint deferred; // a bit for each cluster that is left to the second phase
};

SHARED_CONSTANT(PAGES_A_WORK_GROUP, 2);

// A cluster for the hardware. By their first three words, they sort as whole meshes are drawn.
SHARED_STRUCT(listed_cluster)
{
    uint draw_bit;
    uint member;
    uint first_triangle;
    uint entry;
};

SHARED_CONSTANT(MERGED_RUNS, 16); // by one pass of their sort

SHARED_CONSTANT(PAGE_IS_ABSENT, 1 << 30);

// A frame tells the host once of each page that its interactive views may see.
SHARED_STRUCT(page_request)
{
    uint mesh;
    uint page;     // and PAGE_IS_ABSENT
    float urgency; // how wrong a picture would be without it
};

// A view at full detail is given a scale, as only the order counts.
SHARED_FUNCTION float urgency_of(READ_ONLY(lod_record) lod, instance_record instance,
                                 page_bounds page)
{
    float3 at = offset_from_eye(instance, page.center, lod->eye_high, lod->eye_low);
    float stretch = stretch_squared(instance);
    float pixels = page.error * (lod->scale > 0 ? lod->scale : 1000);
    float distance_squared =
        larger(at.x * at.x + at.y * at.y + at.z * at.z, page.radius * page.radius * stretch);
    float squared = pixels * pixels * stretch / (lod->is_orthographic != 0 ? 1 : distance_squared);
    return squared < 1e30F ? squared : 1e30F;
}

SHARED_STRUCT(page_args)
{
    cull_context context;
    POINTER(cull_counters) counters;
    POINTER(page_walk) walks;
    POINTER(page_item) pages;
    POINTER(uint) asked; // if it asks for pages: how many it has, and then a bit for each
    POINTER(page_request) requests;
    POINTER(span) runs;             // for the compute rasterizer,
    POINTER(listed_cluster) listed; // or else for the hardware
    POINTER(uint) bits;             // these two if the second phase may have to draw whole meshes
    POINTER(uint) returning;
    uint phase;
    uint asks;
    uint requeues;
    uint unused;
};

SHARED_STRUCT(sort_clusters_args)
{
    cull_context context;
    POINTER(cull_counters) counters;
    POINTER(listed_cluster) from;
    POINTER(listed_cluster) to;
    POINTER(draw_command) commands;
    uint phase;
    uint run; // the length of the runs that are already sorted
};

SHARED_STRUCT(paged_raster_args)
{
    draw_source source;
    scene_view view;
    POINTER(listed_draw) draw;
    POINTER(listed_cluster) listed;
    uint is_listed; // else it draws all triangles of whole meshes, and finds the cut itself
    uint unused;
};

#endif
