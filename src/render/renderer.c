#include "render/renderer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void create_samplers(moter_renderer *renderer)
{
    static const GLint WRAPS[] = {[MOTER_WRAP_REPEAT] = GL_REPEAT,
                                  [MOTER_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [MOTER_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    /* In software, blending two mipmaps doubles the cost of every texel. */
    static const GLint SHRINKING[2][2] = {{GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR},
                                          {GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST}};
    for (int nearest = 0; nearest < 2; nearest++) {
        for (int s = 0; s < 3; s++) {
            glGenSamplers(3, renderer->samplers[nearest][s]);
            for (int t = 0; t < 3; t++) {
                const GLuint sampler = renderer->samplers[nearest][s][t];
                glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, WRAPS[s]);
                glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, WRAPS[t]);
                glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER,
                                    nearest ? GL_NEAREST : GL_LINEAR);
                glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                                    SHRINKING[renderer->is_software][nearest]);
            }
        }
    }
}

moter_renderer *moter_renderer_create(moter_gl_loader *loader, moter_error *error)
{
    if (gladLoadGL(loader) < GLAD_MAKE_VERSION(3, 3)) {
        fail(error, MOTER_ERROR_GL, "moter needs a current context with OpenGL 3.3 or later");
        return nullptr;
    }
    moter_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        fail(error, MOTER_ERROR_LIMIT, "out of memory");
        return nullptr;
    }
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    renderer->largest_texture = (uint32_t)largest;
    renderer->is_software = strstr((const char *)glGetString(GL_RENDERER), "llvmpipe");
    create_samplers(renderer);
    return renderer;
}

void moter_renderer_free(moter_renderer *renderer)
{
    if (renderer) {
        programs_free(&renderer->programs);
        glDeleteSamplers(sizeof renderer->samplers / sizeof(GLuint), renderer->samplers[0][0]);
        free(renderer);
    }
}

bool moter_renderer_set_shaders(moter_renderer *renderer, const moter_file *files, size_t count,
                                moter_error *error)
{
    return programs_replace(&renderer->programs, (file_set){files, count}, error);
}

const program *renderer_use(moter_renderer *renderer, program_kind kind, unsigned features,
                            const moter_view *view, moter_error *error)
{
    /* A float would lose the milliseconds of a longer time. */
    constexpr double TIME_PERIOD = 3600;
    const program *chosen = programs_get(&renderer->programs, kind, features, error);
    if (chosen) {
        glUseProgram(chosen->name);
        glUniformMatrix4fv(chosen->uniforms.projection, 1, GL_FALSE, view->projection.m);
        glUniform1f(chosen->uniforms.time, (float)fmod(view->time, TIME_PERIOD));
        glUniform2f(chosen->uniforms.resolution, (float)view->width, (float)view->height);
    }
    return chosen;
}

bool gl_check(const char *doing, moter_error *error)
{
    const GLenum code = glGetError();
    if (code == GL_OUT_OF_MEMORY) {
        return fail(error, MOTER_ERROR_LIMIT, "the graphics driver ran out of memory while %s",
                    doing);
    }
    return code == GL_NO_ERROR ||
           fail(error, MOTER_ERROR_GL, "OpenGL error 0x%04x while %s", code, doing);
}
