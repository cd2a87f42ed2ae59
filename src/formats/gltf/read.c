/* The course of reading glTF: the document, its scene, the keyframes to make, and then baking. */
#include "formats/formats.h"
#include "formats/gltf/scene.h"

/* Material variants become skins, after one for the materials that the primitives name. */
static bool name_skins(gltf_document *doc)
{
    const gltf_item variants =
        gltf_field(gltf_extension(doc->root, "KHR_materials_variants"), "variants");
    const uint32_t count = gltf_length(doc, variants);
    arena *memory = doc->load->memory;
    moter_strings *skins = &doc->load->model->skins;
    for (uint32_t i = 0; count > 0 && i <= count; i++) {
        const gltf_item name = gltf_field(gltf_element(variants, i - 1), "name");
        const char *copy = arena_string(memory, gltf_string(doc, name, i ? "" : "default"));
        const char **slot = copy ? ARENA_APPEND(memory, skins->items, skins->count) : nullptr;
        if (!slot) {
            return false;
        }
        *slot = copy;
    }
    return true;
}

static bool bake_scene(gltf_document *doc, const gltf_scene *scene)
{
    gltf_plan plan;
    const moter_part *part =
        gltf_plan_clips(doc, scene, &plan) ? gltf_bake(doc, scene, &plan) : nullptr;
    return part &&
           (part->triangle_count > 0 || loader_warn(doc->load, "the scene shows no triangles"));
}

bool read_gltf(loader *load, source *file)
{
    gltf_document doc;
    gltf_scene scene;
    const bool ok =
        gltf_open(&doc, load, file) && name_skins(&doc) && gltf_read_scene(&doc, &scene) &&
        (gltf_has_notes(&doc) ? gltf_read_by_notes(&doc, &scene) : bake_scene(&doc, &scene));
    json_decref(doc.root.json);
    return ok && !doc.failed;
}
