// Caps the solids that clip planes cut. A pixel shows a cap if its ray enters the kept space inside
// a solid, which is where the solid's contour in that plane winds around it. Nothing that is kept
// lies in front of that point, so a cap needs no depth test, and no culling can hide one.
//
// A work group takes a block of pixels, and a thread one row of it. For each solid, they note where
// its contour crosses each row, and sum that along the row. So there is no list to overflow.
// It decides depth and IDs, so it is portable.
import lib.clipping;
import lib.contours;
import lib.grid;
import lib.lane_set;
import lib.members;
import lib.portable;
import lib.records;
import lib.rectangles;
import lib.solids;
import lib.vote;

[[vk::push_constant]]
cap_args args;

[[vk::binding(4)]]
[format("rg32ui")]
RWTexture2D<uint2> visibility;
[[vk::binding(5)]]
[format("r32f")]
RWTexture2D<float> depths; // the compute rasterizer's, or else an image of the caps alone

static const uint2 BLOCK = uint2(CAP_COLUMNS, CAP_ROWS);

groupshared section sections[CAP_ROWS]; // of one run of solids

uint run_count()
{
    return (args.context.scene->solid_count + CAP_ROWS - 1) / CAP_ROWS;
}

// Finds a rectangle around each run.
[shader("compute")]
[numthreads(CAP_ROWS, 1, 1)]
void bound_solids(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    round_to_nearest();
    for (uint i = work_group.x; i < run_count() * args.grid.count; i += work_groups()) {
        cull_context context = context_of(args.context, within(i / run_count(), args.grid.count));
        sections[thread] = section_of(context, i % run_count() * CAP_ROWS + thread);
        GroupMemoryBarrierWithGroupSync();
        if (thread == 0) {
            uint2 rectangle = NO_RECTANGLE;
            for (uint other = 0; other < CAP_ROWS; other++)
                rectangle = join_rectangles(rectangle, sections[other].rectangle);
            args.rectangles[i] = rectangle;
        }
        GroupMemoryBarrierWithGroupSync();
    }
}

// One thread's part in a block.
struct cap_row {
    cull_context context;
    uint2 corner; // the block's first pixel
    uint thread;
    uint entered[MAX_PLANES]; // a bit for each pixel whose ray enters by that plane
    uint entries[CAP_COLUMNS], sizes[CAP_COLUMNS]; // of the solid that each pixel shows

    __init(cull_context job, uint2 first, uint row)
    {
        static_assert(CAP_COLUMNS == 32, "a row's pixels are the bits of a word");
        context = job;
        corner = first;
        thread = row;
        entered = {};
        [ForceUnroll]
        for (uint x = 0; x < CAP_COLUMNS; x++)
            entries[x] = sizes[x] = ENTRY_NOTHING;
        for (uint x = 0; x < CAP_COLUMNS; x++) {
            ray_entry own = entry_at(x);
            [ForceUnroll]
            for (uint i = 0; i < MAX_PLANES; i++)
                entered[i] |= own.depth != 0 && own.plane == i ? 1U << x : 0;
        }
    }

    ray_entry entry_at(uint x)
    {
        return ray_entry(load_camera(&context.job->camera), &context.job->options,
                         float2(corner + uint2(x, thread)) + 0.5);
    }

    // Of solids that overlap, the smallest shows: a pipe in its wall, and a wall in its storey.
    [mutating]
    void fill(solid_record solid, uint size, uint plane)
    {
        camera_record camera = load_camera(&context.job->camera);
        for (uint x = 0; x <= CAP_COLUMNS; x++)
            steps[thread][x] = 0;
        GroupMemoryBarrierWithGroupSync();
        uint entry = 0;
        for (uint i = 0; i < solid.part_count; i++) {
            member m = part_of(context, solid, i);
            tracer own = { context.scene, camera,
                           context.job->options.planes[within(plane, MAX_PLANES)],
                           float2(corner) - (camera.size - 1) * 0.5, m };
            uint level = m.level(context);
            own.trace(context, level, thread);
            entry = i == 0 ? make_entry(m.slot, level) : entry;
        }
        GroupMemoryBarrierWithGroupSync();

        // A row that passes through a gap in the contour goes by its neighbour, or else has no cap.
        uint row = steps[thread][CAP_COLUMNS] == 0 ? thread : thread ^ 1;
        uint open = steps[row][CAP_COLUMNS] == 0 ? entered[within(plane, MAX_PLANES)] : 0;
        int winding = 0;
        [ForceUnroll]
        for (uint x = 0; x < CAP_COLUMNS; x++) {
            winding += steps[row][x];
            if (winding != 0 && (open >> x & 1) != 0 && size <= sizes[x]) {
                entries[x] = entry;
                sizes[x] = size;
            }
        }
        GroupMemoryBarrierWithGroupSync();
    }

    [mutating]
    void fill_run(uint run)
    {
        section own = section_of(context, run * CAP_ROWS + thread);
        sections[thread] = own;
        for (lane_set near = vote(thread, meets_block(own.rectangle, corner, BLOCK));
             !near.is_empty();) {
            uint i = near.take();
            section shared = sections[i];
            for (; shared.planes != 0; shared.planes &= shared.planes - 1)
                fill(solid_at(context.scene, run * CAP_ROWS + i), shared.size,
                     firstbitlow(shared.planes));
        }
    }

    void store(uint2 origin)
    {
        for (uint x = 0; x < CAP_COLUMNS; x++) {
            uint2 pixel = corner + uint2(x, thread);
            bool has_cap = entries[x] != ENTRY_NOTHING;
            if (any(pixel >= args.grid.size) || (USES_COMPUTE && !has_cap))
                continue;
            ray_entry own = entry_at(x);
            depths[origin + pixel] = has_cap ? own.depth : 0;
            if (has_cap)
                visibility[origin + pixel] = uint2(entries[x], CAP_PRIMITIVE + own.plane);
        }
    }
}

[shader("compute")]
[numthreads(CAP_ROWS, 1, 1)]
void fill_caps(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    round_to_nearest();
    uint2 across = (args.grid.size + BLOCK - 1) / BLOCK;
    uint blocks = across.x * across.y, runs = run_count();
    for (uint i = work_group.x; i < blocks * args.grid.count; i += work_groups()) {
        uint picture = within(i / blocks, args.grid.count);
        uint2 corner = uint2(i % blocks % across.x, i % blocks / across.x) * BLOCK;
        cap_row row = cap_row(context_of(args.context, picture), corner, thread);
        for (uint first = 0; first < runs; first += CAP_ROWS) {
            bool is_near =
                first + thread < runs &&
                meets_block(args.rectangles[picture * runs + within(first + thread, runs)], corner,
                            BLOCK);
            for (lane_set near = vote(thread, is_near); !near.is_empty();)
                row.fill_run(first + near.take());
        }
        row.store(origin_of(args.grid, picture));
    }
}
