#include "view/sampler.h"

void sampler_configure(const view *whole, view *sampler)
{
    sampler->settings = whole->settings;
    sampler->settings.outputs = 0;
    memcpy(sampler->label, whole->label, sizeof sampler->label);
    sampler->is_cut = whole->is_cut;
    sampler->history.hysteresis = whole->history.hysteresis; // so both draw the same levels
}

// Steps of the golden ratio keep neighbours apart, whatever their number.
static double golden_height(uint32_t index, uint32_t count)
{
    double height = (index - (count - 1) / 2.0) * 0.6180339887498949 + 0.5;
    return height - floor(height);
}

float2 sample_offset(uint32_t index, uint32_t count)
{
    uint32_t row = 0;
    for (uint32_t other = 0; other < count; other++)
        row += golden_height(other, count) < golden_height(index, count);
    return (float2){(float)((index + 0.5) / count - 0.5), (float)((row + 0.5) / count - 0.5)};
}
