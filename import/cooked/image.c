#include "cooked/image.h"

enum { BAND_PIXELS = 1 << 20, RED = 0, GREEN, BLUE, ALPHA, CHANNELS };

uint32_t cooked_list_bands(const culet_model *model, cooked_band *bands)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->image_count; i++) {
        uint32_t height = model->images[i].height, rows = BAND_PIXELS / model->images[i].width;
        for (uint32_t row = 0; row < height; row += rows, count++)
            if (bands)
                bands[count] = (cooked_band){i, row, height - row < rows ? height - row : rows};
    }
    return count;
}

// A channel is stored as its change from the row above, less the same change to its left. Red and
// blue are less green's. All of this is modulo 256, with zeros outside the band.

static void encode_row(uint8_t *planes, size_t plane_size, const uint8_t *row, const uint8_t *above,
                       size_t width)
{
    uint8_t left[CHANNELS] = {0}, step[CHANNELS];
    for (size_t x = 0; x < width; x++) {
        for (size_t k = 0; k < CHANNELS; k++) {
            uint8_t change = (uint8_t)(row[CHANNELS * x + k] - above[CHANNELS * x + k]);
            step[k] = (uint8_t)(change - left[k]);
            left[k] = change;
        }
        planes[RED * plane_size + x] = (uint8_t)(step[RED] - step[GREEN]);
        planes[GREEN * plane_size + x] = step[GREEN];
        planes[BLUE * plane_size + x] = (uint8_t)(step[BLUE] - step[GREEN]);
        planes[ALPHA * plane_size + x] = step[ALPHA];
    }
}

static void decode_row(const uint8_t *planes, size_t plane_size, uint8_t *row, const uint8_t *above,
                       size_t width)
{
    unsigned red = 0, green = 0, blue = 0, alpha = 0;
    for (size_t x = 0; x < width; x++, row += CHANNELS, above += CHANNELS) {
        red += planes[RED * plane_size + x];
        green += planes[GREEN * plane_size + x];
        blue += planes[BLUE * plane_size + x];
        alpha += planes[ALPHA * plane_size + x];
        row[RED] = (uint8_t)(above[RED] + red + green);
        row[GREEN] = (uint8_t)(above[GREEN] + green);
        row[BLUE] = (uint8_t)(above[BLUE] + blue + green);
        row[ALPHA] = (uint8_t)(above[ALPHA] + alpha);
    }
}

void cooked_pixels(cooked_stream *s, const model_image *image, cooked_band band)
{
    static const uint8_t zeros[CHANNELS * CULET_MAX_VIEW_SIZE];
    size_t width = image->width, plane_size = width * band.row_count;
    uint8_t *planes = cooked_take(s, (uint64_t)CHANNELS * plane_size);
    const uint8_t *above = zeros;
    for (size_t y = 0; planes && y < band.row_count; y++) {
        uint8_t *row = image->pixels + CHANNELS * width * (band.first_row + y);
        if (cooked_reads(s))
            decode_row(planes + y * width, plane_size, row, above, width);
        else
            encode_row(planes + y * width, plane_size, row, above, width);
        above = row;
    }
}
