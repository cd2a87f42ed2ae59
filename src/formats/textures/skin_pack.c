/* Triangles that look alike share a cell of the new picture: the stretch of texture that they use,
 * times their colour. A triangle whose corners differ in colour gets a cell of its own. */
#include "formats/textures/skin_pack.h"

#include "base/distinct.h"
#include "base/vector.h"
#include "image/image.h"
#include "image/resample.h"

#include <stdlib.h>
#include <string.h>

constexpr int SWATCH_SIDE = 12;
constexpr int GRADIENT_SIDE = 4;

/* UVs that stray this far past an edge are meant to lie on it. */
constexpr float UV_SLACK = 0.01f;

typedef struct look {
    const moter_texture *texture; /* or nullptr */
    moter_color colors[3];
    uint32_t gradient; /* the triangle plus 1, if its colours differ */
    uint8_t wrap[2], is_opaque, unused[5];
} look;

typedef struct cell {
    const look *shows;
    moter_vec2 low, high; /* its stretch of the texture */
    double wanted[2];     /* in texels */
    uint32_t x, y, width, height, border;
} cell;

typedef struct packer {
    saver *save;
    const moter_part *part;
    skin_limits limits;
    look *looks; /* one a triangle */
    numbering groups;
    cell *cells, **by_height;
    moter_vec2 *uvs;
} packer;

static bool is_same_color(moter_color a, moter_color b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static moter_color multiply(moter_color a, moter_color b)
{
    return (moter_color){(uint8_t)((a.r * b.r + 127) / 255), (uint8_t)((a.g * b.g + 127) / 255),
                         (uint8_t)((a.b * b.b + 127) / 255), (uint8_t)((a.a * b.a + 127) / 255)};
}

static look triangle_look(const moter_part *part, const moter_material *material, uint32_t triangle)
{
    look seen = {.texture = material->texture, .is_opaque = material->alpha == MOTER_ALPHA_OPAQUE};
    for (size_t i = 0; i < 3; i++) {
        const uint32_t vertex = part->indices[(size_t)triangle * 3 + i];
        seen.colors[i] =
            multiply(material->color, part->colors ? part->colors[vertex] : COLOR_WHITE);
        seen.colors[i].a = seen.is_opaque ? 255 : seen.colors[i].a;
        seen.gradient = is_same_color(seen.colors[i], *seen.colors) ? seen.gradient : triangle + 1;
    }
    for (int axis = 0; seen.texture && axis < 2; axis++) {
        seen.wrap[axis] = (uint8_t)material->wrap[axis];
    }
    return seen;
}

static bool is_tinted(const look *seen)
{
    return seen->gradient || !is_same_color(*seen->colors, COLOR_WHITE);
}

bool surface_is_tinted(const moter_part *part, const moter_surface *surface, uint32_t skin)
{
    const moter_material *material = moter_surface_material(surface, skin);
    const uint32_t telling = part->colors ? surface->triangle_count : surface->triangle_count > 0;
    for (uint32_t i = 0; i < telling; i++) {
        const look seen = triangle_look(part, material, surface->first_triangle + i);
        if (is_tinted(&seen)) {
            return true;
        }
    }
    return false;
}

static bool stays_inside(const moter_vec2 *uvs, size_t count)
{
    bool inside = true;
    for (size_t i = 0; i < count; i++) {
        inside &= MAX(fabsf(uvs[i].x - 0.5f), fabsf(uvs[i].y - 0.5f)) <= 0.5f + UV_SLACK;
    }
    return inside;
}

/* Moves a triangle by whole repeats, so that a texture tiled many times needs only a few. */
static void settle_uvs(const look *seen, moter_vec2 uvs[3])
{
    if (!seen->texture) {
        uvs[0] = (moter_vec2){0, 0};
        uvs[1] = (moter_vec2){seen->gradient ? 1.0f : 0.0f, 0};
        uvs[2] = (moter_vec2){0, seen->gradient ? 1.0f : 0.0f};
        return;
    }
    const float low_u = MIN(MIN(uvs[0].x, uvs[1].x), uvs[2].x);
    const float low_v = MIN(MIN(uvs[0].y, uvs[1].y), uvs[2].y);
    for (int i = 0, inside = stays_inside(uvs, 3); !inside && i < 3; i++) {
        uvs[i].x -= seen->wrap[0] == MOTER_WRAP_REPEAT ? floorf(low_u + UV_SLACK) : 0;
        uvs[i].y -= seen->wrap[1] == MOTER_WRAP_REPEAT ? floorf(low_v + UV_SLACK) : 0;
        uvs[i] =
            (moter_vec2){fminf(fmaxf(uvs[i].x, -1e6f), 1e6f), fminf(fmaxf(uvs[i].y, -1e6f), 1e6f)};
    }
}

/* A stretch grows to whole texels, so that at full size it is copied without blur. */
static void measure_cell(cell *box, uint32_t least_side)
{
    if (!box->shows->texture) {
        box->wanted[0] = box->wanted[1] = box->shows->gradient ? GRADIENT_SIDE : SWATCH_SIDE;
        box->high = (moter_vec2){1, 1};
        return;
    }
    const moter_image *image = &box->shows->texture->image;
    const float width = (float)image->width, height = (float)image->height;
    const float left = floorf(box->low.x * width), top = floorf(box->low.y * height);
    const float across = MAX(ceilf(box->high.x * width) - left, 1);
    const float down = MAX(ceilf(box->high.y * height) - top, 1);
    box->low = (moter_vec2){left / width, top / height};
    box->high = (moter_vec2){(left + across) / width, (top + down) / height};
    box->wanted[0] = (double)across * skin_magnification(image, least_side);
    box->wanted[1] = (double)down * skin_magnification(image, least_side);
}

static bool make_cells(packer *work)
{
    const moter_part *part = work->part;
    work->cells = ARENA_NEW(&work->save->memory, cell, work->groups.count);
    work->by_height = ARENA_NEW(&work->save->memory, cell *, work->groups.count);
    if (!work->cells || !work->by_height) {
        return false;
    }
    for (size_t triangle = 0; triangle < part->triangle_count; triangle++) {
        moter_vec2 *uvs = work->uvs + triangle * 3;
        cell *box = &work->cells[work->groups.numbers[triangle]];
        settle_uvs(&work->looks[triangle], uvs);
        if (!box->shows) {
            *box = (cell){.shows = &work->looks[triangle], .low = *uvs, .high = *uvs};
        }
        for (int i = 0; i < 3; i++) {
            box->low = (moter_vec2){MIN(box->low.x, uvs[i].x), MIN(box->low.y, uvs[i].y)};
            box->high = (moter_vec2){MAX(box->high.x, uvs[i].x), MAX(box->high.y, uvs[i].y)};
        }
    }
    for (uint32_t i = 0; i < work->groups.count; i++) {
        measure_cell(&work->cells[i], work->limits.least_side);
        work->by_height[i] = &work->cells[i];
    }
    return true;
}

static int compare_heights(const void *first, const void *second)
{
    const cell *a = *(cell *const *)first, *b = *(cell *const *)second;
    return a->height != b->height ? (int)b->height - (int)a->height : (a > b) - (a < b);
}

/* Puts the cells on shelves, none longer than `longest`, and returns the size that they take. */
static moter_image shelve_cells(const packer *work, double longest)
{
    double area = 0;
    uint32_t width = 4;
    for (cell *box = work->cells; box < work->cells + work->groups.count; box++) {
        const double scale = MIN(longest / MAX(box->wanted[0], box->wanted[1]), 1);
        box->border = scale * MIN(box->wanted[0], box->wanted[1]) >= SWATCH_SIDE ? 2 : 1;
        box->width = (uint32_t)ceil(scale * box->wanted[0]) + 2 * box->border;
        box->height = (uint32_t)ceil(scale * box->wanted[1]) + 2 * box->border;
        area += (double)box->width * box->height;
        width = MAX(width, box->width);
    }
    qsort(work->by_height, work->groups.count, sizeof(cell *), compare_heights);
    width = (MAX(width, (uint32_t)MIN(1.5 * sqrt(area), work->limits.width)) + 3) / 4 * 4;
    uint32_t x = 0, y = 0, right = 1, bottom = 1;
    for (uint32_t i = 0; i < work->groups.count && bottom <= work->limits.height; i++) {
        cell *box = work->by_height[i];
        if (x + box->width > width) {
            x = 0;
            y = bottom;
        }
        box->x = x;
        box->y = y;
        x += box->width;
        right = MAX(right, x);
        bottom = MAX(bottom, y + box->height);
    }
    return (moter_image){(right + 3) / 4 * 4, (bottom + 3) / 4 * 4, nullptr};
}

/* The largest cells give way first, since small ones lose most by shrinking. */
static bool lay_out(const packer *work, moter_image *image)
{
    double wanted = 1;
    for (uint32_t i = 0; i < work->groups.count; i++) {
        wanted = MAX(wanted, MAX(work->cells[i].wanted[0], work->cells[i].wanted[1]));
    }
    for (uint32_t longest = (uint32_t)MIN(wanted, work->limits.width); longest > 0;
         longest = longest * 15 / 16) {
        const moter_image size = shelve_cells(work, longest);
        if (size.width <= work->limits.width && size.height <= work->limits.height) {
            return image_allocate(&work->save->memory, image, size.width, size.height) &&
                   (longest >= wanted ||
                    saver_drop(work->save, SKIN_SHRUNK, size.width, size.height));
        }
    }
    return fail(work->save->error, MOTER_ERROR_LIMIT,
                "%u different colours do not fit in one skin of %ux%u", work->groups.count,
                work->limits.width, work->limits.height);
}

/* The colour that the triangle's corners give to a point, which may lie outside it. */
static moter_color gradient_at(const look *seen, const moter_vec2 uvs[3], moter_vec2 at)
{
    const float ax = uvs[1].x - uvs[0].x, ay = uvs[1].y - uvs[0].y;
    const float bx = uvs[2].x - uvs[0].x, by = uvs[2].y - uvs[0].y;
    const float x = at.x - uvs[0].x, y = at.y - uvs[0].y, area = ax * by - ay * bx;
    const float to_1 = area != 0 ? (x * by - y * bx) / area : 1.0f / 3;
    const float to_2 = area != 0 ? (ax * y - ay * x) / area : 1.0f / 3;
    uint8_t channels[3][4];
    memcpy(channels, seen->colors, sizeof channels);
    for (int i = 0; i < 4; i++) {
        const float start = channels[0][i];
        const float mixed =
            start + to_1 * ((float)channels[1][i] - start) + to_2 * ((float)channels[2][i] - start);
        channels[0][i] = (uint8_t)fminf(fmaxf(mixed + 0.5f, 0), 255);
    }
    return (moter_color){channels[0][0], channels[0][1], channels[0][2], channels[0][3]};
}

/* How much of the texture one pixel of the cell covers. */
static moter_vec2 cell_step(const cell *box)
{
    return (moter_vec2){
        MAX(box->high.x - box->low.x, 1e-9f) / (float)(box->width - 2 * box->border),
        MAX(box->high.y - box->low.y, 1e-9f) / (float)(box->height - 2 * box->border)};
}

static bool paint_cell(const packer *work, const cell *box, const moter_image *image)
{
    const look *seen = box->shows;
    const moter_vec2 step = cell_step(box);
    const moter_vec2 corner = {box->low.x - (float)box->border * step.x,
                               box->low.y - (float)box->border * step.y};
    moter_color *pixels = image->pixels + (size_t)box->y * image->width + box->x;
    if (seen->texture) {
        const image_window window = {saver_pixels(work->save, seen->texture),
                                     {(moter_wrap)seen->wrap[0], (moter_wrap)seen->wrap[1]},
                                     corner,
                                     {step.x * (float)box->width, step.y * (float)box->height}};
        if (!window.image) {
            return false;
        }
        image_resample(&window, pixels, box->width, box->height, image->width);
    }
    for (uint32_t y = 0; y < box->height; y++, pixels += image->width) {
        for (uint32_t x = 0; x < box->width; x++) {
            const moter_vec2 at = {corner.x + ((float)x + 0.5f) * step.x,
                                   corner.y + ((float)y + 0.5f) * step.y};
            const moter_color tint =
                seen->gradient ? gradient_at(seen, work->uvs + 3 * (size_t)(seen->gradient - 1), at)
                               : *seen->colors;
            pixels[x] = seen->texture ? multiply(pixels[x], tint) : tint;
            pixels[x].a = seen->is_opaque ? 255 : pixels[x].a;
        }
    }
    return true;
}

static void move_uvs_into_cells(const packer *work, const moter_image *image)
{
    for (size_t corner = 0; corner < (size_t)work->part->triangle_count * 3; corner++) {
        const cell *box = &work->cells[work->groups.numbers[corner / 3]];
        const bool is_swatch = !box->shows->texture && !box->shows->gradient;
        const moter_vec2 uv = is_swatch ? (moter_vec2){0.5f, 0.5f} : work->uvs[corner];
        const moter_vec2 step = cell_step(box);
        work->uvs[corner] = (moter_vec2){
            ((float)(box->x + box->border) + (uv.x - box->low.x) / step.x) / (float)image->width,
            ((float)(box->y + box->border) + (uv.y - box->low.y) / step.y) / (float)image->height};
    }
}

static bool fill_image(arena *memory, moter_image *image, moter_color color)
{
    if (!image->pixels && !image_allocate(memory, image, SWATCH_SIDE, SWATCH_SIDE)) {
        return false;
    }
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        image->pixels[i] = color;
    }
    return true;
}

static bool paint_skin(packer *work, moter_image *image)
{
    const moter_part *part = work->part;
    work->looks = ARENA_NEW(&work->save->memory, look, part->triangle_count);
    for (uint32_t i = 0; work->looks && i < part->surface_count; i++) {
        const moter_surface *surface = &part->surfaces[i];
        const moter_material *material = moter_surface_material(surface, work->save->model->skin);
        for (uint32_t n = 0, first = surface->first_triangle; n < surface->triangle_count; n++) {
            work->looks[first + n] = triangle_look(part, material, first + n);
        }
    }
    if (!work->looks || !number_distinct(&work->save->memory, work->looks, part->triangle_count,
                                         sizeof(look), &work->groups)) {
        return false;
    }
    /* One plain colour suits any UVs, so the model keeps its own for a texture to come. */
    const bool is_empty = work->groups.count == 0;
    if (is_empty || (work->groups.count == 1 && !work->looks->texture && !work->looks->gradient &&
                     (work->limits.tiles || stays_inside(part->uvs, part->vertex_count)))) {
        return fill_image(&work->save->memory, image,
                          is_empty ? COLOR_WHITE : *work->looks->colors);
    }
    if (!make_cells(work) || !lay_out(work, image) ||
        !fill_image(&work->save->memory, image, (moter_color){0, 0, 0, 255})) {
        return false;
    }
    for (uint32_t i = 0; i < work->groups.count; i++) {
        if (!paint_cell(work, &work->cells[i], image)) {
            return false;
        }
    }
    move_uvs_into_cells(work, image);
    return saver_drop(work->save, "the layout of the UVs: colours and textures share one skin");
}

/* The one texture that shows the whole mesh as it is, or nullptr. */
static const moter_texture *sole_texture(const moter_part *part, uint32_t skin, bool tiles)
{
    const moter_texture *texture = nullptr;
    for (uint32_t i = 0; i < part->surface_count; i++) {
        const moter_material *material = moter_surface_material(&part->surfaces[i], skin);
        if (!material->texture || (texture && texture != material->texture) ||
            surface_is_tinted(part, &part->surfaces[i], skin)) {
            return nullptr;
        }
        texture = material->texture;
        tiles &= !material->wrap[0] && !material->wrap[1];
    }
    return tiles || stays_inside(part->uvs, part->vertex_count) ? texture : nullptr;
}

bool skin_pack(saver *save, skin_limits limits, single_skin *skin)
{
    const moter_part *part = save->model->parts;
    const size_t corner_count = (size_t)part->triangle_count * 3;
    packer work = {save, part, limits, .uvs = ARENA_NEW(&save->memory, moter_vec2, corner_count)};
    moter_texture *packed = ARENA_NEW(&save->memory, moter_texture, 1);
    if (!work.uvs || !packed) {
        return false;
    }
    for (size_t corner = 0; corner < corner_count; corner++) {
        work.uvs[corner] = part->uvs[part->indices[corner]];
    }
    const moter_texture *own = sole_texture(part, save->model->skin, limits.tiles);
    *packed = (moter_texture){.origin = MOTER_TEXTURE_EMBEDDED, .path = ""};
    *skin = (single_skin){own ? own : packed, work.uvs, own};
    return own || paint_skin(&work, &packed->image);
}

uint32_t skin_choice_count(const saver *save, const single_skin *skin)
{
    const moter_part *part = save->model->parts;
    const uint32_t count = skin->is_own && !save->model->skin ? part->surfaces->material_count : 1;
    for (uint32_t i = 1; i < count; i++) {
        if (!sole_texture(part, i, true)) {
            return 1;
        }
    }
    return count;
}
