/* Materials, with their pictures embedded. */
#include "formats/gltf/builder.h"
#include "image/image.h"

#include <string.h>

/* glTF cannot add light. Blending comes nearest when brightness has been turned into alpha. */
static moter_bytes additive_picture(saver *save, const moter_texture *texture)
{
    const moter_image *image = saver_pixels(save, texture);
    moter_texture blended = {};
    if (!image || !image_allocate(&save->memory, &blended.image, image->width, image->height)) {
        return (moter_bytes){};
    }
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const moter_color color = image->pixels[i];
        const int brightest = MAX(color.r, MAX(color.g, color.b)), divisor = MAX(brightest, 1);
        blended.image.pixels[i] =
            (moter_color){(uint8_t)(color.r * 255 / divisor), (uint8_t)(color.g * 255 / divisor),
                          (uint8_t)(color.b * 255 / divisor), (uint8_t)(color.a * brightest / 255)};
    }
    return saver_picture(save, &blended);
}

static uint32_t write_image(gltf_builder *out, const moter_texture *texture, bool additive)
{
    uint32_t *known = &out->images[2 * texture->index + additive];
    if (*known) {
        return *known - 1;
    }
    const moter_bytes picture =
        additive ? additive_picture(out->save, texture) : saver_picture(out->save, texture);
    out->failed |= picture.size == 0;
    const gltf_view view = gltf_add_view(out, VIEW_DATA, picture.size, 1);
    if (view.bytes && picture.data) {
        memcpy(view.bytes, picture.data, picture.size);
    }
    json_t *image = json_pack("{s:o, s:s, s:I}", "name", gltf_json_stem(out, texture->path),
                              "mimeType", image_is_jpeg(picture) ? "image/jpeg" : "image/png",
                              "bufferView", (json_int_t)view.index);
    *known = gltf_append(out, out->root, "images", image) + 1;
    return *known - 1;
}

static uint32_t write_texture(gltf_builder *out, const moter_material *material)
{
    const bool additive = material->alpha == MOTER_ALPHA_ADD;
    json_t *texture =
        json_pack("{s:I}", "source", (json_int_t)write_image(out, material->texture, additive));
    if (material->wrap[0] != MOTER_WRAP_REPEAT || material->wrap[1] != MOTER_WRAP_REPEAT) {
        json_t *sampler =
            json_pack("{s:I, s:I}", "wrapS", (json_int_t)GLTF_WRAPS[material->wrap[0]], "wrapT",
                      (json_int_t)GLTF_WRAPS[material->wrap[1]]);
        gltf_set(out, texture, "sampler", json_integer(gltf_append_once(out, "samplers", sampler)));
    }
    return gltf_append_once(out, "textures", texture);
}

uint32_t gltf_write_material(gltf_builder *out, const moter_material *material)
{
    float factor[4];
    gltf_color_to_linear(material->color, factor);
    json_t *surface = json_pack("{s:o, s:i}", "baseColorFactor", gltf_json_floats(out, factor, 4),
                                "metallicFactor", 0);
    if (real_texture(material)) {
        gltf_set(out, surface, "baseColorTexture",
                 json_pack("{s:I}", "index", (json_int_t)write_texture(out, material)));
    } else if (material->texture) {
        out->failed |=
            !saver_drop(out->save, "the texture '%s', which is missing", material->texture->path);
    }
    static const char *const MODES[] = {[MOTER_ALPHA_OPAQUE] = "OPAQUE",
                                        [MOTER_ALPHA_MASK] = "MASK",
                                        [MOTER_ALPHA_BLEND] = "BLEND",
                                        [MOTER_ALPHA_ADD] = "BLEND"};
    json_t *entry = json_pack("{s:o, s:o, s:s, s:b}", "name", gltf_json_text(out, material->name),
                              "pbrMetallicRoughness", surface, "alphaMode", MODES[material->alpha],
                              "doubleSided", material->two_sided);
    if (material->alpha == MOTER_ALPHA_MASK) {
        gltf_set(out, entry, "alphaCutoff", json_real(MAX(material->alpha_cutoff, 0)));
    }
    if (material->alpha == MOTER_ALPHA_ADD) {
        gltf_set(out, entry, "extras", json_pack("{s:b}", "additive", true));
        out->failed |= !saver_warn(out->save, "glTF has no additive blending, so other programs "
                                              "will show such surfaces as translucent");
    }
    return gltf_append_once(out, "materials", entry);
}
