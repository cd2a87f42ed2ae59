/* From the statements of an OBJ file to a part, with a surface for each group and material. */
#include "base/vector.h"
#include "formats/formats.h"
#include "formats/obj/obj.h"
#include "image/image.h"
#include "model/polygon.h"

bool is_obj(moter_bytes bytes)
{
    bytes.size = MIN(bytes.size, 4096);
    for (span rest = span_of_bytes(bytes); !span_is_empty(rest);) {
        span line = span_take_line(&rest);
        const span word = span_take_word(&line);
        if (!span_is_empty(word) && *word.begin != '#' && !span_equals(word, "o") &&
            !span_equals(word, "g")) {
            return span_equals(word, "v") || span_equals(word, "mtllib");
        }
    }
    return false;
}

static char *span_copy(arena *memory, span text)
{
    return arena_text(memory, text.begin, span_length(text));
}

/* Returns the first triangle of each material. */
static uint32_t *add_surfaces(const obj_model *model)
{
    const obj_file *first = &model->first;
    loader *load = model->load;
    uint32_t *starts = ARENA_NEW(&load->scratch, uint32_t, first->material_count);
    for (uint32_t i = 0; starts && i < first->face_count; i++) {
        starts[first->faces[i].material] += first->faces[i].corner_count - 2;
    }
    for (uint32_t i = 0; starts && i < first->material_count; i++) {
        const obj_material used = first->materials[i];
        const char *name = span_copy(load->memory, used.name);
        const char *group =
            span_is_empty(used.group) ? name : span_copy(&load->scratch, used.group);
        const moter_surface *surface =
            name && group ? part_add_surface(load->memory, model->part, group, starts[i], 1)
                          : nullptr;
        if (!surface) {
            return nullptr;
        }
        surface->materials->name = name;
        starts[i] = surface->first_triangle;
    }
    return starts;
}

/* Returns the corner of the file that each corner of a triangle is. */
static uint32_t *triangulate(const obj_model *model)
{
    const obj_file *first = &model->first;
    const moter_part *part = model->part;
    uint32_t *next = add_surfaces(model);
    uint32_t *corners =
        ARENA_NEW(&model->load->scratch, uint32_t, (size_t)part->triangle_count * 3);
    if (!next || !corners) {
        return nullptr;
    }
    for (const obj_face *face = first->faces; face < first->faces + first->face_count; face++) {
        const size_t start = (size_t)next[face->material] * 3;
        next[face->material] += face->corner_count - 2;
        polygon_triangulate(first->positions, first->corner_vertices + face->first_corner,
                            face->corner_count, corners + start);
        for (size_t i = start; i < (size_t)next[face->material] * 3; i++) {
            corners[i] += face->first_corner;
            part->indices[i] = first->corner_vertices[corners[i]];
        }
    }
    return corners;
}

/* Most programs count a channel up to 1, and some scanners up to 255. */
static bool add_colors(const obj_model *model)
{
    const obj_file *first = &model->first;
    moter_part *part = model->part;
    const moter_vec3 top = points_box(first->colors, first->color_count).max;
    const float scale = MAX(MAX(top.x, top.y), top.z) > 2 ? 1.0f / 255 : 1;
    part->colors = ARENA_NEW(model->load->memory, moter_color, part->vertex_count);
    for (uint32_t i = 0; part->colors && i < part->vertex_count; i++) {
        part->colors[i] =
            i < first->color_count ? obj_color(vec3_scale(first->colors[i], scale)) : COLOR_WHITE;
    }
    return part->colors;
}

static bool are_normals_usable(const obj_model *model)
{
    const size_t count = (size_t)model->part->frame_count * model->first.normal_count;
    bool usable = model->normals;
    for (size_t i = 0; usable && i < count; i++) {
        usable = model->normals[i] != 0;
    }
    return usable;
}

/* In a single pose, corners with equal normals share a vertex even if the file lists them apart. */
static bool add_normals(const obj_model *model, const uint32_t *corners)
{
    loader *load = model->load;
    moter_part *part = model->part;
    const bool is_still = part->frame_count == 1;
    const size_t corner_count = (size_t)part->triangle_count * 3;
    uint32_t *keys = ARENA_NEW(&load->scratch, uint32_t, corner_count);
    for (size_t i = 0; keys && i < corner_count; i++) {
        const uint32_t index = model->first.corner_normals[corners[i]];
        keys[i] = is_still ? model->normals[index] : index;
    }
    const uint32_t *chosen =
        keys ? part_split_vertices(load->memory, &load->scratch, part, keys) : nullptr;
    arena_release(&load->scratch, keys);
    const uint64_t total = (uint64_t)part->frame_count * part->vertex_count;
    part->normals = chosen ? ARENA_NEW(load->memory, moter_normal, total) : nullptr;
    for (uint32_t frame = 0; part->normals && frame < part->frame_count; frame++) {
        const moter_normal *listed = model->normals + (size_t)frame * model->first.normal_count;
        moter_normal *normals = part_normals(part, frame);
        for (uint32_t i = 0; i < part->vertex_count; i++) {
            normals[i] = is_still && chosen[i] ? chosen[i] : listed[chosen[i]];
        }
    }
    return part->normals;
}

/* Vertices that no face uses would count in the model's bounds. */
static bool remove_unused_vertices(arena *scratch, moter_part *part)
{
    const uint32_t before = part->vertex_count;
    uint32_t *places = ARENA_NEW(scratch, uint32_t, before); /* counted from 1 */
    if (!places) {
        return false;
    }
    for (size_t i = 0; i < (size_t)part->triangle_count * 3; i++) {
        places[part->indices[i]] = 1;
    }
    part->vertex_count = 0;
    for (uint32_t i = 0; i < before; i++) {
        places[i] = places[i] ? ++part->vertex_count : 0;
        if (places[i] && part->colors) {
            part->colors[places[i] - 1] = part->colors[i];
        }
    }
    if (part->vertex_count < before) {
        for (size_t i = 0, kept = 0; i < (size_t)part->frame_count * before; i++) {
            if (places[i % before]) {
                part->positions[kept++] = part->positions[i];
            }
        }
        for (size_t i = 0; i < (size_t)part->triangle_count * 3; i++) {
            part->indices[i] = places[part->indices[i]] - 1;
        }
    }
    arena_release(scratch, places);
    return true;
}

static bool warn_of_lost_lines(loader *load, const obj_file *file)
{
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(file->ignored) && file->ignored[i].begin; i++) {
        ok = loader_warn(load, "lines that start with '%.*s' are ignored",
                         SPAN_ARGUMENTS(file->ignored[i]));
    }
    return ok &&
           (!file->has_short_faces ||
            loader_warn(load, "faces with fewer than three corners are ignored")) &&
           (!file->uses_bad_uvs ||
            loader_warn(load, "texture coordinates that are not numbers are ignored"));
}

bool obj_model_start(obj_model *model, uint32_t frame_count)
{
    loader *load = model->load;
    const obj_file *first = &model->first;
    if (!source_decode_text(&model->file, &load->scratch) ||
        !obj_parse(&load->scratch, &model->file, &model->first)) {
        return false;
    }
    if (first->face_count == 0) {
        return fail(load->error, MOTER_ERROR_UNSUPPORTED,
                    "%s: the file has no faces, and moter does not show points, lines or curves",
                    model->file.path);
    }
    model->part = loader_add_part(load, frame_count, first->position_count,
                                  first->corner_count - 2 * first->face_count);
    if (!model->part) {
        return false;
    }
    memcpy(model->part->positions, first->positions, first->position_count * sizeof(moter_vec3));
    if (!first->lacks_normals && !load->options.outline) {
        model->normals =
            ARENA_NEW(&load->scratch, moter_normal, (uint64_t)frame_count * first->normal_count);
        if (!model->normals) {
            return false;
        }
        memcpy(model->normals, first->normals, first->normal_count * sizeof(moter_normal));
    }
    return warn_of_lost_lines(load, first);
}

bool obj_model_finish(obj_model *model)
{
    loader *load = model->load;
    moter_part *part = model->part;
    uint32_t *corners = triangulate(model);
    if (!corners || !obj_read_materials(model)) {
        return false;
    }
    const bool two_sided = load->options.outline || !part_is_solid(part);
    for (uint32_t i = 0; i < part->surface_count; i++) {
        part->surfaces[i].materials->two_sided = two_sided;
    }
    if ((model->first.colors && !add_colors(model)) ||
        !remove_unused_vertices(&load->scratch, part) ||
        (are_normals_usable(model) && !add_normals(model, corners))) {
        return false;
    }
    for (size_t i = 0; i < (size_t)part->triangle_count * 3; i++) {
        corners[i] = model->first.corner_uvs[corners[i]];
    }
    return model->first.uv_count == 1 || loader_weld_uvs(load, part, corners, model->first.uvs);
}

bool read_obj(loader *load, source *file)
{
    obj_model model = {.load = load, .file = *file};
    return obj_model_start(&model, 1) && obj_model_finish(&model);
}
