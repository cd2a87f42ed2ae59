/* PCX with 8 bits a plane: indexed, RGB or RGBA. Reach it through image.h. */
#pragma once

#include <moter/types.h>

bool is_pcx(moter_bytes encoded);

/* Both return false for a damaged file. */
bool pcx_measure(moter_bytes encoded, uint32_t *width, uint32_t *height);
bool pcx_decode_into(moter_bytes encoded, const moter_image *image);
