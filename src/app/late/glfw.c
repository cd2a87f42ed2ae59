#include "app/late/late.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#define LIBRARY GLFW_SONAME

/* clang-format off */
LATE(GLFWwindow *, glfwCreateWindow,
     (int width, int height, const char *title, GLFWmonitor *monitor, GLFWwindow *share),
     (width, height, title, monitor, share))
LATE_VOID(glfwDestroyWindow, (GLFWwindow *window), (window))
LATE_VOID(glfwGetCursorPos, (GLFWwindow *window, double *xpos, double *ypos), (window, xpos, ypos))
LATE(int, glfwGetError, (const char **description), (description))
LATE_VOID(glfwGetFramebufferSize, (GLFWwindow *window, int *width, int *height),
          (window, width, height))
LATE(const char *, glfwGetKeyName, (int key, int scancode), (key, scancode))
LATE_VOID(glfwGetMonitorWorkarea,
          (GLFWmonitor *monitor, int *xpos, int *ypos, int *width, int *height),
          (monitor, xpos, ypos, width, height))
LATE(GLFWmonitor **, glfwGetMonitors, (int *count), (count))
LATE(GLFWmonitor *, glfwGetPrimaryMonitor, (void), ())
LATE(GLFWglproc, glfwGetProcAddress, (const char *procname), (procname))
LATE(const GLFWvidmode *, glfwGetVideoMode, (GLFWmonitor *monitor), (monitor))
LATE(int, glfwGetWindowAttrib, (GLFWwindow *window, int attrib), (window, attrib))
LATE_VOID(glfwGetWindowContentScale, (GLFWwindow *window, float *xscale, float *yscale),
          (window, xscale, yscale))
LATE(GLFWmonitor *, glfwGetWindowMonitor, (GLFWwindow *window), (window))
LATE_VOID(glfwGetWindowPos, (GLFWwindow *window, int *xpos, int *ypos), (window, xpos, ypos))
LATE_VOID(glfwGetWindowSize, (GLFWwindow *window, int *width, int *height),
          (window, width, height))
LATE(void *, glfwGetWindowUserPointer, (GLFWwindow *window), (window))
LATE(int, glfwInit, (void), ())
LATE_VOID(glfwMakeContextCurrent, (GLFWwindow *window), (window))
LATE_VOID(glfwPollEvents, (void), ())
LATE_VOID(glfwPostEmptyEvent, (void), ())
LATE(GLFWcursorposfun, glfwSetCursorPosCallback, (GLFWwindow *window, GLFWcursorposfun callback),
     (window, callback))
LATE(GLFWdropfun, glfwSetDropCallback, (GLFWwindow *window, GLFWdropfun callback),
     (window, callback))
LATE(GLFWframebuffersizefun, glfwSetFramebufferSizeCallback,
     (GLFWwindow *window, GLFWframebuffersizefun callback), (window, callback))
LATE(GLFWkeyfun, glfwSetKeyCallback, (GLFWwindow *window, GLFWkeyfun callback), (window, callback))
LATE(GLFWmousebuttonfun, glfwSetMouseButtonCallback,
     (GLFWwindow *window, GLFWmousebuttonfun callback), (window, callback))
LATE(GLFWscrollfun, glfwSetScrollCallback, (GLFWwindow *window, GLFWscrollfun callback),
     (window, callback))
LATE(GLFWwindowclosefun, glfwSetWindowCloseCallback,
     (GLFWwindow *window, GLFWwindowclosefun callback), (window, callback))
LATE_VOID(glfwSetWindowIcon, (GLFWwindow *window, int count, const GLFWimage *images),
          (window, count, images))
LATE_VOID(glfwSetWindowMonitor,
          (GLFWwindow *window, GLFWmonitor *monitor, int xpos, int ypos, int width, int height,
           int refreshRate),
          (window, monitor, xpos, ypos, width, height, refreshRate))
LATE(GLFWwindowrefreshfun, glfwSetWindowRefreshCallback,
     (GLFWwindow *window, GLFWwindowrefreshfun callback), (window, callback))
LATE_VOID(glfwSetWindowTitle, (GLFWwindow *window, const char *title), (window, title))
LATE_VOID(glfwSetWindowUserPointer, (GLFWwindow *window, void *pointer), (window, pointer))
LATE_VOID(glfwShowWindow, (GLFWwindow *window), (window))
LATE_VOID(glfwSwapBuffers, (GLFWwindow *window), (window))
LATE_VOID(glfwSwapInterval, (int interval), (interval))
LATE_VOID(glfwWaitEventsTimeout, (double timeout), (timeout))
LATE_VOID(glfwWindowHint, (int hint, int value), (hint, value))
LATE_VOID(glfwWindowHintString, (int hint, const char *value), (hint, value))
