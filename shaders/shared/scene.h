// The scene's tables, as the CPU keeps them and the GPU reads them.
#ifndef CULET_SHARED_SCENE_H
#define CULET_SHARED_SCENE_H

#include "language.h"

// A pipeline is the first of its kind plus the sides that it draws.
SHARED_CONSTANT(SIDES_FRONT, 0);
SHARED_CONSTANT(SIDES_MIRRORED, 1); // the front, wound the other way by a mirroring transform
SHARED_CONSTANT(SIDES_BOTH, 2);
SHARED_CONSTANT(SIDES_COUNT, 3);
SHARED_CONSTANT(PIPELINE_OPAQUE, 0);
SHARED_CONSTANT(PIPELINE_MASKED, 3);
SHARED_CONSTANT(PIPELINE_LINES, 6); // these three have no sides
SHARED_CONSTANT(PIPELINE_POINTS, 7);
SHARED_CONSTANT(PIPELINE_BLENDED_LINES, 8); // and points
SHARED_CONSTANT(PIPELINE_BLENDED, 9);
SHARED_CONSTANT(BIN_PIPELINES, 8);  // those before this are drawn from bins
SHARED_CONSTANT(PIPELINE_NONE, 15); // of a transform that is not finite

// How a level is drawn.
SHARED_CONSTANT(MESH_PLAIN, 0);
SHARED_CONSTANT(MESH_CLUSTERED, 1);
SHARED_CONSTANT(MESH_PAGED, 2); // by a cut through its hierarchy

// Draws go into lists, which are drawn in this order: one for each opaque pipeline, the same for
// clustered meshes, one for each pipeline of triangles for paged meshes, and the other pipelines.
SHARED_CONSTANT(LIST_CLUSTERED, SIDES_COUNT);
SHARED_CONSTANT(LIST_PAGED, LIST_CLUSTERED + SIDES_COUNT);
SHARED_CONSTANT(PAGED_LISTS, PIPELINE_LINES);
SHARED_CONSTANT(LIST_MASKED, LIST_PAGED + PAGED_LISTS);
SHARED_CONSTANT(LIST_COUNT, LIST_MASKED + BIN_PIPELINES - PIPELINE_MASKED);

SHARED_CONSTANT(MESH_BITS, 20);
SHARED_CONSTANT(MATERIAL_BITS, 20);
SHARED_CONSTANT(SLOT_BITS, 26);
SHARED_CONSTANT(BIRTH_MASK, 0xFFF);

// Traits of an instance, in the bits above its mesh and its pipeline.
SHARED_CONSTANT(PIPELINE_MASK, 15);
SHARED_CONSTANT(INSTANCE_BLENDS, 1 << 24);      // its material's alpha mode is BLEND
SHARED_CONSTANT(INSTANCE_TRANSLUCENT, 1 << 25); // in some part, and so listed for blending
SHARED_CONSTANT(INSTANCE_REFRACTS, 1 << 26);    // it may blur or shift what is behind it
SHARED_CONSTANT(INSTANCE_TRAITS, 7 << 24);

// What culling and drawing need of an instance. Its position is the rows' w plus `position_low`,
// which together keep 48 bits of each double.
SHARED_STRUCT(instance_record)
{
    float4 rows[3];
    float3 position_low;
    uint mesh_and_pipeline;
};

// What only drawn or new instances are asked for.
SHARED_STRUCT(instance_detail)
{
    uint member; // its place in its bin
    uint id;
    uint material_and_birth; // birth: the low bits of the first frame that had it
};

// The instances of one mesh and pipeline. Each level has `capacity` bits from `first_bit` on, one
// for each member, so there is room for all of them whichever levels they take.
SHARED_STRUCT(bin_record)
{
    uint first_bit;
    uint capacity;
};

// The words of a vertex, in this order.
SHARED_CONSTANT(ATTRIBUTE_NORMAL, 1);  // one word: octahedral, 16 bits each
SHARED_CONSTANT(ATTRIBUTE_TANGENT, 2); // the same, but the lowest bit is set if w is negative
SHARED_CONSTANT(ATTRIBUTE_COLOR, 4);   // two words: 16 bits a channel
SHARED_CONSTANT(ATTRIBUTE_UV0, 8);     // two floats each
SHARED_CONSTANT(ATTRIBUTE_UV1, 16);
SHARED_CONSTANT(ALL_ATTRIBUTES, 31);
SHARED_CONSTANT(TANGENTS_ARE_DERIVED, 32); // a mark on a mesh's: they follow its first set of UVs
SHARED_CONSTANT(NO_DIRECTION, 0);

SHARED_FUNCTION uint attribute_words(uint attributes)
{
    return (attributes & 1) + (attributes >> 1 & 1) +
           2 * ((attributes >> 2 & 1) + (attributes >> 3 & 1) + (attributes >> 4 & 1));
}

SHARED_FUNCTION uint attribute_offset(uint attributes, uint attribute)
{
    return attribute_words(attributes & (attribute - 1));
}

SHARED_STRUCT(mesh_record)
{
    float3 center; // of its box
    float radius;  // about the centre
    float3 extent; // half of the box
    uint changed;  // the first frame with this geometry
    uint first_level;
    uint level_count;
    uint first_vertex;
    uint first_attribute;
    uint attributes;
    uint attribute_words;
    uint corners; // of a primitive: 3, 2 or 1
    uint has_hierarchy;
    uint first_page;
    uint first_node;
    bin_record bins[BIN_PIPELINES];
};

SHARED_CONSTANT(CLUSTER_SIZE, 64); // triangles, at most

// A level's clusters cover its triangles in order. An empty level has one empty cluster.
SHARED_STRUCT(cluster_record)
{
    uint first_triangle; // within its level
    uint triangle_count;
    uint is_posed; // so that it may be anywhere in its mesh's box, and has none of its own
    uint source;   // the page that it was simplified from, or NO_PAGE
    float3 center;
    float3 extent;
    float3 axis;        // of a cone that holds all of its triangles' normals
    float cosine;       // of that cone's angle; 0 or less if it is of no use
    float least_height; // of any of its triangles
};

SHARED_STRUCT(level_record)
{
    uint first_index;
    uint first_welded_index; // the same triangles, for rasterizing: see scene/weld.h
    uint index_count;
    float error;
    uint first_cluster;
    uint cluster_count; // 0 if the mesh has none
    uint page_count; // 0 if it is drawn whole; else the pages down to this level, past which none
                     // opens
};

// A hierarchy's triangles are numbered through all of its pages, as if each were full. So a number
// does not depend on what is in memory, and neither do ties in depth.
SHARED_CONSTANT(PAGE_CLUSTERS, 32);
SHARED_CONSTANT(PAGE_TRIANGLES, PAGE_CLUSTERS *CLUSTER_SIZE);
SHARED_CONSTANT(NODE_PAGES, 64);
SHARED_CONSTANT(NO_PAGE, 0x7FFFFFFF);

// Of a page, or of a node: a run of NODE_PAGES. See pages.h.
SHARED_STRUCT(page_bounds)
{
    float3 center;
    float3 extent;
    float error, radius;      // its own
    float inner_error, reach; // no less than those of any page under it
};

// Its indices count from the first of all positions, and fill up each cluster with empty triangles.
SHARED_STRUCT(page_record)
{
    page_bounds bounds;
    uint first_index;
    uint first_attribute; // of a vertex whose index is 0, modulo 2^32
    uint first_cluster;
    uint clusters_and_level; // 8 bits each; it has no clusters while it is absent
};

SHARED_FUNCTION uint clusters_of_page(uint clusters_and_level)
{
    return clusters_and_level & 0xFF;
}

SHARED_FUNCTION uint level_of_page(uint clusters_and_level)
{
    return clusters_and_level >> 8;
}

// An image, a sampler and a UV set in one word. A texture's image is at its slot, and its
// premultiplied copy, if it has one, at its slot plus TEXTURE_PREMULTIPLIED.
SHARED_CONSTANT(TEXTURE_BITS, 15);
SHARED_CONSTANT(SAMPLER_BITS, 7);
SHARED_CONSTANT(TEXTURE_PREMULTIPLIED, 1 << 14);
SHARED_CONSTANT(TEXTURE_USES_UV1, 1 << 22);
SHARED_CONSTANT(TEXTURE_IS_SET, 1 << 23);
SHARED_CONSTANT(TEXTURE_USES_ALPHA, 1 << 24); // so an update may change which image serves

SHARED_STRUCT(map_record)
{
    uint texture;
    float2 u_axis;
    float2 v_axis;
    float2 offset;
};

SHARED_CONSTANT(GROUP_SIZE, 64);

// Instances that lie close together, and are culled as one before they are culled one by one.
// The table of lanes holds GROUP_SIZE slots for each group.
SHARED_STRUCT(group_record)
{
    uint2 lanes;   // a bit for each that is taken
    uint moves;    // whether it is of instances that move or deform
    uint born;     // the latest frame in which a member was new
    uint moved;    // the latest frame in which one moved
    uint previous; // in that frame, which block of saved transforms is this group's

    // The box, which the GPU fits whenever the record is uploaded.
    float3 origin;
    float3 center; // from the origin
    float3 extent;
};

// Instances whose meshes together enclose a volume. The table of parts has their slots.
SHARED_STRUCT(solid_record)
{
    uint first_part;
    uint part_count;
    uint is_inside_out;
};

SHARED_FUNCTION uint mesh_of(uint mesh_and_pipeline)
{
    return mesh_and_pipeline & ((1U << MESH_BITS) - 1);
}

SHARED_FUNCTION uint pipeline_of(uint mesh_and_pipeline)
{
    return mesh_and_pipeline >> MESH_BITS & PIPELINE_MASK;
}

SHARED_FUNCTION bool is_masked(uint pipeline)
{
    return pipeline >= PIPELINE_MASKED && pipeline < PIPELINE_LINES;
}

SHARED_FUNCTION bool is_lines_or_points(uint pipeline)
{
    return pipeline >= PIPELINE_LINES && pipeline <= PIPELINE_BLENDED_LINES;
}

SHARED_FUNCTION uint mesh_kind_of(level_record level)
{
    return level.page_count > 0      ? MESH_PAGED
           : level.cluster_count > 0 ? MESH_CLUSTERED
                                     : MESH_PLAIN;
}

SHARED_FUNCTION uint list_for(uint pipeline, uint mesh_kind)
{
    if (mesh_kind == MESH_PAGED && pipeline < PAGED_LISTS)
        return LIST_PAGED + pipeline;
    if (pipeline < PIPELINE_MASKED)
        return mesh_kind == MESH_CLUSTERED ? LIST_CLUSTERED + pipeline : pipeline;
    return LIST_MASKED + pipeline - PIPELINE_MASKED;
}

SHARED_FUNCTION uint pipeline_of_list(uint list)
{
    if (list >= LIST_MASKED)
        return list - LIST_MASKED + PIPELINE_MASKED;
    return list >= LIST_PAGED ? list - LIST_PAGED : list % SIDES_COUNT;
}

SHARED_FUNCTION bool is_paged_list(uint list)
{
    return list >= LIST_PAGED && list < LIST_MASKED;
}

SHARED_FUNCTION bool is_clustered(uint list)
{
    return list >= LIST_CLUSTERED && list < LIST_CLUSTERED + SIDES_COUNT;
}

// Alpha comes from attributes that welding would lose.
SHARED_FUNCTION uint first_index_to_draw(level_record level, uint pipeline)
{
    return is_masked(pipeline) || is_lines_or_points(pipeline) ? level.first_index
                                                               : level.first_welded_index;
}

SHARED_FUNCTION uint material_of(uint material_and_birth)
{
    return material_and_birth & ((1U << MATERIAL_BITS) - 1);
}

SHARED_FUNCTION uint birth_of(uint material_and_birth)
{
    return material_and_birth >> MATERIAL_BITS;
}

// Whether an instance is younger than an earlier frame. Births wrap, so an old one may say yes.
SHARED_FUNCTION bool born_since(uint material_and_birth, uint frame, uint earlier)
{
    return ((frame - birth_of(material_and_birth)) & BIRTH_MASK) < frame - earlier;
}

#endif
