// The records that C shares, for the other modules to import.
#include "../shared/clusters.h"
#include "../shared/compute.h"
#include "../shared/deformation.h"
#include "../shared/diagnostics.h"
#include "../shared/levels.h"
#include "../shared/pages.h"
#include "../shared/passes.h"

// Whether the renderer has the compute rasterizer, and whether this is a kernel on a
// software device.
[[vk::constant_id(0)]]
const bool USES_COMPUTE = false;
[[vk::constant_id(1)]]
const bool IS_SOFTWARE = false;

// Whether the job has clip planes, and whether its camera is a panorama's. They are set in the
// pipelines that a pass asks for with specialized().
[[vk::constant_id(2)]]
const bool CLIPS = false;
[[vk::constant_id(3)]]
const bool IS_PANORAMA = false;

// Whether nothing is hidden, in other layers or worlds, or cut away. It is set in those asked for
// with culling().
[[vk::constant_id(4)]]
const bool SHOWS_ALL = false;

// The LIT_ flags, in the pipelines that a pass asks for with lit().
[[vk::constant_id(5)]]
const uint LIGHTING = 0;

// Whether the scene has a hierarchy.
[[vk::constant_id(6)]]
const bool HAS_PAGES = false;

bool is_lit(uint flag)
{
    return (LIGHTING & flag) != 0;
}

// Four wide loads, where the record's own alignment would allow only sixteen narrow ones.
instance_record load_instance(instance_record *instances, uint slot)
{
    float4 *words = (float4 *)(instances + slot);
    float4 last = loadAligned<16>(words + 3);
    return { { loadAligned<16>(words), loadAligned<16>(words + 1), loadAligned<16>(words + 2) },
             last.xyz,
             asuint(last.w) };
}

camera_record load_camera(camera_record *camera)
{
    return loadAligned<16>(camera);
}

uint side_value(side_table table, uint slot)
{
    return slot < table.count ? table.words[slot] : 0;
}

scene_view view_of(cull_context context)
{
    return { context.scene, &context.job->camera, &context.job->options };
}

// The faces of an instance that are drawn.
uint sides_of(uint is_two_sided, instance_record instance)
{
    return is_two_sided != 0 ? SIDES_BOTH : pipeline_of(instance.mesh_and_pipeline) % SIDES_COUNT;
}

uint sides_of(options_record *options, instance_record instance)
{
    return sides_of(options->is_two_sided, instance);
}

material_record *material_of_entry(scene_root *scene, uint entry)
{
    return scene->materials + material_of(scene->details[slot_of(entry)].material_and_birth);
}

level_record *level_in(scene_root *scene, mesh_record *mesh, uint level)
{
    return scene->levels + (mesh->first_level + level);
}

bool is_paged(level_record *level)
{
    return HAS_PAGES && level->page_count != 0;
}

// Of any other level it is the first of all, for idle threads. See within().
page_record *page_of(scene_root *scene, mesh_record *mesh, level_record *level, uint primitive)
{
    return scene->pages + (is_paged(level) ? mesh->first_page + primitive / PAGE_TRIANGLES : 0);
}

// Of a primitive that has `count` corners.
uint *indices_of<let IS_WELDED : bool>(scene_root *scene, mesh_record *mesh, uint number,
                                       uint count, uint primitive)
{
    level_record *level = level_in(scene, mesh, number);
    uint row = (IS_WELDED ? level->first_welded_index : level->first_index) + count * primitive;
    if (is_paged(level))
        row =
            page_of(scene, mesh, level, primitive)->first_index + 3 * (primitive % PAGE_TRIANGLES);
    return scene->indices + row;
}

uint first_attribute_of(scene_root *scene, mesh_record *mesh, uint entry, uint primitive)
{
    level_record *level = level_in(scene, mesh, level_of(entry));
    return is_paged(level) ? page_of(scene, mesh, level, primitive)->first_attribute
                           : mesh->first_attribute;
}

// The vertices of a primitive. A line repeats its last, and a point its only one.
uint3 corners_of(scene_root *scene, mesh_record *mesh, uint entry, uint primitive)
{
    uint count = mesh->corners;
    uint *indices = indices_of<false>(scene, mesh, level_of(entry), count, primitive);
    return uint3(indices[0], indices[min(1, count - 1)], indices[count - 1]);
}

uint primitive_count(mesh_record *mesh, level_record *level)
{
    if (is_paged(level))
        return level->page_count * PAGE_TRIANGLES;
    return mesh->corners == 3 ? level->index_count / 3 : level->index_count >> (mesh->corners - 1);
}

bool has_lane(uint2 lanes, uint lane)
{
    return ((lane < 32 ? lanes.x : lanes.y) >> (lane & 31) & 1) != 0;
}

uint count_lanes(uint2 lanes)
{
    return countbits(lanes.x) + countbits(lanes.y);
}

// A dispatch may have fewer work groups than there is work for, so each takes every so-manyth.
uint work_groups()
{
    return WorkgroupCount().x;
}

// For reading a list at an index that a whole work group shares. llvmpipe runs a loop's body once
// more with no thread active, and still follows such addresses, which must therefore stay in range.
uint within(uint index, uint count)
{
    return min(index, count - 1);
}

// Of one triangle that covers the viewport.
float4 viewport_corner(uint index)
{
    return float4(index == 1 ? 3 : -1, index == 2 ? 3 : -1, 0, 1);
}

uint2 tiles_of(uint2 size)
{
    return (size + TILE_SIZE - 1) / TILE_SIZE;
}

uint2 pixel_of_tile(uint tile, uint2 tiles, uint2 thread)
{
    return uint2(tile % tiles.x, tile / tiles.x) * TILE_SIZE + thread;
}

// Of the groups or the lights that a camera sees. Past their end it is 0, for idle threads.
uint row_in(uint *list, world_span seen, uint index)
{
    uint row = index < seen.shared ? index : index + seen.skipped;
    uint listed = list[seen.is_listed != 0 && index < seen.count ? row : 0];
    return index >= seen.count ? 0 : seen.is_listed != 0 ? listed : row;
}
