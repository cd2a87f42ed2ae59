#include "render/camera.h"

#include "base/vector.h"
#include "render/matrix.h"

static const float FIELD_DEGREES = 45;
static const float MARGIN = 1.04f;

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

static float fitting_distance(const camera *eye, float yaw, float aspect)
{
    const moter_placement frame = axes_at(yaw, eye->home_pitch);
    float distance = 0;
    for (unsigned i = 0; i < 8; i++) {
        const moter_vec3 corner = vec3_sub(box_corner(eye->subject, i), box_centre(eye->subject));
        const float reach = fmaxf(fabsf(vec3_dot(corner, frame.axes[0])) / aspect,
                                  fabsf(vec3_dot(corner, frame.axes[1])));
        distance =
            fmaxf(distance, camera_distance_for(reach * MARGIN) + vec3_dot(corner, frame.axes[2]));
    }
    return distance;
}

static float distance_of(const camera *eye, float aspect)
{
    if (eye->fixed_distance > 0) {
        return eye->fixed_distance / fminf(aspect, 1) * eye->zoom;
    }
    float distance = 0;
    for (int turn = 0; turn < (eye->fits_every_yaw ? 180 : 1); turn += 5) {
        distance = fmaxf(distance, fitting_distance(eye, eye->home_yaw + (float)turn, aspect));
    }
    return (distance > 0 ? distance : 1) * eye->zoom;
}

camera camera_framing(moter_box subject, float yaw, float pitch)
{
    return (camera){.subject = subject,
                    .yaw = yaw,
                    .pitch = pitch,
                    .home_yaw = yaw,
                    .home_pitch = pitch,
                    .zoom = 1};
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
    const float height = 2 * distance_of(eye, aspect) / camera_distance_for(1);
    eye->pan =
        vec3_sub(eye->pan, place_direction(&frame, (moter_vec3){right * height, up * height, 0}));
}

void camera_aim(const camera *eye, moter_view *view)
{
    const float aspect = (float)view->width / (float)view->height;
    const float distance = distance_of(eye, aspect);
    const moter_placement frame = axes_at(eye->yaw, eye->pitch);
    const moter_vec3 position =
        vec3_add(vec3_add(box_centre(eye->subject), eye->pan), vec3_scale(frame.axes[2], distance));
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
