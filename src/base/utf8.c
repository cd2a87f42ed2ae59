#include "base/utf8.h"

#include <string.h>

size_t utf8_decode(const char *text, uint32_t *code)
{
    static const uint32_t SMALLEST[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    *code = bytes[0];
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8) {
        return bytes[0] < 0x80;
    }
    const size_t size = 2u + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t value = bytes[0] & 0x7fu >> size;
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        value = value << 6 | (bytes[i] & 0x3f);
    }
    if (value < SMALLEST[size] || value > 0x10ffff || (value >= 0xd800 && value < 0xe000)) {
        return 0;
    }
    *code = value;
    return size;
}

char *utf8_repair(arena *memory, const char *text)
{
    char *copy = arena_array(memory, strlen(text) * 2 + 1, 1);
    for (char *out = copy; out && *text;) {
        uint32_t code = 0;
        const size_t size = utf8_decode(text, &code);
        if (size > 0) {
            memcpy(out, text, size);
            out += size;
        } else {
            *out++ = (char)(0xc0 | code >> 6);
            *out++ = (char)(0x80 | (code & 0x3f));
        }
        text += MAX(size, 1);
    }
    return copy;
}
