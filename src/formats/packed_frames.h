/* The keyframes of MDL and MD2: a byte for each axis, and one that chooses a normal. */
#pragma once

#include "formats/loader.h"

enum { PACKED_VERTEX_SIZE = 4, PACKED_NAME_SIZE = 16 };

typedef struct packed_frame {
    moter_vec3 scale, translate; /* in Quake's axes */
    const uint8_t *name;         /* the vertices follow it */
} packed_frame;

/* Gives the part its positions, frame names and, if the file's are sound, normals.
 * Its indices must already be in place. */
bool packed_frames_read(loader *load, moter_part *part, const packed_frame *frames);
