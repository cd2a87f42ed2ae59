/* The course of a load: settings, reader, options, validator, then what the file left out. */
#include "base/number.h"
#include "base/vector.h"
#include "formats/files.h"
#include "formats/formats.h"
#include "formats/settings.h"
#include "formats/textures.h"

static const uint64_t DEFAULT_MEMORY_LIMIT = (uint64_t)4 << 30;
static const double DEFAULT_BAKE_RATE = 30;

static bool read_file(loader *load, const char *path)
{
    source file;
    if (!loader_read(load, path, &file)) {
        return false;
    }
    const format *kind = format_of_file(&file);
    if (file.bytes.size == 0 || !kind || !kind->read) {
        return fail(load->error, MOTER_ERROR_UNSUPPORTED, "%s: %s", path,
                    file.bytes.size ? "not a model in a format that moter reads"
                                    : "the file is empty");
    }
    load->model->format = kind->name;
    load->model->rate = kind->rate;
    return kind->read(load, &file);
}

static void scale_part(const moter_part *part, float scale)
{
    for (size_t i = 0; i < (size_t)part->frame_count * part->vertex_count; i++) {
        part->positions[i] = vec3_scale(part->positions[i], scale);
    }
    for (uint32_t i = 0; i < part->tag_count; i++) {
        for (uint32_t frame = 0; frame < part->frame_count; frame++) {
            moter_placement *place = &part->tags[i].frames[frame];
            place->origin = vec3_scale(place->origin, scale);
        }
    }
}

static void replace_textures(const moter_part *part, const moter_texture *texture)
{
    for (uint32_t i = 0; i < part->surface_count; i++) {
        for (uint32_t skin = 0; skin < part->surfaces[i].material_count; skin++) {
            part->surfaces[i].materials[skin].texture = texture;
        }
    }
}

static bool choose_skin(moter_model *model, const char *name, moter_error *error)
{
    const moter_strings skins = model->skins;
    for (uint32_t i = 0; i < skins.count; i++) {
        if (span_equals(span_of(name), skins.items[i])) {
            model->skin = i;
            return true;
        }
    }
    int64_t index = 0;
    if (span_to_integer(span_of(name), &index) && index >= 0 && index < MAX(skins.count, 1)) {
        model->skin = (uint32_t)index;
        return true;
    }
    char list[256];
    text_list_near(list, sizeof list, span_of(""), skins.items, skins.count, sizeof *skins.items);
    return fail(error, MOTER_ERROR_ARGUMENT, "there is no skin '%s'; the model has %u%s%s", name,
                MAX(skins.count, 1), *list ? ": " : "", list);
}

static bool apply_options(loader *load)
{
    moter_model *model = load->model;
    const moter_load_options *options = &load->options;
    model->scale = options->scale != 0 ? options->scale : 1;
    for (uint32_t i = 0; i < model->part_count; i++) {
        if (model->scale != 1) {
            scale_part(&model->parts[i], (float)model->scale);
        }
        if (load->texture_override) {
            replace_textures(&model->parts[i], load->texture_override);
        }
    }
    if (options->rate != 0) {
        model->rate = options->rate;
        for (uint32_t i = 0; i < model->clip_count; i++) {
            model->clips[i].rate = options->rate;
        }
    }
    return !options->skin || choose_skin(model, options->skin, load->error);
}

static bool complete_part(loader *load, moter_part *part)
{
    if (!part->normals && !part_compute_normals(load->memory, &load->scratch, part)) {
        return false;
    }
    if (!part->uvs) {
        part->uvs = ARENA_NEW(load->memory, moter_vec2, part->vertex_count);
    }
    return part->uvs;
}

static bool load_model(loader *load, settings *file)
{
    moter_model *model = load->model;
    if (!settings_open(load, file)) {
        return false;
    }
    if (load->options.texture) {
        load->texture_override = texture_open(load, load->options.texture);
        if (!load->texture_override) {
            return false;
        }
    }
    if (!read_file(load, model->path) ||
        (model->clip_count == 0 &&
         !loader_add_clip(load, "all", 0, model->parts->frame_count, true)) ||
        !settings_apply(load, file) || !apply_options(load) ||
        !model_validate(model, load->error)) {
        return false;
    }
    for (uint32_t i = 0; i < model->part_count && !load->options.outline; i++) {
        if (!complete_part(load, &model->parts[i])) {
            return false;
        }
    }
    return textures_decode(load);
}

moter_model *moter_model_load(const char *path, const moter_load_options *options,
                              moter_error *error)
{
    moter_error problem = {0};
    loader load = {.options = options ? *options : (moter_load_options){0}, .error = &problem};
    disk own_disk = {0};
    const moter_files own_files = disk_files(&own_disk);
    load.options.files = load.options.files ? load.options.files : &own_files;
    load.options.bake_rate =
        load.options.bake_rate > 0 ? load.options.bake_rate : DEFAULT_BAKE_RATE;
    load.options.max_memory =
        load.options.max_memory ? load.options.max_memory : DEFAULT_MEMORY_LIMIT;
    load.scratch = (arena){.limit = load.options.max_memory, .error = &problem};
    load.model = model_create(load.options.max_memory, &problem);

    settings file = {0};
    bool ok = load.model;
    if (ok) {
        load.memory = load.model->memory;
        load.model->path = arena_string(load.memory, path);
        ok = load.model->path && load_model(&load, &file);
        load.memory->error = NULL;
    }
    settings_close(&file);
    arena_free(&load.scratch);
    disk_close(&own_disk);
    if (ok) {
        return load.model;
    }
    moter_model_free(load.model);
    fail_within(&problem, path);
    fail(error, problem.status, "%s", problem.message);
    return NULL;
}

moter_model *moter_model_load_memory(const moter_file *files, size_t count,
                                     const moter_load_options *options, moter_error *error)
{
    file_set set = {files, count};
    const moter_files in_memory = file_set_files(&set);
    moter_load_options chosen = options ? *options : (moter_load_options){0};
    chosen.files = &in_memory;
    return moter_model_load(count ? files[0].path : "", &chosen, error);
}
