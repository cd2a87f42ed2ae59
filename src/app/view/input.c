/* From the window's events to what they mean. */
#include "app/view/bindings.h"
#include "base/file.h"
#include "base/path.h"
#include "image/image.h"

#include <math.h>

constexpr float DEGREES_A_POINT = 0.35f;
constexpr float ZOOM_A_NOTCH = 0.88f;
constexpr float ROWS_A_NOTCH = 3;

static void scrub(viewer *view, float x)
{
    const hotspot *track = widgets_find(&view->ui, HOTSPOT_TIMELINE);
    if (track && view->stage.model) {
        const float share = (x / view->ui.scale - track->area.x) / track->area.width;
        transport_seek(view, fmin(fmax(share, 0), 0.9999) * track->value);
    }
}

static void press(viewer *view, const event *happened)
{
    const hotspot *spot = widgets_at(&view->ui, happened->pointer);
    if (!spot) {
        view->drag = happened->button == BUTTON_LEFT ? DRAG_ORBIT : DRAG_PAN;
    } else if (happened->button != BUTTON_LEFT || !view->stage.model) {
        return;
    } else if (spot->kind == HOTSPOT_CLIP) {
        view->play.lead = MIN(spot->part, view->stage.model->part_count - 1);
        transport_play(view, spot->value);
    } else if (spot->kind == HOTSPOT_PAUSE) {
        transport_set_paused(view, !view->play.paused);
    } else if (spot->kind == HOTSPOT_TIMELINE) {
        view->drag = DRAG_TIMELINE;
        transport_set_paused(view, true);
        scrub(view, happened->pointer.x);
    }
}

/* Returns whether anything on screen changes. */
static bool move(viewer *view, moter_vec2 to)
{
    const moter_vec2 from = view->ui.pointer;
    const float right = to.x - from.x, down = to.y - from.y;
    const float height = (float)MAX(view->shape.height, 1);
    view->ui.pointer = to;
    switch (view->drag) {
    case DRAG_ORBIT:
        camera_orbit(&view->stage.camera, -right * DEGREES_A_POINT / view->ui.scale,
                     down * DEGREES_A_POINT / view->ui.scale);
        return true;
    case DRAG_PAN:
        camera_pan(&view->stage.camera, (float)MAX(view->shape.width, 1) / height, right / height,
                   -down / height);
        return true;
    case DRAG_TIMELINE:
        scrub(view, to.x);
        return true;
    case DRAG_NONE:
        break;
    }
    return widgets_at(&view->ui, from) != widgets_at(&view->ui, to);
}

static void turn_wheel(viewer *view, const event *happened)
{
    const hotspot *spot = widgets_at(&view->ui, happened->pointer);
    if (spot && (spot->kind == HOTSPOT_CLIP || spot->kind == HOTSPOT_LIST)) {
        view->list_scroll[spot->part] -= happened->wheel * ROWS_A_NOTCH;
    } else {
        camera_zoom(&view->stage.camera, powf(ZOOM_A_NOTCH, happened->wheel));
    }
}

static bool is_picture(const char *path)
{
    moter_bytes bytes;
    uint32_t width = 0, height = 0;
    if (!file_map(path, &bytes, nullptr)) {
        return false;
    }
    const bool measured = image_measure(bytes, &width, &height, nullptr);
    file_unmap(bytes);
    return measured;
}

static void drop(viewer *view, const event *happened)
{
    const char *first = happened->paths.items[0];
    moter_error error;
    if (!is_picture(first)) {
        if (!shelf_fill(view, happened->paths, &error)) {
            viewer_complain(view, error.message);
        }
    } else if (view->stage.model && guides_model_covers(view, happened->pointer)) {
        shelf_set_texture(view, first);
        viewer_notice(view, "Texture: %s (drop beside the model for a background)",
                      path_name(first));
    } else if (scene_set_background(&view->stage, happened->paths, &error)) {
        view->stage.hides_backdrop = false;
        watch_set(&view->background_files, (moter_strings){});
        viewer_notice(view, "Background: %s (drop on the model for a texture)", path_name(first));
    } else {
        viewer_complain(view, error.message);
    }
}

void viewer_handle_event(void *context, const event *happened)
{
    viewer *view = context;
    view->now = system_seconds();
    switch (happened->kind) {
    case EVENT_MOVE:
        view->needs_drawing |= move(view, happened->pointer);
        return;
    case EVENT_KEY:
        bindings_press(view, happened->key, happened->is_repeat);
        break;
    case EVENT_PRESS:
        view->ui.pointer = happened->pointer;
        press(view, happened);
        break;
    case EVENT_RELEASE:
        view->drag = DRAG_NONE;
        break;
    case EVENT_WHEEL:
        turn_wheel(view, happened);
        break;
    case EVENT_DROP:
        if (happened->paths.count > 0) {
            drop(view, happened);
        }
        break;
    case EVENT_CLOSE:
        view->wants_to_quit = true;
        break;
    case EVENT_EXPOSE:
        break;
    }
    view->needs_drawing = true;
}
