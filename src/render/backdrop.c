#include "image/image.h"
#include "model/background.h"
#include "render/renderer.h"

#include <math.h>
#include <stdlib.h>

struct moter_backdrop {
    moter_renderer *renderer;
    moter_background background; /* its layers' textures are not followed */
    unsigned features;
    GLuint textures[MOTER_MAX_LAYERS];
    moter_vec2 sizes[MOTER_MAX_LAYERS];
    GLuint plain_sampler; /* for a layer that is magnified, and so needs no mipmap chosen */
    GLuint vertex_array;  /* empty: the shader makes the corners */
};

moter_backdrop *moter_backdrop_create(moter_renderer *renderer, const moter_background *background,
                                      moter_error *error)
{
    moter_backdrop *backdrop = calloc(1, sizeof *backdrop);
    if (!backdrop) {
        fail(error, MOTER_ERROR_LIMIT, "out of memory");
        return nullptr;
    }
    *backdrop = (moter_backdrop){.renderer = renderer, .background = *background};
    glGenVertexArrays(1, &backdrop->vertex_array);
    glGenSamplers(1, &backdrop->plain_sampler);
    glSamplerParameteri(backdrop->plain_sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    bool ok = background->layer_count <= MOTER_MAX_LAYERS ||
              fail(error, MOTER_ERROR_ARGUMENT, "a background has at most four layers");
    for (uint32_t i = 0; ok && i < background->layer_count; i++) {
        const moter_image *image = &background->layers[i].texture->image;
        backdrop->sizes[i] = (moter_vec2){(float)image->width, (float)image->height};
        backdrop->textures[i] = texture_upload(renderer, image, true, error);
        backdrop->features |= 1u << i | (i == 0 && image_is_opaque(image) ? FEATURE_SOLID : 0u);
        ok = backdrop->textures[i];
    }
    if (!ok || !gl_check("storing the background", error)) {
        moter_backdrop_free(backdrop);
        return nullptr;
    }
    return backdrop;
}

void moter_backdrop_free(moter_backdrop *backdrop)
{
    if (backdrop) {
        glDeleteTextures(MOTER_MAX_LAYERS, backdrop->textures);
        glDeleteVertexArrays(1, &backdrop->vertex_array);
        glDeleteSamplers(1, &backdrop->plain_sampler);
        free(backdrop);
    }
}

static GLuint sampler_for(const moter_backdrop *backdrop, uint32_t layer, const moter_view *view)
{
    const double *share = backdrop->background.layers[layer].span;
    const bool is_magnified = fabs(share[0]) * backdrop->sizes[layer].x <= view->width &&
                              fabs(share[1]) * backdrop->sizes[layer].y <= view->height;
    return is_magnified && !view->style.nearest
               ? backdrop->plain_sampler
               : backdrop->renderer
                     ->samplers[view->style.nearest][MOTER_WRAP_REPEAT][MOTER_WRAP_REPEAT];
}

bool moter_backdrop_draw(moter_backdrop *backdrop, const moter_view *view, moter_error *error)
{
    const moter_background *background = &backdrop->background;
    const program *shader =
        renderer_use(backdrop->renderer, PROGRAM_BACKGROUND, backdrop->features, view, error);
    if (!shader) {
        return false;
    }

    float windows[MOTER_MAX_LAYERS][4] = {};
    for (uint32_t i = background->layer_count; i-- > 0;) {
        for (int axis = 0; axis < 2; axis++) {
            windows[i][axis] = (float)layer_offset(&background->layers[i], axis, view->time);
            windows[i][2 + axis] = (float)background->layers[i].span[axis];
        }
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(GL_TEXTURE_2D, backdrop->textures[i]);
        glBindSampler(i, sampler_for(backdrop, i, view));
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
