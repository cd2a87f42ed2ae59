/* Welding: a vertex keeps its place, and gains a copy for each other value its corners want. */
#include "model/model.h"

#include <string.h>

constexpr int NONE = -1;
constexpr int LONGEST_SEARCH = 64;

typedef struct vertex_copy {
    uint32_t vertex, key;
    int32_t earlier; /* the copy of the same vertex that was made before this one */
} vertex_copy;

typedef struct copy_list {
    vertex_copy *items;
    uint32_t count;
    uint32_t *newest; /* for each vertex, its newest copy plus 1 */
} copy_list;

/* Giving up on a long chain costs a spare vertex, and keeps a huge fan from taking squared time. */
static int32_t find_or_add_copy(arena *scratch, copy_list *copies, uint32_t vertex, uint32_t key)
{
    const int32_t newest = (int32_t)copies->newest[vertex] - 1;
    int32_t at = copies->items ? newest : NONE;
    for (int step = 0; at != NONE && step < LONGEST_SEARCH; step++) {
        if (copies->items[at].key == key) {
            return at;
        }
        at = copies->items[at].earlier;
    }
    vertex_copy *copy = ARENA_APPEND(scratch, copies->items, copies->count);
    if (!copy) {
        return NONE;
    }
    *copy = (vertex_copy){vertex, key, newest};
    copies->newest[vertex] = copies->count;
    return (int32_t)copies->count - 1;
}

/* Widens each row of the array that `field` points to, in place, and fills in the copies. */
static bool widen(arena *memory, void *field, size_t size, uint32_t rows, uint32_t width,
                  const copy_list *copies)
{
    uint8_t *items;
    memcpy(&items, field, sizeof items);
    if (!items) {
        return true;
    }
    const size_t new_width = (size_t)width + copies->count;
    items = arena_resize(memory, items, rows * new_width, size);
    if (!items) {
        return false;
    }
    memcpy(field, &items, sizeof items);
    for (size_t row = rows; row-- > 0;) {
        uint8_t *to =
            memmove(items + row * new_width * size, items + row * width * size, width * size);
        for (size_t i = 0; i < copies->count; i++) {
            memcpy(to + (width + i) * size, to + copies->items[i].vertex * size, size);
        }
    }
    return true;
}

static bool append_copies(arena *memory, moter_part *part, const copy_list *copies)
{
    const uint32_t width = part->vertex_count, frames = part->frame_count;
    uint32_t *split_from = arena_resize(memory, part->split_from, part->split_count + copies->count,
                                        sizeof *split_from);
    if (!split_from ||
        !widen(memory, &part->positions, sizeof(moter_vec3), frames, width, copies) ||
        !widen(memory, &part->normals, sizeof(moter_normal), frames, width, copies) ||
        !widen(memory, &part->uvs, sizeof(moter_vec2), 1, width, copies) ||
        !widen(memory, &part->colors, sizeof(moter_color), 1, width, copies)) {
        return false;
    }
    part->split_from = split_from;
    for (uint32_t i = 0; i < copies->count; i++) {
        split_from[part->split_count + i] = part_original_vertex(part, copies->items[i].vertex);
    }
    part->split_count += copies->count;
    part->vertex_count += copies->count;
    return true;
}

uint32_t *part_split_vertices(arena *memory, arena *scratch, moter_part *part,
                              const uint32_t *corner_keys)
{
    const uint32_t width = part->vertex_count;
    uint32_t *keys = ARENA_NEW(scratch, uint32_t, width);
    bool *keyed = ARENA_NEW(scratch, bool, width);
    copy_list copies = {.newest = ARENA_NEW(scratch, uint32_t, width)};
    if (!keys || !keyed || !copies.newest) {
        return nullptr;
    }
    for (size_t corner = 0; corner < (size_t)part->triangle_count * 3; corner++) {
        const uint32_t vertex = part->indices[corner], key = corner_keys[corner];
        if (!keyed[vertex]) {
            keyed[vertex] = true;
            keys[vertex] = key;
        } else if (keys[vertex] != key) {
            const int32_t copy = find_or_add_copy(scratch, &copies, vertex, key);
            if (copy == NONE) {
                return nullptr;
            }
            part->indices[corner] = width + (uint32_t)copy;
        }
    }
    if (copies.items) {
        keys = arena_resize(scratch, keys, width + copies.count, sizeof *keys);
        if (!keys || !append_copies(memory, part, &copies)) {
            return nullptr;
        }
        for (uint32_t i = 0; i < copies.count; i++) {
            keys[width + i] = copies.items[i].key;
        }
    }
    arena_release(scratch, keyed);
    arena_release(scratch, copies.newest);
    arena_release(scratch, copies.items);
    return keys;
}
