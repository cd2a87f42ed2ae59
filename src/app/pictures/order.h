/* What `moter render` was asked to make, once the options are known to go together. */
#pragma once

#include "app/options.h"

typedef enum output_kind {
    OUTPUT_STILL,
    OUTPUT_THUMBNAILS,
    OUTPUT_SHEET,
    OUTPUT_FRAMES,
    OUTPUT_GIF,
    OUTPUT_MP4,
    OUTPUT_WEBM,
} output_kind;

typedef struct order {
    options given; /* with the defaults of this kind filled in */
    output_kind kind;
} order;

/* Fails for wrong usage. */
bool order_read(order *asked, const options *given, moter_error *error);

/* The output's name with `number` in place of its "%04d". */
char *order_frame_path(const order *asked, arena *memory, uint32_t number);

/* Fails if the file at `path` is one that the pictures are made from. */
bool order_may_replace(const order *asked, const moter_model *model, const char *path,
                       moter_error *error);
