#include "image/pcx.h"

#include "base/source.h"
#include "image/palette.h"

constexpr int HEADER_SIZE = 128;
constexpr int RUN_MARK = 0xc0;
constexpr int LONGEST_RUN = 0x3f;

typedef struct pcx_layout {
    uint32_t width, height, planes;
    uint32_t line_size; /* of one plane of one row, with its padding */
    bool has_runs;
} pcx_layout;

/* Some writers let a run go on into the next line, so it is kept between lines. */
typedef struct run_reader {
    const uint8_t *at, *end;
    uint32_t left;
    uint8_t value;
} run_reader;

bool is_pcx(moter_bytes encoded)
{
    return encoded.size >= HEADER_SIZE && encoded.data[0] == 0x0a && encoded.data[2] <= 1 &&
           encoded.data[3] == 8;
}

static bool read_layout(moter_bytes encoded, pcx_layout *layout)
{
    const uint8_t *header = encoded.data;
    const int32_t width = load_u16(header + 8) - load_u16(header + 4) + 1;
    const int32_t height = load_u16(header + 10) - load_u16(header + 6) + 1;
    /* Quake 2 never reads the line size, so some skins leave it wrong. */
    *layout = (pcx_layout){(uint32_t)width, (uint32_t)height, MAX(header[65], 1u),
                           (uint32_t)MAX(load_u16(header + 66), width), header[2] == 1};
    const uint64_t most_decoded = (uint64_t)(encoded.size - HEADER_SIZE) * LONGEST_RUN / 2;
    return width > 0 && height > 0 && layout->planes <= 4 && layout->planes != 2 &&
           (uint64_t)layout->line_size * layout->planes * layout->height <= most_decoded;
}

bool pcx_measure(moter_bytes encoded, uint32_t *width, uint32_t *height)
{
    pcx_layout layout;
    if (!read_layout(encoded, &layout)) {
        return false;
    }
    *width = layout.width;
    *height = layout.height;
    return true;
}

/* Fills one channel of a row of pixels. */
static bool decode_line(run_reader *reader, const pcx_layout *layout, uint8_t *channel)
{
    run_reader in = *reader;
    for (uint32_t x = 0; x < layout->line_size; x++, in.left--) {
        while (in.left == 0) {
            const bool is_run = in.at < in.end && layout->has_runs && *in.at >= RUN_MARK;
            if (in.end - in.at <= is_run) {
                return false;
            }
            in.left = is_run ? *in.at++ & LONGEST_RUN : 1;
            in.value = *in.at++;
        }
        if (x < layout->width) {
            channel[x * sizeof(moter_color)] = in.value;
        }
    }
    *reader = in;
    return true;
}

bool pcx_decode_into(moter_bytes encoded, const moter_image *image)
{
    pcx_layout layout;
    if (!read_layout(encoded, &layout) || layout.width != image->width ||
        layout.height != image->height) {
        return false;
    }
    run_reader in = {.at = encoded.data + HEADER_SIZE, .end = encoded.data + encoded.size};
    const uint8_t *palette = nullptr;
    if (layout.planes == 1) {
        if (in.end - in.at < PALETTE_BYTES) {
            return false;
        }
        palette = in.end -= PALETTE_BYTES;
    }
    for (size_t y = 0; y < layout.height; y++) {
        moter_color *row = image->pixels + y * layout.width;
        memset(row, 255, layout.width * sizeof *row);
        for (uint32_t plane = 0; plane < layout.planes; plane++) {
            if (!decode_line(&in, &layout, (uint8_t *)row + plane)) {
                return false;
            }
        }
        for (uint32_t x = 0; palette && x < layout.width; x++) {
            row[x] = palette_color(palette, row[x].r);
        }
    }
    return true;
}
