/* The tutorials' own ways of drawing, in OpenGL 1.1. */
#include "app/bench/baseline.h"
#include "base/vector.h"
#include "model/background.h"
#include "model/model.h"
#include "platform/headless.h"
#include "render/renderer.h"

/* What the core profile dropped, and so our loader does not know. */
constexpr int OLD_QUADS = 0x0007;
constexpr int OLD_ALPHA_TEST = 0x0BC0;

typedef struct old_gl {
    void (*begin)(GLenum mode);
    void (*end)();
    void (*vertex)(GLfloat x, GLfloat y, GLfloat z);
    void (*uv)(GLfloat s, GLfloat t);
    void (*color)(GLfloat r, GLfloat g, GLfloat b, GLfloat a);
    void (*load_matrix)(const GLfloat *matrix);
    void (*alpha_function)(GLenum test, GLfloat reference);
    const moter_material *material;
} old_gl;

static bool load_old_gl(trial *run)
{
    const old_gl gl = {
        .begin = (void (*)(GLenum))headless_function("glBegin"),
        .end = headless_function("glEnd"),
        .vertex = (void (*)(GLfloat, GLfloat, GLfloat))headless_function("glVertex3f"),
        .uv = (void (*)(GLfloat, GLfloat))headless_function("glTexCoord2f"),
        .color = (void (*)(GLfloat, GLfloat, GLfloat, GLfloat))headless_function("glColor4f"),
        .load_matrix = (void (*)(const GLfloat *))headless_function("glLoadMatrixf"),
        .alpha_function = (void (*)(GLenum, GLfloat))headless_function("glAlphaFunc")};
    glEnable(GL_TEXTURE_2D);
    run->state = arena_copy(&run->memory, &gl, 1, sizeof gl);
    return run->state;
}

static void set_color(const old_gl *gl, moter_color vertex)
{
    const moter_color base = gl->material->color;
    const float full = 255 * 255, alpha = (float)(base.a * vertex.a) / full;
    const float scale = (gl->material->alpha >= MOTER_ALPHA_BLEND ? alpha : 1) / full;
    gl->color((float)(base.r * vertex.r) * scale, (float)(base.g * vertex.g) * scale,
              (float)(base.b * vertex.b) * scale, alpha);
}

static bool use_material(trial *run, const moter_part *, const moter_material *material)
{
    old_gl *gl = run->state;
    gl->material = material;
    gl_switch(OLD_ALPHA_TEST, material->alpha == MOTER_ALPHA_MASK);
    gl->alpha_function(GL_GEQUAL, material->alpha_cutoff);
    set_color(gl, (moter_color){255, 255, 255, 255});
    return true;
}

static bool begin_part(trial *run, const posed_part *posed, moter_draw_counts *counts)
{
    ((const old_gl *)run->state)->load_matrix(posed->to_clip.m);
    counts->upload_bytes += sizeof posed->to_clip;
    return true;
}

/* As in the tutorial, both sides of a face are drawn. */
static void draw_surface(trial *run, const posed_part *posed, const moter_surface *surface,
                         moter_draw_counts *counts)
{
    const old_gl gl = *(const old_gl *)run->state;
    const moter_part *part = posed->part;
    const moter_vec3 *a = part_positions(part, posed->pose.frame_a);
    const moter_vec3 *b = part_positions(part, posed->pose.frame_b);
    const uint32_t *index = part->indices + (size_t)surface->first_triangle * 3;
    for (uint32_t triangle = 0; triangle < surface->triangle_count; triangle++) {
        gl.begin(GL_TRIANGLES);
        for (int corner = 0; corner < 3; corner++, index++) {
            const moter_vec3 position = vec3_lerp(a[*index], b[*index], posed->pose.blend);
            if (part->colors) {
                set_color(&gl, part->colors[*index]);
            }
            gl.uv(part->uvs[*index].x, part->uvs[*index].y);
            gl.vertex(position.x, position.y, position.z);
        }
        gl.end();
    }
    counts->draw_calls += surface->triangle_count;
    counts->upload_bytes += surface->triangle_count * sizeof(float[3]) * (part->colors ? 9 : 5);
}

static bool prepare_immediate(trial *run)
{
    return scene_set_model(&run->stage, run->model, run->stage.given->clip, run->error) &&
           load_old_gl(run);
}

static bool draw_immediate(trial *run, double time, moter_draw_counts *counts)
{
    static const baseline WAY = {use_material, begin_part, draw_surface};
    return baseline_draw(run, &WAY, time, counts);
}

static bool prepare_strips(trial *run)
{
    const moter_image *picture = &run->model->background->layers[0].texture->image;
    if (!texture_upload(run->stage.renderer, picture, true, run->error)) {
        return false;
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return load_old_gl(run);
}

static bool draw_strips(trial *run, double time, moter_draw_counts *counts)
{
    const old_gl *gl = run->state;
    const uint64_t tick = (uint64_t)llround(time * 60);
    baseline_clear(run);
    for (uint32_t strip = 0; strip < STRIP_COUNT; strip++) {
        gl->begin(OLD_QUADS);
        for (uint32_t corner = 0; corner < 4; corner++) {
            const uint32_t up = corner / 2, right = (corner + up) % 2;
            gl->uv((float)right, 1 - (float)(strip_band(strip, tick) + up) / BAND_COUNT);
            gl->vertex((float)right * 2 - 1, (float)(strip + up) * 2 / STRIP_COUNT - 1, 0);
        }
        gl->end();
    }
    *counts = (moter_draw_counts){2 * STRIP_COUNT, STRIP_COUNT, STRIP_COUNT * sizeof(float[4][5])};
    return true;
}

const method METHOD_IMMEDIATE = {"immediate", false, true, prepare_immediate, draw_immediate};
const method METHOD_STRIPS = {"strips", true, true, prepare_strips, draw_strips};
