#include "base/path.h"
#include "base/text.h"
#include "formats/formats.h"
#include "formats/neighbours.h"
#include "formats/obj.h"
#include "formats/settings.h"
#include "formats/textures.h"
#include "image/image.h"
#include "model/background.h"

#include <jansson.h>

static bool fail_field(loader *load, const settings *file, const char *field, const char *expected)
{
    return fail(load->error, MOTER_ERROR_MALFORMED, "%s: \"%s\" must be %s", file->path, field,
                expected);
}

/* Takes the object's fields apart, and refuses a field that `layout` does not name. */
static bool unpack(loader *load, const settings *file, const char *what, json_t *object,
                   const char *layout, ...)
{
    json_error_t problem;
    va_list arguments;
    va_start(arguments, layout);
    const int result = json_vunpack_ex(object, &problem, JSON_STRICT, layout, arguments);
    va_end(arguments);
    if (result == 0) {
        return true;
    }
    const char *unknown = strstr(problem.text, "left unpacked: ");
    return fail(load->error, MOTER_ERROR_MALFORMED, "%s: in %s: %s%s", file->path, what,
                unknown ? "unknown field " : "", unknown ? strchr(unknown, ':') + 2 : problem.text);
}

static bool read_layer(loader *load, const settings *file, json_t *entry, moter_background *into)
{
    moter_layer layer = layer_default(NULL);
    const char *picture = json_string_value(entry);
    if (picture && picture[0] == '#') {
        return color_parse(picture, &into->color) ||
               fail_field(load, file, "background", "a picture or a colour like \"#203040\"");
    }
    if (!picture && !unpack(load, file, "the background", entry, "{s:s, s?[FF], s?[FF]}", "picture",
                            &picture, "scroll", &layer.scroll[0], &layer.scroll[1], "span",
                            &layer.span[0], &layer.span[1])) {
        return false;
    }
    if (into->layer_count == MOTER_MAX_LAYERS) {
        return fail_field(load, file, "background", "at most four pictures");
    }
    layer.texture = texture_find(load, picture);
    into->layers[into->layer_count++] = layer;
    return layer.texture;
}

static bool read_background(loader *load, const settings *file, json_t *value)
{
    moter_background *background = ARENA_NEW(load->memory, moter_background, 1);
    if (!background) {
        return false;
    }
    background->color.a = 255;
    load->model->background = background;
    if (!json_is_array(value)) {
        return read_layer(load, file, value, background);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (!read_layer(load, file, json_array_get(value, i), background)) {
            return false;
        }
    }
    return true;
}

static bool read_fields(loader *load, const settings *file)
{
    const json_t *stated = json_object_get(file->root, "version");
    if (json_number_value(stated) > SETTINGS_VERSION) {
        return fail(load->error, MOTER_ERROR_UNSUPPORTED,
                    "%s: this is version %.0f of the settings file, and needs a newer moter",
                    file->path, json_number_value(stated));
    }
    int version = SETTINGS_VERSION;
    const char *texture = NULL;
    double scale = 1;
    json_t *background = NULL, *clips = NULL;
    if (!unpack(load, file, "the settings", file->root, "{s?i, s?s, s?F, s?o, s?o}", "version",
                &version, "texture", &texture, "scale", &scale, "background", &background, "clips",
                &clips)) {
        return false;
    }
    if (!(scale > 0)) {
        return fail_field(load, file, "scale", "above 0");
    }
    if (clips && !json_is_array(clips)) {
        return fail_field(load, file, "clips", "a list");
    }
    if (load->options.scale == 0) {
        load->options.scale = scale;
    }
    if (background && !read_background(load, file, background)) {
        return false;
    }
    if (texture && !load->options.texture) {
        load->texture_override = texture_find(load, texture);
        return load->texture_override;
    }
    return true;
}

/* A sequence keeps its settings among its files, under their name. */
static const char *own_settings(loader *load)
{
    const char *path = load->model->path;
    obj_family family;
    if (!format_of_path(path) && obj_family_of(neighbours_list(load, path), &family)) {
        path = obj_family_stem(&load->scratch, path, family);
    }
    return path ? arena_printf(&load->scratch, "%s" SETTINGS_ENDING, path) : NULL;
}

bool settings_open(loader *load, settings *file)
{
    file->path = path_with_ending(&load->scratch, load->model->path, SETTINGS_ENDING);
    if (!file->path || !strings_add(load->memory, &load->model->sources, file->path)) {
        return false;
    }
    source text;
    const char *own = own_settings(load);
    if (!own) {
        return false;
    }
    /* NAME.EXT.moter.json comes first, so that models of one stem can have different settings. */
    if (loader_read_if_present(load, own, &text)) {
        file->path = own;
    } else if (!loader_read_if_present(load, file->path, &text)) {
        return true;
    }
    if (!source_decode_text(&text, &load->scratch)) {
        return false;
    }
    const span json = span_of_bytes(text.bytes);
    json_error_t problem;
    file->root = json_loadb(json.begin, (size_t)(span_trim(json).end - json.begin),
                            JSON_REJECT_DUPLICATES, &problem);
    if (!file->root) {
        return fail(load->error, MOTER_ERROR_MALFORMED, "%s:%d: %s", file->path, problem.line,
                    problem.text);
    }
    return read_fields(load, file);
}

/* A settings file may come from a stranger, so it reaches only sounds in or below its own folder.
 */
static bool read_sound(loader *load, const settings *file, const char *name, moter_file *sound)
{
    const char *folder = path_folder(&load->scratch, file->path);
    const bool leaves = name[0] == '/' || strstr(name, "..") || strpbrk(name, ":\\");
    const char *backslash = strrchr(name, '\\');
    name = leaves ? path_name(backslash ? backslash + 1 : name) : name;
    const char *path = folder ? path_join(load->memory, folder, name) : NULL;
    if (!path) {
        return false;
    }
    source found;
    if (!loader_read_if_present(load, path, &found)) {
        return loader_warn(load, "no sound file %s", path) &&
               strings_add(load->memory, &load->model->sources, path);
    }
    const size_t size = found.bytes.size;
    *sound = (moter_file){path, {arena_copy(load->memory, found.bytes.data, size, 1), size}};
    return sound->bytes.data;
}

static moter_clip *clip_to_amend(const moter_model *model, const char *name)
{
    for (uint32_t i = 0; i < model->clip_count; i++) {
        if (strcmp(model->clips[i].name, name) == 0) {
            return &model->clips[i];
        }
    }
    return NULL;
}

static bool read_holds(loader *load, const settings *file, const json_t *list, moter_clip *clip)
{
    if (json_array_size(list) != clip->frame_count) {
        return fail_field(load, file, "holds", "a list with one number for each keyframe");
    }
    float *holds = ARENA_NEW(load->memory, float, clip->frame_count);
    for (uint32_t i = 0; holds && i < clip->frame_count; i++) {
        holds[i] = (float)MIN(MAX(json_number_value(json_array_get(list, i)), 0), 1e9);
    }
    clip->holds = holds;
    return holds;
}

/* A clip may run backwards, so `last` may come before `first`. */
static bool set_range(loader *load, const settings *file, moter_clip *clip, json_int_t first,
                      json_int_t last)
{
    const uint32_t frame_count = load->model->parts[__builtin_ctz(clip->parts)].frame_count;
    if (MIN(first, last) < 0 || MAX(first, last) >= frame_count) {
        return fail(load->error, MOTER_ERROR_MALFORMED,
                    "%s: clip \"%s\" needs a \"first\" and a \"last\" frame from 0 to %u",
                    file->path, clip->name, frame_count - 1);
    }
    clip->first_frame = (uint32_t)MIN(first, last);
    clip->frame_count = (uint32_t)llabs(last - first) + 1;
    clip->loop_count = clip->loop_count ? clip->frame_count : 0;
    clip->reversed = first > last;
    clip->holds = NULL;
    return true;
}

static bool read_clip(loader *load, const settings *file, json_t *entry, bool replaces)
{
    const char *name = NULL, *sound = NULL;
    json_int_t first = -1, last = -1;
    int is_default = false;
    json_t *loop = NULL, *rate = NULL, *holds = NULL;
    if (!unpack(load, file, "a clip", entry, "{s:s, s?I, s?I, s?o, s?o, s?o, s?s, s?b}", "name",
                &name, "first", &first, "last", &last, "loop", &loop, "rate", &rate, "holds",
                &holds, "sound", &sound, "default", &is_default)) {
        return false;
    }
    moter_clip *clip = replaces ? NULL : clip_to_amend(load->model, name);
    const bool has_range = !clip || first != -1 || last != -1;
    if (!clip) {
        clip = loader_add_clip(load, name, 0, 1, true);
        if (!clip) {
            return false;
        }
        clip->parts = 1;
    }
    if (has_range && !set_range(load, file, clip, first, last)) {
        return false;
    }
    if (loop) {
        const json_int_t count = json_is_true(loop) ? clip->frame_count : json_integer_value(loop);
        if (!(json_is_boolean(loop) || json_is_integer(loop)) || count < 0 ||
            count > clip->frame_count) {
            return fail_field(load, file, "loop", "true, false, or how many last keyframes repeat");
        }
        clip->loop_count = (uint32_t)count;
    }
    if (rate && !(json_number_value(rate) > 0)) {
        return fail_field(load, file, "rate", "a number above 0");
    }
    for (uint32_t i = 0; is_default && i < load->model->clip_count; i++) {
        moter_clip *other = &load->model->clips[i];
        other->is_default = other == clip || (other->is_default && !(other->parts & clip->parts));
    }
    clip->rate = rate ? json_number_value(rate) : clip->rate;
    return (!holds || read_holds(load, file, holds, clip)) &&
           (!sound || read_sound(load, file, sound, &clip->sound));
}

bool settings_apply(loader *load, const settings *file)
{
    const json_t *clips = json_object_get(file->root, "clips");
    bool replaces = json_array_size(clips) > 0 && load->model->part_count == 1;
    for (size_t i = 0; i < json_array_size(clips); i++) {
        replaces &= json_object_get(json_array_get(clips, i), "first") != NULL;
    }
    if (replaces) {
        load->model->clip_count = 0;
    }
    for (size_t i = 0; i < json_array_size(clips); i++) {
        if (!read_clip(load, file, json_array_get(clips, i), replaces)) {
            return false;
        }
    }
    return true;
}

void settings_close(settings *file)
{
    json_decref(file->root);
}
