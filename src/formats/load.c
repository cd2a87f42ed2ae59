/* The course of a load: settings, reader, options, validator, then what the file left out. */
#include "base/path.h"
#include "base/vector.h"
#include "formats/attach.h"
#include "formats/files/archive.h"
#include "formats/files/files.h"
#include "formats/files/neighbours.h"
#include "formats/formats.h"
#include "formats/settings/settings.h"
#include "formats/textures/textures.h"

constexpr uint64_t DEFAULT_MEMORY_LIMIT = (uint64_t)4 << 30;
constexpr double DEFAULT_BAKE_RATE = 30;

static void choose_format(moter_model *model, const format *kind)
{
    model->format = kind->name;
    model->rate = kind->rate;
}

static bool read_folder(loader *load, const char *path, folder_listing listing)
{
    const folder_format *kind = format_of_folder(listing);
    if (!kind) {
        return fail(load->error, MOTER_ERROR_ARGUMENT,
                    "%s: this folder or archive is not one model; name a model inside it "
                    "(moter info lists them)",
                    path);
    }
    choose_format(load->model, format_of_path(kind->extension));
    return strings_add(load->memory, &load->model->sources, path) &&
           kind->read(load, path, listing);
}

/* Going into an archive that does not list tells what is wrong with it. */
static bool refuse_archive(loader *load, const char *path)
{
    const char *inside = path_join(&load->scratch, path, ".");
    source file;
    return inside && loader_read(load, inside, &file) &&
           fail(load->error, MOTER_ERROR_UNSUPPORTED, "%s: " UNPACK_FIRST, path);
}

static bool check_roots(loader *load)
{
    for (uint32_t i = 0; i < load->options.roots.count; i++) {
        const char *root = path_without_last_slashes(&load->scratch, load->options.roots.items[i]);
        if (root && neighbours_list(load, root).exists) {
            continue;
        }
        source file;
        if (!root || !loader_read(load, root, &file)) {
            return fail_within(load->error, "--root");
        }
        return is_archive(file.bytes) ? refuse_archive(load, root)
                                      : fail(load->error, MOTER_ERROR_FILE,
                                             "--root: %s: neither a folder nor an archive", root);
    }
    return true;
}

static bool read_path(loader *load, const char *path)
{
    const moter_files *files = load->options.files;
    source file;
    moter_error problem = {};
    const bool is_file = files->read(files->user, path, &file.bytes, &problem);
    if (!is_file || is_archive(file.bytes)) {
        folder_listing listing;
        if (!folder_list(&load->scratch, files, path, &listing) || listing.exists) {
            return listing.exists && read_folder(load, path, listing);
        }
        return is_file ? refuse_archive(load, path)
                       : fail(load->error, problem.status, "%s", problem.message);
    }
    file = (source){path, file.bytes, load->error};
    const format *kind = format_of_file(&file);
    if (file.bytes.size == 0 || !kind || !kind->read) {
        return fail(load->error, MOTER_ERROR_UNSUPPORTED, "%s: %s", path,
                    file.bytes.size ? "not a model in a format that moter reads"
                                    : "the file is empty");
    }
    choose_format(load->model, kind);
    return strings_add(load->memory, &load->model->sources, path) && kind->read(load, &file);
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
    if (model_find_skin(model, name, &model->skin)) {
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
    model->is_retextured = load->texture_override;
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

/* These are loads of their own, whose end frees the files that this one read. So they come last. */
static bool attach_models(loader *load)
{
    const moter_strings requests = load->options.attachments;
    bool ok = true;
    for (uint32_t i = 0; ok && i < requests.count; i++) {
        ok = attach_model(load, requests.items[i]);
    }
    return ok;
}

static bool load_model(loader *load, settings *file)
{
    moter_model *model = load->model;
    if (!check_roots(load) || !settings_open(load, file)) {
        return false;
    }
    if (load->options.texture) {
        load->texture_override = texture_open(load, load->options.texture);
        if (!load->texture_override) {
            return false;
        }
    }
    if (!read_path(load, model->path) ||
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
    /* A search that runs out of memory finds nothing, and says so only here. */
    return load->error->status != MOTER_ERROR_LIMIT && textures_decode(load) && attach_models(load);
}

/* What lies inside an archive changes, and can be overwritten, only with the archive. */
static bool name_sources_on_disk(moter_model *model, const disk *state)
{
    const moter_strings paths = model->sources;
    model->sources = (moter_strings){};
    for (uint32_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        const char *outer = arena_text(model->memory, path, disk_outer_length(state, path));
        if (!outer || !strings_add(model->memory, &model->sources, outer)) {
            return false;
        }
    }
    return true;
}

/* A shell completes a folder's name with a slash, and inside an archive either slash will do. */
static char *tidy_path(arena *memory, const char *path, const disk *on_disk)
{
    char *tidy = path_without_last_slashes(memory, path);
    if (tidy && on_disk && strchr(tidy, '\\')) {
        for (char *at = tidy + disk_outer_length(on_disk, tidy); (at = strchr(at, '\\'));) {
            *at = '/';
        }
    }
    return tidy;
}

moter_model *moter_model_load(const char *path, const moter_load_options *options,
                              moter_error *error)
{
    moter_error problem = {};
    loader load = {.options = options ? *options : (moter_load_options){}, .error = &problem};
    disk own_disk = {};
    const moter_files own_files = disk_files(&own_disk);
    load.options.files = load.options.files ? load.options.files : &own_files;
    load.options.bake_rate =
        load.options.bake_rate > 0 ? load.options.bake_rate : DEFAULT_BAKE_RATE;
    load.options.max_memory =
        load.options.max_memory ? load.options.max_memory : DEFAULT_MEMORY_LIMIT;
    load.scratch = (arena){.limit = load.options.max_memory, .error = &problem};
    load.model = model_create(load.options.max_memory, &problem);

    disk *const on_disk = disk_of(load.options.files);
    if (on_disk) {
        on_disk->reads.limit = load.options.max_memory;
    }

    settings file = {};
    bool ok = load.model;
    if (ok) {
        load.memory = load.model->memory;
        load.model->path = tidy_path(load.memory, path, on_disk);
        ok = load.model->path && load_model(&load, &file) &&
             (!on_disk || name_sources_on_disk(load.model, on_disk));
        load.memory->error = nullptr;
    }
    settings_close(&file);
    arena_free(&load.scratch);
    arena_free(&load.neighbours.folders.memory);
    if (on_disk) {
        disk_end_load(on_disk);
    }
    disk_close(&own_disk);
    if (ok) {
        return load.model;
    }
    fail_within(&problem, load.model && load.model->path ? load.model->path : path);
    moter_model_free(load.model);
    fail(error, problem.status, "%s", problem.message);
    return nullptr;
}

moter_model *moter_model_load_memory(const moter_file *files, size_t count,
                                     const moter_load_options *options, moter_error *error)
{
    file_set set = {files, count};
    const moter_files in_memory = file_set_files(&set);
    moter_load_options chosen = options ? *options : (moter_load_options){};
    chosen.files = &in_memory;
    return moter_model_load(count ? files[0].path : "", &chosen, error);
}
