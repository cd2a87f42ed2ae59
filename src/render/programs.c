#include "render/programs.h"

#include "render/shader_source.h"

#include <moter/model.h>

#include <stdio.h>
#include <string.h>

static const struct recipe {
    const char *stages[2];
    const char *features[9];
    unsigned usual_features;
} RECIPES[PROGRAM_KINDS] = {
    [PROGRAM_MESH] = {{"mesh.vert", "mesh.frag"},
                      {"LIT", "TEXTURED", "COLORED", "GLOWING", "CUTOUT", "BLENDED", "ADDED",
                       "TINTED"},
                      FEATURE_LIT | FEATURE_TEXTURED},
    [PROGRAM_EDGES] = {{"mesh.vert", "edges.frag"}, {nullptr}, 0},
    [PROGRAM_BACKGROUND] = {{"background.vert", "background.frag"},
                            {"LAYER_0", "LAYER_1", "LAYER_2", "LAYER_3", "SOLID"},
                            1 | FEATURE_SOLID},
    [PROGRAM_OVERLAY] = {{"overlay.vert", "overlay.frag"}, {nullptr}, 0},
};

constexpr int LOG_SIZE = 4096;

static uint64_t hash_bytes(uint64_t hash, moter_bytes bytes)
{
    for (size_t i = 0; i < bytes.size; i++) {
        hash = (hash ^ bytes.data[i]) * 0x100000001b3;
    }
    return hash;
}

static bool attach_stage(GLuint owner, GLenum type, const shader_source *text, const char *name,
                         moter_error *error)
{
    const GLuint stage = glCreateShader(type);
    const GLchar *characters = (const GLchar *)text->text.data;
    glShaderSource(stage, 1, &characters, &(GLint){(GLint)text->text.size});
    glCompileShader(stage);
    GLint compiled = GL_FALSE;
    glGetShaderiv(stage, GL_COMPILE_STATUS, &compiled);
    char log[LOG_SIZE] = "";
    glGetShaderInfoLog(stage, sizeof log, nullptr, log);
    glAttachShader(owner, stage);
    glDeleteShader(stage);
    return compiled || shader_source_blame(text, name, log, error);
}

static bool link_stages(GLuint name, const struct recipe *recipe, moter_error *error)
{
    glLinkProgram(name);
    GLint linked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    char log[LOG_SIZE] = "";
    glGetProgramInfoLog(name, sizeof log, nullptr, log);
    for (char *at = log; (at = strchr(at, '\n'));) {
        *at = ' ';
    }
    return linked || fail(error, MOTER_ERROR_MALFORMED, "%s: does not link with %s: %s",
                          recipe->stages[1], recipe->stages[0], log);
}

static void find_uniforms(program *built)
{
    const GLuint name = built->name;
    built->uniforms.projection = glGetUniformLocation(name, "u_projection");
    built->uniforms.blend = glGetUniformLocation(name, "u_blend");
    built->uniforms.color = glGetUniformLocation(name, "u_color");
    built->uniforms.cutoff = glGetUniformLocation(name, "u_cutoff");
    built->uniforms.time = glGetUniformLocation(name, "u_time");
    built->uniforms.resolution = glGetUniformLocation(name, "u_resolution");
    built->uniforms.windows = glGetUniformLocation(name, "u_windows");
    glUseProgram(name);
    glUniform1i(glGetUniformLocation(name, "u_glow"), 1);
    glUniform1iv(glGetUniformLocation(name, "u_layers"), MOTER_MAX_LAYERS, (GLint[]){0, 1, 2, 3});
}

/* Leaves `built` alone if its source is the same, and otherwise gives it a new program name. */
static bool build(program *built, const struct recipe *recipe, unsigned features, file_set custom,
                  moter_error *error)
{
    char defines[256] = "";
    for (size_t bit = 0; recipe->features[bit]; bit++) {
        if (features >> bit & 1) {
            const size_t used = strlen(defines);
            snprintf(defines + used, sizeof defines - used, "#define %s\n", recipe->features[bit]);
        }
    }
    arena scratch = {.error = error};
    shader_source texts[2];
    uint64_t hash = 0xcbf29ce484222325;
    bool ok = true;
    for (int i = 0; ok && i < 2; i++) {
        ok = shader_source_expand(&texts[i], &scratch, custom, recipe->stages[i], defines);
        hash = hash_bytes(hash, buffer_contents(&texts[i].text));
    }
    if (ok && hash != built->source_hash) {
        const GLuint name = glCreateProgram();
        ok = attach_stage(name, GL_VERTEX_SHADER, &texts[0], recipe->stages[0], error) &&
             attach_stage(name, GL_FRAGMENT_SHADER, &texts[1], recipe->stages[1], error) &&
             link_stages(name, recipe, error);
        if (ok) {
            *built = (program){.name = name, .source_hash = hash};
            find_uniforms(built);
        } else {
            glDeleteProgram(name);
        }
    }
    arena_free(&scratch);
    return ok;
}

const program *programs_get(programs *all, program_kind kind, unsigned features, moter_error *error)
{
    program *variant = &all->variants[kind][features];
    return variant->name || build(variant, &RECIPES[kind], features, all->custom, error) ? variant
                                                                                         : nullptr;
}

static bool copy_sources(programs *into, file_set custom)
{
    moter_file *files = ARENA_NEW(&into->memory, moter_file, custom.count);
    bool ok = files;
    for (size_t i = 0; ok && i < custom.count; i++) {
        const moter_bytes bytes = custom.items[i].bytes;
        files[i] = (moter_file){arena_string(&into->memory, custom.items[i].path),
                                {arena_copy(&into->memory, bytes.data, bytes.size, 1), bytes.size}};
        ok = files[i].path && files[i].bytes.data;
    }
    into->custom = (file_set){files, custom.count};
    into->memory.error = nullptr;
    return ok;
}

/* Frees what `dropped` does not share with `kept`. */
static void drop(programs *dropped, const programs *kept)
{
    for (int kind = 0; kind < PROGRAM_KINDS; kind++) {
        for (int features = 0; features < FEATURE_SETS; features++) {
            const GLuint name = dropped->variants[kind][features].name;
            if (name != kept->variants[kind][features].name) {
                glDeleteProgram(name);
            }
        }
    }
    arena_free(&dropped->memory);
}

bool programs_replace(programs *all, file_set custom, moter_error *error)
{
    programs next = *all;
    next.memory = (arena){.error = error};
    bool ok = copy_sources(&next, custom);
    for (int kind = 0; kind < PROGRAM_KINDS; kind++) {
        for (unsigned features = 0; ok && features < FEATURE_SETS; features++) {
            program *variant = &next.variants[kind][features];
            if (variant->name || features == RECIPES[kind].usual_features) {
                ok = build(variant, &RECIPES[kind], features, next.custom, error);
            }
        }
    }
    if (ok) {
        drop(all, &next);
        *all = next;
    } else {
        drop(&next, all);
    }
    return ok;
}

void programs_free(programs *all)
{
    drop(all, &(programs){});
}
