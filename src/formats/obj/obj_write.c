/* One OBJ file a keyframe. Only the positions and normals differ between them. */
#include "base/file.h"
#include "base/path.h"
#include "base/vector.h"
#include "formats/formats.h"
#include "formats/obj/obj.h"
#include "model/merge.h"

typedef struct writer {
    saver *save;
    const moter_part *part;
    numbering points, uvs, materials;
    buffer head, tail;
} writer;

/* What a .mtl file can say of a material, with no padding. */
typedef struct material_key {
    const moter_texture *texture;
    moter_color color;
    uint8_t is_opaque, clamps, unused[2];
} material_key;

/* Four decimals are finer than a packed normal or a colour, and far shorter than a float's nine. */
static float shorten(float value)
{
    return (float)(rint(value * 1e4) / 1e4);
}

static void write_color(buffer *out, moter_color color)
{
    const float channels[] = {shorten((float)color.r / 255), shorten((float)color.g / 255),
                              shorten((float)color.b / 255)};
    buffer_floats(out, channels, 3);
}

static void write_name(buffer *out, const char *name)
{
    for (; *name; name++) {
        buffer_bytes(out, is_blank(*name) || *name == '#' || *name == '\\' ? "_" : name, 1);
    }
}

static const moter_material *material_of(const writer *out, uint32_t surface)
{
    return moter_surface_material(&out->part->surfaces[surface], out->save->model->skin);
}

/* Materials may share a name, so all but the first end in their number. */
static void write_material_name(const writer *out, buffer *text, uint32_t number)
{
    const char *name = material_of(out, out->materials.firsts[number])->name;
    write_name(text, *name ? name : "material");
    if (number > 0) {
        buffer_printf(text, ".%u", number);
    }
    buffer_string(text, "\n");
}

static bool write_material(const writer *out, buffer *text, material_key key)
{
    buffer_string(text, "Kd ");
    write_color(text, key.color);
    buffer_string(text, "\nd ");
    buffer_float(text, shorten((float)key.color.a / 255));
    buffer_string(text, "\n");
    const char *picture = key.texture ? saver_add_texture(out->save, key.texture) : nullptr;
    if (picture) {
        buffer_printf(text, "map_Kd %s%s\n", key.clamps ? "-clamp on " : "", picture);
    }
    if (picture && MIN(MIN(key.color.r, key.color.g), key.color.b) < 255) {
        buffer_string(text, OBJ_TINT_NOTE "\n");
    }
    if (picture && !key.is_opaque) {
        buffer_printf(text, "map_d %s\n", picture);
    }
    return !key.texture || picture;
}

static bool write_library(writer *out)
{
    saver *save = out->save;
    material_key *keys = ARENA_NEW(&save->memory, material_key, out->part->surface_count);
    for (uint32_t i = 0; keys && i < out->part->surface_count; i++) {
        const moter_material *material = material_of(out, i);
        keys[i] = (material_key){real_texture(material),
                                 material->color,
                                 material->alpha == MOTER_ALPHA_OPAQUE,
                                 material->wrap[0] == MOTER_WRAP_CLAMP &&
                                     material->wrap[1] == MOTER_WRAP_CLAMP,
                                 {}};
        keys[i].color.a = keys[i].is_opaque ? 255 : keys[i].color.a;
        if (!keys[i].clamps && (material->wrap[0] || material->wrap[1]) &&
            !saver_drop_features(save, FEATURE_WRAP_MODES)) {
            return false;
        }
    }
    if (!keys || !number_distinct(&save->memory, keys, out->part->surface_count, sizeof *keys,
                                  &out->materials)) {
        return false;
    }
    buffer text = {.memory = &save->memory};
    for (uint32_t i = 0; i < out->materials.count; i++) {
        buffer_string(&text, "newmtl ");
        write_material_name(out, &text, i);
        if (!write_material(out, &text, keys[out->materials.firsts[i]])) {
            return false;
        }
    }
    const char *name =
        text.failed ? nullptr : saver_add_companion(save, ".mtl", buffer_contents(&text));
    if (name) {
        buffer_printf(&out->head, "mtllib %s\n", name);
    }
    return name && !out->head.failed;
}

static void write_faces(writer *out, const moter_surface *surface)
{
    const uint32_t *corners = out->part->indices + (size_t)surface->first_triangle * 3;
    for (size_t i = 0; i < (size_t)surface->triangle_count * 3; i++) {
        buffer_string(&out->tail, i % 3 ? " " : "f ");
        buffer_integer(&out->tail, out->points.numbers[corners[i]] + 1);
        buffer_string(&out->tail, "/");
        buffer_integer(&out->tail, out->uvs.numbers[corners[i]] + 1);
        buffer_string(&out->tail, "/");
        buffer_integer(&out->tail, corners[i] + 1);
        buffer_string(&out->tail, i % 3 == 2 ? "\n" : "");
    }
}

static bool write_tail(writer *out)
{
    const moter_part *part = out->part;
    for (uint32_t i = 0; i < out->uvs.count; i++) {
        const moter_vec2 uv = part->uvs[out->uvs.firsts[i]];
        buffer_string(&out->tail, "vt ");
        buffer_floats(&out->tail, (float[]){uv.x, 1 - uv.y}, 2);
        buffer_string(&out->tail, "\n");
    }
    for (uint32_t i = 0; i < part->surface_count; i++) {
        const moter_surface *surface = &part->surfaces[i];
        buffer_string(&out->tail, "g ");
        write_name(&out->tail, *surface->name ? surface->name : "surface");
        buffer_string(&out->tail, "\nusemtl ");
        write_material_name(out, &out->tail, out->materials.numbers[i]);
        write_faces(out, surface);
    }
    return !out->tail.failed;
}

static void write_keyframe(const void *context, uint32_t frame, buffer *text)
{
    const writer *out = context;
    const moter_part *part = out->part;
    buffer_bytes(text, out->head.data, out->head.size);
    for (uint32_t i = 0; i < out->points.count; i++) {
        const uint32_t vertex = out->points.firsts[i];
        const moter_vec3 at = part_positions(part, frame)[vertex];
        buffer_string(text, "v ");
        buffer_floats(text, (float[]){at.x, at.y, at.z}, 3);
        if (part->colors) {
            buffer_string(text, " ");
            write_color(text, part->colors[vertex]);
        }
        buffer_string(text, "\n");
    }
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        const moter_vec3 normal = normal_unpack(part_normals(part, frame)[i]);
        buffer_string(text, "vn ");
        buffer_floats(text, (float[]){shorten(normal.x), shorten(normal.y), shorten(normal.z)}, 3);
        buffer_string(text, "\n");
    }
    buffer_bytes(text, out->tail.data, out->tail.size);
}

bool is_obj_pattern(const char *path)
{
    return path_has_extension(path, ".obj") && !span_is_empty(path_counter(path));
}

typedef struct leftover_search {
    saver *save;
    obj_family family;
    bool found;
} leftover_search;

static void visit_leftover(void *context, const char *name, bool is_folder)
{
    leftover_search *search = context;
    double number = 0;
    if (!is_folder && !search->found && obj_family_has(search->family, name, &number) &&
        (number >= search->save->file_count ||
         strcmp(name, path_name(search->save->files[(uint32_t)number].file.path)) != 0)) {
        search->found = !fail(search->save->error, MOTER_ERROR_FILE,
                              "%s: %s is there already and would join the sequence; remove the old "
                              "files or choose another name",
                              search->save->path, name);
    }
}

/* The keyframes come first among the files, before any companion. */
static bool name_keyframes(saver *save)
{
    const char *name = path_name(save->path), *folder = path_folder(&save->memory, save->path);
    const span counter = path_counter(save->path);
    leftover_search search = {save, {{name, counter.begin}, counter.end, false}, false};
    save->stem = folder ? obj_family_stem(&save->memory, folder, search.family) : nullptr;
    save->file_count = 0;
    for (uint32_t frame = 0; save->stem && frame < save->model->parts->frame_count; frame++) {
        pending_file *added = ARENA_APPEND(&save->memory, save->files, save->file_count);
        const char *path = path_numbered(&save->memory, save->path, frame);
        if (!added || !path) {
            return false;
        }
        added->file.path = path;
    }
    return save->stem && !(file_list(folder, visit_leftover, &search) && search.found);
}

bool write_obj(saver *save)
{
    if (!saver_drop_features(save, FEATURE_TAGS | FEATURE_FRAME_NAMES | FEATURE_OTHER_SKINS |
                                       FEATURE_MOVING_TEXTURES | FEATURE_GLOW) ||
        !saver_flatten(save) || (save->is_sequence && !name_keyframes(save))) {
        return false;
    }
    const moter_part *part = save->model->parts;
    if (part->triangle_count == 0 &&
        !saver_warn(save, "the model has no triangles, so the file has nothing to show")) {
        return false;
    }
    writer out = {save, part, .head.memory = &save->memory, .tail.memory = &save->memory};
    if (!part_merge_vertices(&save->memory, part, MERGE_COPIES, &out.points) ||
        !number_distinct(&save->memory, part->uvs, part->vertex_count, sizeof *part->uvs,
                         &out.uvs) ||
        !saver_drop_sides(save, &out.points) || !write_library(&out) || !write_tail(&out)) {
        return false;
    }
    if (!save->is_sequence) {
        write_keyframe(&out, 0, &save->out);
        return true;
    }
    save->lists_clips = true;
    save->write_keyframe = write_keyframe;
    save->keyframe_context = arena_copy(&save->memory, &out, 1, sizeof out);
    return save->keyframe_context;
}
