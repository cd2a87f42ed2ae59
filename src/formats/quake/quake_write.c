#include "formats/quake/quake_write.h"

#include "base/path.h"
#include "base/vector.h"
#include "formats/quake/clip_list.h"

#include <moter/load.h>

#include <inttypes.h>
#include <stdio.h>

/* Of a name like "Armature|Walk", the end tells most. The number must not run into the name. */
static void name_clip_frames(const moter_clip *clip, uint8_t *fields)
{
    const char *bar = strrchr(clip->name, '|');
    const char *name = bar ? bar + 1 : clip->name;
    const int digits = MAX(snprintf(nullptr, 0, "%u", clip->frame_count), 2);
    const int length = (int)strnlen(name, (size_t)(QUAKE_FRAME_NAME_SIZE - 2 - digits));
    const char *gap = length > 0 && is_digit(name[length - 1]) ? "_" : "";
    for (uint32_t i = 0; i < clip->frame_count; i++) {
        char text[2 * QUAKE_FRAME_NAME_SIZE];
        snprintf(text, sizeof text, "%.*s%s%0*u", length, name, gap, digits % 8, i + 1);
        quake_store_text(fields + (size_t)(clip->first_frame + i) * QUAKE_FRAME_NAME_SIZE,
                         QUAKE_FRAME_NAME_SIZE, text);
    }
}

const uint8_t *quake_frame_names(saver *save)
{
    const moter_model *model = save->model;
    const moter_part *part = model->parts;
    uint8_t *fields = arena_array(&save->memory, part->frame_count, QUAKE_FRAME_NAME_SIZE);
    for (uint32_t i = 0; fields && i < part->frame_count; i++) {
        char number[QUAKE_FRAME_NAME_SIZE];
        snprintf(number, sizeof number, "frame%u", i);
        const char *name = part->frame_names ? part->frame_names[i] : number;
        quake_store_text(fields + (size_t)i * QUAKE_FRAME_NAME_SIZE, QUAKE_FRAME_NAME_SIZE, name);
        if (strlen(name) >= QUAKE_FRAME_NAME_SIZE &&
            !saver_drop(save, "the ends of keyframe names over 15 characters")) {
            return nullptr;
        }
    }
    for (uint32_t i = model->clip_count; fields && !part->frame_names && i-- > 0;) {
        name_clip_frames(&model->clips[i], fields);
    }
    return fields;
}

static bool play_alike(const moter_clip *a, const moter_clip *b)
{
    return strcmp(a->name, b->name) == 0 && a->first_frame == b->first_frame &&
           a->frame_count == b->frame_count && a->loop_count == b->loop_count &&
           a->rate == b->rate && a->reversed == b->reversed && !a->holds == !b->holds &&
           (!a->holds || memcmp(a->holds, b->holds, a->frame_count * sizeof *a->holds) == 0);
}

bool quake_finish(saver *save)
{
    if (save->out.size > INT32_MAX) {
        return fail(save->error, MOTER_ERROR_LIMIT,
                    "the file would pass the format's limit of 2 GiB");
    }
    const moter_model *model = save->model;
    const moter_file file = {path_name(save->path), buffer_contents(&save->out)};
    const moter_load_options options = {.outline = true, .max_memory = save->memory.limit};
    moter_model *read =
        save->out.failed ? nullptr : moter_model_load_memory(&file, 1, &options, save->error);
    if (!read) {
        return false;
    }
    save->lists_clips =
        read->clip_count != model->clip_count || clip_list_lies_beside(&save->memory, save->path);
    for (uint32_t i = 0; i < model->clip_count && !save->lists_clips; i++) {
        save->lists_clips =
            !play_alike(&read->clips[i], &model->clips[i]) || (i > 0 && model->clips[i].is_default);
    }
    bool ok = true;
    for (uint32_t i = 0;
         ok && read->skins.count > 1 && i < MIN(read->skins.count, model->skins.count); i++) {
        const char *name = model->skins.items[i];
        ok = !name[strspn(name, "0123456789")] || strcmp(name, read->skins.items[i]) == 0 ||
             saver_drop(save, "the skin name '%s' (it is '%s' now)", name, read->skins.items[i]);
    }
    moter_model_free(read);
    return ok;
}

bool quake_warn_over(saver *save, uint64_t count, const char *what, const char *engine,
                     uint32_t limit)
{
    return count <= limit ||
           saver_warn(save, "%s takes at most %u, and the model has %" PRIu64 " %s", engine, limit,
                      count, what);
}

float quake_model_size(const saver *save)
{
    return 2 * box_radius(*save->model->parts->frame_bounds);
}

float quake_radius(moter_box box)
{
    return vec3_length((moter_vec3){MAX(-box.min.x, box.max.x), MAX(-box.min.y, box.max.y),
                                    MAX(-box.min.z, box.max.z)});
}
