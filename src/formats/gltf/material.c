/* How a surface looks: the base colour of its materials, and its vertices' UVs and colours. */
#include "formats/gltf/scene.h"
#include "formats/textures/textures.h"

#include <math.h>
#include <stdio.h>

static const moter_texture *read_image(gltf_document *doc, gltf_item image)
{
    const gltf_item uri = gltf_field(image, "uri");
    const char *text = gltf_string(doc, uri, nullptr);
    if (text && !gltf_is_data_uri(text)) {
        const char *path = gltf_uri_path(doc, text);
        return path ? texture_find(doc->load, path) : nullptr;
    }
    moter_bytes encoded = {};
    const gltf_item view = gltf_field(image, "bufferView");
    if (!(text ? gltf_decode_data_uri(doc, uri, &encoded)
               : gltf_view_bytes(doc, gltf_require(doc, view, "bufferViews"), &encoded))) {
        return nullptr;
    }
    const char *name = gltf_string(doc, gltf_field(image, "name"), "");
    name = *name ? name : arena_printf(doc->scratch, "image_%u", image.index);
    return name ? texture_add(doc->load, MOTER_TEXTURE_EMBEDDED, name, encoded) : nullptr;
}

static moter_wrap read_wrap(gltf_document *doc, gltf_item item)
{
    const uint32_t code = gltf_integer(doc, item, 0);
    return code == GLTF_WRAPS[MOTER_WRAP_CLAMP]    ? MOTER_WRAP_CLAMP
           : code == GLTF_WRAPS[MOTER_WRAP_MIRROR] ? MOTER_WRAP_MIRROR
                                                   : MOTER_WRAP_REPEAT;
}

static bool read_texture(gltf_document *doc, gltf_item use, moter_material *material)
{
    const gltf_item texture = gltf_require(doc, gltf_field(use, "index"), "textures");
    const gltf_item sampler = gltf_follow(doc, gltf_field(texture, "sampler"), "samplers");
    const gltf_item image = gltf_follow(doc, gltf_field(texture, "source"), "images");
    material->wrap[0] = read_wrap(doc, gltf_field(sampler, "wrapS"));
    material->wrap[1] = read_wrap(doc, gltf_field(sampler, "wrapT"));
    if (doc->failed || doc->load->texture_override) {
        return !doc->failed;
    }
    if (!image.json) {
        return loader_warn(doc->load, "texture %u has no PNG or JPEG picture", texture.index);
    }
    if (!doc->images[image.index]) {
        doc->images[image.index] = read_image(doc, image);
    }
    material->texture = doc->images[image.index];
    return material->texture;
}

/* Older files keep the base colour in an extension, under other names. */
static gltf_item base_color_field(gltf_item material, const char *key, const char *older_key)
{
    const gltf_item older = gltf_extension(material, "KHR_materials_pbrSpecularGlossiness");
    return older.json ? gltf_field(older, older_key)
                      : gltf_field(gltf_field(material, "pbrMetallicRoughness"), key);
}

static gltf_item texture_use(gltf_item material)
{
    return base_color_field(material, "baseColorTexture", "diffuseTexture");
}

static bool read_material(gltf_document *doc, gltf_item item, moter_material *material)
{
    float factor[4] = {1, 1, 1, 1};
    gltf_numbers(doc, base_color_field(item, "baseColorFactor", "diffuseFactor"), factor, 4);
    const char *mode = gltf_string(doc, gltf_field(item, "alphaMode"), "");
    const bool adds = json_is_true(gltf_field(gltf_field(item, "extras"), "additive").json);
    *material = (moter_material){
        .name = arena_string(doc->load->memory, gltf_string(doc, gltf_field(item, "name"), "")),
        .color = gltf_color_from_linear(factor),
        .alpha = strcmp(mode, "MASK") == 0    ? MOTER_ALPHA_MASK
                 : strcmp(mode, "BLEND") != 0 ? MOTER_ALPHA_OPAQUE
                 : adds                       ? MOTER_ALPHA_ADD
                                              : MOTER_ALPHA_BLEND,
        .alpha_cutoff = (float)gltf_number(doc, gltf_field(item, "alphaCutoff"), 0.5),
        .two_sided = json_is_true(gltf_field(item, "doubleSided").json)};
    const gltf_item use = texture_use(item);
    return material->name && (!use.json || read_texture(doc, use, material));
}

/* Skin 0 is the primitive's own material, and skin n is the document's variant n - 1. */
static bool read_variants(gltf_document *doc, gltf_item primitive, const moter_surface *surface)
{
    for (uint32_t skin = 1; skin < surface->material_count; skin++) {
        surface->materials[skin] = surface->materials[0];
    }
    const gltf_item mappings =
        gltf_field(gltf_extension(primitive, "KHR_materials_variants"), "mappings");
    for (uint32_t i = 0; i < gltf_length(doc, mappings); i++) {
        const gltf_item mapping = gltf_element(mappings, i);
        const gltf_item variants = gltf_field(mapping, "variants");
        const gltf_item item = gltf_require(doc, gltf_field(mapping, "material"), "materials");
        for (uint32_t k = 0; k < gltf_length(doc, variants); k++) {
            const uint32_t skin = gltf_integer(doc, gltf_element(variants, k), 0) + 1;
            if (skin < surface->material_count &&
                !read_material(doc, item, &surface->materials[skin])) {
                return false;
            }
        }
    }
    return !doc->failed;
}

static void read_uvs(gltf_document *doc, const gltf_primitive *primitive, gltf_item use,
                     moter_vec2 *uvs)
{
    const gltf_item transform = gltf_extension(use, "KHR_texture_transform");
    float offset[2] = {0, 0}, scale[2] = {1, 1};
    gltf_numbers(doc, gltf_field(transform, "offset"), offset, 2);
    gltf_numbers(doc, gltf_field(transform, "scale"), scale, 2);
    const float angle = (float)gltf_number(doc, gltf_field(transform, "rotation"), 0);
    const float cosine = cosf(angle), sine = sinf(angle);

    const uint32_t set = gltf_integer(doc, gltf_field(use, "texCoord"), 0);
    char name[24];
    snprintf(name, sizeof name, "TEXCOORD_%u",
             gltf_integer(doc, gltf_field(transform, "texCoord"), set));
    const gltf_item reference = gltf_field(gltf_field(primitive->item, "attributes"), name);
    const float *stored = reference.json
                              ? gltf_read_floats(doc, reference, 2, primitive->element_count).values
                              : nullptr;
    for (uint32_t i = 0; stored && i < primitive->vertex_count; i++) {
        const float *uv = stored + (size_t)primitive->picks[i] * 2;
        const float u = uv[0] * scale[0], v = uv[1] * scale[1];
        uvs[i] = (moter_vec2){offset[0] + u * cosine + v * sine, offset[1] - u * sine + v * cosine};
    }
}

static bool read_colors(gltf_document *doc, moter_part *part, const gltf_instance *instance)
{
    const gltf_primitive *primitive = instance->primitive;
    const gltf_item reference = gltf_field(gltf_field(primitive->item, "attributes"), "COLOR_0");
    if (!reference.json) {
        return true;
    }
    if (!part->colors) {
        part->colors = ARENA_NEW(doc->load->memory, moter_color, part->vertex_count);
        if (!part->colors) {
            return false;
        }
        memset(part->colors, 255, part->vertex_count * sizeof *part->colors);
    }
    const gltf_floats stored = gltf_read_floats(doc, reference, 0, primitive->element_count);
    for (uint32_t i = 0; stored.values && i < primitive->vertex_count; i++) {
        const float *color = stored.values + (size_t)primitive->picks[i] * stored.width;
        const float linear[] = {color[0], color[1], color[2], stored.width == 4 ? color[3] : 1};
        part->colors[instance->first_vertex + i] = gltf_color_from_linear(linear);
    }
    return stored.values;
}

bool gltf_paint(gltf_document *doc, moter_part *part, moter_surface *surface,
                const gltf_instance *instance)
{
    const gltf_item primitive = instance->primitive->item;
    const gltf_item material = gltf_follow(doc, gltf_field(primitive, "material"), "materials");
    if (!read_material(doc, material, surface->materials) ||
        !read_variants(doc, primitive, surface)) {
        return false;
    }
    if (doc->load->options.outline) {
        return true;
    }
    read_uvs(doc, instance->primitive, texture_use(material), part->uvs + instance->first_vertex);
    return read_colors(doc, part, instance) && !doc->failed;
}
