#include "app/info.h"
#include "base/utf8.h"

#include <jansson.h>

/* Jansson's calls pass a null pointer on, so a failure anywhere ends as a failure of the whole. */

static json_t *text(const char *string)
{
    arena memory = {};
    json_t *value = json_string(utf8_repair(&memory, string));
    arena_free(&memory);
    return value;
}

static json_t *append(json_t *list, json_t *item)
{
    if (json_array_append_new(list, item) == 0) {
        return list;
    }
    json_decref(list);
    return nullptr;
}

static json_t *texts(moter_strings strings)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < strings.count; i++) {
        list = append(list, text(strings.items[i]));
    }
    return list;
}

static json_t *point(moter_vec3 v)
{
    return json_pack("[fff]", v.x, v.y, v.z);
}

static json_t *texture_source(const moter_texture *texture)
{
    if (!texture || texture->origin == MOTER_TEXTURE_MISSING) {
        return json_null();
    }
    return text(texture->origin == MOTER_TEXTURE_FILE ? texture->path : "embedded");
}

static json_t *surfaces(const moter_model *model)
{
    json_t *list = json_array();
    for (const moter_part *part = model->parts; part < model->parts + model->part_count; part++) {
        for (uint32_t i = 0; i < part->surface_count; i++) {
            const moter_surface *surface = &part->surfaces[i];
            const moter_texture *texture = moter_surface_material(surface, model->skin)->texture;
            list = append(list, json_pack("{s:o, s:i, s:o}", "name", text(surface->name),
                                          "triangles", (int)surface->triangle_count, "texture",
                                          texture_source(texture)));
        }
    }
    return list;
}

static json_t *clips(const moter_model *model)
{
    json_t *list = json_array();
    for (const moter_clip *clip = model->clips; clip < model->clips + model->clip_count; clip++) {
        list =
            append(list, json_pack("{s:o, s:i, s:i, s:b, s:f}", "name", text(clip->name), "first",
                                   (int)clip_begins_at(clip), "last", (int)clip_ends_at(clip),
                                   "loop", clip->loop_count > 0, "rate", clip->rate));
    }
    return list;
}

static json_t *tags(const moter_model *model)
{
    json_t *list = json_array();
    for (const moter_part *part = model->parts; part < model->parts + model->part_count; part++) {
        for (uint32_t i = 0; i < part->tag_count; i++) {
            if (!earlier_part_has_tag(model, part, part->tags[i].name)) {
                list = append(list, text(part->tags[i].name));
            }
        }
    }
    return list;
}

static bool print_line(json_t *object)
{
    char *line = object ? json_dumps(object, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(7)) : nullptr;
    const bool ok = line;
    if (ok) {
        puts(line);
    }
    free(line);
    json_decref(object);
    return ok;
}

bool info_print_json(const summary *facts)
{
    const moter_model *model = facts->model;
    /* clang-format off */
    return print_line(json_pack("{s:o, s:s, s:I, s:i, s:{s:o, s:o}, s:o, s:o, s:o, s:o, s:o}",
        "path", text(model->path),
        "format", model->format,
        "triangles", (json_int_t)facts->triangles,
        "frames", (int)facts->frames,
        "bounds", "min", point(facts->bounds.min), "max", point(facts->bounds.max),
        "surfaces", surfaces(model),
        "clips", clips(model),
        "skins", texts(model->skins),
        "tags", tags(model),
        "warnings", texts(model->warnings)));
    /* clang-format on */
}

bool info_print_json_error(const char *path, const char *message)
{
    return print_line(json_pack("{s:o, s:o}", "path", text(path), "error", text(message)));
}
