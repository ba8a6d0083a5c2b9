// Uploads new and updated textures, and makes their premultiplied copies and their mips.
#include "upload/upload.h"

#include "frame/copy.h"

typedef struct blit_pass {
    VkImage image;
    VkImageBlit region;
} blit_pass;

static culet_result record_blit(gpu_batch *batch, const void *args)
{
    const blit_pass *pass = args;
    batch->gpu->vk.CmdBlitImage(batch->commands, pass->image, use_traits_of(USE_COPY_READ)->layout,
                                pass->image, use_traits_of(USE_COPY_WRITE)->layout, 1,
                                &pass->region, VK_FILTER_LINEAR);
    return CULET_OK;
}

static VkOffset3D end_of_mip(const gpu_resource *image, uint32_t mip)
{
    return (VkOffset3D){(int32_t)MAX(image->width >> mip, 1), (int32_t)MAX(image->height >> mip, 1),
                        1};
}

static void add_mip(frame *f, gpu_resource *image, uint32_t mip)
{
    graph_use_range(&f->graph, image, USE_COPY_READ, (subresources){mip - 1, 1, 0, 1});
    graph_use_range(&f->graph, image, USE_COPY_WRITE, (subresources){mip, 1, 0, 1});
    blit_pass pass = {image->image,
                      {.srcSubresource = {image->aspect, mip - 1, 0, 1},
                       .srcOffsets[1] = end_of_mip(image, mip - 1),
                       .dstSubresource = {image->aspect, mip, 0, 1},
                       .dstOffsets[1] = end_of_mip(image, mip)}};
    graph_add_pass(&f->graph, "textures", record_blit, &pass, sizeof pass);
}

void export_texture(frame *f, gpu_resource *image)
{
    graph_use_all(&f->graph, image, USE_FRAGMENT_SAMPLE);
    graph_export(&f->graph, image, USE_COMPUTE_SAMPLE);
}

static void add_mips(frame *f, gpu_resource *image)
{
    for (uint32_t mip = 1; mip < image->mips; mip++)
        add_mip(f, image, mip);
    export_texture(f, image);
}

static void add_rows(frame *f, const texture_state *texture)
{
    gpu_resource *image = texture->image;
    uint32_t rows = (uint32_t)(texture->pixels->bytes / 4 / image->width);
    f->unstaged_bytes += texture->pixels->bytes;
    add_image_upload(f, (gpu_staged){.buffer = texture->pixels}, image,
                     (culet_rect){0, texture->first_row, image->width, rows});
    if (texture->first_row + rows == image->height)
        add_mips(f, image);
}

static void add_premultiply(frame *f, const texture_state *texture)
{
    enum { STRAIGHT_BINDING = 0, PREMULTIPLIED_BINDING = 4 };
    premultiply_args args = {{texture->image->width, texture->image->height}};
    shader_call call = CALL(f, KERNEL(premultiply, premultiply), args);
    bind_image(f, &call, STRAIGHT_BINDING, texture->image, USE_COMPUTE_SAMPLE);
    bind_mip(f, &call, PREMULTIPLIED_BINDING, texture->premultiplied, 0, USE_COMPUTE_WRITE);
    add_dispatch(f, "textures", call,
                 divide_up(args.size.x, TILE_SIZE) * divide_up(args.size.y, TILE_SIZE));
    add_mips(f, texture->premultiplied);
}

void add_textures(frame *f)
{
    const texture_set *set = &f->scene->textures;
    for (size_t i = 0; i < set->arriving.count; i++) {
        const texture_state *texture = &set->states.items[set->arriving.items[i]];
        if (texture->pixels)
            add_rows(f, texture);
        if (texture->premultiplied && texture->hides_colors)
            add_premultiply(f, texture);
    }
}
