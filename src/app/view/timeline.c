/* The bar along the bottom: what is playing, and a track to drag. */
#include "app/view/viewer.h"

#include <math.h>

constexpr int BUTTON_WIDTH = 30;
constexpr int KNOB = 12;
constexpr int SPACING = 14;
constexpr int CLOSEST_MARKS = 4;

static void draw_button(viewer *view, rect area)
{
    widgets *ui = &view->ui;
    if (widgets_add_hotspot(ui, (hotspot){.kind = HOTSPOT_PAUSE, .area = area})) {
        widgets_box(ui, area, 6, INK_FAINT);
    }
    if (view->play.paused) {
        widgets_label(ui, area, (pen){TEXT_TITLE, INK_BRIGHT, ALIGN_CENTRE}, "▶");
        return;
    }
    const float x = area.x + area.width / 2, y = area.y + area.height / 2;
    widgets_box(ui, (rect){x - 5, y - 6, 4, 13}, 1, INK_BRIGHT);
    widgets_box(ui, (rect){x + 2, y - 6, 4, 13}, 1, INK_BRIGHT);
}

static void draw_captions(viewer *view, rect line, uint32_t frame)
{
    const widgets *ui = &view->ui;
    const moter_clip *clip = transport_clip(view);
    const char *const *names = view->stage.model->parts[view->play.lead].frame_names;
    const pen dim = {TEXT_BODY, INK_DIM, ALIGN_LEFT};

    const rect right = rect_take_right(&line, fminf(line.width * 0.3f, 220));
    widgets_label(ui, right, (pen){TEXT_BODY, INK_BRIGHT, ALIGN_RIGHT}, "%s%sframe %u",
                  names ? names[frame] : "", names && *names[frame] ? "  ·  " : "", frame);

    rect name = line;
    name.width /= 2;
    rect_take_left(&line,
                   SPACING + widgets_label(ui, name, (pen){TEXT_BODY, INK_ACCENT, ALIGN_LEFT}, "%s",
                                           *clip->name ? clip->name : "range"));
    rect_take_left(&line, widgets_label(ui, line, dim, "%s  ·  frames %u–%u%s  ·  %.3g a second",
                                        clip->loop_count ? "loops" : "once", clip->first_frame,
                                        clip->first_frame + clip->frame_count - 1,
                                        clip->reversed ? " reversed" : "", clip->rate));
    if (view->play.speed != 1) {
        widgets_label(ui, line, (pen){TEXT_BODY, INK_WARNING, ALIGN_LEFT}, "  × %g",
                      view->play.speed);
    }
}

static void draw_track(viewer *view, rect area, double position)
{
    widgets *ui = &view->ui;
    const moter_clip *clip = transport_clip(view);
    const uint32_t steps = clip->frame_count - (clip->loop_count == 0);
    widgets_add_hotspot(ui, (hotspot){HOTSPOT_TIMELINE, area, 0, steps});

    const float middle = area.y + area.height / 2, step = area.width / (float)MAX(steps, 1);
    const float played = clip->frame_count > 1 ? (float)position * step : 0;
    const uint32_t stride = (uint32_t)ceilf(CLOSEST_MARKS / fmaxf(step, 1e-3f));
    for (uint32_t i = 0; i < clip->frame_count; i += stride) {
        widgets_box(ui, (rect){area.x + (float)i * step, middle - 5, 1, 10}, 0,
                    (moter_color){255, 255, 255, 96});
    }
    widgets_box(ui, (rect){area.x, middle - 2, area.width, 4}, 2, (moter_color){84, 91, 105, 255});
    widgets_box(ui, (rect){area.x, middle - 2, played, 4}, 2, INK_ACCENT);
    widgets_box(ui, (rect){area.x + played - KNOB / 2.0f, middle - KNOB / 2.0f, KNOB, KNOB}, KNOB,
                INK_BRIGHT);
}

void timeline_draw(viewer *view, rect bar)
{
    widgets_panel(&view->ui, bar, INK_PANEL);
    rect inner = rect_inset(bar, PADDING, 5);
    draw_button(view, rect_inset(rect_take_left(&inner, BUTTON_WIDTH), 0, 6));
    rect_take_left(&inner, PADDING);
    rect_take_right(&inner, KNOB / 2.0f);

    const moter_clip *clip = transport_clip(view);
    const double position = transport_position(view);
    const uint32_t step = MIN((uint32_t)position, clip->frame_count - 1);
    draw_captions(view, rect_take_top(&inner, ROW),
                  clip->first_frame + (clip->reversed ? clip->frame_count - 1 - step : step));
    draw_track(view, inner, position);
}
