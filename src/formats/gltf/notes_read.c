/* A file that moter wrote. Its notes say which node holds each part, whose morph targets are the
 * keyframes, and what glTF cannot: which clips loop, their rates, and the tags in every keyframe.
 */
#include "formats/gltf/scene.h"

static gltf_item notes_of(const gltf_document *doc)
{
    return gltf_field(gltf_field(doc->root, "extras"), "moter");
}

bool gltf_has_notes(gltf_document *doc)
{
    const json_t *stated = gltf_field(notes_of(doc), "fingerprint").json;
    return json_is_number(stated) && json_number_value(stated) == gltf_fingerprint(doc->root.json);
}

static const char *name_of(gltf_document *doc, gltf_item item)
{
    return gltf_string(doc, gltf_field(item, "name"), "");
}

static bool read_frame_names(gltf_document *doc, gltf_item list, moter_part *part)
{
    if (!list.json) {
        return true;
    }
    part->frame_names = ARENA_NEW(doc->load->memory, const char *, part->frame_count);
    for (uint32_t i = 0; part->frame_names && i < part->frame_count; i++) {
        const char *name = gltf_string(doc, gltf_element(list, i), "");
        part->frame_names[i] = arena_string(doc->load->memory, name);
        if (!part->frame_names[i]) {
            return false;
        }
    }
    return part->frame_names;
}

static bool read_tags(gltf_document *doc, gltf_item list, moter_part *part)
{
    const uint32_t size = part->frame_count * GLTF_PLACEMENT_FLOATS;
    for (uint32_t i = 0; i < gltf_length(doc, list) && !doc->failed; i++) {
        const gltf_item item = gltf_element(list, i), placements = gltf_field(item, "placements");
        if (!placements.json) {
            return gltf_fail(doc, item, "a tag has no \"placements\"");
        }
        const moter_tag *tag = gltf_add_tag(doc->load->memory, part, name_of(doc, item));
        if (!tag) {
            return false;
        }
        gltf_numbers(doc, placements, (float *)tag->frames, size);
    }
    return !doc->failed;
}

static bool read_part(gltf_document *doc, const gltf_scene *scene, gltf_item item)
{
    const gltf_plan plan = {.only_node = gltf_require(doc, gltf_field(item, "node"), "nodes").index,
                            .frame_count = gltf_integer(doc, gltf_field(item, "keyframes"), 1)};
    if (doc->failed || plan.frame_count == 0) {
        return gltf_fail(doc, item, "a part has no keyframes");
    }
    scene->nodes[plan.only_node].parent = GLTF_NONE; /* a part lies in its own space */
    moter_part *part = gltf_bake(doc, scene, &plan);
    if (!part) {
        return false;
    }
    part->name = arena_string(doc->load->memory, name_of(doc, item));
    part->parent = gltf_integer(doc, gltf_field(item, "parent"), 0);
    part->parent_tag = gltf_integer(doc, gltf_field(item, "parentTag"), 0);
    return part->name && read_frame_names(doc, gltf_field(item, "frameNames"), part) &&
           read_tags(doc, gltf_field(item, "tags"), part);
}

static bool read_clip(gltf_document *doc, gltf_item item)
{
    const uint32_t first = gltf_integer(doc, gltf_field(item, "first"), 0);
    const uint32_t count = gltf_integer(doc, gltf_field(item, "keyframes"), 1);
    moter_clip *clip = loader_add_clip(doc->load, name_of(doc, item), first, count, false);
    if (!clip) {
        return false;
    }
    clip->loop_count = gltf_integer(doc, gltf_field(item, "loop"), 0);
    clip->rate = gltf_number(doc, gltf_field(item, "rate"), clip->rate);
    clip->reversed = json_is_true(gltf_field(item, "reversed").json);
    clip->is_default = json_is_true(gltf_field(item, "default").json);
    clip->parts = (uint8_t)gltf_integer(doc, gltf_field(item, "parts"), 1);
    const gltf_item list = gltf_field(item, "holds");
    if (!list.json) {
        return true;
    }
    float *holds = ARENA_NEW(doc->load->memory, float, gltf_length(doc, list));
    clip->holds = holds;
    return holds && gltf_numbers(doc, list, holds, count);
}

bool gltf_read_by_notes(gltf_document *doc, const gltf_scene *scene)
{
    const gltf_item notes = notes_of(doc);
    const gltf_item parts = gltf_field(notes, "parts"), clips = gltf_field(notes, "clips");
    moter_model *model = doc->load->model;
    model->rate = gltf_number(doc, gltf_field(notes, "rate"), model->rate);
    if (!(model->rate > 0) || gltf_length(doc, parts) == 0) {
        return gltf_fail(doc, notes, "moter's notes in \"extras\" lack a rate or a part");
    }
    for (uint32_t i = 0; i < gltf_length(doc, parts); i++) {
        if (!read_part(doc, scene, gltf_element(parts, i))) {
            return false;
        }
    }
    for (uint32_t i = 0; i < gltf_length(doc, clips); i++) {
        if (!read_clip(doc, gltf_element(clips, i))) {
            return false;
        }
    }
    return true;
}
