#include "formats/attach.h"

#include "base/buffer.h"
#include "base/path.h"
#include "formats/files/neighbours.h"

/* A player's parts repeat each other's tags, and the game uses those of the torso. */
static bool find_tag(const moter_model *model, const char *name, uint32_t *part, uint32_t *tag)
{
    bool found = false;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const uint32_t index = part_find_tag(&model->parts[i], name);
        if (index < model->parts[i].tag_count &&
            (!found || strcmp(model->parts[i].name, "upper") == 0)) {
            *part = i;
            *tag = index;
            found = true;
        }
    }
    return found;
}

static bool fail_for_tag(loader *load, const char *request)
{
    moter_strings names = {};
    buffer list = {.memory = &load->scratch};
    for (uint32_t i = 0; i < load->model->part_count; i++) {
        const moter_part *part = &load->model->parts[i];
        for (uint32_t j = 0; j < MIN(part->tag_count, 32); j++) {
            strings_add(&load->scratch, &names, part->tags[j].name);
        }
    }
    for (uint32_t i = 0; i < names.count; i++) {
        buffer_printf(&list, "%s%s", i ? ", " : "", names.items[i]);
    }
    return fail(load->error, MOTER_ERROR_ARGUMENT,
                "cannot attach '%s': write FILE@TAG with a tag of the model, which has %.*s",
                request, list.size ? (int)list.size : 4,
                list.size ? (const char *)list.data : "none");
}

/* A path that leads nowhere as it stands may be one from the game's root. */
static moter_model *load_carried(loader *load, const char *path)
{
    const moter_model *model = load->model;
    const moter_load_options options = {.files = load->options.files,
                                        .roots = load->options.roots,
                                        .scale = model->scale == 1 ? 0 : model->scale,
                                        .bake_rate = load->options.bake_rate,
                                        .max_memory =
                                            MAX(load->options.max_memory - load->memory->used, 1),
                                        .outline = load->options.outline};
    moter_error problem = {};
    moter_model *carried = moter_model_load(path, &options, &problem);
    const moter_strings places = neighbours_places(load);
    for (uint32_t i = 0; !carried && problem.status == MOTER_ERROR_FILE && i < places.count; i++) {
        const char *found = neighbour_file(load, places.items[i], path);
        carried = found ? moter_model_load(found, &options, &problem) : nullptr;
    }
    if (!carried) {
        fail(load->error, problem.status, "cannot attach %s", problem.message);
    }
    return carried;
}

/* It keeps its own skin whichever its carrier wears. */
static void add_parts(moter_model *model, const moter_model *carried, const char *name)
{
    const uint32_t first = model->part_count;
    for (uint32_t i = 0; i < carried->part_count; i++) {
        moter_part *part = &model->parts[model->part_count++];
        *part = carried->parts[i];
        part->name = name;
        part->parent += first;
        for (uint32_t j = 0; j < part->surface_count; j++) {
            moter_surface *surface = &part->surfaces[j];
            surface->materials[0] = *moter_surface_material(surface, carried->skin);
            surface->material_count = 1;
        }
    }
}

static bool add_clips(loader *load, const moter_model *carried, uint32_t first_part)
{
    moter_model *model = load->model;
    moter_action action = {};
    moter_action_play(&action, carried, nullptr, 0, 0, nullptr);
    for (uint32_t i = 0; i < carried->part_count; i++) {
        moter_clip clip = action.tracks[i].clip;
        if (clip.frame_count == 1 && clip.first_frame == 0) {
            continue;
        }
        clip.name = arena_printf(load->memory, "%s:%s", model->parts[first_part].name, clip.name);
        clip.parts = (uint8_t)(1u << (first_part + i));
        clip.is_default = false;
        moter_clip *slot = ARENA_APPEND(load->memory, model->clips, model->clip_count);
        if (!slot || !clip.name) {
            return false;
        }
        *slot = clip;
    }
    return true;
}

static bool add_lists(loader *load, const moter_model *carried)
{
    moter_model *model = load->model;
    bool ok = true;
    for (uint32_t i = 0; i < carried->texture_count; i++) {
        moter_texture **slot = ARENA_APPEND(load->memory, model->textures, model->texture_count);
        if (!slot) {
            return false;
        }
        *slot = carried->textures[i];
        (*slot)->index = model->texture_count - 1;
    }
    for (uint32_t i = 0; ok && i < carried->warnings.count; i++) {
        ok = loader_warn(load, "%s: %s", path_name(carried->path), carried->warnings.items[i]);
    }
    for (uint32_t i = 0; ok && i < carried->sources.count; i++) {
        ok = strings_add(load->memory, &model->sources, carried->sources.items[i]);
    }
    return ok;
}

static bool merge(loader *load, const moter_model *carried, uint32_t parent, uint32_t tag)
{
    moter_model *model = load->model;
    const uint32_t first = model->part_count;
    if (first + carried->part_count > MOTER_MAX_PARTS) {
        return fail(load->error, MOTER_ERROR_LIMIT,
                    "cannot attach %s: a model may have at most %d parts", carried->path,
                    MOTER_MAX_PARTS);
    }
    const char *name = path_with_ending(load->memory, path_name(carried->path), "");
    if (!name) {
        return false;
    }
    add_parts(model, carried, name);
    model->parts[first].parent = parent;
    model->parts[first].parent_tag = tag;
    return add_clips(load, carried, first) && add_lists(load, carried);
}

bool attach_model(loader *load, const char *request)
{
    const char *at = strrchr(request, '@');
    uint32_t parent = 0, tag = 0;
    if (!at || !find_tag(load->model, at + 1, &parent, &tag)) {
        return fail_for_tag(load, request);
    }
    const char *path = arena_text(&load->scratch, request, (size_t)(at - request));
    moter_model *carried = path ? load_carried(load, path) : nullptr;
    if (!carried) {
        return false;
    }
    arena_adopt(load->memory, carried->memory);
    const bool ok = merge(load, carried, parent, tag);
    moter_model_free(carried);
    return ok;
}
