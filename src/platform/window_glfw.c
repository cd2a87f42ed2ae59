#include "platform/window.h"

#include "base/arena.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

constexpr int USUAL_WIDTH = 1280;
constexpr int USUAL_HEIGHT = 720;
constexpr int SAMPLES = 4;

struct window {
    GLFWwindow *handle;
    event_handler *handler;
    void *context;
    double pointer[2];
    bool is_shown;
    int windowed[4]; /* x, y, width and height to return to from full screen */
};

static const struct {
    int code;
    const char *name;
} NAMED_KEYS[] = {
    {GLFW_KEY_SPACE, "Space"},
    {GLFW_KEY_ENTER, "Enter"},
    {GLFW_KEY_KP_ENTER, "Enter"},
    {GLFW_KEY_ESCAPE, "Esc"},
    {GLFW_KEY_TAB, "Tab"},
    {GLFW_KEY_LEFT, "Left"},
    {GLFW_KEY_RIGHT, "Right"},
    {GLFW_KEY_UP, "Up"},
    {GLFW_KEY_DOWN, "Down"},
    {GLFW_KEY_PAGE_UP, "Page Up"},
    {GLFW_KEY_PAGE_DOWN, "Page Down"},
    {GLFW_KEY_F12, "F12"},
    {GLFW_KEY_KP_ADD, "+"},
    {GLFW_KEY_KP_SUBTRACT, "-"},
};

static void deliver(GLFWwindow *handle, event happened)
{
    const window *frame = glfwGetWindowUserPointer(handle);
    int units = 0, pixels = 0;
    glfwGetWindowSize(handle, &units, nullptr);
    glfwGetFramebufferSize(handle, &pixels, nullptr);
    const double ratio = units > 0 ? (double)pixels / units : 1;
    happened.pointer =
        (moter_vec2){(float)(frame->pointer[0] * ratio), (float)(frame->pointer[1] * ratio)};
    frame->handler(frame->context, &happened);
}

/* Digits go by their place, as some layouts shift them. Other keys go by the layout if it is Latin.
 */
static char key_character(int code, int scancode)
{
    if (code >= GLFW_KEY_KP_0 && code <= GLFW_KEY_KP_9) {
        return (char)('0' + code - GLFW_KEY_KP_0);
    }
    if (code >= GLFW_KEY_0 && code <= GLFW_KEY_9) {
        return (char)code;
    }
    const char *printed = glfwGetKeyName(code, scancode);
    const int character = printed && strlen(printed) == 1 ? toupper((unsigned char)*printed) : code;
    return (char)(character == '=' ? '+' : character > ' ' && character < 127 ? character : 0);
}

static void on_key(GLFWwindow *handle, int code, int scancode, int action, int modifiers)
{
    if (action == GLFW_RELEASE || modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT | GLFW_MOD_SUPER)) {
        return;
    }
    const char character[] = {key_character(code, scancode), '\0'};
    const char *name = character;
    for (size_t i = 0; i < COUNT_OF(NAMED_KEYS); i++) {
        name = NAMED_KEYS[i].code == code ? NAMED_KEYS[i].name : name;
    }
    deliver(handle, (event){.kind = EVENT_KEY, .key = name, .is_repeat = action == GLFW_REPEAT});
}

static void on_button(GLFWwindow *handle, int button, int action, int)
{
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE) {
        deliver(handle, (event){.kind = action == GLFW_PRESS ? EVENT_PRESS : EVENT_RELEASE,
                                .button = (mouse_button)button});
    }
}

static void on_move(GLFWwindow *handle, double x, double y)
{
    window *frame = glfwGetWindowUserPointer(handle);
    frame->pointer[0] = x;
    frame->pointer[1] = y;
    deliver(handle, (event){.kind = EVENT_MOVE});
}

static void on_wheel(GLFWwindow *handle, double, double notches)
{
    deliver(handle, (event){.kind = EVENT_WHEEL, .wheel = (float)notches});
}

static void on_drop(GLFWwindow *handle, int count, const char **paths)
{
    deliver(handle, (event){.kind = EVENT_DROP, .paths = {paths, (uint32_t)count}});
}

static void on_expose(GLFWwindow *handle)
{
    deliver(handle, (event){.kind = EVENT_EXPOSE});
}

static void on_resize(GLFWwindow *handle, int, int)
{
    on_expose(handle);
}

static void on_close(GLFWwindow *handle)
{
    deliver(handle, (event){.kind = EVENT_CLOSE});
}

static GLFWwindow *create(uint32_t width, uint32_t height)
{
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SAMPLES, SAMPLES);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, width == 0);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "moter");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "moter");
    return glfwCreateWindow(width ? (int)width : USUAL_WIDTH, height ? (int)height : USUAL_HEIGHT,
                            "moter", nullptr, nullptr);
}

static window *give_up(window *frame, const char *what, moter_error *error)
{
    const char *cause = nullptr;
    glfwGetError(&cause);
    fail(error, MOTER_ERROR_GL, "%s (%s); 'moter render -o picture.png' needs none", what,
         cause ? cause : "out of memory");
    free(frame);
    return nullptr;
}

window *window_open(uint32_t width, uint32_t height, const moter_image *icon, event_handler *handle,
                    void *context, moter_error *error)
{
    if (MAX(width, height) > MOTER_MAX_IMAGE_SIDE) {
        fail(error, MOTER_ERROR_LIMIT, "a window of %ux%u passes the limit of %d pixels a side",
             width, height, MOTER_MAX_IMAGE_SIDE);
        return nullptr;
    }
    window *frame = calloc(1, sizeof *frame);
    if (!frame || !glfwInit()) {
        return give_up(frame, "there is no display", error);
    }
    *frame = (window){.handle = create(width, height), .handler = handle, .context = context};
    if (!frame->handle) {
        return give_up(frame, "there is no OpenGL 3.3 window to be had", error);
    }
    glfwSetWindowUserPointer(frame->handle, frame);
    glfwSetKeyCallback(frame->handle, on_key);
    glfwSetMouseButtonCallback(frame->handle, on_button);
    glfwSetCursorPosCallback(frame->handle, on_move);
    glfwSetScrollCallback(frame->handle, on_wheel);
    glfwSetDropCallback(frame->handle, on_drop);
    glfwSetWindowRefreshCallback(frame->handle, on_expose);
    glfwSetFramebufferSizeCallback(frame->handle, on_resize);
    glfwSetWindowCloseCallback(frame->handle, on_close);
    glfwSetWindowIcon(
        frame->handle, 1,
        &(GLFWimage){(int)icon->width, (int)icon->height, (unsigned char *)icon->pixels});
    glfwGetCursorPos(frame->handle, &frame->pointer[0], &frame->pointer[1]);
    glfwMakeContextCurrent(frame->handle);
    glfwSwapInterval(1);
    return frame;
}

/* GLFW stays open, as the EGL display does: unloading a driver strands its memory. */
void window_close(window *frame)
{
    if (frame) {
        glfwDestroyWindow(frame->handle);
        free(frame);
    }
}

moter_gl_function window_function(const char *name)
{
    return glfwGetProcAddress(name);
}

window_shape window_measure(const window *frame)
{
    int width = 0, height = 0;
    float scale = 1;
    if (!glfwGetWindowAttrib(frame->handle, GLFW_ICONIFIED)) {
        glfwGetFramebufferSize(frame->handle, &width, &height);
    }
    glfwGetWindowContentScale(frame->handle, &scale, nullptr);
    return (window_shape){(uint32_t)width, (uint32_t)height, MAX(scale, 1)};
}

void window_set_title(window *frame, const char *title)
{
    glfwSetWindowTitle(frame->handle, title);
}

static GLFWmonitor *monitor_at(int x, int y)
{
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        int left = 0, top = 0, width = 0, height = 0;
        glfwGetMonitorWorkarea(monitors[i], &left, &top, &width, &height);
        if (x >= left && x < left + width && y >= top && y < top + height) {
            return monitors[i];
        }
    }
    return glfwGetPrimaryMonitor();
}

void window_toggle_full_screen(window *frame)
{
    int *place = frame->windowed;
    if (glfwGetWindowMonitor(frame->handle)) {
        glfwSetWindowMonitor(frame->handle, nullptr, place[0], place[1], place[2], place[3], 0);
        return;
    }
    glfwGetWindowPos(frame->handle, &place[0], &place[1]);
    glfwGetWindowSize(frame->handle, &place[2], &place[3]);
    GLFWmonitor *monitor = monitor_at(place[0] + place[2] / 2, place[1] + place[3] / 2);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : nullptr;
    if (mode) {
        glfwSetWindowMonitor(frame->handle, monitor, 0, 0, mode->width, mode->height,
                             mode->refreshRate);
    }
}

void window_present(window *frame)
{
    if (!frame->is_shown) {
        glfwShowWindow(frame->handle);
        frame->is_shown = true;
    }
    glfwSwapBuffers(frame->handle);
}

void window_wait(double seconds)
{
    if (seconds > 0) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
}

void window_wake()
{
    glfwPostEmptyEvent();
}
