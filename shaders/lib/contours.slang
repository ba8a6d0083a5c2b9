// Traces the contour in which a plane cuts a mesh through the rows of a block of pixels.
import lib.clipping;
import lib.clusters;
import lib.cut;
import lib.footprint;
import lib.members;
import lib.portable;
import lib.projection;
import lib.records;
import lib.solids;

// How the winding number changes at each pixel. The last column has the sum of all crossings.
groupshared int steps[CAP_ROWS][CAP_COLUMNS + 1];

struct tracer {
    scene_root *scene;
    camera_record camera;
    float4 plane;
    float2 corner; // the block's first sample, from the middle of the picture
    member m;

    // Where an edge leaves the kept side: x, y and w, with x / w in pixels from the block's first
    // sample. Both triangles of the edge get the same bits.
    float3 exit_of(placed_vertex kept, placed_vertex cut)
    {
        float above = kept.clip_height(plane);
        float share = above * reciprocal(above - cut.clip_height(plane));
        float3 point =
            kept.relative + (cut.relative - kept.relative) * (share > 0 ? min(share, 1) : 0);
        float3 clip = rescaled(portable_to_clip(camera, point).xyw);
        return float3(clip.xy * (camera.size * 0.5) - corner * clip.z, clip.z);
    }

    // A crossing counts for the samples at which x < column * w. Those are on its right, or on its
    // left if it is behind the eye.
    void cross_row(uint row, float x, float w, int sign)
    {
        float at = abs(w) > 1e-30 ? x * reciprocal(w) : x < 0 ? -1.0 : float(CAP_COLUMNS);
        uint column = at >= 0 ? uint(min(floor(at) + 1, CAP_COLUMNS)) : 0;
        bool is_behind = w < -1e-30;
        if (is_behind)
            InterlockedAdd(steps[row][0], sign);
        if (column < CAP_COLUMNS)
            InterlockedAdd(steps[row][column], is_behind ? -sign : sign);
        InterlockedAdd(steps[row][CAP_COLUMNS], sign);
    }

    void trace_segment(float3 from, float3 to)
    {
        float2 rows = float2(0, CAP_ROWS - 1);
        if (from.z > 1e-30 && to.z > 1e-30) {
            float2 ends = float2(from.y * reciprocal(from.z), to.y * reciprocal(to.z));
            rows = clamp(float2(min(ends.x, ends.y), max(ends.x, ends.y) + 1), 0, CAP_ROWS - 1);
        }
        for (uint row = uint(rows.x); row <= min(uint(rows.y), CAP_ROWS - 1); row++) {
            float a = from.y - row * from.z, b = to.y - row * to.z;
            if (a < 0 != b < 0) {
                float3 point = rescaled(from * abs(b) + to * abs(a));
                cross_row(row, point.x, point.z, a < 0 ? 1 : -1);
            }
        }
    }

    void trace_triangle(uint entry, uint triangle)
    {
        uint3 indices = m.mesh->first_vertex + corners_of(scene, m.mesh, entry, triangle);
        placed_vertex corners[3];
        bool3 is_kept;
        [ForceUnroll]
        for (uint i = 0; i < 3; i++) {
            corners[i] = placed_vertex(camera, m.instance, scene->positions[indices[i]]);
            is_kept[i] = corners[i].clip_height(plane) >= 0;
        }
        if (all(is_kept) || !any(is_kept))
            return;
        float3 from = 0, to = 0;
        [ForceUnroll]
        for (uint i = 0; i < 3; i++) {
            uint next = (i + 1) % 3;
            if (is_kept[i] && !is_kept[next])
                from = exit_of(corners[i], corners[next]);
            if (!is_kept[i] && is_kept[next])
                to = exit_of(corners[next], corners[i]);
        }
        trace_segment(from, to);
    }

    bool may_cross_rows(float3 center, float3 extent)
    {
        eye_box bounds = box_of_instance(camera, m.instance, center, extent);
        clip_box box = clip_box(camera, bounds);
        float2 above = box.span(float4(0, camera.size.y * 0.5, 0, 1 - corner.y));
        float2 below = box.span(float4(0, camera.size.y * 0.5, 0, -corner.y - CAP_ROWS));
        return straddles(bounds, plane) && !(above.x > 0 && below.x > 0) &&
               !(above.y < 0 && below.y < 0);
    }

    void trace_page(cut own, uint entry, uint number)
    {
        page_record page = *own.page(number);
        uint clusters = own.open_clusters(number);
        if (!may_cross_rows(page.bounds.center, page.bounds.extent))
            return;
        for (uint i = 0; i < clusters; i++) {
            uint first = number * PAGE_TRIANGLES + i * CLUSTER_SIZE, row = own.row_of(first);
            cluster_record cluster = scene->clusters[row];
            bool is_traced = may_cross_rows(cluster.center, cluster.extent) && !own.is_refined(row);
            for (uint k = 0; is_traced && k < cluster.triangle_count; k++)
                trace_triangle(entry, first + k);
        }
    }

    // The threads share a level's pages or clusters, or else its triangles.
    void trace(cull_context context, uint number, uint thread)
    {
        level_record level = scene->levels[m.mesh->first_level + number];
        if (m.is_paged_at(context, number)) {
            for (uint page = thread; page < level.page_count; page += CAP_ROWS)
                trace_page(cut(context, m.instance, number), make_entry(m.slot, number), page);
            return;
        }
        uint units = level.cluster_count > 0 ? level.cluster_count : level.index_count / 3;
        for (uint unit = thread; unit < units; unit += CAP_ROWS) {
            uint2 run = uint2(unit, 1);
            if (level.cluster_count > 0) {
                cluster_record cluster = load_cluster(scene, m.mesh, level.first_cluster + unit);
                run = uint2(cluster.first_triangle, may_cross_rows(cluster.center, cluster.extent)
                                                        ? cluster.triangle_count
                                                        : 0);
            }
            for (uint i = 0; i < run.y; i++)
                trace_triangle(make_entry(m.slot, number), run.x + i);
        }
    }
}
