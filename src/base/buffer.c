#include "base/buffer.h"

#include "base/number.h"
#include "base/source.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static uint8_t *make_room(buffer *out, size_t size)
{
    if (!out->failed && (!out->data || size > out->capacity - out->size)) {
        const size_t capacity = MAX(out->size + size, out->capacity * 2 + 256);
        uint8_t *data = arena_resize(out->memory, out->data, capacity, 1);
        out->failed = !data;
        if (data) {
            out->data = data;
            out->capacity = capacity;
        }
    }
    if (out->failed) {
        return nullptr;
    }
    out->size += size;
    return out->data + out->size - size;
}

uint8_t *buffer_extend(buffer *out, size_t size)
{
    uint8_t *room = make_room(out, size);
    return room ? memset(room, 0, size) : nullptr;
}

void buffer_bytes(buffer *out, const void *bytes, size_t size)
{
    uint8_t *room = make_room(out, size);
    if (room && size) {
        memcpy(room, bytes, size);
    }
}

int buffer_callback(const char *piece, size_t size, void *out)
{
    buffer_bytes(out, piece, size);
    return 0;
}

void buffer_string(buffer *out, const char *string)
{
    buffer_bytes(out, string, strlen(string));
}

void buffer_printf(buffer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(nullptr, 0, format, arguments) + 1;
    va_end(arguments);
    char *room = (char *)make_room(out, size);
    if (room) {
        va_start(arguments, format);
        vsnprintf(room, size, format, arguments);
        va_end(arguments);
        out->size--;
    }
}

static void write_decimal(buffer *out, bool negative, uint64_t digits, int decimals)
{
    char text[48], *at = text + sizeof text;
    for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10) {
        if (place == decimals && place > 0) {
            *--at = '.';
        }
        *--at = (char)('0' + digits % 10);
    }
    if (negative) {
        *--at = '-';
    }
    buffer_bytes(out, at, (size_t)(text + sizeof text - at));
}

void buffer_integer(buffer *out, uint64_t value)
{
    write_decimal(out, false, value, 0);
}

void buffer_float(buffer *out, float value)
{
    const double size = fabsf(value);
    /* Six digits never say more than a float holds, so any shorter text is theirs less zeros. */
    int decimals = 0;
    while (decimals < EXACT_POWER && size > 0 && size * powers_of_ten[decimals] < 1e5) {
        decimals++;
    }
    for (; size < 1e15 && decimals <= EXACT_POWER; decimals++) {
        int64_t digits = llrint(size * powers_of_ten[decimals]);
        const double read_back = (double)digits / powers_of_ten[decimals];
        if ((float)read_back == (float)size && (read_back == size || !is_float_tie(read_back))) {
            for (; decimals > 0 && digits % 10 == 0; decimals--) {
                digits /= 10;
            }
            write_decimal(out, value < 0, (uint64_t)digits, decimals);
            return;
        }
    }
    const int power = (int)floor(log10(size)) - 9;
    buffer_printf(out, "%.0fe%d", (double)value / pow(10, power), power);
}

void buffer_floats(buffer *out, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_bytes(out, " ", i > 0);
        buffer_float(out, values[i]);
    }
}

void buffer_u32(buffer *out, uint32_t value)
{
    uint8_t bytes[sizeof value];
    store_u32(bytes, value);
    buffer_bytes(out, bytes, sizeof bytes);
}

void buffer_f32(buffer *out, float value)
{
    uint8_t bytes[sizeof value];
    store_f32(bytes, value);
    buffer_bytes(out, bytes, sizeof bytes);
}
