/* The tutorial's text format. It names no texture and no rate, so those go into the settings. */
#include "base/text.h"
#include "formats/formats.h"
#include "formats/textures/skin_pack.h"
#include "model/merge.h"

/* The tutorial's reader has room for no more. */
constexpr int LONGEST_CLIP_NAME = 15;

static void write_clips(buffer *out, const moter_model *model)
{
    for (const moter_clip *clip = model->clips; clip < model->clips + model->clip_count; clip++) {
        const char *name = *clip->name ? clip->name : "clip";
        for (size_t i = 0; i < LONGEST_CLIP_NAME && name[i]; i++) {
            buffer_bytes(out, is_blank(name[i]) ? "_" : name + i, 1);
        }
        buffer_printf(out, " %d %u %u\n", clip->loop_count > 0, clip->first_frame,
                      clip->first_frame + clip->frame_count - 1);
    }
}

static void write_faces(buffer *out, const moter_part *part, const numbering *points,
                        const numbering *uvs)
{
    for (size_t corner = 0; corner < (size_t)part->triangle_count * 3; corner += 3) {
        for (size_t i = 0; i < 6; i++) {
            const uint32_t index =
                i < 3 ? points->numbers[part->indices[corner + i]] : uvs->numbers[corner + i - 3];
            buffer_integer(out, index + 1);
            buffer_string(out, i < 5 ? " " : "\n");
        }
    }
}

static void write_vertices(buffer *out, const moter_part *part, const numbering *points)
{
    for (uint32_t frame = 0; frame < part->frame_count; frame++) {
        for (uint32_t i = 0; i < points->count; i++) {
            const moter_vec3 at = part_positions(part, frame)[points->firsts[i]];
            buffer_floats(out, (float[]){at.x, -at.z, at.y}, 3);
            buffer_string(out, "\n");
        }
    }
}

bool write_mesh3danimx(saver *save)
{
    const bool is_own_format = saver_read_from(save, "MESH3DANIMX");
    if (!saver_drop_features(save, FEATURE_TAGS | FEATURE_FRAME_NAMES | FEATURE_OTHER_SKINS |
                                       FEATURE_MOVING_TEXTURES | FEATURE_GLOW | FEATURE_CUTOUTS |
                                       FEATURE_BLENDING) ||
        (!is_own_format && !saver_drop(save, "the normals (a reader computes new ones)")) ||
        !saver_flatten(save) || !saver_drop_hidden(save)) {
        return false;
    }
    /* Normals computed from a mesh that is cut along its seams would show every seam. */
    const merge_rule rule = is_own_format ? MERGE_COPIES : MERGE_COINCIDENT;
    const moter_model *model = save->model;
    const moter_part *part = model->parts;
    single_skin skin;
    numbering points, uvs;
    if (!skin_pack(save, (skin_limits){LARGEST_SKIN_SIDE, LARGEST_SKIN_SIDE, .tiles = true},
                   &skin) ||
        !part_merge_vertices(&save->memory, part, rule, &points) ||
        !saver_drop_sides(save, &points) ||
        !number_distinct(&save->memory, skin.corner_uvs, part->triangle_count * 3,
                         sizeof(moter_vec2), &uvs)) {
        return false;
    }
    buffer *out = &save->out;
    buffer_printf(out, "%u %u %u %u %u\n", part->triangle_count, uvs.count, points.count,
                  part->frame_count, model->clip_count);
    write_clips(out, model);
    write_faces(out, part, &points, &uvs);
    for (uint32_t i = 0; i < uvs.count; i++) {
        const moter_vec2 uv = skin.corner_uvs[uvs.firsts[i]];
        buffer_floats(out, (float[]){uv.x, 1 - uv.y}, 2);
        buffer_string(out, "\n");
    }
    write_vertices(out, part, &points);
    save->lists_clips = true;
    if (skin.texture->origin == MOTER_TEXTURE_MISSING) {
        return true;
    }
    save->settings_texture = saver_add_texture(save, skin.texture);
    return save->settings_texture;
}
