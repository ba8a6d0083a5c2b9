// The pyramid that the renderer builds, against minima found by brute force.
#include "pyramid.h"

enum { SEEDS = 120 };

// A mip is read back as rows of the picture's width, after those of the mips before it.
static size_t texel_index(const depth_picture *p, uint32_t mip, uint32_t x, uint32_t y)
{
    return ((size_t)mip * p->height + y) * p->width + x;
}

static uint32_t texels_along(uint32_t pixels, uint32_t mip)
{
    return divide_up(pixels, 1U << mip);
}

typedef struct download {
    const depth_picture *picture;
    gpu_resource *hzb, *texels;
} download;

static culet_result record_download(gpu_batch *batch, const void *args)
{
    const download *job = args;
    const depth_picture *p = job->picture;
    for (uint32_t mip = 0; mip < job->hzb->mips; mip++) {
        const VkBufferImageCopy region = {
            .bufferOffset = texel_index(p, mip, 0, 0) * sizeof(float),
            .bufferRowLength = p->width,
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, mip, 0, 1},
            .imageExtent = {texels_along(p->width, mip), texels_along(p->height, mip), 1},
        };
        batch->gpu->vk.CmdCopyImageToBuffer(batch->commands, job->hzb->image,
                                            VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                            job->texels->buffer, 1, &region);
    }
    return CULET_OK;
}

static float furthest_pixel(const depth_picture *p, uint32_t mip, uint32_t column, uint32_t row)
{
    float furthest = INFINITY;
    for (uint32_t y = row << mip; y >> mip == row && y < p->height; y++)
        for (uint32_t x = column << mip; x >> mip == column && x < p->width; x++)
            furthest = MIN(furthest, p->pixels[y * p->width + x]);
    return furthest;
}

static void check_mip(uint32_t seed, const depth_picture *p, const float *texels, uint32_t mip)
{
    for (uint32_t y = 0; y < texels_along(p->height, mip); y++) {
        for (uint32_t x = 0; x < texels_along(p->width, mip); x++) {
            float found = texels[texel_index(p, mip, x, y)];
            if (found != furthest_pixel(p, mip, x, y))
                fail_msg("seed %u, %ux%u: texel (%u, %u) of mip %u is %.9g, not %.9g", seed,
                         p->width, p->height, x, y, mip, found, furthest_pixel(p, mip, x, y));
        }
    }
}

static void check_pyramid(fixture *f, uint32_t seed)
{
    static depth_picture p;
    dice d = {seed};
    roll_size(&d, &p);
    roll_wall(&d, &p, (wall_kind)(seed % WALL_KINDS), one_in(&d, 8) ? 1 : (float)between(&d, 0, 1));

    view v = {0};
    frame *building = begin_pyramid(f, &v, &p);
    download job = {.picture = &p, .hzb = v.targets.hzb};
    uint32_t mips = job.hzb->mips;
    assert_ok(f, gpu_create_buffer(building->gpu, "texels", MEMORY_READBACK,
                                   texel_index(&p, mips, 0, 0) * sizeof(float), &job.texels));
    graph_use_all(&building->graph, job.hzb, USE_COPY_READ);
    graph_use_all(&building->graph, job.texels, USE_COPY_WRITE);
    graph_add_pass(&building->graph, "download", record_download, &job, sizeof job);
    finish_pyramid(f, &v, job.texels);

    // Retired first, so that a failure leaks nothing. It lasts until the next submission.
    const float *texels = (const float *)job.texels->mapped;
    gpu_retire(building->gpu, &job.texels);
    for (uint32_t mip = 0; mip < mips; mip++)
        check_mip(seed, &p, texels, mip);
}

static void every_texel_is_the_minimum_of_its_pixels(void **state)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++)
        check_pyramid(*state, seed);
}

static int setup_with_few_work_groups(void **state)
{
    *state = fixture_open((culet_renderer_desc){.limits.max_work_groups = 3});
    return 0;
}

static void it_is_so_with_fewer_work_groups_than_tiles(void **state)
{
    for (uint32_t seed = SEEDS; seed < SEEDS + SEEDS / 4; seed++)
        check_pyramid(*state, seed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_texel_is_the_minimum_of_its_pixels),
        cmocka_unit_test_setup_teardown(it_is_so_with_fewer_work_groups_than_tiles,
                                        setup_with_few_work_groups, fixture_teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
