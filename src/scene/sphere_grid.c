// Between two rows, a lobe's weight depends on the difference in longitude alone. So blurring is a
// circular convolution for each pair of rows, which is a product of their Fourier transforms. No
// light is sampled, and so none is missed or found twice, however small and bright.
#include "scene/sphere_grid.h"

#include "shared/environment.h"

void sphere_grid_add(sphere_grid grid, double u, double v, flux light)
{
    uint32_t last_row = grid.width / 2, wrap = grid.width - 1;
    double x = (u + 1) * grid.width - 0.5, y = v * last_row;
    uint32_t column = (uint32_t)x, row = MIN((uint32_t)y, last_row - 1);
    double right = x - column, down = y - row;
    flux *upper = grid.cells + (size_t)row * grid.width, *lower = upper + grid.width;
    flux_add(&upper[column & wrap], light, (1 - right) * (1 - down));
    flux_add(&upper[(column + 1) & wrap], light, right * (1 - down));
    flux_add(&lower[column & wrap], light, (1 - right) * down);
    flux_add(&lower[(column + 1) & wrap], light, right * down);
}

void sphere_grid_halve(sphere_grid grid, sphere_grid half)
{
    memset(half.cells, 0, sizeof(flux) * half.width * (half.width / 2 + 1));
    for (uint32_t y = 0; y <= grid.width / 2; y++)
        for (uint32_t x = 0; x < grid.width; x++)
            sphere_grid_add(half, (x + 0.5) / grid.width, 2.0 * y / grid.width,
                            grid.cells[y * grid.width + x]);
}

// The angles of a row's columns.
typedef struct circle {
    uint32_t count;
    double cosines[WIDEST_LEVEL], sines[WIDEST_LEVEL];
} circle;

static void divide_circle(circle *c, uint32_t count)
{
    c->count = count;
    for (uint32_t i = 0; i < count; i++) {
        c->cosines[i] = cos(2 * PI * i / count);
        c->sines[i] = sin(2 * PI * i / count);
    }
}

// A cell counts as two complex numbers: red + i blue, and green + i area.
static flux rotated(flux f, double cosine, double sine)
{
    return (flux){f.red * cosine - f.blue * sine, f.green * cosine - f.area * sine,
                  f.blue * cosine + f.red * sine, f.area * cosine + f.green * sine};
}

// Leaves the frequencies in the order of their reversed bits, which products do not mind.
static void to_frequencies(const circle *c, flux *row)
{
    for (size_t half = c->count / 2, step = 1; half > 0; half /= 2, step *= 2)
        for (flux *a = row; a < row + c->count; a += half)
            for (uint32_t i = 0; i < half; i++, a++) {
                flux difference = *a;
                flux_add(&difference, a[half], -1);
                flux_add(a, a[half], 1);
                a[half] = rotated(difference, c->cosines[i * step], -c->sines[i * step]);
            }
}

// Undoes that, but for a factor.
static void from_frequencies(const circle *c, flux *row)
{
    for (size_t half = 1, step = c->count / 2; step > 0; half *= 2, step /= 2)
        for (flux *a = row; a < row + c->count; a += half)
            for (uint32_t i = 0; i < half; i++, a++) {
                flux other = rotated(a[half], c->cosines[i * step], c->sines[i * step]);
                a[half] = *a;
                flux_add(&a[half], other, -1);
                flux_add(a, other, 1);
            }
}

void sphere_grid_transform(sphere_grid grid)
{
    circle c;
    divide_circle(&c, grid.width);
    for (size_t y = 0; y <= grid.width / 2; y++)
        to_frequencies(&c, grid.cells + y * grid.width);
}

// GGX's distribution at the halfway vector, times the cosine, up to a factor.
static double lobe(double cosine, double alpha)
{
    double spread = 1 - cosine + alpha * alpha * (1 + cosine);
    return MAX(cosine, 0) / (spread * spread);
}

// The transforms of the weights between a row and the four from `first`. Those weights are real and
// even, and so are their transforms, so each takes one part of a cell.
static void weigh_rows(const circle *c, double alpha, uint32_t row, uint32_t first, flux *weights)
{
    double along[4], across[4];
    for (uint32_t i = 0; i < 4; i++) {
        along[i] = c->cosines[row] * c->cosines[first + i];
        across[i] = c->sines[row] * c->sines[first + i];
    }
    for (uint32_t x = 0; x <= c->count / 2; x++) {
        double w[4];
        for (int i = 0; i < 4; i++)
            w[i] = lobe(along[i] + across[i] * c->cosines[x], alpha);
        weights[x] = weights[-x & (c->count - 1)] = (flux){w[0], w[1], w[2], w[3]};
    }
    to_frequencies(c, weights);
}

// `rows` is the first of four, which are `stride` cells apart.
static void add_rows(flux *sums, const flux *weights, uint32_t width, const flux *rows,
                     ptrdiff_t stride)
{
    for (uint32_t x = 0; x < width; x++) {
        flux sum = sums[x];
        flux_add(&sum, rows[x], weights[x].red);
        flux_add(&sum, rows[x + stride], weights[x].green);
        flux_add(&sum, rows[x + 2 * stride], weights[x].blue);
        flux_add(&sum, rows[x + 3 * stride], weights[x].area);
        sums[x] = sum;
    }
}

void sphere_grid_blur(sphere_grid transformed, double alpha, flux *blurred)
{
    const uint32_t width = transformed.width, last = width / 2;
    const flux *cells = transformed.cells;
    circle c;
    divide_circle(&c, width);
    memset(blurred, 0, sizeof(flux) * width * (last + 1));
    // A northern row and its southern twin have the same weights. The far pole, which is left over
    // from the fours, is beyond the horizon of both.
    for (uint32_t y = 0; y <= last / 2; y++) {
        flux *north = blurred + (size_t)y * width, *south = blurred + (size_t)(last - y) * width;
        for (uint32_t first = 0; first < y + last / 2; first += 4) {
            flux weights[WIDEST_LEVEL];
            weigh_rows(&c, alpha, y, first, weights);
            add_rows(north, weights, width, cells + (size_t)first * width, width);
            if (south != north)
                add_rows(south, weights, width, cells + (size_t)(last - first) * width,
                         -(ptrdiff_t)width);
        }
    }
    for (size_t y = 0; y <= last; y++)
        from_frequencies(&c, blurred + y * width);
}
