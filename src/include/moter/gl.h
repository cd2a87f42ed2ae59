/* Drawing with OpenGL 3.3, into whichever framebuffer and viewport the host has set.
 *
 * Every call needs the context that the renderer was created in to be current, so one thread
 * calls at a time. Free meshes and backdrops before their renderer.
 *
 * State: nothing is read back or restored. Any call may change the program, the vertex array,
 * GL_ARRAY_BUFFER, the active texture, and the 2D textures and samplers of units 0 to 3. A draw
 * also sets the depth test, blending, face culling and the front face, and leaves depth writes on.
 * Uploads expect the default pixel unpack state. Colours are written with alpha multiplied in. */
#ifndef MOTER_GL_H
#define MOTER_GL_H

#include "detail.h"
#include "play.h"

typedef struct moter_renderer moter_renderer;
typedef struct moter_mesh moter_mesh;
typedef struct moter_backdrop moter_backdrop;

/* The type of glfwGetProcAddress and eglGetProcAddress. */
typedef void (*moter_gl_function)(void);
typedef moter_gl_function moter_gl_loader(const char *name);

/* Returns NULL on failure, as every *_create call does. Every *_free call accepts NULL. */
MOTER_API moter_renderer *moter_renderer_create(moter_gl_loader *loader, moter_error *error);
MOTER_API void moter_renderer_free(moter_renderer *renderer);

/* Puts copies of these sources, named like "mesh.frag", in place of the built-in ones. If one does
 * not compile, all programs stay as they were and the error reads "NAME:LINE: message". */
MOTER_API bool moter_renderer_set_shaders(moter_renderer *renderer, const moter_file *files,
                                          size_t count, moter_error *error);

/* Uploads every keyframe and texture, once. The model must outlive the mesh. */
MOTER_API moter_mesh *moter_mesh_create(moter_renderer *renderer, const moter_model *model,
                                        moter_error *error);
MOTER_API void moter_mesh_free(moter_mesh *mesh);

/* Uploads the levels that were built for the mesh's model. `detail` may be freed afterwards. */
MOTER_API bool moter_mesh_set_detail(moter_mesh *mesh, const moter_detail *detail,
                                     moter_error *error);

typedef struct moter_instance {
    moter_mat4 transform; /* may move, turn, mirror and scale evenly */
    const moter_action *action;
    double time;
} moter_instance;

/* Zero means the default in every field. */
typedef struct moter_style {
    uint32_t skin;
    bool unlit;
    bool nearest;     /* square texels */
    bool stepped;     /* keyframes as they are, with no blending */
    bool full_detail; /* every triangle, however small */
    bool edges;       /* lines over every triangle's edges; sets the polygon mode and offset */
} moter_style;

typedef struct moter_view {
    moter_mat4 camera; /* from the world to the eye */
    moter_mat4 projection;
    uint32_t width, height; /* of the viewport, in pixels */
    double time;            /* for changing textures, and for shaders */
    moter_style style;
} moter_view;

/* A view that just holds the box, from `yaw` degrees around and `pitch` degrees above its front.
 * It needs no context. */
MOTER_API moter_view moter_view_framing(moter_box subject, float yaw, float pitch, uint32_t width,
                                        uint32_t height);

/* Draws add to these. */
typedef struct moter_draw_counts {
    uint64_t triangles, draw_calls, upload_bytes;
} moter_draw_counts;

/* Draws the instances that are in view, with one call for each surface, detail level and keyframe
 * pair in use. Allocates only when `count` is the largest so far. `counts` may be NULL. */
MOTER_API bool moter_mesh_draw(moter_mesh *mesh, const moter_view *view,
                               const moter_instance *instances, size_t count,
                               moter_draw_counts *counts, moter_error *error);

/* Uploads the layers' pictures, and keeps no pointer into `background`. */
MOTER_API moter_backdrop *moter_backdrop_create(moter_renderer *renderer,
                                                const moter_background *background,
                                                moter_error *error);
MOTER_API void moter_backdrop_free(moter_backdrop *backdrop);

/* Covers the viewport with one quad, and leaves the depth buffer alone. */
MOTER_API bool moter_backdrop_draw(moter_backdrop *backdrop, const moter_view *view,
                                   moter_error *error);

#endif
