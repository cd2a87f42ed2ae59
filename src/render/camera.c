#include "render/camera.h"

#include "base/vector.h"
#include "model/model.h"
#include "render/matrix.h"

constexpr float FIELD_DEGREES = 45;
constexpr float USUAL_FILL = 0.88f;

/* The camera's right, up and backward directions. */
static moter_placement axes_at(float yaw, float pitch)
{
    const float around = glm_rad(yaw), above = glm_rad(pitch);
    const moter_vec3 right = {cosf(around), 0, -sinf(around)};
    const moter_vec3 back = {sinf(around) * cosf(above), sinf(above), cosf(around) * cosf(above)};
    return (moter_placement){.axes = {right, vec3_cross(back, right), back}};
}

float camera_distance_for(float size)
{
    return size / tanf(glm_rad(FIELD_DEGREES / 2));
}

/* From the world to the middle of the box and the camera's axes. */
static moter_placement seen_from(moter_box subject, float yaw, float pitch)
{
    const moter_placement frame = axes_at(yaw, pitch);
    const moter_vec3 x = frame.axes[0], y = frame.axes[1], z = frame.axes[2];
    moter_placement seen = {.axes = {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}};
    seen.origin = place_direction(&seen, vec3_scale(box_centre(subject), -1));
    return seen;
}

camera camera_framing(moter_box subject, float yaw, float pitch)
{
    camera eye = {.subject = subject,
                  .outlined = subject,
                  .fill = {USUAL_FILL, USUAL_FILL},
                  .yaw = yaw,
                  .pitch = pitch,
                  .home_yaw = yaw,
                  .home_pitch = pitch,
                  .zoom = 1};
    for (int i = 0; i < OUTLINE_SLICES; i++) {
        eye.outline[i] = BOX_EMPTY;
    }
    return eye;
}

void camera_include(camera *eye, const moter_model *model, const moter_stance *stance)
{
    const moter_placement seen = seen_from(eye->outlined, eye->yaw, eye->pitch);
    const float slices = OUTLINE_SLICES / fmaxf(2 * box_radius(eye->outlined), 1e-30f);
    for (uint32_t i = 0; i < model->part_count; i++) {
        const moter_part *part = &model->parts[i];
        const moter_pose pose = stance->poses[i];
        const moter_placement place = place_within(&seen, &stance->placements[i]);
        const moter_vec3 *a = part_positions(part, pose.frame_a);
        const moter_vec3 *b = pose.blend > 0 ? part_positions(part, pose.frame_b) : nullptr;
        const uint32_t count = part->triangle_count ? part->vertex_count - part->split_count : 0;
        for (uint32_t vertex = 0; vertex < count; vertex++) {
            const moter_vec3 point =
                place_point(&place, b ? vec3_lerp(a[vertex], b[vertex], pose.blend) : a[vertex]);
            const float depth = point.z * slices + OUTLINE_SLICES / 2.0f;
            moter_box *slice = &eye->outline[(int)MIN(MAX(depth, 0), OUTLINE_SLICES - 1)];
            *slice = box_include(*slice, point);
        }
    }
}

/* The box around the slices once each has moved outward by `spread` times its nearness. */
static moter_box spread_slices(const moter_box *slices, size_t count, moter_vec2 spread)
{
    moter_box whole = BOX_EMPTY;
    for (const moter_box *slice = slices; slice < slices + count; slice++) {
        if (slice->min.z <= slice->max.z) {
            const moter_vec3 outward = {spread.x * slice->max.z, spread.y * slice->max.z, 0};
            whole = box_join(
                whole, (moter_box){vec3_sub(slice->min, outward), vec3_add(slice->max, outward)});
        }
    }
    return whole;
}

/* The nearest place that has every slice in view, along the camera's axes. */
static moter_vec3 fit_slices(const camera *eye, const moter_box *slices, size_t count, float aspect)
{
    const float half = 1 / camera_distance_for(1);
    const moter_vec2 slope = {half * aspect * eye->fill[0], half * eye->fill[1]};
    moter_box box = spread_slices(slices, count, eye->orthographic ? (moter_vec2){0, 0} : slope);
    moter_vec3 size = vec3_sub(box.max, box.min);
    const float clear = box_radius(eye->subject) / 4 + (eye->orthographic ? 0 : MAX(box.max.z, 0));
    const float distance = fmaxf(fmaxf(size.x / slope.x, size.y / slope.y) / 2, clear);
    if (!(size.z >= 0 && distance > 0)) {
        return (moter_vec3){0, 0, 0};
    }
    /* Along the axis that has room to spare, narrow the view until it touches both sides. */
    for (int i = 0; i < 4 && !eye->orthographic; i++) {
        box = spread_slices(slices, count,
                            (moter_vec2){size.x / 2 / distance, size.y / 2 / distance});
        size = vec3_sub(box.max, box.min);
    }
    return (moter_vec3){box_centre(box).x, box_centre(box).y, distance};
}

static moter_vec3 fit_subject(const camera *eye, float aspect)
{
    const moter_placement seen = seen_from(eye->subject, eye->home_yaw, eye->home_pitch);
    moter_box corners[8];
    for (unsigned i = 0; i < 8; i++) {
        corners[i].min = corners[i].max = place_point(&seen, box_corner(eye->subject, i));
    }
    const moter_vec3 loose = fit_slices(eye, corners, 8, aspect);
    const moter_vec3 tight = fit_slices(eye, eye->outline, OUTLINE_SLICES, aspect);
    if (tight.z == 0) {
        return loose.z > 0 ? loose : (moter_vec3){0, 0, 1};
    }
    /* As the subject moves away from what was outlined, its box takes over, with no jump. */
    const float moved = vec3_length(vec3_sub(eye->subject.min, eye->outlined.min)) +
                        vec3_length(vec3_sub(eye->subject.max, eye->outlined.max));
    return vec3_lerp(tight, loose, fminf(2 * moved / box_radius(eye->outlined), 1));
}

static moter_vec3 offset_of(const camera *eye, float aspect)
{
    const moter_vec3 fixed = {0, 0, eye->fixed_distance / fminf(aspect, 1)};
    return vec3_scale(fixed.z > 0 ? fixed : fit_subject(eye, aspect), eye->zoom);
}

void camera_orbit(camera *eye, float yaw, float pitch)
{
    eye->yaw = remainderf(eye->yaw + yaw, 360);
    eye->pitch = glm_clamp(eye->pitch + pitch, -90, 90);
}

void camera_zoom(camera *eye, float factor)
{
    eye->zoom = glm_clamp(eye->zoom * factor, 1e-3f, 1e3f);
}

void camera_pan(camera *eye, float aspect, float right, float up)
{
    const moter_placement frame = axes_at(eye->yaw, eye->pitch);
    const float height = 2 * offset_of(eye, aspect).z / camera_distance_for(1);
    eye->pan =
        vec3_sub(eye->pan, place_direction(&frame, (moter_vec3){right * height, up * height, 0}));
}

void camera_aim(const camera *eye, moter_view *view)
{
    const float aspect = (float)view->width / (float)view->height;
    const moter_vec3 offset = offset_of(eye, aspect);
    const float distance = offset.z;
    const moter_placement frame = axes_at(eye->yaw, eye->pitch);
    const moter_vec3 position =
        vec3_add(vec3_add(box_centre(eye->subject), eye->pan), place_direction(&frame, offset));
    view->camera = matrix_out(glms_look(
        vector_in(position), vector_in(vec3_scale(frame.axes[2], -1)), vector_in(frame.axes[1])));

    /* The depth range is wide enough for a turning model and the grid around it. */
    const float depth = distance + vec3_dot(eye->pan, frame.axes[2]);
    const float reach = fmaxf(4 * box_radius(eye->subject), distance / 100);
    const float far = fmaxf(depth + reach, distance), half = distance / camera_distance_for(1);
    view->projection =
        matrix_out(eye->orthographic
                       ? glms_ortho(-half * aspect, half * aspect, -half, half, depth - reach, far)
                       : glms_perspective(glm_rad(FIELD_DEGREES), aspect,
                                          fmaxf(depth - reach, distance / 50), far));
}

moter_view moter_view_framing(moter_box subject, float yaw, float pitch, uint32_t width,
                              uint32_t height)
{
    const camera eye = camera_framing(subject, yaw, pitch);
    moter_view view = {.width = width ? width : 1, .height = height ? height : 1};
    camera_aim(&eye, &view);
    return view;
}
