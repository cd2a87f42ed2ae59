/* The quick way through a sequence's later files, which mostly differ only in their vertices. */
#include "formats/obj/obj.h"
#include "formats/obj/obj_scan.h"

static bool has_color(const obj_file *file, uint32_t vertex, const float *channels)
{
    const moter_vec3 color =
        vertex < file->color_count ? file->colors[vertex] : (moter_vec3){1, 1, 1};
    return color.x == channels[0] && color.y == channels[1] && color.z == channels[2];
}

bool obj_parse_repeat(span text, const obj_file *first, obj_pose *pose)
{
    uint32_t position_count = 0, normal_count = 0, run_count = 0;
    const char *const end = text.end;
    for (const char *at = text.begin; (at = next_statement(at, end)) < end;) {
        const statement kind = statement_at(at, end);
        if (kind == POSITION) {
            float values[MOST_NUMBERS];
            at++;
            const int count = scan_numbers(&at, end, values);
            if (position_count == first->position_count || !is_position_count(count)) {
                return false;
            }
            pose->is_recolored |= count > 4 ? !has_color(first, position_count, values + 3)
                                            : first->color_count == first->position_count;
            memcpy(&pose->positions[position_count++], values, sizeof(moter_vec3));
        } else if (kind == NORMAL) {
            at += 2;
            if (pose->normals && normal_count < first->normal_count) {
                pose->normals[normal_count] = scan_normal(&at, end);
            }
            normal_count++;
        } else if (kind != OTHER) {
            const obj_run *run = run_count < first->run_count ? &first->runs[run_count++] : nullptr;
            const size_t size = run ? MIN(span_length(run->text), (size_t)(end - at)) : 0;
            if (!run || !span_is_same(run->text, (span){at, at + size}) ||
                line_end(at + size, end) != at + size || run->positions_before != position_count ||
                run->normals_before != normal_count) {
                return false;
            }
            at += size;
        } else if (!pose->library.begin) {
            span rest = {at, line_end(at, end)};
            if (span_equals(span_take_word(&rest), "mtllib")) {
                pose->library = obj_name(rest);
            }
        }
        at = line_end(at, end);
    }
    return position_count == first->position_count && normal_count == first->normal_count &&
           run_count == first->run_count;
}
