/* Lines that help to judge a model. In a crowd they follow its first member. */
#include "app/view/viewer.h"
#include "base/vector.h"
#include "model/model.h"
#include "render/matrix.h"

constexpr int GRID_HALF = 10;
constexpr int MOST_LABELS = 64;
constexpr int MOST_NORMALS = OVERLAY_MOST_LINES / 4;

static const moter_color AXIS_COLORS[] = {
    {255, 92, 92, 255}, {112, 214, 96, 255}, {88, 156, 255, 255}};

/* The stance with its placements in the world. */
static moter_stance world_stance(const scene *stage)
{
    const moter_instance *first = stage->instances;
    const moter_placement in_world = matrix_placement(&first->transform);
    moter_stance stance;
    stance_at(&stage->action, stage->model, first->time, stage->style.stepped, &stance);
    for (uint32_t i = 0; i < stage->model->part_count; i++) {
        stance.placements[i] = place_within(&in_world, &stance.placements[i]);
    }
    return stance;
}

static moter_box pose_box(const moter_part *part, moter_pose pose)
{
    const moter_box a = part->frame_bounds[pose.frame_a], b = part->frame_bounds[pose.frame_b];
    return (moter_box){vec3_lerp(a.min, b.min, pose.blend), vec3_lerp(a.max, b.max, pose.blend)};
}

/* Returns false for a point behind the camera. */
static bool to_pixel(const moter_view *eye, moter_vec3 point, moter_vec2 *pixel)
{
    const vec4s in_eye = glms_mat4_mulv(matrix_in(&eye->camera), glms_vec4(vector_in(point), 1));
    const vec4s clip = glms_mat4_mulv(matrix_in(&eye->projection), in_eye);
    if (!(clip.w > 0)) {
        return false;
    }
    *pixel = (moter_vec2){(1 + clip.x / clip.w) / 2 * (float)eye->width,
                          (1 - clip.y / clip.w) / 2 * (float)eye->height};
    return true;
}

bool guides_model_covers(const viewer *view, moter_vec2 pixel)
{
    const scene *stage = &view->stage;
    const moter_view eye = scene_view(stage, view->shape.width, view->shape.height, 0);
    moter_box outline = BOX_EMPTY;
    for (unsigned corner = 0; corner < 8; corner++) {
        moter_vec2 at;
        if (to_pixel(&eye, box_corner(stage->camera.subject, corner), &at)) {
            outline = box_include(outline, (moter_vec3){at.x, at.y, 0});
        }
    }
    return pixel.x >= outline.min.x && pixel.x <= outline.max.x && pixel.y >= outline.min.y &&
           pixel.y <= outline.max.y;
}

/* Cells are 1, 2 or 5 times a power of ten, under the model's lowest point. */
static void add_grid(overlay *layer, moter_box subject)
{
    const float rough = fmaxf(box_radius(subject), 1e-6f) / 4;
    const float decade = powf(10, floorf(log10f(rough)));
    const float cell = decade * (rough >= 5 * decade ? 5.0f : rough >= 2 * decade ? 2.0f : 1.0f);
    const moter_vec3 middle = box_centre(subject);
    const moter_vec3 centre = {roundf(middle.x / cell) * cell, subject.min.y,
                               roundf(middle.z / cell) * cell};
    for (int across = -GRID_HALF; across <= GRID_HALF; across++) {
        for (int along = -GRID_HALF; along < GRID_HALF; along++) {
            const float a = (float)across * cell, b = (float)along * cell;
            const float fade = 1 - hypotf((float)across, (float)along + 0.5f) / GRID_HALF;
            const moter_color ink = {140, 148, 162, (uint8_t)(fminf(fmaxf(fade * 2, 0), 1) * 190)};
            overlay_line(layer, vec3_add(centre, (moter_vec3){a, 0, b}),
                         vec3_add(centre, (moter_vec3){a, 0, b + cell}), ink);
            overlay_line(layer, vec3_add(centre, (moter_vec3){b, 0, a}),
                         vec3_add(centre, (moter_vec3){b + cell, 0, a}), ink);
        }
    }
}

static void add_axes(overlay *layer, const moter_placement *place, float length)
{
    for (int axis = 0; axis < 3; axis++) {
        overlay_line(layer, place->origin,
                     vec3_add(place->origin, vec3_scale(place->axes[axis], length)),
                     AXIS_COLORS[axis]);
    }
}

static void add_box(overlay *layer, const moter_placement *place, moter_box box)
{
    for (unsigned corner = 0; corner < 8; corner++) {
        for (unsigned bit = 1; bit < 8; bit *= 2) {
            if (!(corner & bit)) {
                overlay_line(layer, place_point(place, box_corner(box, corner)),
                             place_point(place, box_corner(box, corner | bit)), INK_ACCENT);
            }
        }
    }
}

/* A dense mesh shows an even share of its normals. */
static void add_normals(overlay *layer, const moter_part *part, moter_pose pose,
                        const moter_placement *place, float length)
{
    const moter_vec3 *from = part_positions(part, pose.frame_a),
                     *to = part_positions(part, pose.frame_b);
    const moter_normal *first = part_normals(part, pose.frame_a),
                       *second = part_normals(part, pose.frame_b);
    for (size_t i = 0; i < part->vertex_count; i += part->vertex_count / MOST_NORMALS + 1) {
        const moter_vec3 foot = vec3_lerp(from[i], to[i], pose.blend);
        const moter_vec3 normal =
            vec3_unit(vec3_lerp(normal_unpack(first[i]), normal_unpack(second[i]), pose.blend));
        overlay_line(layer, place_point(place, foot),
                     place_point(place, vec3_add(foot, vec3_scale(normal, length))),
                     (moter_color){236, 110, 255, 220});
    }
}

typedef struct label_board {
    const widgets *ui;
    const moter_view *eye;
    rect placed[MOST_LABELS];
    int count;
} label_board;

static bool is_taken(const label_board *board, rect area)
{
    bool taken = false;
    for (const rect *other = board->placed; other < board->placed + board->count; other++) {
        taken |= area.x < other->x + other->width && other->x < area.x + area.width &&
                 fabsf(area.y - other->y) < area.height;
    }
    return taken;
}

/* Tags often share a place, so a label moves down until it is clear of the others. */
static void add_label(label_board *board, moter_vec3 point, moter_color ink, const char *text)
{
    const widgets *ui = board->ui;
    moter_vec2 at;
    if (board->count == MOST_LABELS || !to_pixel(board->eye, point, &at)) {
        return;
    }
    rect area = {at.x / ui->scale + 5, at.y / ui->scale - 18,
                 widgets_text_width(ui, TEXT_SMALL, text) + 10, 16};
    for (int tries = 0; tries < MOST_LABELS && is_taken(board, area); tries++) {
        area.y += area.height + 1;
    }
    board->placed[board->count++] = area;
    widgets_box(ui, area, 4, INK_PANEL);
    widgets_label(ui, area, (pen){TEXT_SMALL, ink, ALIGN_CENTRE}, "%s", text);
}

/* Lines and labels cannot share a draw, so this runs once with no board, and then with one. */
static void mark_places(const viewer *view, const moter_stance *stance, float size,
                        label_board *board)
{
    const moter_model *model = view->stage.model;
    const moter_placement *origin = &stance->placements[0];
    for (int axis = 0; view->show.axes && board && axis < 3; axis++) {
        add_label(board, vec3_add(origin->origin, vec3_scale(origin->axes[axis], size * 0.7f)),
                  AXIS_COLORS[axis], (char[]){(char)('X' + axis), '\0'});
    }
    if (view->show.axes && !board) {
        add_axes(view->ui.layer, origin, size * 0.7f);
    }
    for (uint32_t i = 0; view->show.tags && i < model->part_count; i++) {
        for (uint32_t t = 0; t < model->parts[i].tag_count; t++) {
            const moter_tag *tag = &model->parts[i].tags[t];
            const moter_placement own = moter_tag_placement(tag, stance->poses[i]);
            const moter_placement place = place_within(&stance->placements[i], &own);
            if (board) {
                add_label(board, place.origin, INK_BRIGHT, tag->name);
            } else {
                add_axes(view->ui.layer, &place, size * 0.15f);
            }
        }
    }
}

bool guides_draw(viewer *view, const moter_view *eye, moter_error *error)
{
    const scene *stage = &view->stage;
    overlay *layer = view->ui.layer;
    const moter_stance stance = world_stance(stage);
    const float size =
        box_radius(stage->camera.subject) / ceilf(sqrtf((float)stage->instance_count));
    if (view->show.grid) {
        add_grid(layer, stage->camera.subject);
    }
    for (uint32_t i = 0; i < stage->model->part_count; i++) {
        const moter_part *part = &stage->model->parts[i];
        if (view->show.bounds && part->vertex_count > 0) {
            add_box(layer, &stance.placements[i], pose_box(part, stance.poses[i]));
        }
        if (view->show.normals) {
            add_normals(layer, part, stance.poses[i], &stance.placements[i], size * 0.04f);
        }
    }
    if (!overlay_draw_lines(layer, eye, true, error)) {
        return false;
    }
    mark_places(view, &stance, size, nullptr);
    if (!overlay_draw_lines(layer, eye, false, error)) {
        return false;
    }
    mark_places(view, &stance, size, &(label_board){.ui = &view->ui, .eye = eye});
    return true;
}
