/* Writing the settings file. A model reads STEM.moter.json only if it has no NAME.EXT.moter.json,
 * so the longer name keeps two models of one stem out of each other's settings. */
#include "base/file.h"
#include "base/path.h"
#include "base/utf8.h"
#include "formats/files/files.h"
#include "formats/formats.h"
#include "formats/obj/obj.h"
#include "formats/settings/settings.h"
#include "image/image.h"

#include <jansson.h>

typedef struct writer {
    saver *save;
    const char **sound_names; /* for each clip */
    bool failed;
} writer;

static json_t *text(writer *out, const char *string)
{
    const char *valid = string ? utf8_repair(&out->save->memory, string) : nullptr;
    out->failed |= !valid;
    return json_string(valid);
}

static void set(writer *out, json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) != 0 && !out->failed) {
        out->failed = !fail(out->save->error, MOTER_ERROR_LIMIT, "out of memory");
    }
}

static json_t *number(double value)
{
    return value < 1e9 && value == (double)(json_int_t)value ? json_integer((json_int_t)value)
                                                             : json_real(value);
}

static const char *add_sound(writer *out, uint32_t index)
{
    const moter_clip *clips = out->save->model->clips;
    const moter_file sound = clips[index].sound;
    for (uint32_t i = 0; i < index; i++) {
        if (out->sound_names[i] && strcmp(clips[i].sound.path, sound.path) == 0) {
            return out->sound_names[i];
        }
    }
    const char *ending = arena_printf(&out->save->memory, "_%s", path_name(sound.path));
    out->sound_names[index] =
        ending ? saver_add_companion(out->save, ending, sound.bytes) : nullptr;
    return out->sound_names[index];
}

static void describe_playing(writer *out, json_t *entry, const moter_clip *clip)
{
    const uint32_t low = clip->first_frame, high = low + clip->frame_count - 1;
    const bool loops_in_part = clip->loop_count % clip->frame_count;
    set(out, entry, "first", json_integer(clip->reversed ? high : low));
    set(out, entry, "last", json_integer(clip->reversed ? low : high));
    set(out, entry, "loop",
        loops_in_part ? json_integer(clip->loop_count) : json_boolean(clip->loop_count));
    set(out, entry, "rate", number(clip->rate));
    if (clip->is_default && clip != out->save->model->clips) {
        set(out, entry, "default", json_true());
    }
    if (clip->holds) {
        json_t *holds = json_array();
        for (uint32_t i = 0; i < clip->frame_count; i++) {
            json_array_append_new(holds, number(clip->holds[i]));
        }
        set(out, entry, "holds", holds);
    }
}

static void describe_clips(writer *out, json_t *root)
{
    const moter_model *model = out->save->model;
    json_t *list = json_array();
    for (uint32_t i = 0; i < model->clip_count; i++) {
        const moter_clip *clip = &model->clips[i];
        if (out->save->lists_clips || clip->sound.bytes.size) {
            json_t *entry = json_object();
            set(out, entry, "name", text(out, clip->name));
            if (out->save->lists_clips) {
                describe_playing(out, entry, clip);
            }
            if (clip->sound.bytes.size) {
                set(out, entry, "sound", text(out, add_sound(out, i)));
            }
            json_array_append_new(list, entry);
        }
    }
    if (json_array_size(list) > 0) {
        set(out, root, "clips", json_incref(list));
    }
    json_decref(list);
}

static json_t *describe_background(writer *out, const moter_background *background)
{
    saver *save = out->save;
    const moter_color color = background->color;
    json_t *list = json_array();
    json_array_append_new(list, json_sprintf("#%02x%02x%02x", color.r, color.g, color.b));
    for (uint32_t i = 0; i < background->layer_count; i++) {
        const moter_layer *layer = &background->layers[i];
        if (layer->texture->origin == MOTER_TEXTURE_MISSING) {
            continue;
        }
        const moter_bytes picture = saver_picture(save, layer->texture);
        const char *ending = image_is_jpeg(picture) ? "_background.jpg" : "_background.png";
        const char *name = picture.size ? saver_add_companion(save, ending, picture) : nullptr;
        json_array_append_new(list, json_pack("{s:o, s:[ff], s:[ff]}", "picture", text(out, name),
                                              "scroll", layer->scroll[0], layer->scroll[1], "span",
                                              layer->span[0], layer->span[1]));
    }
    return list;
}

/* Leaves `json` empty if there is nothing to say and `needed` is not set. */
static bool describe(saver *save, bool needed, buffer *json)
{
    writer out = {save, ARENA_NEW(&save->memory, const char *, save->model->clip_count), false};
    if (!out.sound_names) {
        return false;
    }
    json_t *root = json_object();
    set(&out, root, "version", json_integer(SETTINGS_VERSION));
    if (save->settings_texture) {
        set(&out, root, "texture", text(&out, save->settings_texture));
    }
    if (save->model->background) {
        set(&out, root, "background", describe_background(&out, save->model->background));
    }
    describe_clips(&out, root);
    if (needed || json_object_size(root) > 1) {
        json_dump_callback(root, buffer_callback, json, JSON_INDENT(2) | JSON_REAL_PRECISION(16));
        buffer_string(json, "\n");
    }
    json_decref(root);
    return !out.failed && !json->failed;
}

typedef struct namesake_search {
    const char *name;
    bool found;
} namesake_search;

static void visit_namesake(void *context, const char *name, bool is_folder)
{
    namesake_search *search = context;
    const size_t stem = (size_t)(path_extension(search->name) - search->name);
    search->found |= strncmp(name, search->name, stem) == 0 && strcmp(name, search->name) != 0 &&
                     name + stem == path_extension(name) && (is_folder || format_of_path(name));
}

/* A sequence in the folder has a stem too. */
static bool shares_stem(saver *save, const char *folder, const char *name)
{
    disk state = {};
    const moter_files files = disk_files(&state);
    folder_listing listing;
    obj_family family;
    const char *stem =
        folder_list(&save->memory, &files, folder, &listing) && obj_family_of(listing, &family)
            ? obj_family_stem(&save->memory, "", family)
            : nullptr;
    disk_close(&state);
    namesake_search search = {path_name(name), !save->is_sequence && stem &&
                                                   strcmp(stem, path_name(save->stem)) == 0};
    return file_list(folder, visit_namesake, &search) && search.found;
}

bool saver_add_settings(saver *save)
{
    const char *folder = path_folder(&save->memory, save->path);
    const char *shared = arena_printf(&save->memory, "%s" SETTINGS_ENDING, save->stem);
    const char *name = save->is_sequence
                           ? arena_printf(&save->memory, "%s" SEQUENCE_EXTENSION, save->stem)
                           : save->path;
    const char *own = name ? arena_printf(&save->memory, "%s" SETTINGS_ENDING, name) : nullptr;
    if (!folder || !shared || !own) {
        return false;
    }
    /* Settings that lie there already would change the new model, so it needs its own. */
    const bool has_own = file_kind_of(own) != FILE_ABSENT;
    buffer json = {.memory = &save->memory};
    if (!describe(save, has_own || file_kind_of(shared) != FILE_ABSENT, &json)) {
        return false;
    }
    if (json.size == 0) {
        return true;
    }
    const moter_bytes bytes = buffer_contents(&json);
    const bool takes_own =
        has_own || (shares_stem(save, folder, name) && !file_holds(shared, bytes));
    pending_file *added = ARENA_APPEND(&save->memory, save->files, save->file_count);
    if (added) {
        *added = (pending_file){{takes_own ? own : shared, bytes}, .is_companion = true};
    }
    return added;
}
