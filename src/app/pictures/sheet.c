/* A sprite sheet, and the JSON beside it in the array layout that Aseprite exports. */
#include "app/pictures/outputs.h"
#include "base/path.h"
#include "base/utf8.h"
#include "base/vector.h"
#include "image/image.h"
#include "render/matrix.h"

#include <jansson.h>

/* One row a direction. Rows that would pass the limit on width go on in a band below. */
typedef struct sheet {
    const storyboard *board;
    uint32_t cell_width, cell_height;
    uint32_t directions, frames, columns;
    moter_image image;
} sheet;

typedef struct corner {
    uint32_t x, y;
} corner;

static corner cell_corner(const sheet *page, uint32_t index)
{
    const uint32_t direction = index / page->frames, frame = index % page->frames;
    return (corner){frame % page->columns * page->cell_width,
                    (frame / page->columns * page->directions + direction) * page->cell_height};
}

static bool lay_out(sheet *page, const studio *room, const storyboard *board, arena *memory)
{
    *page = (sheet){.board = board,
                    .cell_width = room->canvas.width,
                    .cell_height = room->canvas.height,
                    .directions = room->asked->given.directions};
    page->frames = board->shot_count / page->directions;
    page->columns = MIN(page->frames, MOTER_MAX_IMAGE_SIDE / page->cell_width);
    const uint64_t bands = (page->frames + page->columns - 1) / page->columns;
    if (bands * page->directions * page->cell_height > MOTER_MAX_IMAGE_SIDE) {
        return fail(memory->error, MOTER_ERROR_LIMIT,
                    "%u cells of %ux%u pass the limit of %d pixels a side; lower --size or --fps",
                    board->shot_count, page->cell_width, page->cell_height, MOTER_MAX_IMAGE_SIDE);
    }
    return image_allocate(memory, &page->image, page->columns * page->cell_width,
                          (uint32_t)bands * page->directions * page->cell_height);
}

static bool paste_cell(void *context, uint32_t index, const moter_image *cell, moter_error *)
{
    const sheet *page = context;
    const corner at = cell_corner(page, index);
    for (size_t y = 0; y < cell->height; y++) {
        memcpy(page->image.pixels + (at.y + y) * page->image.width + at.x,
               cell->pixels + y * cell->width, cell->width * sizeof *cell->pixels);
    }
    return true;
}

static json_t *cell_box(const sheet *page, corner at)
{
    return json_pack("{sisisisi}", "x", at.x, "y", at.y, "w", page->cell_width, "h",
                     page->cell_height);
}

/* A frame is named by its number, which is what importers that use tags look for. */
static json_t *list_frames(const sheet *page)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < page->board->shot_count; i++) {
        const take *cut = page->board->shots[i].take;
        const double step = i % page->frames - cut->first_shot, length = 1000 * cut->seconds;
        const double milliseconds = round((step + 1) * length) - round(step * length);
        json_array_append_new(
            list, json_pack("{sososbsbsos{sisi}si}", "filename", json_sprintf("%u", i), "frame",
                            cell_box(page, cell_corner(page, i)), "rotated", false, "trimmed",
                            false, "spriteSourceSize", cell_box(page, (corner){0, 0}), "sourceSize",
                            "w", page->cell_width, "h", page->cell_height, "duration",
                            (int)fmin(fmax(milliseconds, 1), INT32_MAX)));
    }
    return list;
}

static json_t *list_tags(const sheet *page, arena *memory)
{
    json_t *list = json_array();
    const storyboard *board = page->board;
    for (const take *cut = board->takes; cut < board->takes + board->take_count; cut++) {
        const char *name = utf8_repair(memory, cut->name);
        for (uint32_t direction = 0; name && direction < page->directions; direction++) {
            const uint32_t first = direction * page->frames + cut->first_shot;
            json_array_append_new(list, json_pack("{sosisissssss*}", "name",
                                                  page->directions > 1
                                                      ? json_sprintf("%s_%u", name, direction)
                                                      : json_string(name),
                                                  "from", first, "to", first + cut->shot_count - 1,
                                                  "direction", "forward", "color", "#000000ff",
                                                  "repeat", cut->loops ? nullptr : "1"));
        }
    }
    return list;
}

/* Where, in every cell, the point that the model turns about lies. */
static json_t *pivot_slice(const sheet *page, const scene *stage)
{
    const moter_box box = stage->camera.subject;
    const moter_vec3 axis = box_centre(box);
    const moter_view view = scene_view(stage, page->cell_width, page->cell_height, 0);
    const vec3s at =
        glms_project((vec3s){{axis.x, glm_clamp(0, box.min.y, box.max.y), axis.z}},
                     glms_mat4_mul(matrix_in(&view.projection), matrix_in(&view.camera)),
                     (vec4s){{0, (float)view.height, (float)view.width, -(float)view.height}});
    return json_pack("{sssss[{sisos{sisi}}]}", "name", "pivot", "color", "#0000ffff", "keys",
                     "frame", 0, "bounds", cell_box(page, (corner){0, 0}), "pivot", "x",
                     (int)lroundf(at.x), "y", (int)lroundf(at.y));
}

static bool describe(const sheet *page, const studio *room, buffer *out)
{
    json_t *root = json_pack(
        "{sos{sssssssss{sisi}sssos[]s[o]}}", "frames", list_frames(page), "meta", "app", "moter",
        "version", "1", "image", utf8_repair(out->memory, path_name(room->asked->given.output)),
        "format", "RGBA8888", "size", "w", page->image.width, "h", page->image.height, "scale", "1",
        "frameTags", list_tags(page, out->memory), "layers", "slices",
        pivot_slice(page, &room->stage));
    const bool ok = root && json_dump_callback(root, buffer_callback, out, JSON_INDENT(1)) == 0;
    json_decref(root);
    buffer_string(out, "\n");
    return (ok && !out->failed) || fail(out->memory->error, MOTER_ERROR_LIMIT, "out of memory");
}

static bool add_companion(const studio *room, const storyboard *board, drafts *files,
                          moter_file file, moter_error *error)
{
    if (file_holds(file.path, file.bytes)) {
        return true;
    }
    return output_may_replace(file.path, board->inputs, error) &&
           companion_may_replace(file.path, room->asked->given.force, error) &&
           drafts_write(files, file);
}

bool write_sheet(studio *room, const storyboard *board, drafts *files, moter_error *error)
{
    const char *path = room->asked->given.output;
    const char *json_path = path_with_ending(&files->memory, path, ".json");
    buffer json = {.memory = &files->memory}, png = {.memory = &files->memory};
    sheet page;
    return json_path && lay_out(&page, room, board, &files->memory) &&
           describe(&page, room, &json) &&
           add_companion(room, board, files, (moter_file){json_path, buffer_contents(&json)},
                         error) &&
           studio_shoot(room, board, board->shot_count, "drawing", paste_cell, &page, error) &&
           png_encode_drawing(&page.image, &png) &&
           drafts_write(files, (moter_file){path, buffer_contents(&png)});
}
