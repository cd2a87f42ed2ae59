#include "image/resample.h"

#include "base/arena.h"

#include <math.h>

constexpr int MOST_TAPS = 4;

/* The texels along one axis that a pixel is the mean of. */
typedef struct taps {
    uint32_t count, texels[MOST_TAPS];
} taps;

static uint32_t wrap_texel(double position, uint32_t size, moter_wrap wrap)
{
    if (position >= 0 && position < size) {
        return (uint32_t)position;
    }
    if (wrap != MOTER_WRAP_CLAMP) {
        const double period = wrap == MOTER_WRAP_MIRROR ? 2.0 * size : size;
        position -= period * floor(position / period);
        position = position < size ? position : period - position;
    }
    return (uint32_t)fmin(fmax(position, 0), size - 1);
}

static taps choose_taps(double start, double step, uint32_t size, moter_wrap wrap)
{
    const double covered = step * size;
    taps chosen = {.count = covered < MOST_TAPS - 1 ? (uint32_t)(covered * 0.999) + 1 : MOST_TAPS};
    for (uint32_t i = 0; i < chosen.count; i++) {
        chosen.texels[i] =
            wrap_texel(start * size + covered * (i + 0.5) / chosen.count, size, wrap);
    }
    return chosen;
}

static moter_color mean_of(const moter_image *image, const taps *across, const taps *down)
{
    const uint32_t count = across->count * down->count;
    uint32_t r = count / 2, g = r, b = r, a = r;
    for (uint32_t y = 0; y < down->count; y++) {
        const moter_color *row = image->pixels + (size_t)down->texels[y] * image->width;
        for (uint32_t x = 0; x < across->count; x++) {
            const moter_color texel = row[across->texels[x]];
            r += texel.r;
            g += texel.g;
            b += texel.b;
            a += texel.a;
        }
    }
    const uint32_t share = 65536 / MAX(count, 1) + 1;
    return (moter_color){(uint8_t)(r * share >> 16), (uint8_t)(g * share >> 16),
                         (uint8_t)(b * share >> 16), (uint8_t)(a * share >> 16)};
}

/* Works in columns of a fixed width, so that their taps are chosen once and fit on the stack. */
void image_resample(const image_window *from, moter_color *to, uint32_t width, uint32_t height,
                    size_t stride)
{
    constexpr int COLUMN = 128;
    const moter_image *image = from->image;
    const double step_x = (double)from->size.x / width, step_y = (double)from->size.y / height;
    for (uint32_t left = 0; left < width; left += COLUMN) {
        const uint32_t count = MIN(width - left, COLUMN);
        taps across[COLUMN];
        for (uint32_t x = 0; x < count; x++) {
            across[x] = choose_taps(from->corner.x + step_x * (left + x), step_x, image->width,
                                    from->wrap[0]);
        }
        for (uint32_t y = 0; y < height; y++) {
            const taps down =
                choose_taps(from->corner.y + step_y * y, step_y, image->height, from->wrap[1]);
            for (uint32_t x = 0; x < count; x++) {
                to[y * stride + left + x] = mean_of(image, &across[x], &down);
            }
        }
    }
}
