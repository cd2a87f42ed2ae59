#include "base/vector.h"
#include "formats/formats.h"

static void write_row(buffer *out, const char *keyword, const float *values, int count)
{
    buffer_string(out, keyword);
    for (int i = 0; i < count; i++) {
        buffer_string(out, " ");
        buffer_float(out, values[i]);
    }
    buffer_string(out, "\n");
}

static bool write_part(saver *save, uint32_t index, const moter_stance *stance, uint64_t base)
{
    const moter_part *part = &save->model->parts[index];
    moter_vec3 *positions = ARENA_NEW(&save->memory, moter_vec3, part->vertex_count);
    moter_vec3 *normals = ARENA_NEW(&save->memory, moter_vec3, part->vertex_count);
    if (!positions || !normals) {
        return false;
    }
    moter_part_blend(part, stance->poses[index], positions, normals);
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        const moter_vec3 at = place_point(&stance->placements[index], positions[i]);
        const moter_vec3 normal = place_direction(&stance->placements[index], normals[i]);
        write_row(&save->out, "v", (float[]){at.x, at.y, at.z}, 3);
        write_row(&save->out, "vt", (float[]){part->uvs[i].x, 1 - part->uvs[i].y}, 2);
        write_row(&save->out, "vn", (float[]){normal.x, normal.y, normal.z}, 3);
    }
    for (size_t corner = 0; corner < (size_t)part->triangle_count * 3; corner++) {
        for (int i = 0; i < 3; i++) {
            buffer_string(&save->out, i ? "/" : corner % 3 ? " " : "f ");
            buffer_integer(&save->out, base + part->indices[corner]);
        }
        buffer_string(&save->out, corner % 3 == 2 ? "\n" : "");
    }
    return true;
}

bool write_obj(saver *save)
{
    moter_stance stance;
    moter_action action = {0};
    moter_action_play(&action, save->model, NULL, 0, 0, NULL);
    moter_action_stance(&action, save->model, 0, &stance);
    uint64_t base = 1;
    for (uint32_t i = 0; i < save->model->part_count; i++) {
        if (!write_part(save, i, &stance, base)) {
            return false;
        }
        base += save->model->parts[i].vertex_count;
    }
    return true;
}
