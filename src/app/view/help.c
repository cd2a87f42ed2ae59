/* The table of keys, in two columns. */
#include "app/view/bindings.h"

#include <math.h>

constexpr int COLUMN_WIDTH = 310;
constexpr int HELP_PADDING = 20;
constexpr int HEADING = 26;

/* The second column starts with the first group past the middle. */
static size_t second_column_start()
{
    size_t start = BINDING_COUNT * 2 / 5;
    while (start < BINDING_COUNT && !BINDINGS[start].group) {
        start++;
    }
    return start;
}

static float column_height(size_t begin, size_t end)
{
    float height = 0;
    for (size_t i = begin; i < end; i++) {
        height += BINDINGS[i].group ? HEADING + ROW : ROW;
    }
    return height;
}

static float widest_key(const widgets *ui, const binding *group)
{
    float width = 0;
    for (const binding *row = group;
         row < BINDINGS + BINDING_COUNT && (row == group || !row->group); row++) {
        width = fmaxf(width, widgets_text_width(ui, TEXT_BODY, row->keys));
    }
    return width;
}

static void draw_column(const viewer *view, rect column, size_t begin, size_t end)
{
    const widgets *ui = &view->ui;
    float key_width = 0;
    for (const binding *row = BINDINGS + begin; row < BINDINGS + end; row++) {
        rect heading = rect_take_top(&column, row->group ? HEADING : 0);
        if (row->group) {
            key_width = widest_key(ui, row);
            widgets_label(ui, rect_take_bottom(&heading, ROW),
                          (pen){TEXT_BODY, INK_ACCENT, ALIGN_LEFT}, "%s", row->group);
        }
        rect line = rect_take_top(&column, ROW);
        widgets_label(ui, rect_take_left(&line, key_width + 14),
                      (pen){TEXT_BODY, INK_BRIGHT, ALIGN_LEFT}, "%s", row->keys);
        const float used =
            widgets_label(ui, line, (pen){TEXT_BODY, INK_DIM, ALIGN_LEFT}, "%s", row->meaning);
        if (row->flag && binding_is_on(view, row)) {
            widgets_box(ui, (rect){line.x + used + 7, line.y + 8, 6, 6}, 3, INK_ACCENT);
        }
    }
}

void help_draw(viewer *view)
{
    widgets *ui = &view->ui;
    const size_t split = second_column_start();
    const float width = 2 * COLUMN_WIDTH - 20 + 2 * HELP_PADDING;
    const float height =
        fmaxf(column_height(0, split), column_height(split, BINDING_COUNT)) + HELP_PADDING + 5;
    const rect panel = {(ui->width - width) / 2, (ui->height - height) / 2, width, height};
    widgets_panel(ui, panel, (moter_color){18, 21, 28, 240});

    rect inner = rect_inset(panel, HELP_PADDING, PADDING);
    draw_column(view, rect_take_right(&inner, COLUMN_WIDTH), split, BINDING_COUNT);
    draw_column(view, inner, 0, split);
}
