/* The part of a .mtl file that moter can show: colour, texture and transparency. */
#include "base/number.h"
#include "base/vector.h"
#include "formats/files/neighbours.h"
#include "formats/obj/obj.h"
#include "formats/textures/textures.h"

typedef struct definition {
    moter_material *material; /* nullptr while the file defines one that no face uses */
    span picture, alpha_map;
    moter_color color;
    float opacity;
    bool states_opacity, tints;
} definition;

typedef struct library_reader {
    const obj_model *model;
    source file;
    bool *defined; /* for each surface */
    bool names_none;
} library_reader;

static uint8_t channel(float value)
{
    return (uint8_t)(fminf(fmaxf(value, 0), 1) * 255 + 0.5f);
}

moter_color obj_color(moter_vec3 channels)
{
    return (moter_color){channel(channels.x), channel(channels.y), channel(channels.z), 255};
}

static int take_numbers(span *rest, float *values, int most)
{
    int count = 0;
    for (span after = *rest;
         count < most && span_to_float(span_take_word(&after), &values[count]);) {
        *rest = after;
        count++;
    }
    return count;
}

/* Options come first, and all that follows them is the file's name, spaces included. */
static bool read_map(const library_reader *in, span rest, moter_material *material, span *name)
{
    for (rest = span_trim(rest); !span_is_empty(rest) && *rest.begin == '-';
         rest = span_trim(rest)) {
        const span option = span_take_word(&rest);
        const float neutral = span_equals(option, "-s");
        float values[3] = {neutral, neutral, neutral};
        const span word = take_numbers(&rest, values, 3) ? span_of("") : span_take_word(&rest);
        if (span_equals(option, "-clamp") && span_equals(word, "on")) {
            material->wrap[0] = material->wrap[1] = MOTER_WRAP_CLAMP;
        }
        if ((span_equals(option, "-s") || span_equals(option, "-o")) &&
            (values[0] != neutral || values[1] != neutral) &&
            !loader_warn(in->model->load, "%s: a texture's scale and offset are ignored",
                         in->file.path)) {
            return false;
        }
    }
    *name = span_unquote(rest);
    return true;
}

static bool read_property(const library_reader *in, span keyword, span rest, definition *into)
{
    const bool is_alpha = span_equals(keyword, "map_d");
    if (is_alpha || span_equals(keyword, "map_Kd")) {
        return read_map(in, rest, into->material, is_alpha ? &into->alpha_map : &into->picture);
    }
    into->tints |= span_equals(span_trim((span){keyword.begin, rest.end}), OBJ_TINT_NOTE);
    float values[3] = {};
    const int count = take_numbers(&rest, values, 3);
    if (span_equals(keyword, "Kd")) {
        if (count != 1 && count != 3) {
            return loader_warn(in->model->load, "%s: the colour of '%s' is not three numbers",
                               in->file.path, into->material->name);
        }
        into->color = obj_color((moter_vec3){values[0], values[count / 2], values[count - 1]});
    } else if (count == 1 && span_equals(keyword, "d")) {
        into->opacity = values[0];
        into->states_opacity = true;
    } else if (count == 1 && span_equals(keyword, "Tr") && !into->states_opacity && values[0] < 1) {
        into->opacity = 1 - values[0]; /* some exporters mean "opaque" by Tr 1 */
    }
    return true;
}

static bool apply(const library_reader *in, const definition *found)
{
    loader *load = in->model->load;
    moter_material *material = found->material;
    if (!material) {
        return true;
    }
    /* Exporters write their default grey beside a texture that is meant to replace it. */
    const bool is_grey = found->color.r == found->color.g && found->color.g == found->color.b;
    if (span_is_empty(found->picture) || !is_grey || found->tints) {
        material->color = found->color;
    }
    material->color.a = channel(found->opacity);
    const bool has_map = !span_is_empty(found->alpha_map);
    const bool is_own_alpha = has_map && span_is_same(found->alpha_map, found->picture);
    if (material->color.a < 255 || is_own_alpha) {
        material->alpha = MOTER_ALPHA_BLEND;
    }
    if (has_map && !is_own_alpha &&
        !loader_warn(load,
                     "%s: the transparency in '%.*s' is ignored; put it into the texture's alpha",
                     in->file.path, SPAN_ARGUMENTS(found->alpha_map))) {
        return false;
    }
    if (span_is_empty(found->picture)) {
        return true;
    }
    const char *name =
        arena_text(&load->scratch, found->picture.begin, span_length(found->picture));
    material->texture = name ? texture_find_from(load, in->file.path, name) : nullptr;
    return material->texture;
}

static bool is_only_definition(const library_reader *in)
{
    uint32_t count = 0;
    for (span rest = span_of_bytes(in->file.bytes); !span_is_empty(rest) && count < 2;) {
        span line = span_take_line(&rest);
        count += span_equals(span_take_word(&line), "newmtl");
    }
    return count == 1;
}

/* Scanners write one material, and no "usemtl" for it. */
static definition start_definition(const library_reader *in, span name)
{
    const obj_file *first = &in->model->first;
    definition fresh = {.color = {255, 255, 255, 255}, .opacity = 1};
    const uint32_t surface =
        obj_first_use(first, in->names_none && is_only_definition(in) ? span_of("") : name);
    if (surface < first->material_count && !in->defined[surface]) {
        in->defined[surface] = true;
        fresh.material = in->model->part->surfaces[surface].materials;
    }
    return fresh;
}

static bool read_library(library_reader *in, const char *path)
{
    loader *load = in->model->load;
    if (!loader_read(load, path, &in->file) || !source_decode_text(&in->file, &load->scratch)) {
        return false;
    }
    definition current = {};
    for (span rest = span_of_bytes(in->file.bytes); !span_is_empty(rest);) {
        span line = span_take_line(&rest);
        const span keyword = span_take_word(&line);
        if (span_equals(keyword, "newmtl")) {
            if (!apply(in, &current)) {
                return false;
            }
            current = start_definition(in, obj_name(line));
        } else if (current.material && !read_property(in, keyword, line, &current)) {
            return false;
        }
    }
    return apply(in, &current);
}

static const char *find_library(const obj_model *model, span name)
{
    name = span_unquote(name);
    const char *stored = arena_text(&model->load->scratch, name.begin, span_length(name));
    return stored ? neighbour_find(model->load, model->file.path, stored) : nullptr;
}

/* The line is one name with spaces in it, or else several names. */
static bool read_libraries(library_reader *in, span line, bool *all_found)
{
    const char *whole = find_library(in->model, line);
    if (whole) {
        return read_library(in, whole);
    }
    for (span rest = line, word; !span_is_empty(word = span_take_word(&rest));) {
        const char *path = find_library(in->model, word);
        *all_found &= path != nullptr;
        if (path ? !read_library(in, path)
                 : !loader_warn(in->model->load, "no material file '%.*s'", SPAN_ARGUMENTS(line))) {
            return false;
        }
    }
    return true;
}

bool obj_read_materials(const obj_model *model)
{
    const obj_file *first = &model->first;
    library_reader in = {model,
                         .defined = ARENA_NEW(&model->load->scratch, bool, first->material_count)};
    bool ok = in.defined, all_found = first->library_count > 0;
    in.names_none = true;
    for (uint32_t i = 0; i < first->material_count; i++) {
        in.names_none &= span_is_empty(first->materials[i].name);
    }
    for (uint32_t i = 0; ok && i < first->library_count; i++) {
        const bool repeats = i > 0 && span_is_same(first->libraries[i], first->libraries[i - 1]);
        ok = repeats || read_libraries(&in, first->libraries[i], &all_found);
    }
    for (uint32_t i = 0; ok && i < first->material_count; i++) {
        const span name = first->materials[i].name;
        const uint32_t dressed = obj_first_use(first, name);
        *model->part->surfaces[i].materials = *model->part->surfaces[dressed].materials;
        ok = !all_found || in.defined[dressed] || span_is_empty(name) ||
             loader_warn(model->load, "no material file defines '%.*s'", SPAN_ARGUMENTS(name));
    }
    return ok;
}

/* From its first material on, since the comments above may tell the file's name or date. */
static span library_text(const obj_model *model, span name)
{
    const moter_files *files = model->load->options.files;
    const char *path = span_is_empty(name) ? nullptr : find_library(model, name);
    moter_bytes bytes = {};
    const span text = path && files->read(files->user, path, &bytes, nullptr) ? span_of_bytes(bytes)
                                                                              : span_of("");
    const char *start = memmem(text.begin, span_length(text), "newmtl", strlen("newmtl"));
    return (span){start ? start : text.end, text.end};
}

bool obj_library_matches(const obj_model *model, span name)
{
    const span first = model->first.library_count ? *model->first.libraries : span_of("");
    return span_is_same(name, first) ||
           span_is_same(library_text(model, name), library_text(model, first));
}
