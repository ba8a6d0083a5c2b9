#include "gpu/raster_choice.h"

#include <ctype.h>
#include <string.h>

enum { VENDOR_NVIDIA = 0x10DE };

const char *culet_raster_name(culet_raster raster)
{
    static const char *const names[] = {[CULET_RASTER_AUTO] = "auto",
                                        [CULET_RASTER_HARDWARE] = "hardware",
                                        [CULET_RASTER_COMPUTE] = "compute"};
    return (unsigned)raster < COUNT_OF(names) ? names[raster] : "unknown";
}

// As a word of its own, or with letters after it: an A1000 is no A100.
static bool names_model(const char *name, const char *model)
{
    for (const char *at = name; (at = strstr(at, model)); at++)
        if ((at == name || at[-1] == ' ') && !isdigit((unsigned char)at[strlen(model)]))
            return true;
    return false;
}

// These chips are built for computing, and keep only a sliver of raster hardware. No limit or
// feature of Vulkan tells that.
static bool is_data_centre_card(const char *name, uint32_t vendor)
{
    static const char *const models[] = {"A30",   "A100", "A800", "H20",  "H100",  "H200", "H800",
                                         "GH200", "B100", "B200", "B300", "GB200", "GB300"};
    for (size_t i = 0; vendor == VENDOR_NVIDIA && i < COUNT_OF(models); i++)
        if (names_model(name, models[i]))
            return true;
    return false;
}

culet_raster raster_for_device(const culet_device_info *info, uint32_t vendor)
{
    bool prefers_compute = !info->hardware_raster || is_data_centre_card(info->name, vendor);
    return info->compute_raster && prefers_compute ? CULET_RASTER_COMPUTE : CULET_RASTER_HARDWARE;
}

culet_result raster_choose(context *ctx, culet_raster asked, culet_device_info *info)
{
    if ((unsigned)asked > CULET_RASTER_COMPUTE)
        return FAIL(ctx, CULET_ERROR_ARGUMENT, "there is no rasterizer %d", (int)asked);
    if (asked == CULET_RASTER_AUTO)
        return CULET_OK;
    bool is_compute = asked == CULET_RASTER_COMPUTE;
    if (!(is_compute ? info->compute_raster : info->hardware_raster))
        return FAIL(ctx, CULET_ERROR_UNSUPPORTED, "the %s rasterizer cannot run on %s: it needs %s",
                    culet_raster_name(asked), info->name,
                    is_compute ? COMPUTE_RASTER_NEEDS : HARDWARE_RASTER_NEEDS);
    info->raster = asked;
    return CULET_OK;
}
