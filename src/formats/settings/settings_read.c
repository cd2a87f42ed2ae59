#include "base/path.h"
#include "base/text.h"
#include "formats/files/neighbours.h"
#include "formats/formats.h"
#include "formats/obj/obj.h"
#include "formats/settings/settings_fields.h"
#include "formats/textures/textures.h"
#include "image/image.h"
#include "model/background.h"

static const settings_field FILE_FIELDS[] = {
    {"version", FIELD_WHOLE, false},  {"texture", FIELD_TEXT, false},
    {"scale", FIELD_POSITIVE, false}, {"background", FIELD_ANY, false},
    {"clips", FIELD_LIST, false},
};

static const settings_field LAYER_FIELDS[] = {
    {"picture", FIELD_TEXT, true},
    {"scroll", FIELD_PAIR, false},
    {"span", FIELD_PAIR, false},
};

static const settings_field CLIP_FIELDS[] = {
    {"name", FIELD_TEXT, true},   {"first", FIELD_WHOLE, false},   {"last", FIELD_WHOLE, false},
    {"loop", FIELD_ANY, false},   {"rate", FIELD_POSITIVE, false}, {"holds", FIELD_LIST, false},
    {"sound", FIELD_TEXT, false}, {"default", FIELD_FLAG, false},
};

static const char *text_field(const json_t *object, const char *name)
{
    return json_string_value(json_object_get(object, name));
}

static double number_field(const json_t *object, const char *name, double otherwise)
{
    const json_t *value = json_object_get(object, name);
    return value ? json_number_value(value) : otherwise;
}

static void read_pair(const json_t *object, const char *name, double pair[2])
{
    const json_t *list = json_object_get(object, name);
    for (size_t i = 0; list && i < 2; i++) {
        pair[i] = json_number_value(json_array_get(list, i));
    }
}

static bool fail_field(loader *load, const settings *file, const char *field, const char *expected)
{
    return fail(load->error, MOTER_ERROR_MALFORMED, "%s: \"%s\" must be %s", file->path, field,
                expected);
}

static bool read_layer(loader *load, const settings *file, json_t *entry, moter_background *into)
{
    moter_layer layer = layer_default(nullptr);
    const char *picture = json_string_value(entry);
    if (picture && picture[0] == '#') {
        return color_parse(picture, &into->color) ||
               fail_field(load, file, "background", "a picture or a colour like \"#203040\"");
    }
    if (!picture && !settings_check_fields(load, file, "the background", entry, LAYER_FIELDS,
                                           COUNT_OF(LAYER_FIELDS))) {
        return false;
    }
    picture = picture ? picture : text_field(entry, "picture");
    read_pair(entry, "scroll", layer.scroll);
    read_pair(entry, "span", layer.span);
    if (!*picture) {
        return fail_field(load, file, "background", "a picture's name, not empty text");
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
    if (!settings_check_fields(load, file, "the settings", file->root, FILE_FIELDS,
                               COUNT_OF(FILE_FIELDS))) {
        return false;
    }
    const char *texture = text_field(file->root, "texture");
    json_t *background = json_object_get(file->root, "background");
    if (load->options.scale == 0) {
        load->options.scale = number_field(file->root, "scale", 1);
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

static bool add_place(loader *load, moter_strings *places, const char *name, const char *extension)
{
    const char *path =
        name ? arena_printf(&load->scratch, "%s%s" SETTINGS_ENDING, name, extension) : nullptr;
    return path && strings_add(&load->scratch, places, path);
}

/* Where the settings may lie, the most particular name first, so that models of one stem can have
 * different ones. A sequence keeps its settings among its files. */
static bool list_places(loader *load, moter_strings *places)
{
    const char *path = load->model->path;
    const folder_listing listing =
        format_of_path(path) ? (folder_listing){} : neighbours_list(load, path);
    obj_family family;
    if (obj_family_of(listing, &family)) {
        const char *stem = obj_family_stem(&load->scratch, path, family);
        if (!add_place(load, places, stem, SEQUENCE_EXTENSION) ||
            !add_place(load, places, stem, "")) {
            return false;
        }
    }
    return add_place(load, places, path, "") &&
           (listing.exists ||
            add_place(load, places, path_with_ending(&load->scratch, path, ""), ""));
}

/* The slips of someone who writes JSON by hand. */
static const char *hint_for(const json_error_t *problem)
{
    if (strstr(problem->text, "near '/'") || strstr(problem->text, "near '#'")) {
        return " (JSON has no comments)";
    }
    if (strstr(problem->text, "'}' expected near '}'") || strstr(problem->text, "token near ']'")) {
        return " (no comma may follow the last item)";
    }
    return strstr(problem->text, "invalid escape") ? " (write paths with \"/\")" : "";
}

bool settings_open(loader *load, settings *file)
{
    moter_strings places = {};
    if (!list_places(load, &places) ||
        !strings_add(load->memory, &load->model->sources, places.items[places.count - 1])) {
        return false;
    }
    source text;
    bool found = false;
    for (uint32_t i = 0; i < places.count && !found; i++) {
        file->path = places.items[i];
        found = loader_read_if_present(load, file->path, &text);
    }
    if (!found) {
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
        return fail(load->error, MOTER_ERROR_MALFORMED, "%s:%d: not valid JSON: %s%s", file->path,
                    problem.line, problem.text, hint_for(&problem));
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
    const char *path = folder ? path_join(load->memory, folder, name) : nullptr;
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
    return nullptr;
}

static bool fail_to_amend(loader *load, const settings *file, const char *name)
{
    const moter_model *model = load->model;
    char near[256];
    text_list_near(near, sizeof near, span_of(name), &model->clips->name, model->clip_count,
                   sizeof *model->clips);
    return fail(load->error, MOTER_ERROR_MALFORMED,
                "%s: the model has no clip \"%s\", and a new one needs \"first\" and \"last\"%s%s",
                file->path, name, *near ? "; near names: " : "", near);
}

static bool read_holds(loader *load, const settings *file, const json_t *list, moter_clip *clip)
{
    if (json_array_size(list) != clip->frame_count) {
        return fail_field(load, file, "holds", "a list with one number for each keyframe");
    }
    float *holds = ARENA_NEW(load->memory, float, clip->frame_count);
    for (uint32_t i = 0; holds && i < clip->frame_count; i++) {
        const double hold = json_number_value(json_array_get(list, i));
        if (!(hold > 0)) {
            return fail_field(load, file, "holds", "numbers above 0");
        }
        holds[i] = (float)MIN(MAX(hold, 1e-9), 1e9);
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
    clip->holds = nullptr;
    return true;
}

static bool read_clip(loader *load, const settings *file, const json_t *entry, bool replaces)
{
    const char *name = text_field(entry, "name"), *sound = text_field(entry, "sound");
    const json_int_t first = (json_int_t)number_field(entry, "first", -1);
    const json_int_t last = (json_int_t)number_field(entry, "last", -1);
    const json_t *loop = json_object_get(entry, "loop"), *holds = json_object_get(entry, "holds");
    const bool is_default = json_is_true(json_object_get(entry, "default"));
    moter_clip *clip = replaces ? nullptr : clip_to_amend(load->model, name);
    if (!clip && first < 0 && last < 0) {
        return fail_to_amend(load, file, name);
    }
    const bool has_range = first >= 0 || last >= 0;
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
        const double count = json_is_true(loop) ? clip->frame_count : json_number_value(loop);
        if (!(json_is_boolean(loop) || settings_is_whole(loop)) || count > clip->frame_count) {
            return fail_field(load, file, "loop", "true, false, or how many last keyframes repeat");
        }
        clip->loop_count = (uint32_t)count;
    }
    for (uint32_t i = 0; is_default && i < load->model->clip_count; i++) {
        moter_clip *other = &load->model->clips[i];
        other->is_default = other == clip || (other->is_default && !(other->parts & clip->parts));
    }
    clip->rate = number_field(entry, "rate", clip->rate);
    return (!holds || read_holds(load, file, holds, clip)) &&
           (!sound || read_sound(load, file, sound, &clip->sound));
}

bool settings_apply(loader *load, const settings *file)
{
    const json_t *clips = json_object_get(file->root, "clips");
    bool replaces = json_array_size(clips) > 0 && load->model->part_count == 1;
    for (size_t i = 0; i < json_array_size(clips); i++) {
        json_t *entry = json_array_get(clips, i);
        char what[32];
        snprintf(what, sizeof what, "clip %zu", i);
        if (!settings_check_fields(load, file, what, entry, CLIP_FIELDS, COUNT_OF(CLIP_FIELDS))) {
            return false;
        }
        replaces &= json_object_get(entry, "first") != nullptr;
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
