/* One picture for a whole mesh, for the formats that know no materials or colours. */
#pragma once

#include "formats/saver.h"

/* For formats that set no limit of their own: every graphics card takes this. */
constexpr int LARGEST_SKIN_SIDE = 4096;

#define SKIN_SHRUNK "detail of the textures, to fit one skin of %ux%u"

typedef struct skin_limits {
    uint32_t width, height; /* the largest picture to pack into */
    uint32_t least_side;    /* a smaller texture is magnified, where UVs snap to texels */
    bool tiles;             /* UVs may leave the picture */
} skin_limits;

typedef struct single_skin {
    const moter_texture *texture; /* never nullptr, but it may be a missing one */
    moter_vec2 *corner_uvs;       /* three a triangle */
    bool is_own;                  /* the model's one texture, untouched, with the model's UVs */
} single_skin;

/* Works on the saver's only part, in its chosen skin. Where one of the model's textures will not
 * do, textures, colours and tiles are painted side by side into a new picture. */
bool skin_pack(saver *save, skin_limits limits, single_skin *skin);

/* Whether a picture alone cannot show the surface, because of its colour or its vertices'. */
bool surface_is_tinted(const moter_part *part, const moter_surface *surface, uint32_t skin);

/* How many of the model's skins can be written beside each other: all, or only the packed one. */
uint32_t skin_choice_count(const saver *save, const single_skin *skin);

/* How many times a picture has to be magnified to reach the least side. */
static inline uint32_t skin_magnification(const moter_image *image, uint32_t least_side)
{
    return MAX(least_side / MAX(MAX(image->width, image->height), 1), 1);
}
