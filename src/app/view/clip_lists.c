/* A list of clips for each part that has any. */
#include "app/view/viewer.h"

#include <math.h>

constexpr int LIST_PADDING = 5;
constexpr int KEY_WIDTH = 15;

static uint32_t count_clips(const moter_model *model, uint32_t part, uint32_t below)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < below; i++) {
        count += model->clips[i].parts >> part & 1u;
    }
    return count;
}

static void draw_row(viewer *view, rect row, uint32_t part, uint32_t index, bool is_playing)
{
    widgets *ui = &view->ui;
    const moter_clip *clip = &view->stage.model->clips[index];
    const bool is_hovered = widgets_add_hotspot(ui, (hotspot){HOTSPOT_CLIP, row, part, index});
    if (is_playing || (is_hovered && view->drag == DRAG_NONE)) {
        moter_color ink = INK_FAINT;
        ink.a = is_playing ? ink.a : ink.a / 3;
        widgets_box(ui, row, 5, ink);
    }
    row = rect_inset(row, 6, 0);
    const rect key = rect_take_left(&row, KEY_WIDTH);
    if (index < 10) {
        widgets_label(ui, key, (pen){TEXT_SMALL, INK_DIM, ALIGN_LEFT}, "%u", index);
    }
    const uint32_t last = clip->first_frame + clip->frame_count - 1;
    const pen numbers = {TEXT_SMALL, INK_DIM, ALIGN_RIGHT};
    row.width -= 6 + (clip->frame_count == 1
                          ? widgets_label(ui, row, numbers, "%u", last)
                          : widgets_label(ui, row, numbers, "%u–%u", clip->first_frame, last));
    widgets_label(ui, row, (pen){TEXT_BODY, is_playing ? INK_ACCENT : INK_BRIGHT, ALIGN_LEFT}, "%s",
                  clip->name);
}

/* Returns the height used. */
static float draw_list(viewer *view, rect room, uint32_t part, bool has_heading)
{
    widgets *ui = &view->ui;
    const moter_model *model = view->stage.model;
    const float count = (float)count_clips(model, part, model->clip_count);
    const float frame = has_heading ? 2 * LIST_PADDING + ROW : 2 * LIST_PADDING;
    const float rows = fminf(count, floorf((room.height - frame) / ROW));
    if (rows < 1) {
        return 0;
    }
    const int32_t playing = transport_clip_index(view, part);
    float *scroll = &view->list_scroll[part];
    if (view->reveals_clip && playing >= 0) {
        const float place = (float)count_clips(model, part, (uint32_t)playing);
        *scroll = fminf(fmaxf(*scroll, place - rows + 1), place);
    }
    *scroll = fminf(fmaxf(*scroll, 0), count - rows);

    room.height = frame + rows * ROW;
    widgets_panel(ui, room, INK_PANEL);
    widgets_add_hotspot(ui, (hotspot){HOTSPOT_LIST, room, part, 0});
    rect inner = rect_inset(room, LIST_PADDING, LIST_PADDING);
    if (has_heading) {
        widgets_label(ui, rect_inset(rect_take_top(&inner, ROW), 6, 0),
                      (pen){TEXT_SMALL, part == view->play.lead ? INK_BRIGHT : INK_DIM, ALIGN_LEFT},
                      "%s", model->parts[part].name);
    }
    if (rows < count) {
        const float thumb = fmaxf(inner.height * rows / count, 12);
        const float top = inner.y + (inner.height - thumb) * roundf(*scroll) / (count - rows);
        widgets_box(ui, (rect){inner.x + inner.width, top, 3, thumb}, 1.5f,
                    (moter_color){255, 255, 255, 90});
    }
    uint32_t to_skip = (uint32_t)roundf(*scroll);
    for (uint32_t i = 0; i < model->clip_count && inner.height > ROW / 2.0f; i++) {
        if (!(model->clips[i].parts >> part & 1)) {
            continue;
        }
        if (to_skip > 0) {
            to_skip--;
        } else {
            draw_row(view, rect_take_top(&inner, ROW), part, i, (int32_t)i == playing);
        }
    }
    return room.height;
}

void clip_lists_draw(viewer *view, rect room)
{
    const moter_model *model = view->stage.model;
    uint32_t listed[MOTER_MAX_PARTS], count = 0;
    for (uint32_t part = 0; part < model->part_count; part++) {
        if (count_clips(model, part, model->clip_count) > 1) {
            listed[count++] = part;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        rect share = room;
        share.height = (room.height + GAP) / (float)(count - i) - GAP;
        rect_take_top(&room, draw_list(view, share, listed[i], count > 1) + GAP);
    }
    view->reveals_clip = false;
}
