/* Lines in the world, and boxes and text on the screen. Shapes gather until a draw, which takes one
 * call. Screen positions are pixels from the top left. */
#pragma once

#include "base/text.h"

#include <moter/gl.h>

constexpr int OVERLAY_MOST_LINES = 60000;

typedef struct rect {
    float x, y, width, height;
} rect;

typedef struct overlay overlay;

/* `font` is trusted TrueType data that outlives the overlay. */
overlay *overlay_create(moter_renderer *renderer, moter_bytes font, moter_error *error);
void overlay_free(overlay *layer);

void overlay_line(overlay *layer, moter_vec3 from, moter_vec3 to, moter_color color);
bool overlay_draw_lines(overlay *layer, const moter_view *view, bool depth_tested,
                        moter_error *error);

void overlay_box(overlay *layer, rect box, float radius, moter_color color);

/* `size` is the em in pixels. Bytes that are not UTF-8 show as Latin-1. */
void overlay_text(overlay *layer, float x, float baseline, float size, moter_color color,
                  span text);

/* Shortens `text` to what fits in `room`, and returns its width. */
float overlay_fit(overlay *layer, float size, span *text, float room);

bool overlay_draw_screen(overlay *layer, uint32_t width, uint32_t height, moter_error *error);
