#include "base/source.h"
#include "image/image.h"

/* Rows go from the bottom up, since ioquake3 ignores the flag that says otherwise. */
bool tga_encode(const moter_image *image, buffer *out)
{
    constexpr int HEADER_SIZE = 18;
    constexpr int TRUE_COLOR = 2;
    const size_t channels = image_is_opaque(image) ? 3 : 4;
    uint8_t *at = buffer_extend(out, HEADER_SIZE + channels * image->width * image->height);
    if (!at) {
        return false;
    }
    at[2] = TRUE_COLOR;
    store_u16(at + 12, (uint16_t)image->width);
    store_u16(at + 14, (uint16_t)image->height);
    at[16] = (uint8_t)(8 * channels);
    at[17] = channels == 4 ? 8 : 0;
    at += HEADER_SIZE;
    for (size_t y = image->height; y-- > 0;) {
        const moter_color *row = image->pixels + y * image->width;
        for (uint32_t x = 0; x < image->width; x++, at += channels) {
            at[channels - 1] = row[x].a;
            at[0] = row[x].b;
            at[1] = row[x].g;
            at[2] = row[x].r;
        }
    }
    return true;
}
