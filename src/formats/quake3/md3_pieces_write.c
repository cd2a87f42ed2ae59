/* Cutting each surface into pieces that ioquake3 will draw. */
#include "base/distinct.h"
#include "formats/quake3/md3_write.h"

#include <stdio.h>
#include <strings.h>

/* The game drops a name's last "_1", and .skin files need the names to differ. */
static piece *add_piece(writer *out, const moter_surface *surface, uint32_t triangle,
                        uint32_t vertex)
{
    piece *added = ARENA_APPEND(&out->save->memory, out->pieces, out->piece_count);
    if (!added) {
        return nullptr;
    }
    *added = (piece){surface, triangle, .first_vertex = vertex};
    const char *name = *surface->name ? surface->name : "surface";
    snprintf(added->name, sizeof added->name, "%s", name);
    for (const piece *other = out->pieces; other < added; other++) {
        if (strcasecmp(other->name, added->name) == 0) {
            snprintf(added->name, sizeof added->name, "%.48s_part%u", name, out->piece_count);
            break;
        }
    }
    return added;
}

/* `places` holds where each distinct vertex was last put, plus 1: if that lies before the piece,
 * the piece does not have it yet. */
static bool cut_surface(writer *out, const moter_surface *surface, const md3_vertex *corners,
                        const numbering *distinct, uint32_t *places)
{
    const piece *before = out->piece_count ? &out->pieces[out->piece_count - 1] : nullptr;
    uint32_t used = before ? before->first_vertex + before->vertex_count : 0;
    piece *current = nullptr;
    for (uint32_t n = 0; n < surface->triangle_count; n++) {
        const uint32_t first = (surface->first_triangle + n) * 3;
        uint32_t fresh = 0;
        for (uint32_t i = first; current && i < first + 3; i++) {
            fresh += places[distinct->numbers[i]] <= current->first_vertex;
        }
        if (!current || current->triangle_count == MOST_TRIANGLES ||
            current->vertex_count + fresh > MOST_VERTICES) {
            current = add_piece(out, surface, first / 3, used);
            if (!current) {
                return false;
            }
        }
        for (uint32_t i = first; i < first + 3; i++) {
            uint32_t *place = &places[distinct->numbers[i]];
            if (*place <= current->first_vertex) {
                out->vertices[used] = corners[i];
                *place = ++used;
                current->vertex_count++;
            }
            out->indices[i] = *place - 1 - current->first_vertex;
        }
        current->triangle_count++;
    }
    return true;
}

bool md3_cut_into_pieces(writer *out)
{
    arena *memory = &out->save->memory;
    const moter_part *part = out->part;
    const uint32_t corner_count = part->triangle_count * 3;
    md3_vertex *corners = ARENA_NEW(memory, md3_vertex, corner_count);
    moter_surface *whole = ARENA_NEW(memory, moter_surface, 1);
    out->vertices = ARENA_NEW(memory, md3_vertex, corner_count);
    out->indices = ARENA_NEW(memory, uint32_t, corner_count);
    uint32_t *places = ARENA_NEW(memory, uint32_t, corner_count);
    if (!corners || !whole || !out->vertices || !out->indices || !places) {
        return false;
    }
    for (uint32_t i = 0; i < corner_count; i++) {
        const uint32_t index = part->indices[i];
        corners[i] =
            (md3_vertex){index, out->skin_name ? out->skin.corner_uvs[i] : part->uvs[index]};
    }
    numbering distinct;
    bool ok = number_distinct(memory, corners, corner_count, sizeof *corners, &distinct);
    if (ok && out->skin_name && part->surface_count > MOST_SURFACES) {
        *whole = (moter_surface){"", 0, part->triangle_count, part->surfaces->materials, 1};
        return saver_drop(out->save, "the surfaces' names, since MD3 takes only %d",
                          MOST_SURFACES) &&
               cut_surface(out, whole, corners, &distinct, places);
    }
    for (uint32_t i = 0; ok && i < part->surface_count; i++) {
        ok = cut_surface(out, &part->surfaces[i], corners, &distinct, places);
    }
    return ok;
}
