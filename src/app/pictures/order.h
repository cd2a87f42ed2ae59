/* What `moter render` was asked to make, once the options are known to go together. */
#pragma once

#include "app/options.h"
#include "base/file.h"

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

/* Lists the files that the pictures are made from. */
bool order_list_inputs(const order *asked, const moter_model *model, arena *memory,
                       file_ids *inputs);
