/* What glTF has no place for, as notes in the document's `extras`. notes_read.c reads them. */
#include "formats/gltf/builder.h"

static json_t *describe_part(gltf_builder *out, uint32_t index)
{
    const moter_part *part = &out->save->model->parts[index];
    json_t *entry =
        json_pack("{s:o, s:I, s:I}", "name", gltf_json_text(out, part->name), "node",
                  (json_int_t)out->parts[index].mesh, "keyframes", (json_int_t)part->frame_count);
    if (index > 0) {
        gltf_set(out, entry, "parent", json_integer(part->parent));
        gltf_set(out, entry, "parentTag", json_integer(part->parent_tag));
    }
    for (uint32_t i = 0; part->frame_names && i < part->frame_count; i++) {
        gltf_append(out, entry, "frameNames", gltf_json_text(out, part->frame_names[i]));
    }
    for (uint32_t i = 0; i < part->tag_count; i++) {
        const moter_tag *tag = &part->tags[i];
        json_t *placements = gltf_json_floats(out, (const float *)tag->frames,
                                              (size_t)part->frame_count * GLTF_PLACEMENT_FLOATS);
        gltf_append(out, entry, "tags",
                    json_pack("{s:o, s:o}", "name", gltf_json_text(out, tag->name), "placements",
                              placements));
    }
    return entry;
}

static json_t *describe_clip(gltf_builder *out, const moter_clip *clip)
{
    json_t *entry = json_pack(
        "{s:o, s:I, s:I, s:I, s:f, s:b, s:b, s:i}", "name", gltf_json_text(out, clip->name),
        "first", (json_int_t)clip->first_frame, "keyframes", (json_int_t)clip->frame_count, "loop",
        (json_int_t)clip->loop_count, "rate", clip->rate, "reversed", clip->reversed, "default",
        clip->is_default, "parts", clip->parts);
    if (clip->holds) {
        gltf_set(out, entry, "holds", gltf_json_floats(out, clip->holds, clip->frame_count));
    }
    return entry;
}

void gltf_write_notes(gltf_builder *out)
{
    const moter_model *model = out->save->model;
    json_t *notes = json_pack("{s:I, s:f}", "fingerprint", (json_int_t)gltf_fingerprint(out->root),
                              "rate", model->rate);
    for (uint32_t i = 0; i < model->part_count; i++) {
        gltf_append(out, notes, "parts", describe_part(out, i));
    }
    for (uint32_t i = 0; i < model->clip_count; i++) {
        gltf_append(out, notes, "clips", describe_clip(out, &model->clips[i]));
    }
    gltf_set(out, out->root, "extras", json_pack("{s:o}", "moter", notes));
}
