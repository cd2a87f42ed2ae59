/* Telling the caller what a save lost. */
#include "base/vector.h"
#include "formats/quake/packed_frames.h"
#include "formats/saver.h"
#include "model/model.h"

#include <stdio.h>
#include <stdlib.h>

VPRINTF_LIKE(3)
static bool add_line(saver *save, moter_strings *lines, const char *format, va_list arguments)
{
    char line[512];
    vsnprintf(line, sizeof line, format, arguments);
    return strings_add(save->report.memory, lines, line);
}

bool saver_warn(saver *save, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const bool ok = add_line(save, &save->report.warnings, format, arguments);
    va_end(arguments);
    return ok;
}

bool saver_drop(saver *save, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const bool ok = add_line(save, &save->report.dropped, format, arguments);
    va_end(arguments);
    return ok;
}

void saver_note_position(saver *save, moter_vec3 wanted, moter_vec3 written)
{
    const double gap = vec3_length(vec3_sub(written, wanted));
    save->report.position_error = MAX(save->report.position_error, gap);
}

static unsigned material_features(const moter_material *material)
{
    const moter_texture *texture = real_texture(material);
    return (texture && texture->next ? FEATURE_MOVING_TEXTURES : 0) |
           (texture && texture->glow ? FEATURE_GLOW : 0) |
           (texture && (material->wrap[0] || material->wrap[1]) ? FEATURE_WRAP_MODES : 0) |
           (material->alpha == MOTER_ALPHA_MASK ? FEATURE_CUTOUTS : 0) |
           (material->alpha > MOTER_ALPHA_MASK ? FEATURE_BLENDING : 0) |
           (material->two_sided ? FEATURE_TWO_SIDES : FEATURE_ONE_SIDE);
}

static unsigned model_features(const moter_model *model)
{
    unsigned features = 0;
    for (const moter_part *part = model->parts; part < model->parts + model->part_count; part++) {
        features |= part->packing && part->packing->flags & ~(uint32_t)MDL_FLAG_HOLES
                        ? FEATURE_MDL_FLAGS
                        : 0;
        features |= part->tag_count ? FEATURE_TAGS : 0;
        features |= part->frame_names && part->frame_count > 1 ? FEATURE_FRAME_NAMES : 0;
        for (uint32_t i = 0; i < part->surface_count; i++) {
            features |= part->surfaces[i].material_count > 1 ? FEATURE_OTHER_SKINS : 0;
            features |= material_features(moter_surface_material(&part->surfaces[i], model->skin));
        }
    }
    return features;
}

bool saver_drop_features(saver *save, unsigned features)
{
    static const char *const NAMES[] = {"tags",
                                        "the names of keyframes",
                                        "the other skins (--skin chooses one)",
                                        "all but the first picture of an animated texture",
                                        "the glow of fullbright colours",
                                        "cut-out transparency",
                                        "blended transparency",
                                        "the back sides of two-sided faces",
                                        "the clamping or mirroring of textures",
                                        "the hiding of back faces (an open mesh shows both sides)",
                                        "the MDL's flags for trails and spinning"};
    features &= model_features(save->model);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (features >> i & 1 && !saver_drop(save, "%s", NAMES[i])) {
            return false;
        }
    }
    return true;
}

bool saver_drop_sides(saver *save, const numbering *points)
{
    moter_part written = *save->model->parts;
    const size_t corner_count = (size_t)written.triangle_count * 3;
    uint32_t *indices = ARENA_NEW(&save->memory, uint32_t, corner_count);
    for (size_t i = 0; indices && i < corner_count; i++) {
        indices[i] = points->firsts[points->numbers[written.indices[i]]];
    }
    written.indices = indices;
    return indices && saver_drop_features(save, part_is_solid(&written) ? FEATURE_TWO_SIDES
                                                                        : FEATURE_ONE_SIDE);
}

void moter_save_report_free(moter_save_report *report)
{
    if (report->memory) {
        arena_free(report->memory);
        free(report->memory);
    }
    *report = (moter_save_report){};
}
