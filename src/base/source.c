#include "base/source.h"

#include <iconv.h>
#include <inttypes.h>
#include <stdio.h>

bool fail_at_byte(const source *file, uint64_t offset, const char *format, ...)
{
    char place[sizeof file->error->message];
    snprintf(place, sizeof place, "%s:byte %" PRIu64 ": ", file->path, offset);
    va_list arguments;
    va_start(arguments, format);
    error_format(file->error, MOTER_ERROR_MALFORMED, place, format, arguments);
    va_end(arguments);
    return false;
}

static size_t line_of(const source *file, const char *at)
{
    const char *text = (const char *)file->bytes.data;
    size_t line = 1;
    for (const char *c = text; c < at; c++) {
        line += *c == '\r' || (*c == '\n' && (c == text || c[-1] != '\r'));
    }
    return line;
}

bool fail_at_text(const source *file, const char *at, const char *format, ...)
{
    char place[sizeof file->error->message];
    snprintf(place, sizeof place, "%s:%zu: ", file->path, line_of(file, at));
    va_list arguments;
    va_start(arguments, format);
    error_format(file->error, MOTER_ERROR_MALFORMED, place, format, arguments);
    va_end(arguments);
    return false;
}

const uint8_t *source_records(const source *file, int64_t offset, int64_t count, uint64_t size,
                              const char *what)
{
    const uint64_t total = file->bytes.size;
    if (count == 0) {
        return file->bytes.data;
    }
    if (count < 0 || offset < 0) {
        fail_at_byte(file, (uint64_t)MAX(offset, 0), "negative %s for the %s",
                     count < 0 ? "count" : "offset", what);
        return nullptr;
    }
    if ((uint64_t)offset > total || (size && (uint64_t)count > (total - (uint64_t)offset) / size)) {
        fail_at_byte(file, (uint64_t)offset,
                     "the file is cut off: it ends at byte %" PRIu64
                     ", too soon for the %s (%" PRId64 " x %" PRIu64 " bytes)",
                     total, what, count, size);
        return nullptr;
    }
    return file->bytes.data + offset;
}

static bool decode_utf16(source *file, arena *memory)
{
    union {
        const uint8_t *bytes;
        char *text;
    } in = {file->bytes.data};
    size_t in_left = file->bytes.size, out_left = in_left * 2;
    char *text = arena_array(memory, out_left, 1), *out = text;
    if (!text) {
        return false;
    }
    iconv_t decoder = iconv_open("UTF-8", "UTF-16");
    const bool opened = (intptr_t)decoder != -1;
    const bool decoded = opened && iconv(decoder, &in.text, &in_left, &out, &out_left) != SIZE_MAX;
    if (opened) {
        iconv_close(decoder);
    }
    if (!decoded) {
        return fail_at_byte(file, file->bytes.size - in_left, "not valid UTF-16 text");
    }
    file->bytes = (moter_bytes){(const uint8_t *)text, (size_t)(out - text)};
    return true;
}

bool source_decode_text(source *file, arena *memory)
{
    if (bytes_start_with(file->bytes, "\xff\xfe") || bytes_start_with(file->bytes, "\xfe\xff")) {
        return decode_utf16(file, memory);
    }
    if (bytes_start_with(file->bytes, "\xef\xbb\xbf")) {
        file->bytes = (moter_bytes){file->bytes.data + 3, file->bytes.size - 3};
    }
    return true;
}
