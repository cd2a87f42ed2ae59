#include "app/pictures/order.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "image/gif.h"

#include <math.h>
#include <string.h>

#define WRONG(...) fail(error, MOTER_ERROR_ARGUMENT, __VA_ARGS__)

constexpr int SMALLEST_CELL = 4;

static const struct kind_defaults {
    const char *extension;
    uint32_t size[2];
    double fps; /* 0 for a picture a keyframe */
} KINDS[] = {
    [OUTPUT_STILL] = {".png", {1280, 720}, 0},  [OUTPUT_THUMBNAILS] = {"", {256, 256}, 0},
    [OUTPUT_SHEET] = {".png", {128, 128}, 0},   [OUTPUT_FRAMES] = {".png", {1280, 720}, 30},
    [OUTPUT_GIF] = {".gif", {480, 360}, 25},    [OUTPUT_MP4] = {".mp4", {1280, 720}, 30},
    [OUTPUT_WEBM] = {".webm", {1280, 720}, 30},
};

static bool choose_kind(const options *given, output_kind *kind, moter_error *error)
{
    const char *path = given->output;
    if (!path || !*path) {
        return WRONG("render needs -o OUT");
    }
    if (!*path_name(path) || file_kind_of(path) == FILE_FOLDER) {
        *kind = OUTPUT_THUMBNAILS;
        return given->operands.count > 0 ||
               WRONG("thumbnails need a model, a folder or an archive");
    }
    for (*kind = 0;
         *kind == OUTPUT_THUMBNAILS || !path_has_extension(path, KINDS[*kind].extension);) {
        if (++*kind == COUNT_OF(KINDS)) {
            return WRONG("%s: OUT must end in .png, .gif, .mp4, .webm or, for a folder, /", path);
        }
    }
    const span counter = path_counter(path);
    if (!span_is_empty(counter)) {
        if (*kind != OUTPUT_STILL || !span_is_empty(path_counter(counter.end))) {
            return WRONG("%s: numbered frames are PNG files with one counter, like f%%04d.png",
                         path);
        }
        *kind = OUTPUT_FRAMES;
    }
    if (given->sheet && *kind == OUTPUT_STILL) {
        *kind = OUTPUT_SHEET;
    }
    return given->operands.count <= 1 || WRONG("several models need a folder, like -o thumbs/");
}

static bool has_no_background(const options *given)
{
    for (uint32_t i = 0; i < given->backgrounds.count; i++) {
        if (strcmp(given->backgrounds.items[i], "none") == 0) {
            return true;
        }
    }
    return false;
}

static bool check_options(const options *given, output_kind kind, moter_error *error)
{
    const bool is_film = kind >= OUTPUT_FRAMES, is_sheet = kind == OUTPUT_SHEET;
    const struct {
        bool is_broken;
        const char *rule;
    } rules[] = {
        {given->sheet && !is_sheet, "--sheet writes one PNG file, like -o sheet.png"},
        {given->directions && !is_sheet, "--directions needs --sheet"},
        {is_sheet && given->turntable, "a sheet turns with --directions, not --turntable"},
        {is_sheet && given->instances, "a sheet shows one model, not --instances"},
        {is_sheet && MIN(given->size[0], given->size[1]) < SMALLEST_CELL,
         "a sheet's cells need a --size of at least 4x4"},
        {given->turntable && !is_film, "--turntable needs x.gif, x.mp4, x.webm or f%04d.png"},
        {given->fps > 0 && !is_film && !is_sheet,
         "--fps needs x.gif, x.mp4, x.webm, f%04d.png or --sheet"},
        {kind == OUTPUT_GIF && given->fps > GIF_MOST_FPS,
         "a GIF shows at most 50 pictures a second"},
        {kind == OUTPUT_MP4 && has_no_background(given),
         "MP4 has no transparency; use WebM, GIF or PNG with --background none"},
    };
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (rules[i].is_broken) {
            return WRONG("%s", rules[i].rule);
        }
    }
    return true;
}

bool order_read(order *asked, const options *given, moter_error *error)
{
    static const char *no_background[] = {"none"};
    *asked = (order){.given = *given};
    if (!choose_kind(given, &asked->kind, error)) {
        return false;
    }
    options *filled = &asked->given;
    if (!given->size[0]) {
        memcpy(filled->size, KINDS[asked->kind].size, sizeof filled->size);
    }
    filled->fps = given->fps > 0 ? given->fps : KINDS[asked->kind].fps;
    if (asked->kind == OUTPUT_SHEET) {
        filled->directions = MAX(given->directions, 1);
        filled->yaw = isnan(given->yaw) ? 0 : given->yaw;
        filled->backgrounds =
            given->backgrounds.count ? given->backgrounds : (moter_strings){no_background, 1};
    }
    return check_options(filled, asked->kind, error);
}

bool order_list_inputs(const order *asked, const moter_model *model, arena *memory,
                       file_ids *inputs)
{
    const char *texture = asked->given.load.texture;
    *inputs = (file_ids){};
    return (asked->given.operands.count == 0 || file_ids_add(memory, inputs, model->sources)) &&
           file_ids_add(memory, inputs, asked->given.backgrounds) &&
           file_ids_add(memory, inputs, (moter_strings){&texture, texture != nullptr});
}
