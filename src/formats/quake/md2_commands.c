#include "formats/quake/md2_commands.h"

#include "formats/quake/quake.h"

#include <math.h>

constexpr int WORD_SIZE = 4;
constexpr int CORNER_SIZE = 12;
constexpr int VERTEX_AT = 8;

static bool corners_are_sound(const uint8_t *at, size_t count, uint32_t vertex_count)
{
    bool sound = true;
    for (size_t i = 0; i < count; i++, at += CORNER_SIZE) {
        sound &= isfinite(load_f32(at)) && isfinite(load_f32(at + 4)) &&
                 load_u32(at + VERTEX_AT) < vertex_count;
    }
    return sound;
}

static void list_triangles(const uint8_t *corners, size_t count, bool is_fan, size_t first,
                           const md2_corners *out)
{
    for (size_t i = 0; i + 2 < count; i++) {
        const size_t odd = is_fan ? 0 : i % 2;
        const size_t triangle[] = {is_fan ? 0 : i + odd, i + 1 - odd, i + 2};
        for (size_t k = 0; k < 3; k++) {
            const uint8_t *at = corners + triangle[quake_corner(k)] * CORNER_SIZE;
            out->vertices[3 * (first + i) + k] = load_u32(at + VERTEX_AT);
            out->uvs[3 * (first + i) + k] = (moter_vec2){load_f32(at), load_f32(at + 4)};
        }
    }
}

int64_t md2_commands_read(moter_bytes bytes, uint32_t vertex_count, const md2_corners *out)
{
    size_t triangles = 0;
    for (size_t at = 0; bytes.size - at >= WORD_SIZE;) {
        const int64_t word = load_i32(bytes.data + at);
        const size_t count = (size_t)MAX(word, -word);
        at += WORD_SIZE;
        if (count == 0) {
            return (int64_t)triangles;
        }
        if (count < 3 || count > (bytes.size - at) / CORNER_SIZE ||
            !corners_are_sound(bytes.data + at, count, vertex_count)) {
            break;
        }
        if (out) {
            list_triangles(bytes.data + at, count, word < 0, triangles, out);
        }
        triangles += count - 2;
        at += count * CORNER_SIZE;
    }
    return -1;
}
