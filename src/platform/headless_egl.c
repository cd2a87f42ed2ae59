#include "platform/headless.h"

#include "base/error.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

constexpr int MOST_DEVICES = 16;

moter_gl_function headless_function(const char *name)
{
    return eglGetProcAddress(name);
}

static bool open_on(headless *gl, EGLenum platform, void *device, headless_profile profile)
{
    /* clang-format off */
    const EGLint wanted[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, profile == HEADLESS_CORE
            ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
        EGL_NONE};
    /* clang-format on */
    *gl = (headless){.display = eglGetPlatformDisplay(platform, device, nullptr)};
    if (gl->display && eglInitialize(gl->display, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API)) {
        gl->context = eglCreateContext(gl->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    }
    if (gl->context && eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context)) {
        return true;
    }
    headless_close(gl);
    return false;
}

/* Devices come first, since NVIDIA's driver has no surfaceless platform. */
bool headless_open(headless *gl, headless_profile profile, moter_error *error)
{
    const PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (query_devices) {
        query_devices(MOST_DEVICES, devices, &count);
    }
    for (EGLint i = 0; i < count; i++) {
        if (open_on(gl, EGL_PLATFORM_DEVICE_EXT, devices[i], profile)) {
            return true;
        }
    }
    return open_on(gl, EGL_PLATFORM_SURFACELESS_MESA, nullptr, profile) ||
           fail(error, MOTER_ERROR_GL,
                "EGL found no OpenGL 3.3 driver; without a GPU, Mesa's will do "
                "(packages libegl-mesa0 and libgl1-mesa-dri)");
}

/* The display is the whole process's and stays open: ending it unloads the driver, which takes
 * time and strands the driver's own memory. */
void headless_close(headless *gl)
{
    if (gl->context) {
        eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(gl->display, gl->context);
    }
    *gl = (headless){};
}
