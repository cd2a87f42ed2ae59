#include "app/view/widgets.h"

#include "base/arena.h"

#include <math.h>
#include <stdio.h>

/* A window smaller than this shrinks the panels rather than crowd them. */
constexpr float SMALLEST_WIDTH = 640;
constexpr float SMALLEST_HEIGHT = 480;
constexpr float PANEL_RADIUS = 8;
constexpr float LINE_SPACING = 1.4f;

void widgets_begin(widgets *ui, uint32_t width, uint32_t height, float display_scale)
{
    const float roomiest = fminf((float)width / SMALLEST_WIDTH, (float)height / SMALLEST_HEIGHT);
    ui->scale = fminf(display_scale, fmaxf(roomiest, 0.45f));
    ui->width = (float)width / ui->scale;
    ui->height = (float)height / ui->scale;
    ui->spot_count = 0;
}

void widgets_box(const widgets *ui, rect area, float radius, moter_color color)
{
    const float scale = ui->scale;
    overlay_box(ui->layer,
                (rect){area.x * scale, area.y * scale, area.width * scale, area.height * scale},
                radius * scale, color);
}

void widgets_panel(widgets *ui, rect area, moter_color color)
{
    widgets_box(ui, area, PANEL_RADIUS, color);
    widgets_add_hotspot(ui, (hotspot){.kind = HOTSPOT_PANEL, .area = area});
}

static float baseline_in(const widgets *ui, rect area, float size)
{
    constexpr float HALF_CAPITAL = 0.365f;
    return (area.y + area.height / 2 + size * HALF_CAPITAL) * ui->scale;
}

float widgets_text_width(const widgets *ui, float size, const char *text)
{
    span whole = span_of(text);
    return overlay_fit(ui->layer, size * ui->scale, &whole, INFINITY) / ui->scale;
}

float widgets_label(const widgets *ui, rect area, pen style, const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    const float size = style.size * ui->scale, room = area.width * ui->scale;
    const bool fits = widgets_text_width(ui, style.size, text) <= area.width + 0.5f;
    span shown = span_of(text), ellipsis = span_of(fits ? "" : "…");
    const float tail = overlay_fit(ui->layer, size, &ellipsis, room);
    const float width = overlay_fit(ui->layer, size, &shown, fits ? INFINITY : room - tail);
    const float x = roundf(area.x * ui->scale + (room - width - tail) * (float)style.align / 2);
    const float baseline = baseline_in(ui, area, style.size);
    overlay_text(ui->layer, x, baseline, size, style.color, shown);
    overlay_text(ui->layer, x + width, baseline, size, style.color, ellipsis);
    return (width + tail) / ui->scale;
}

float widgets_paragraph(const widgets *ui, rect area, pen style, const char *text)
{
    const float size = style.size * ui->scale;
    rect row = {area.x, area.y, area.width, roundf(style.size * LINE_SPACING)};
    for (span rest = span_trim(span_of(text));
         !span_is_empty(rest) && row.y + row.height <= area.y + area.height;) {
        span line = rest;
        overlay_fit(ui->layer, size, &line, area.width * ui->scale);
        const char *space = line.end;
        while (line.end < rest.end && space > line.begin && !is_blank(*space)) {
            space--;
        }
        line.end = space > line.begin ? space : MAX(line.end, line.begin + 1);
        if (style.color.a) {
            overlay_text(ui->layer, roundf(area.x * ui->scale), baseline_in(ui, row, style.size),
                         size, style.color, line);
        }
        rest = span_trim((span){line.end, rest.end});
        row.y += row.height;
    }
    return row.y - area.y;
}

static bool covers(const widgets *ui, rect area, moter_vec2 pixel)
{
    const float x = pixel.x / ui->scale - area.x, y = pixel.y / ui->scale - area.y;
    return x >= 0 && x < area.width && y >= 0 && y < area.height;
}

bool widgets_add_hotspot(widgets *ui, hotspot spot)
{
    if (ui->spot_count < COUNT_OF(ui->spots)) {
        ui->spots[ui->spot_count++] = spot;
    }
    return covers(ui, spot.area, ui->pointer);
}

const hotspot *widgets_at(const widgets *ui, moter_vec2 pixel)
{
    for (uint32_t i = ui->spot_count; i-- > 0;) {
        if (covers(ui, ui->spots[i].area, pixel)) {
            return &ui->spots[i];
        }
    }
    return nullptr;
}

const hotspot *widgets_find(const widgets *ui, hotspot_kind kind)
{
    for (uint32_t i = 0; i < ui->spot_count; i++) {
        if (ui->spots[i].kind == kind) {
            return &ui->spots[i];
        }
    }
    return nullptr;
}
