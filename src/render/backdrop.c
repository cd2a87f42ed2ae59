#include "model/background.h"
#include "render/renderer.h"

#include <stdlib.h>

struct moter_backdrop {
    moter_renderer *renderer;
    moter_background background; /* its layers' textures are not followed */
    GLuint textures[MOTER_MAX_LAYERS];
    GLuint vertex_array; /* empty: the shader makes the corners */
};

moter_backdrop *moter_backdrop_create(moter_renderer *renderer, const moter_background *background,
                                      moter_error *error)
{
    moter_backdrop *backdrop = calloc(1, sizeof *backdrop);
    if (!backdrop) {
        fail(error, MOTER_ERROR_LIMIT, "out of memory");
        return NULL;
    }
    *backdrop = (moter_backdrop){.renderer = renderer, .background = *background};
    glGenVertexArrays(1, &backdrop->vertex_array);
    bool ok = background->layer_count <= MOTER_MAX_LAYERS ||
              fail(error, MOTER_ERROR_ARGUMENT, "a background has at most four layers");
    for (uint32_t i = 0; ok && i < background->layer_count; i++) {
        backdrop->textures[i] =
            texture_upload(renderer, &background->layers[i].texture->image, true, error);
        ok = backdrop->textures[i];
    }
    if (!ok || !gl_check("storing the background", error)) {
        moter_backdrop_free(backdrop);
        return NULL;
    }
    return backdrop;
}

void moter_backdrop_free(moter_backdrop *backdrop)
{
    if (backdrop) {
        glDeleteTextures(MOTER_MAX_LAYERS, backdrop->textures);
        glDeleteVertexArrays(1, &backdrop->vertex_array);
        free(backdrop);
    }
}

bool moter_backdrop_draw(moter_backdrop *backdrop, const moter_view *view, moter_error *error)
{
    const moter_background *background = &backdrop->background;
    const program *shader = renderer_use(backdrop->renderer, PROGRAM_BACKGROUND,
                                         (1u << background->layer_count) - 1, view, error);
    if (!shader) {
        return false;
    }
    const GLuint sampler =
        backdrop->renderer->samplers[view->style.nearest][MOTER_WRAP_REPEAT][MOTER_WRAP_REPEAT];
    float windows[MOTER_MAX_LAYERS][4] = {{0}};
    for (uint32_t i = background->layer_count; i-- > 0;) {
        for (int axis = 0; axis < 2; axis++) {
            windows[i][axis] = (float)layer_offset(&background->layers[i], axis, view->time);
            windows[i][2 + axis] = (float)background->layers[i].span[axis];
        }
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(GL_TEXTURE_2D, backdrop->textures[i]);
        glBindSampler(i, sampler);
    }
    const moter_color color = background->color;
    const float alpha = (float)color.a / 255, scale = alpha / 255;
    glUniform4f(shader->uniforms.color, (float)color.r * scale, (float)color.g * scale,
                (float)color.b * scale, alpha);
    glUniform4fv(shader->uniforms.windows, MOTER_MAX_LAYERS, windows[0]);

    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glBindVertexArray(backdrop->vertex_array);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glBindVertexArray(0);
    for (uint32_t i = 0; i < background->layer_count; i++) {
        glBindSampler(i, 0);
    }
    return true;
}
