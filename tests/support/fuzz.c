#include "support/fuzz.h"

#include "base/vector.h"
#include "formats/files/files.h"
#include "model/model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define promise(condition) ((condition) ? (void)0 : break_promise(#condition))

constexpr int MEMORY_LIMIT = 64 << 20;
constexpr int MOST_CLIPS_PLAYED = 8;

[[noreturn]] static void break_promise(const char *condition)
{
    fprintf(stderr, "a loaded model broke the promise that %s\n", condition);
    abort();
}

static bool is_text(const char *text)
{
    return text && strlen(text) < MEMORY_LIMIT;
}

static void exercise_surface(const moter_model *model, const moter_surface *surface)
{
    promise(is_text(surface->name));
    for (uint32_t skin = 0; skin <= surface->material_count; skin++) {
        const moter_material *material = moter_surface_material(surface, skin);
        const moter_texture *texture = moter_texture_at(material->texture, 0.35);
        promise(is_text(material->name));
        promise(!texture || model->textures[texture->index] == texture);
    }
}

static void exercise_part(const moter_model *model, const moter_part *part)
{
    for (size_t i = 0; i < (size_t)part->triangle_count * 3; i++) {
        promise(part_original_vertex(part, part->indices[i]) < part->vertex_count);
    }
    for (uint32_t i = 0; i < part->surface_count; i++) {
        exercise_surface(model, &part->surfaces[i]);
    }
    for (uint32_t i = 0; part->frame_names && i < part->frame_count; i++) {
        promise(is_text(part->frame_names[i]));
    }
    for (uint32_t i = 0; i < part->tag_count; i++) {
        promise(is_text(part->tags[i].name));
    }
    moter_vec3 *blended = calloc((size_t)part->vertex_count + 1, sizeof *blended);
    promise(blended);
    const moter_pose pose = {0, part->frame_count - 1, 0.5f};
    moter_part_blend(part, pose, blended, part->normals ? blended : nullptr);
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        promise(vec3_is_finite(blended[i]) && (!part->uvs || isfinite(part->uvs[i].x)));
    }
    free(blended);
}

static void exercise_clip(const moter_model *model, uint32_t index)
{
    char name[16];
    snprintf(name, sizeof name, "%u", index);
    moter_action action = {};
    promise(is_text(model->clips[index].name));
    promise(moter_action_play(&action, model, name, 0, 0, nullptr));
    moter_stance stance;
    moter_action_stance(&action, model, 0.7 * moter_action_duration(&action, model), &stance);
    for (uint32_t i = 0; i < model->part_count; i++) {
        promise(MAX(stance.poses[i].frame_a, stance.poses[i].frame_b) <
                model->parts[i].frame_count);
    }
}

void exercise_model(const moter_model *model)
{
    for (uint32_t i = 0; i < model->part_count; i++) {
        exercise_part(model, &model->parts[i]);
    }
    for (uint32_t i = 0; i < MIN(model->clip_count, MOST_CLIPS_PLAYED); i++) {
        exercise_clip(model, model->clip_count - 1 - i);
    }
    for (uint32_t i = 0; i < model->texture_count; i++) {
        const moter_texture *texture = model->textures[i];
        const size_t last = (size_t)texture->image.width * texture->image.height - 1;
        promise(is_text(texture->path));
        if (texture->image.pixels) {
            const volatile uint8_t *alpha = &texture->image.pixels[last].a;
            const volatile uint8_t *glow = texture->glow ? &texture->glow[last] : alpha;
            (void)*alpha;
            (void)*glow;
        }
    }
}

static bool exercise_load(const char *path, const moter_load_options *options)
{
    moter_error error = {};
    moter_model *model = moter_model_load(path, options, &error);
    if (!model) {
        promise(error.status != MOTER_OK && strlen(error.message) > strlen(path) + 2);
        return false;
    }
    exercise_model(model);
    moter_model_free(model);
    return true;
}

bool exercise_path(const char *path, const moter_load_options *options)
{
    moter_load_options chosen = options ? *options : (moter_load_options){};
    chosen.max_memory = MEMORY_LIMIT;
    chosen.outline = true;
    exercise_load(path, &chosen);
    chosen.outline = false;
    return exercise_load(path, &chosen);
}

bool exercise_files(const moter_file *files, size_t count)
{
    file_set set = {files, count};
    const moter_files in_memory = file_set_files(&set);
    return exercise_path(files->path, &(moter_load_options){.files = &in_memory});
}

int fuzz_file(const char *path, const uint8_t *data, size_t size)
{
    exercise_files(&(moter_file){path, {data, size}}, 1);
    return 0;
}
