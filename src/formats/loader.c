#include "formats/loader.h"

#include <stdio.h>

bool loader_read(loader *load, const char *path, source *file)
{
    const moter_files *files = load->options.files;
    *file = (source){.path = path, .error = load->error};
    return files->read(files->user, path, &file->bytes, load->error) &&
           strings_add(load->memory, &load->model->sources, path);
}

bool loader_read_if_present(loader *load, const char *path, source *file)
{
    const moter_files *files = load->options.files;
    *file = (source){.path = path, .error = load->error};
    return files->read(files->user, path, &file->bytes, nullptr) &&
           strings_add(load->memory, &load->model->sources, path);
}

bool loader_warn(loader *load, const char *format, ...)
{
    constexpr int MOST_WARNINGS = 100;
    char warning[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning, sizeof warning, format, arguments);
    va_end(arguments);
    moter_strings *warnings = &load->model->warnings;
    return strings_add(load->memory, warnings,
                       warnings->count < MOST_WARNINGS ? warning : "more warnings are left out");
}

bool loader_note_limit(loader *load, int64_t count, const char *what, const char *engine, int limit)
{
    return !load->options.outline || count <= limit ||
           loader_warn(load, "%lld %s pass %s's limit of %d", (long long)count, what, engine,
                       limit);
}

moter_part *loader_add_part(loader *load, uint32_t frame_count, uint32_t vertex_count,
                            uint32_t triangle_count)
{
    moter_model *model = load->model;
    if (model->part_count == MOTER_MAX_PARTS) {
        fail(load->error, MOTER_ERROR_LIMIT, "a model may have at most %d parts", MOTER_MAX_PARTS);
        return nullptr;
    }
    moter_part *part = &model->parts[model->part_count++];
    *part = (moter_part){.name = "",
                         .frame_count = frame_count,
                         .vertex_count = vertex_count,
                         .triangle_count = triangle_count};
    return part_allocate(load->memory, part) ? part : nullptr;
}

moter_clip *loader_add_clip(loader *load, const char *name, uint32_t first_frame,
                            uint32_t frame_count, bool loops)
{
    moter_model *model = load->model;
    const char *own_name = arena_string(load->memory, name);
    moter_clip *clip =
        own_name ? ARENA_APPEND(load->memory, model->clips, model->clip_count) : nullptr;
    if (clip) {
        *clip = (moter_clip){.name = own_name,
                             .first_frame = first_frame,
                             .frame_count = frame_count,
                             .loop_count = loops ? frame_count : 0,
                             .rate = model->rate,
                             .parts = (uint8_t)(1u << model->part_count >> 1)};
    }
    return clip;
}

bool loader_weld_uvs(loader *load, moter_part *part, const uint32_t *corner_uvs,
                     const moter_vec2 *uvs)
{
    if (load->options.outline || part->triangle_count == 0) {
        return true;
    }
    if (!part->normals && !part_compute_normals(load->memory, &load->scratch, part)) {
        return false;
    }
    uint32_t *chosen = part_split_vertices(load->memory, &load->scratch, part, corner_uvs);
    part->uvs = chosen ? ARENA_NEW(load->memory, moter_vec2, part->vertex_count) : nullptr;
    if (!part->uvs) {
        return false;
    }
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        part->uvs[i] = uvs[chosen[i]];
    }
    arena_release(&load->scratch, chosen);
    return true;
}
