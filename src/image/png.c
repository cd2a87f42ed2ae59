/* PNG output over libdeflate, which compresses several times as fast as zlib. */
#include "image/image.h"

#include <libdeflate.h>
#include <string.h>

constexpr int COLOR_TYPE_RGB = 2;
constexpr int COLOR_TYPE_RGBA = 6;
constexpr int FILTER_UP = 2;
constexpr int DEFLATE_LEVEL = 2;

static void write_big_endian(buffer *out, size_t value)
{
    const uint8_t bytes[] = {(uint8_t)(value >> 24), (uint8_t)(value >> 16), (uint8_t)(value >> 8),
                             (uint8_t)value};
    buffer_bytes(out, bytes, sizeof bytes);
}

static void write_chunk(buffer *out, const char *type, const uint8_t *data, size_t size)
{
    write_big_endian(out, size);
    buffer_string(out, type);
    buffer_bytes(out, data, size);
    if (!out->failed) {
        write_big_endian(out, libdeflate_crc32(0, out->data + out->size - size - 4, size + 4));
    }
}

static void filter_rows(const moter_image *image, size_t channels, uint8_t *out)
{
    for (uint32_t y = 0; y < image->height; y++) {
        const moter_color *row = image->pixels + (size_t)y * image->width;
        *out++ = FILTER_UP;
        for (uint32_t x = 0; x < image->width; x++, out += channels) {
            const moter_color above = y ? (row - image->width)[x] : (moter_color){};
            out[channels - 1] = (uint8_t)(row[x].a - above.a);
            out[0] = (uint8_t)(row[x].r - above.r);
            out[1] = (uint8_t)(row[x].g - above.g);
            out[2] = (uint8_t)(row[x].b - above.b);
        }
    }
}

bool png_encode(const moter_image *image, buffer *out)
{
    const size_t channels = image_is_opaque(image) ? 3 : 4;
    const size_t size = (image->width * channels + 1) * image->height;
    const size_t bound = libdeflate_zlib_compress_bound(nullptr, size);
    arena scratch = {.error = out->memory->error};
    uint8_t *rows = arena_array(&scratch, size, 1), *packed = arena_array(&scratch, bound, 1);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(DEFLATE_LEVEL);

    buffer header = {.memory = &scratch};
    write_big_endian(&header, image->width);
    write_big_endian(&header, image->height);
    buffer_bytes(&header, (uint8_t[5]){8, channels == 3 ? COLOR_TYPE_RGB : COLOR_TYPE_RGBA}, 5);

    const bool ready = rows && packed && compressor && !header.failed;
    if (ready) {
        filter_rows(image, channels, rows);
        buffer_string(out, "\x89PNG\r\n\x1a\n");
        write_chunk(out, "IHDR", header.data, header.size);
        write_chunk(out, "IDAT", packed,
                    libdeflate_zlib_compress(compressor, rows, size, packed, bound));
        write_chunk(out, "IEND", nullptr, 0);
    }
    libdeflate_free_compressor(compressor);
    arena_free(&scratch);
    return (ready && !out->failed) || fail(scratch.error, MOTER_ERROR_LIMIT, "out of memory");
}

static const char DRAWING_MARK[] = "Software\0moter render";
constexpr int MARK_SIZE = sizeof DRAWING_MARK - 1;
constexpr int CRC_SIZE = 4;
constexpr int END_CHUNK_SIZE = 12;

bool png_encode_drawing(const moter_image *image, buffer *out)
{
    if (!png_encode(image, out)) {
        return false;
    }
    out->size -= END_CHUNK_SIZE;
    write_chunk(out, "tEXt", (const uint8_t *)DRAWING_MARK, MARK_SIZE);
    write_chunk(out, "IEND", nullptr, 0);
    return !out->failed;
}

bool png_is_drawing(moter_bytes png)
{
    const size_t from_end = MARK_SIZE + CRC_SIZE + END_CHUNK_SIZE;
    return png.size >= from_end &&
           memcmp(png.data + png.size - from_end, DRAWING_MARK, MARK_SIZE) == 0;
}
