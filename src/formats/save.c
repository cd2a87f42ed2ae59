/* The course of a save: choose the keyframes, run the writer, add the settings, write the files. */
#include "base/file.h"
#include "base/path.h"
#include "formats/formats.h"
#include "model/excerpt.h"

#include <stdlib.h>

bool saver_read_from(const saver *save, const char *format_name)
{
    return strcmp(save->model->format, format_name) == 0;
}

bool saver_flatten(saver *save)
{
    const moter_model *whole = save->model;
    if (whole->part_count == 1) {
        return true;
    }
    save->model = model_flatten(&save->memory, whole, save->options.clip);
    return save->model &&
           (whole->clip_count == 1 ||
            saver_drop(save, "playing the parts' clips apart: they are one mesh now"));
}

bool saver_drop_hidden(saver *save)
{
    const moter_part *part = save->model->parts;
    for (uint32_t i = 0; i < part->surface_count; i++) {
        if (material_is_hidden(moter_surface_material(&part->surfaces[i], save->model->skin))) {
            save->model = model_cut_to_visible(&save->memory, save->model);
            return save->model && saver_drop(save, "the surfaces that the skin hides");
        }
    }
    return true;
}

static bool names_folder(const char *path)
{
    return *path &&
           (!*path_name(path) || (file_kind_of(path) == FILE_FOLDER && !format_of_path(path)));
}

bool check_output_name(const char *path, moter_error *error)
{
    const format *kind = format_of_path(path);
    return names_folder(path) || (kind && kind->write) ||
           fail(error, MOTER_ERROR_UNSUPPORTED,
                "%s: the name must end in .glb, .gltf, .md3, .md2, .mdl, .mesh3danimx or .obj",
                path);
}

/* A folder stands for numbered OBJ files in it. */
static bool name_output(saver *save)
{
    if (names_folder(save->path)) {
        save->path = path_join(&save->memory, save->path, "frame_%04d.obj");
    }
    save->is_sequence = save->path && is_obj_pattern(save->path);
    return save->path;
}

static bool choose_keyframes(saver *save, const format *kind)
{
    const moter_model *whole = save->model;
    moter_save_options *options = &save->options;
    moter_action action = {};
    if (options->clip && strcmp(options->clip, "all") == 0 &&
        !moter_action_play(&(moter_action){}, whole, options->clip, 0, 0, nullptr)) {
        options->clip = nullptr;
    }
    if (!moter_action_play(&action, whole, options->clip, 0, 0, save->error)) {
        return false;
    }
    save->first_frame = options->clip ? action.tracks->clip.first_frame : 0;
    if (options->one_pose || (kind->write == write_obj && !save->is_sequence)) {
        const moter_clip *clip = &action.tracks->clip;
        const bool moves = (options->clip ? clip->frame_count : whole->parts->frame_count) > 1;
        save->model = model_cut_to_pose(&save->memory, whole, &action, options->time);
        return save->model &&
               (options->one_pose || !moves ||
                saver_drop(save, "the animation (an OUT like f%%04d.obj takes every keyframe)"));
    }
    if (options->clip) {
        save->model = model_cut_to_action(&save->memory, whole, &action);
    }
    return save->model;
}

static bool gather_files(saver *save)
{
    const format *kind = format_of_path(save->path);
    if (!save->model->parts->normals) {
        return fail(save->error, MOTER_ERROR_ARGUMENT, "a model's outline cannot be saved");
    }
    const char *folder = path_folder(&save->memory, save->path);
    if (!folder || (!save->is_sequence && file_kind_of(folder) != FILE_FOLDER)) {
        return folder &&
               fail(save->error, MOTER_ERROR_FILE, "%s: there is no folder %s", save->path, folder);
    }
    save->stem = path_with_ending(&save->memory, save->path, "");
    save->textures = ARENA_NEW(&save->memory, saved_texture, save->model->texture_count);
    pending_file *first = ARENA_APPEND(&save->memory, save->files, save->file_count);
    if (!save->stem || !save->textures || !first ||
        !file_ids_add(&save->memory, &save->inputs, save->model->sources)) {
        return false;
    }
    first->file.path = save->path;
    const bool keeps_flags = kind->write == write_mdl && save->model->part_count == 1;
    if (!choose_keyframes(save, kind) ||
        (!keeps_flags && !saver_drop_features(save, FEATURE_MDL_FLAGS))) {
        return false;
    }
    if (!kind->write(save) || save->out.failed) {
        return fail_within(save->error, save->path);
    }
    if (!save->is_sequence) {
        save->files->file.bytes = buffer_contents(&save->out);
    }
    return saver_add_settings(save);
}

static bool list_files(saver *save)
{
    moter_save_report *report = &save->report;
    report->files = ARENA_NEW(report->memory, moter_saved_file, save->file_count);
    for (uint32_t i = 0; report->files && i < save->file_count; i++) {
        const moter_file file = save->files[i].file;
        report->files[i] =
            (moter_saved_file){arena_string(report->memory, file.path), file.bytes.size};
        if (!report->files[i].path) {
            return false;
        }
    }
    report->file_count = save->file_count;
    return report->files;
}

bool moter_model_save(const moter_model *model, const char *path, const moter_save_options *options,
                      moter_save_report *report, moter_error *error)
{
    saver save = {.model = model,
                  .options = options ? *options : (moter_save_options){},
                  .memory = {.limit = model->memory->limit, .error = error},
                  .error = error,
                  .path = path,
                  .out = {.memory = &save.memory},
                  .report = {.memory = malloc(sizeof(arena))}};
    if (!save.report.memory) {
        return fail(error, MOTER_ERROR_LIMIT, "out of memory");
    }
    *save.report.memory = (arena){.error = error};
    const bool ok = check_output_name(path, error) && name_output(&save) && gather_files(&save) &&
                    list_files(&save) && saver_write_files(&save);
    arena_free(&save.memory);
    if (ok && report) {
        *report = save.report;
    } else {
        moter_save_report_free(&save.report);
    }
    return ok;
}
