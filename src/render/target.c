#include "render/target.h"

constexpr int SAMPLES = 4;

/* Not glBlitFramebuffer(), for which a software driver compiles a shader that it never caches. */
static const GLchar RESOLVER_CORNERS[] =
    "#version 330 core\n"
    "void main() { gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0, 1) * vec4(4, 4, 0, 1)"
    "                            - vec4(1, 1, 0, 0); }\n";
static const GLchar *const RESOLVER_SAMPLE[] = {
    [SMOOTHING_MULTISAMPLE] =
        "#version 330 core\n"
        "uniform sampler2DMS u_samples;\n"
        "vec4 at(int i) { return texelFetch(u_samples, ivec2(gl_FragCoord), i); }\n",
    [SMOOTHING_SUPERSAMPLE] = "#version 330 core\n"
                              "uniform sampler2D u_samples;\n"
                              "vec4 at(int i) { return texelFetch(u_samples, ivec2(gl_FragCoord) * "
                              "2 + ivec2(i & 1, i >> 1), 0); }\n",
};
static const GLchar RESOLVER_MEAN[] =
    "out vec4 o_color;\n"
    "void main() { o_color = (at(0) + at(1) + at(2) + at(3)) / 4.0; }\n";

static uint32_t magnification(const target *canvas)
{
    return canvas->edges == SMOOTHING_SUPERSAMPLE ? 2 : 1;
}

static GLenum samples_kind(const target *canvas)
{
    return canvas->edges == SMOOTHING_MULTISAMPLE ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
}

static void bind(const target *canvas)
{
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffers[0]);
    const uint32_t scale = magnification(canvas);
    glViewport(0, 0, (GLsizei)(canvas->width * scale), (GLsizei)(canvas->height * scale));
}

static void attach(const target *canvas, GLenum point)
{
    const bool is_depth = point == GL_DEPTH_ATTACHMENT;
    const uint32_t scale = is_depth ? magnification(canvas) : 1;
    glBindRenderbuffer(GL_RENDERBUFFER, canvas->renderbuffers[!is_depth]);
    glRenderbufferStorageMultisample(
        GL_RENDERBUFFER, is_depth && canvas->edges == SMOOTHING_MULTISAMPLE ? SAMPLES : 0,
        is_depth ? GL_DEPTH_COMPONENT24 : GL_RGBA8, (GLsizei)(canvas->width * scale),
        (GLsizei)(canvas->height * scale));
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER,
                              canvas->renderbuffers[!is_depth]);
}

static void attach_samples(target *canvas)
{
    const GLsizei width = (GLsizei)canvas->width, height = (GLsizei)canvas->height;
    glGenTextures(1, &canvas->samples);
    glBindTexture(samples_kind(canvas), canvas->samples);
    if (canvas->edges == SMOOTHING_MULTISAMPLE) {
        glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, SAMPLES, GL_RGBA8, width, height,
                                GL_TRUE);
    } else {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2 * width, 2 * height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    }
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, canvas->samples, 0);
}

static bool build_resolver(target *canvas, moter_error *error)
{
    const GLchar *const sources[] = {RESOLVER_CORNERS, RESOLVER_SAMPLE[canvas->edges],
                                     RESOLVER_MEAN};
    glGenVertexArrays(1, &canvas->vertex_array);
    canvas->resolver = glCreateProgram();
    for (int is_fragment = 0; is_fragment < 2; is_fragment++) {
        const GLuint stage = glCreateShader(is_fragment ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(stage, 1 + is_fragment, sources + is_fragment, nullptr);
        glCompileShader(stage);
        glAttachShader(canvas->resolver, stage);
        glDeleteShader(stage);
    }
    glLinkProgram(canvas->resolver);
    GLint linked = GL_FALSE;
    char log[512] = "";
    glGetProgramiv(canvas->resolver, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(canvas->resolver, sizeof log, nullptr, log);
    return linked || fail(error, MOTER_ERROR_GL, "the driver cannot average samples: %s", log);
}

bool target_create(target *canvas, uint32_t width, uint32_t height, smoothing edges,
                   moter_error *error)
{
    *canvas = (target){.width = width, .height = height, .edges = edges};
    GLint largest = 0, viewport[2] = {};
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    largest = MIN(MIN(largest, MOTER_MAX_IMAGE_SIDE), MIN(viewport[0], viewport[1]));
    if (MAX(width, height) > (uint32_t)largest) {
        return fail(error, MOTER_ERROR_LIMIT,
                    "a picture of %ux%u passes the limit of %d pixels a side with this driver",
                    width, height, largest);
    }
    if (MAX(width, height) * magnification(canvas) > (uint32_t)largest) {
        canvas->edges = SMOOTHING_MULTISAMPLE;
    }
    const bool has_samples = edges != SMOOTHING_NONE;
    glGenFramebuffers(1 + has_samples, canvas->framebuffers);
    glGenRenderbuffers(2, canvas->renderbuffers);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffers[has_samples]);
    attach(canvas, GL_COLOR_ATTACHMENT0);
    bind(canvas);
    attach(canvas, GL_DEPTH_ATTACHMENT);
    if (has_samples) {
        attach_samples(canvas);
    }
    return (!has_samples || build_resolver(canvas, error)) &&
           gl_check("making room for the picture", error) &&
           (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
            fail(error, MOTER_ERROR_LIMIT,
                 "the graphics driver has no memory for a picture of %ux%u", width, height));
}

void target_free(target *canvas)
{
    if (canvas->framebuffers[0]) {
        glDeleteFramebuffers(2, canvas->framebuffers);
        glDeleteRenderbuffers(2, canvas->renderbuffers);
        glDeleteTextures(1, &canvas->samples);
        glDeleteVertexArrays(1, &canvas->vertex_array);
        glDeleteProgram(canvas->resolver);
    }
    *canvas = (target){};
}

static void resolve(const target *canvas)
{
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffers[1]);
    glViewport(0, 0, (GLsizei)canvas->width, (GLsizei)canvas->height);
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glUseProgram(canvas->resolver);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(samples_kind(canvas), canvas->samples);
    glBindVertexArray(canvas->vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindVertexArray(0);
}

void target_read(const target *canvas, const moter_image *image)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas->framebuffers[0]);
    if (canvas->samples) {
        resolve(canvas);
    }
    framebuffer_read(image);
    bind(canvas);
}

static uint8_t divide_by_alpha(unsigned value, unsigned alpha)
{
    return (uint8_t)MIN((value * 255 + alpha / 2) / alpha, 255);
}

void framebuffer_read(const moter_image *image)
{
    const size_t width = image->width, height = image->height;
    glReadPixels(0, 0, (GLsizei)width, (GLsizei)height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    for (size_t y = 0; y < height / 2; y++) {
        moter_color *top = image->pixels + y * width,
                    *bottom = image->pixels + (height - 1 - y) * width;
        for (size_t x = 0; x < width; x++) {
            const moter_color swapped = top[x];
            top[x] = bottom[x];
            bottom[x] = swapped;
        }
    }
    for (moter_color *pixel = image->pixels; pixel < image->pixels + width * height; pixel++) {
        const uint8_t alpha = pixel->a;
        if (alpha > 0 && alpha < 255) {
            *pixel =
                (moter_color){divide_by_alpha(pixel->r, alpha), divide_by_alpha(pixel->g, alpha),
                              divide_by_alpha(pixel->b, alpha), alpha};
        }
    }
}
