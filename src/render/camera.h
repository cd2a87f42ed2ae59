/* A camera that orbits a box and keeps it in view at any window shape. */
#pragma once

#include <moter/gl.h>

typedef struct camera {
    moter_box subject;
    float yaw, pitch;           /* degrees */
    float home_yaw, home_pitch; /* the side from which the subject just fits */
    bool fits_every_yaw;        /* for a turntable */
    float fixed_distance;       /* if not 0, in place of the distance that fits */
    float zoom;                 /* multiplies the distance */
    moter_vec3 pan;
    bool orthographic;
} camera;

camera camera_framing(moter_box subject, float yaw, float pitch);

void camera_orbit(camera *eye, float yaw, float pitch);
void camera_zoom(camera *eye, float factor);

/* Moves the scene with a drag that is given in view heights. */
void camera_pan(camera *eye, float aspect, float right, float up);

/* Sets the view's two matrices, for the size that it has. */
void camera_aim(const camera *eye, moter_view *view);

/* The distance at which half the view's height covers `size`. */
float camera_distance_for(float size);
