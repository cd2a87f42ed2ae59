/* Lays the panels out, and draws the small ones. */
#include "app/view/viewer.h"
#include "base/path.h"

#include <math.h>
#include <string.h>

constexpr int SIDE_WIDTH = 216;
constexpr int COUNTS_WIDTH = 250;
constexpr int TITLE_HEIGHT = 50;
constexpr int BAR_HEIGHT = 52;
constexpr int CHIP_HEIGHT = 28;

/* A load that is over sooner needs no bar. */
constexpr double PROGRESS_DELAY = 0.2;

/* The name with its folder if that fits, since a game has a hundred files called tris.md2. */
static const char *longest_tail(const widgets *ui, const char *path, float room)
{
    const char *name = path + strlen(path);
    for (int parts = 0; parts < 2 && name > path; parts++) {
        const char *longer = name - 1;
        while (longer > path && longer[-1] != '/') {
            longer--;
        }
        name = parts == 0 || widgets_text_width(ui, TEXT_TITLE, longer) <= room ? longer : name;
    }
    return name;
}

static void draw_title(viewer *view, rect area)
{
    const shelf *models = &view->models;
    const moter_model *model = view->stage.model;
    const char *path = models->paths.count ? models->paths.items[models->index] : "MoTer";
    widgets_panel(&view->ui, area, INK_PANEL);
    rect inner = rect_inset(area, PADDING + 1, 6);
    widgets_label(&view->ui, rect_take_top(&inner, ROW), (pen){TEXT_TITLE, INK_BRIGHT, ALIGN_LEFT},
                  "%s", longest_tail(&view->ui, path, inner.width));
    if (models->paths.count > 1) {
        inner.width -=
            GAP + widgets_label(&view->ui, inner, (pen){TEXT_SMALL, INK_DIM, ALIGN_RIGHT},
                                "%u of %u", models->index + 1, models->paths.count);
    }
    const bool has_skins = model && model->skins.count > 1;
    widgets_label(&view->ui, inner, (pen){TEXT_SMALL, INK_DIM, ALIGN_LEFT}, "%s%s%s",
                  model ? model->format : "", has_skins ? "  ·  skin " : "",
                  has_skins ? path_name(model->skins.items[view->stage.style.skin]) : "");
}

/* Takes its width off the right of `row`. */
static void draw_chip(widgets *ui, rect *row, moter_color ink, const char *text, const char *widest)
{
    const rect chip =
        rect_take_right(row, widgets_text_width(ui, TEXT_SMALL, widest) + 2 * PADDING);
    rect_take_right(row, GAP / 2.0f);
    widgets_panel(ui, chip, INK_PANEL);
    widgets_label(ui, chip, (pen){TEXT_SMALL, ink, ALIGN_CENTRE}, "%s", text);
}

static void draw_chips(viewer *view, rect row)
{
    static const char HINT[] = "0–9 clips  ·  Space pause  ·  H help";
    char text[64] = "paused";
    if (!view->play.paused) {
        snprintf(text, sizeof text, "%.0f fps", view->meter.rate);
    }
    draw_chip(&view->ui, &row, INK_BRIGHT, text, "000 fps");
    draw_chip(&view->ui, &row, INK_DIM, HINT, HINT);
    const uint32_t warnings = view->stage.model ? view->stage.model->warnings.count : 0;
    if (warnings > 0 && !view->show.counts) {
        snprintf(text, sizeof text, "I  %u warning%s", warnings, warnings > 1 ? "s" : "");
        draw_chip(&view->ui, &row, INK_WARNING, text, text);
    }
}

static void draw_figure(const widgets *ui, rect *room, const char *name, double value, int decimals,
                        const char *unit)
{
    const rect row = rect_take_top(room, ROW);
    widgets_label(ui, row, (pen){TEXT_BODY, INK_DIM, ALIGN_LEFT}, "%s", name);
    widgets_label(ui, row, (pen){TEXT_BODY, INK_BRIGHT, ALIGN_RIGHT}, "%.*f%s", decimals, value,
                  unit);
}

static float draw_warnings(const viewer *view, rect room, moter_color ink)
{
    const moter_strings warnings = view->stage.model->warnings;
    const float top = room.y;
    for (uint32_t i = 0; i < warnings.count && room.height > ROW; i++) {
        rect_take_top(&room, 6);
        rect_take_top(&room, widgets_paragraph(&view->ui, room, (pen){TEXT_SMALL, ink, ALIGN_LEFT},
                                               warnings.items[i]));
    }
    return room.y - top;
}

static void draw_counts(viewer *view, rect room)
{
    constexpr int FIGURES = 7;
    const moter_model *model = view->stage.model;
    double triangles = 0, vertices = 0, frames = 0;
    for (const moter_part *part = model->parts; part < model->parts + model->part_count; part++) {
        triangles += part->triangle_count;
        vertices += part->vertex_count;
        frames = fmax(frames, part->frame_count);
    }
    rect figures = rect_inset(room, PADDING + 1, 7), below = figures;
    rect_take_top(&below, FIGURES * ROW);
    room.height = FIGURES * ROW + 14 + draw_warnings(view, below, (moter_color){});
    widgets_panel(&view->ui, room, INK_PANEL);

    const widgets *ui = &view->ui;
    const frame_meter *meter = &view->meter;
    draw_figure(ui, &figures, "Triangles", triangles, 0, "");
    draw_figure(ui, &figures, "Vertices", vertices, 0, "");
    draw_figure(ui, &figures, "Keyframes", frames, 0, "");
    draw_figure(ui, &figures, "Triangles drawn", (double)meter->counts.triangles, 0, "");
    draw_figure(ui, &figures, "Draws", (double)meter->counts.draw_calls, 0, "");
    draw_figure(ui, &figures, "CPU", meter->cpu_seconds * 1e3, 2, " ms");
    draw_figure(ui, &figures, "GPU", meter->gpu_seconds * 1e3, 2, " ms");
    draw_warnings(view, below, INK_WARNING);
}

/* Takes its height off the bottom of `room`, and stands as near the window's middle as that allows.
 */
static void draw_message(widgets *ui, rect *room, moter_color paper, const char *text)
{
    const float width =
        fminf(widgets_text_width(ui, TEXT_BODY, text) + 2 * PADDING + 6, room->width);
    const float left = fmaxf((ui->width - width) / 2, room->x);
    const rect column = {left + PADDING + 2, room->y, width - 2 * PADDING - 4, room->height};
    const float height = widgets_paragraph(ui, column, (pen){.size = TEXT_BODY}, text);
    const rect strip = rect_take_bottom(room, height + 14);
    rect_take_bottom(room, GAP / 2.0f);
    widgets_box(ui, (rect){left, strip.y, width, strip.height}, 8, paper);
    widgets_paragraph(ui, (rect){column.x, strip.y + 7, column.width, height + 1},
                      (pen){TEXT_BODY, INK_BRIGHT, ALIGN_LEFT}, text);
}

static void draw_progress(viewer *view)
{
    constexpr int WIDTH = 320;
    constexpr int HEIGHT = 60;
    widgets *ui = &view->ui;
    const job *work = &view->models.loading;
    const rect panel = {(ui->width - WIDTH) / 2, (ui->height - HEIGHT) / 2, WIDTH, HEIGHT};
    widgets_panel(ui, panel, INK_PANEL);
    rect inner = rect_inset(panel, 16, PADDING);
    const float done = work->progress;
    widgets_label(ui, rect_take_top(&inner, ROW), (pen){TEXT_BODY, INK_BRIGHT, ALIGN_CENTRE},
                  "%s %s", done < 1 ? "Loading" : "Preparing",
                  work->path ? path_name(work->path) : "MoTer");
    rect bar = {inner.x, inner.y + 8, inner.width, 4};
    widgets_box(ui, bar, 2, INK_FAINT);
    bar.width *= done;
    widgets_box(ui, bar, 2, INK_ACCENT);
}

/* Returns the room that is left for messages. */
static rect draw_controls(viewer *view, rect room)
{
    if (view->stage.model) {
        timeline_draw(view, rect_take_bottom(&room, BAR_HEIGHT));
        rect_take_bottom(&room, GAP);
    }
    rect left = rect_take_left(&room, SIDE_WIDTH);
    rect_take_left(&room, GAP);
    draw_title(view, rect_take_top(&left, TITLE_HEIGHT));
    rect_take_top(&left, GAP);
    draw_chips(view, rect_take_top(&room, CHIP_HEIGHT));
    rect_take_top(&room, GAP);
    if (view->stage.model) {
        clip_lists_draw(view, left);
    }
    if (view->stage.model && view->show.counts) {
        rect right = room;
        draw_counts(view, rect_take_right(&right, COUNTS_WIDTH));
    }
    return room;
}

void panels_draw(viewer *view)
{
    widgets *ui = &view->ui;
    rect room = rect_inset((rect){0, 0, ui->width, ui->height}, GAP, GAP);
    if (!view->show.hidden_panels && !view->show.help) {
        room = draw_controls(view, room);
    }
    for (int source = 0; source < PROBLEM_SOURCES; source++) {
        if (view->problems[source].status) {
            draw_message(ui, &room, (moter_color){150, 32, 40, 240},
                         view->problems[source].message);
        }
    }
    if (view->notice[0]) {
        draw_message(ui, &room, INK_PANEL, view->notice);
    }
    const job *work = &view->models.loading;
    if (!job_is_idle(work) && view->now - work->started > PROGRESS_DELAY) {
        draw_progress(view);
    }
    if (view->show.help) {
        help_draw(view);
    }
}
