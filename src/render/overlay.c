#include "render/overlay.h"

#include "base/utf8.h"
#include "render/glyphs.h"
#include "render/matrix.h"

#include <stdlib.h>

typedef struct vertex {
    moter_vec3 position;
    moter_vec2 texel;
    moter_color color;
} vertex;

struct overlay {
    moter_renderer *renderer;
    glyphs *glyphs;
    GLuint vertex_array, buffer;
    size_t count;
    vertex vertices[2 * OVERLAY_MOST_LINES];
};

overlay *overlay_create(moter_renderer *renderer, moter_bytes font, moter_error *error)
{
    overlay *layer = calloc(1, sizeof *layer);
    if (!layer) {
        fail(error, MOTER_ERROR_LIMIT, "out of memory");
        return nullptr;
    }
    layer->renderer = renderer;
    layer->glyphs = glyphs_create(font, error);
    if (!layer->glyphs) {
        free(layer);
        return nullptr;
    }
    glGenVertexArrays(1, &layer->vertex_array);
    glBindVertexArray(layer->vertex_array);
    glGenBuffers(1, &layer->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, layer->buffer);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(vertex),
                          gl_offset(offsetof(vertex, position)));
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(vertex),
                          gl_offset(offsetof(vertex, texel)));
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(vertex),
                          gl_offset(offsetof(vertex, color)));
    for (GLuint attribute = 0; attribute < 3; attribute++) {
        glEnableVertexAttribArray(attribute);
    }
    return layer;
}

void overlay_free(overlay *layer)
{
    if (layer) {
        glDeleteVertexArrays(1, &layer->vertex_array);
        glDeleteBuffers(1, &layer->buffer);
        glyphs_free(layer->glyphs);
        free(layer);
    }
}

void overlay_line(overlay *layer, moter_vec3 from, moter_vec3 to, moter_color color)
{
    if (layer->count + 2 <= COUNT_OF(layer->vertices)) {
        layer->vertices[layer->count++] = (vertex){.position = from, .color = color};
        layer->vertices[layer->count++] = (vertex){.position = to, .color = color};
    }
}

static void add_quad(overlay *layer, rect place, rect texels, moter_color color)
{
    static const moter_vec2 CORNERS[] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    if (place.width <= 0 || place.height <= 0 || layer->count + 6 > COUNT_OF(layer->vertices)) {
        return;
    }
    for (const moter_vec2 *corner = CORNERS; corner < CORNERS + 6; corner++) {
        layer->vertices[layer->count++] =
            (vertex){{place.x + corner->x * place.width, place.y + corner->y * place.height, 0},
                     {texels.x + corner->x * texels.width, texels.y + corner->y * texels.height},
                     color};
    }
}

void overlay_box(overlay *layer, rect box, float radius, moter_color color)
{
    box = (rect){roundf(box.x), roundf(box.y), fmaxf(roundf(box.width), 1),
                 fmaxf(roundf(box.height), 1)};
    radius = floorf(fminf(radius, fminf(box.width, box.height) / 2));
    const glyph disc = glyphs_get(layer->glyphs, GLYPH_DISC, (uint32_t)radius, 0);
    const float xs[] = {0, radius, box.width - radius, box.width};
    const float ys[] = {0, radius, box.height - radius, box.height};
    const float starts[] = {0, radius + 0.5f, radius + 1}, sizes[] = {radius, 0, radius};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            add_quad(layer,
                     (rect){box.x + xs[column], box.y + ys[row], xs[column + 1] - xs[column],
                            ys[row + 1] - ys[row]},
                     (rect){(float)disc.x + starts[column], (float)disc.y + starts[row],
                            sizes[column], sizes[row]},
                     color);
        }
    }
}

static uint32_t take_character(span *text)
{
    uint32_t code = 0;
    const size_t size = utf8_decode(text->begin, &code);
    text->begin += MIN(MAX(size, 1), span_length(*text));
    return code < ' ' ? ' ' : code;
}

void overlay_text(overlay *layer, float x, float baseline, float size, moter_color color, span text)
{
    while (!span_is_empty(text)) {
        const float pixel = floorf(x);
        const glyph shape = glyphs_get(layer->glyphs, take_character(&text), (uint32_t)roundf(size),
                                       (uint32_t)((x - pixel) * GLYPH_PHASES) % GLYPH_PHASES);
        add_quad(layer,
                 (rect){pixel + (float)shape.left, roundf(baseline) + (float)shape.top, shape.width,
                        shape.height},
                 (rect){shape.x, shape.y, shape.width, shape.height}, color);
        x += shape.advance;
    }
}

float overlay_fit(overlay *layer, float size, span *text, float room)
{
    float width = 0;
    for (span rest = *text; !span_is_empty(rest);) {
        const char *before = rest.begin;
        const float advance =
            glyphs_get(layer->glyphs, take_character(&rest), (uint32_t)roundf(size), 0).advance;
        if (width + advance > room) {
            text->end = before;
            break;
        }
        width += advance;
    }
    return width;
}

static bool draw(overlay *layer, GLenum shape, mat4s to_clip, bool depth_tested, moter_error *error)
{
    const size_t count = layer->count;
    layer->count = 0;
    if (count == 0) {
        return true;
    }
    if (!renderer_use(layer->renderer, PROGRAM_OVERLAY, 0,
                      &(moter_view){.projection = matrix_out(to_clip)}, error)) {
        return false;
    }
    glyphs_bind(layer->glyphs);
    gl_switch(GL_DEPTH_TEST, depth_tested);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    glBindVertexArray(layer->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, layer->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(vertex)), layer->vertices,
                 GL_STREAM_DRAW);
    glDrawArrays(shape, 0, (GLsizei)count);
    glDepthMask(GL_TRUE);
    return true;
}

bool overlay_draw_lines(overlay *layer, const moter_view *view, bool depth_tested,
                        moter_error *error)
{
    const mat4s to_clip = glms_mat4_mul(matrix_in(&view->projection), matrix_in(&view->camera));
    return draw(layer, GL_LINES, to_clip, depth_tested, error);
}

bool overlay_draw_screen(overlay *layer, uint32_t width, uint32_t height, moter_error *error)
{
    return draw(layer, GL_TRIANGLES, glms_ortho(0, (float)width, (float)height, 0, -1, 1), false,
                error);
}
