// A capture as it stands by itself: checked, described and read.
#include "renderer/capture/format.h"

#include "renderer/capture/version1.h"
#include "view/outputs.h"

static culet_view_desc describe_view(const captured_frame *frame)
{
    const view_settings *settings = &frame->settings;
    culet_view_desc desc = {
        .label = frame->label,
        .width = settings->width,
        .height = settings->height,
        .viewport = settings->viewport,
        .camera = camera_to_desc(&settings->camera),
        .mode = settings->mode,
        .lod_pixels = settings->lod_pixels,
        .look = settings->look,
        .no_scene = settings->no_scene,
        .draw = settings->draw,
        .outputs = settings->outputs,
    };
    return desc;
}

static culet_result find_sections(culet_capture *c, uint32_t *version)
{
    uint64_t sum = 0;
    size_t size = c->bytes.count;
    stream s = stream_reading(&c->ctx, (byte_span){c->bytes.items, size});
    stream_head(&s, version);
    TRY(s.failure);
    memcpy(&sum, c->bytes.items + size - sizeof sum, sizeof sum);
    if (size % 4 != 0 || s.rest.size < sizeof sum ||
        sum != checksum(c->bytes.items, size - sizeof sum))
        return FAIL(&c->ctx, CULET_ERROR_FORMAT,
                    "the capture is cut off or damaged: its checksum does not match");
    c->sections = (byte_span){s.rest.bytes, s.rest.size - sizeof sum};
    if (*version == 1) {
        TRY(version1_upgrade(&c->ctx, c->sections, &c->upgraded));
        c->sections = (byte_span){c->upgraded.items, c->upgraded.count};
    }
    return CULET_OK;
}

static culet_result parse(culet_capture *c)
{
    uint32_t version = 0;
    TRY(find_sections(c, &version));
    stream s = stream_reading(&c->ctx, c->sections);
    stream_frame(&s, &c->frame);
    c->info = (culet_capture_info){
        .bytes = c->bytes.items,
        .size = c->bytes.count,
        .format_version = version,
        .culet_version = c->frame.culet_version,
        .device = c->frame.device,
        .driver = c->frame.driver,
        .view = describe_view(&c->frame),
        .stats = c->frame.stats,
        .transitions = c->frame.transitions,
        .raster = c->frame.raster,
    };
    c->info.meshes = stream_begin_list(&s, "MESH", 0);
    c->info.materials = stream_begin_list(&s, "MATS", 0);
    c->info.instances = stream_begin_list(&s, "INST", 0);
    return s.failure;
}

culet_result capture_adopt(context *ctx, byte_array bytes, culet_capture **capture)
{
    culet_capture *made = memory_zeroed(ctx, 1, sizeof *made);
    if (!made) {
        ARRAY_FREE(ctx, &bytes);
        return CULET_ERROR_MEMORY;
    }
    made->ctx = *ctx;
    made->bytes = bytes;
    culet_result result = parse(made);
    ctx->error = made->ctx.error;
    if (result == CULET_OK)
        *capture = made;
    else
        culet_capture_destroy(made);
    return result;
}

static culet_result open_copy(context *ctx, const void *bytes, size_t size, culet_capture **capture)
{
    if (!capture || (size && !bytes))
        return FAIL(ctx, CULET_ERROR_ARGUMENT, "culet_capture_open: bytes or capture is NULL");
    *capture = NULL;
    byte_array copy = {.count = size};
    TRY(ARRAY_RESERVE(ctx, &copy, MAX(size, 1)));
    if (size > 0)
        memcpy(copy.items, bytes, size);
    return capture_adopt(ctx, copy, capture);
}

culet_result culet_capture_open(const void *bytes, size_t size, culet_capture **capture,
                                culet_error *error)
{
    context ctx = context_make((culet_allocator){0}, (culet_logger){0});
    culet_result result = open_copy(&ctx, bytes, size, capture);
    if (error)
        *error = ctx.error;
    return result;
}

void culet_capture_destroy(culet_capture *capture)
{
    if (!capture)
        return;
    context ctx = capture->ctx;
    ARRAY_FREE(&ctx, &capture->bytes);
    ARRAY_FREE(&ctx, &capture->upgraded);
    memory_free(&ctx, capture);
}

const culet_capture_info *culet_capture_get_info(const culet_capture *capture)
{
    return capture ? &capture->info : NULL;
}

static culet_result read_picture(context *ctx, const culet_capture *capture, culet_output output,
                                 void *pixels, size_t bytes)
{
    if (!capture || (bytes && !pixels))
        return FAIL(ctx, CULET_ERROR_ARGUMENT, "culet_capture_read: capture or pixels is NULL");
    const captured_frame *frame = &capture->frame;
    TRY(output_check(ctx, output));
    const output_desc *desc = output_desc_of(output);
    if (desc->image == CULET_LINEAR ||
        (desc->writer == ON_REQUEST && !(frame->settings.outputs >> output & 1)))
        return FAIL(ctx, CULET_ERROR_ARGUMENT, "a capture holds no picture of %s", desc->name);
    TRY(output_check_room(ctx, &frame->settings, output, bytes));
    output_unpack(&frame->settings, output, frame->pictures[desc->image], pixels);
    return CULET_OK;
}

culet_result culet_capture_read(const culet_capture *capture, culet_output output, void *pixels,
                                size_t bytes, culet_error *error)
{
    context ctx = context_make((culet_allocator){0}, (culet_logger){0});
    culet_result result = read_picture(&ctx, capture, output, pixels, bytes);
    if (error)
        *error = ctx.error;
    return result;
}
