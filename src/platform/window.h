/* The one window, with its OpenGL 3.3 context. Positions are framebuffer pixels from the top left.
 */
#pragma once

#include <moter/gl.h>

typedef enum event_kind {
    EVENT_KEY,
    EVENT_PRESS,
    EVENT_RELEASE,
    EVENT_MOVE,
    EVENT_WHEEL,
    EVENT_DROP,
    EVENT_EXPOSE, /* resized, uncovered or restored */
    EVENT_CLOSE,
} event_kind;

typedef enum mouse_button { BUTTON_LEFT, BUTTON_RIGHT, BUTTON_MIDDLE } mouse_button;

/* What it points to lasts only for the handler's call. */
typedef struct event {
    event_kind kind;
    moter_vec2 pointer;
    const char *key; /* as printed on it: "G", "7", "+", "Space", "Page Up", "F12" */
    bool is_repeat;
    mouse_button button;
    float wheel; /* notches away from the user */
    moter_strings paths;
} event;

typedef void event_handler(void *context, const event *happened);

typedef struct window_shape {
    uint32_t width, height; /* 0 while minimised */
    float scale;            /* pixels for each pixel of an ordinary display */
} window_shape;

typedef struct window window;

/* A size of 0 picks one that suits the display. The window stays hidden until window_present(). */
window *window_open(uint32_t width, uint32_t height, const moter_image *icon, event_handler *handle,
                    void *context, moter_error *error);
void window_close(window *frame);

moter_gl_loader window_function;

window_shape window_measure(const window *frame);
void window_set_title(window *frame, const char *title);
void window_toggle_full_screen(window *frame);
void window_present(window *frame);

/* Hands events to the handler, waiting at most `seconds` for the first. */
void window_wait(double seconds);

/* Ends a wait early. Any thread may call while a window is open. */
void window_wake();
