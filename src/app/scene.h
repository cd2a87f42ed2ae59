/* The one scene that the window, `render` and `bench` all draw. It needs a current GL context. */
#pragma once

#include "app/options.h"
#include "render/camera.h"

/* A zeroed one may be closed. */
typedef struct scene {
    const options *given;
    moter_renderer *renderer;
    moter_backdrop *chosen_backdrop; /* from the options; it outranks the model's own */
    moter_backdrop *own_backdrop;
    moter_color plain_color; /* shows where there is no backdrop */
    bool has_chosen_background, hides_backdrop;

    const moter_model *model;
    moter_mesh *mesh;
    moter_action action;
    moter_instance *instances;
    uint32_t instance_count;

    camera camera;
    moter_style style;
    float turn; /* degrees about the tutorial's axis */
} scene;

/* Two clocks, since the background goes on when a clip restarts. */
typedef struct scene_moment {
    double clip_time, background_time;
} scene_moment;

/* Loads the model at `path`, or the built-in MoTer for nullptr. Needs no GL; any thread. */
moter_model *scene_load_model(const char *path, const moter_load_options *how, moter_error *error);

/* Applies the options' background and style. `given` must outlive the scene. */
bool scene_open(scene *stage, moter_gl_loader *loader, const options *given, moter_error *error);
void scene_close(scene *stage);

/* Shows the model, which the caller keeps alive, playing `clip` from time 0 and framed on it.
 * On failure the scene keeps the model that it had. nullptr takes the model away. */
bool scene_set_model(scene *stage, const moter_model *model, const char *clip, moter_error *error);

/* Puts these pictures, or this colour, behind every model from now on. */
bool scene_set_background(scene *stage, moter_strings choices, moter_error *error);

/* Puts the camera back where the options place it, framed on the clip that is playing. */
void scene_reset_camera(scene *stage);

/* The camera's view for a picture of that size. */
moter_view scene_view(const scene *stage, uint32_t width, uint32_t height, double time);

/* Gives every instance its transform and time. scene_draw() does this itself. */
void scene_place_instances(scene *stage, double clip_time);

/* Clears the bound framebuffer and draws everything. `counts` may be nullptr. */
bool scene_draw(scene *stage, uint32_t width, uint32_t height, scene_moment moment,
                moter_draw_counts *counts, moter_error *error);
