/* The look of the panels. Sizes are points, which the display's scale turns into pixels.
 * Drawing notes where things are, and input is matched against the last frame's notes. */
#pragma once

#include "base/error.h"
#include "render/overlay.h"

constexpr moter_color INK_PANEL = {18, 21, 28, 222};
constexpr moter_color INK_BRIGHT = {240, 243, 248, 255};
constexpr moter_color INK_DIM = {160, 169, 184, 255};
constexpr moter_color INK_FAINT = {255, 255, 255, 34};
constexpr moter_color INK_ACCENT = {255, 157, 66, 255};
constexpr moter_color INK_WARNING = {255, 211, 102, 255};

constexpr int TEXT_SMALL = 11;
constexpr int TEXT_BODY = 13;
constexpr int TEXT_TITLE = 15;
constexpr int GAP = 10;
constexpr int PADDING = 10;
constexpr int ROW = 21;

typedef enum hotspot_kind {
    HOTSPOT_PANEL,
    HOTSPOT_LIST,
    HOTSPOT_CLIP, /* value: the clip's index */
    HOTSPOT_PAUSE,
    HOTSPOT_TIMELINE, /* value: how many keyframes its width stands for */
} hotspot_kind;

typedef struct hotspot {
    hotspot_kind kind;
    rect area;
    uint32_t part, value;
} hotspot;

typedef struct widgets {
    overlay *layer;
    float scale;
    float width, height;
    moter_vec2 pointer; /* in pixels */
    hotspot spots[256];
    uint32_t spot_count;
} widgets;

typedef enum alignment { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } alignment;

typedef struct pen {
    float size;
    moter_color color;
    alignment align;
} pen;

void widgets_begin(widgets *ui, uint32_t width, uint32_t height, float display_scale);

void widgets_box(const widgets *ui, rect area, float radius, moter_color color);

/* A rounded box that keeps the mouse from the camera. */
void widgets_panel(widgets *ui, rect area, moter_color color);

/* One line, centred on the area's height and cut short to its width. Returns the width used. */
PRINTF_LIKE(4)
float widgets_label(const widgets *ui, rect area, pen style, const char *format, ...);

float widgets_text_width(const widgets *ui, float size, const char *text);

/* Wraps text to the area's width and returns its height. An ink of no alpha only measures. */
float widgets_paragraph(const widgets *ui, rect area, pen style, const char *text);

/* Returns whether the pointer is over it. */
bool widgets_add_hotspot(widgets *ui, hotspot spot);

/* The topmost at a pixel, or the first of a kind; nullptr if there is none. */
const hotspot *widgets_at(const widgets *ui, moter_vec2 pixel);
const hotspot *widgets_find(const widgets *ui, hotspot_kind kind);

static inline rect rect_inset(rect area, float sides, float ends)
{
    return (rect){area.x + sides, area.y + ends, area.width - 2 * sides, area.height - 2 * ends};
}

/* Each cuts a piece off the area and returns the piece. */

static inline rect rect_take_top(rect *area, float height)
{
    *area = (rect){area->x, area->y + height, area->width, area->height - height};
    return (rect){area->x, area->y - height, area->width, height};
}

static inline rect rect_take_bottom(rect *area, float height)
{
    area->height -= height;
    return (rect){area->x, area->y + area->height, area->width, height};
}

static inline rect rect_take_left(rect *area, float width)
{
    *area = (rect){area->x + width, area->y, area->width - width, area->height};
    return (rect){area->x - width, area->y, width, area->height};
}

static inline rect rect_take_right(rect *area, float width)
{
    area->width -= width;
    return (rect){area->x + area->width, area->y, width, area->height};
}
