/* The two kinds of URI in a glTF file: data in base64, and paths with escapes. */
#include "base/text.h"
#include "formats/gltf/document.h"

#include <strings.h>

bool gltf_is_data_uri(const char *uri)
{
    return strncasecmp(uri, "data:", strlen("data:")) == 0;
}

static int hex_value(char c)
{
    const int letter = (c | ' ') - 'a';
    return is_digit(c) ? c - '0' : letter >= 0 && letter < 6 ? letter + 10 : -1;
}

/* A "%" that starts no escape stays, since some exporters store file names as they are. */
static size_t undo_escapes(const char *text, uint8_t *out)
{
    size_t size = 0;
    while (*text) {
        const bool is_escape = *text == '%' && hex_value(text[1]) >= 0 && hex_value(text[2]) >= 0;
        out[size++] = (uint8_t)(is_escape ? hex_value(text[1]) * 16 + hex_value(text[2]) : *text);
        text += is_escape ? 3 : 1;
    }
    return size;
}

const char *gltf_uri_path(gltf_document *doc, const char *uri)
{
    uint8_t *path = ARENA_NEW(doc->scratch, uint8_t, strlen(uri) + 1);
    if (path) {
        undo_escapes(uri, path);
    }
    return (const char *)path;
}

/* Decodes in place, and passes over padding and line breaks. */
static bool decode_base64(uint8_t *data, size_t *size)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t ranks[256] = {['-'] = 63, ['_'] = 64}; /* a digit's value plus 1 */
    for (uint8_t i = 0; i < 64; i++) {
        ranks[(uint8_t)DIGITS[i]] = (uint8_t)(i + 1);
    }
    uint8_t *out = data;
    uint32_t bits = 0, bit_count = 0;
    for (const uint8_t *at = data, *end = data + *size; at < end; at++) {
        if (ranks[*at]) {
            bits = bits << 6 | (ranks[*at] - 1u);
            bit_count += 6;
        } else if (*at != '=' && !is_blank((char)*at)) {
            return false;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            *out++ = (uint8_t)(bits >> bit_count);
        }
    }
    *size = (size_t)(out - data);
    return true;
}

bool gltf_decode_data_uri(gltf_document *doc, gltf_item uri, moter_bytes *bytes)
{
    const char *text = gltf_string(doc, uri, ""), *comma = strchr(text, ',');
    if (!comma) {
        return gltf_fail(doc, uri, "the data URI has no comma before its data");
    }
    uint8_t *data = ARENA_NEW(doc->scratch, uint8_t, strlen(comma));
    if (!data) {
        return false;
    }
    *bytes = (moter_bytes){data, undo_escapes(comma + 1, data)};
    const ptrdiff_t ending = MIN(comma - text, (ptrdiff_t)strlen(";base64"));
    return !span_equals((span){comma - ending, comma}, ";base64") ||
           decode_base64(data, &bytes->size) || gltf_fail(doc, uri, "the data URI is not base64");
}
