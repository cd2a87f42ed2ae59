/* A camera that orbits a model and keeps it in view at any window shape. */
#pragma once

#include <moter/gl.h>

constexpr int OUTLINE_SLICES = 64;

typedef struct camera {
    moter_box subject; /* the camera orbits its middle, and may be given another at any time */

    /* What has to fit in the view: a box for each slice of depth, along the camera's axes.
     * It is nearly as tight as the vertices, at any window shape. */
    moter_box outline[OUTLINE_SLICES];
    moter_box outlined; /* the subject that the outline belongs to */
    float fill[2];      /* the share of the view's width and height that the outline may take */

    float yaw, pitch;           /* degrees */
    float home_yaw, home_pitch; /* the side from which the subject just fits */
    float fixed_distance;       /* if not 0, in place of the distance that fits */
    float zoom;                 /* multiplies the distance */
    moter_vec3 pan;
    bool orthographic;
} camera;

/* Fits the whole box in the view, until camera_include() gives it something tighter. */
camera camera_framing(moter_box subject, float yaw, float pitch);

/* Widens the outline to hold every vertex of the stance, seen from where the camera now is. */
void camera_include(camera *eye, const moter_model *model, const moter_stance *stance);

void camera_orbit(camera *eye, float yaw, float pitch);
void camera_zoom(camera *eye, float factor);

/* Moves the scene with a drag that is given in view heights. */
void camera_pan(camera *eye, float aspect, float right, float up);

/* Sets the view's two matrices, for the size that it has. */
void camera_aim(const camera *eye, moter_view *view);

/* The distance at which half the view's height covers `size`. */
float camera_distance_for(float size);
