/* Issues the calls for a crowd. Materials change in the outer loop, since they cost the most, and
 * each group then only moves attribute offsets to its two keyframes. */
#include "render/mesh.h"

typedef enum pass { PASS_OPAQUE, PASS_TRANSPARENT, PASS_EDGES } pass;

/* What has been set so far, so that nothing is set twice. */
typedef struct drawing {
    moter_mesh *mesh;
    const moter_view *view;
    moter_draw_counts *counts;
    moter_error *error;
    const program *program;
    unsigned features;
    const crowd_group *group;
    GLuint texture, glow, sampler;
    bool culling, mirrored;
    uint64_t flushed_triangles;
} drawing;

unsigned material_features(const moter_part *part, const moter_material *material,
                           const moter_texture *texture, moter_style style)
{
    static const unsigned BY_ALPHA[] = {[MOTER_ALPHA_MASK] = FEATURE_CUTOUT,
                                        [MOTER_ALPHA_BLEND] = FEATURE_BLENDED,
                                        [MOTER_ALPHA_ADD] = FEATURE_ADDED};
    const bool lit = !style.unlit && material->alpha != MOTER_ALPHA_ADD;
    const moter_color color = material->color;
    const bool tinted = (color.r & color.g & color.b & color.a) != 255;
    return BY_ALPHA[material->alpha] | (tinted ? FEATURE_TINTED : 0u) | (lit ? FEATURE_LIT : 0u) |
           (texture ? FEATURE_TEXTURED : 0u) | (part->colors ? FEATURE_COLORED : 0u) |
           (lit && texture && texture->glow ? FEATURE_GLOWING : 0u);
}

void material_set_uniforms(const moter_material *material, const program *shader)
{
    const moter_color color = material->color;
    glUniform4f(shader->uniforms.color, (float)color.r / 255, (float)color.g / 255,
                (float)color.b / 255, (float)color.a / 255);
    glUniform1f(shader->uniforms.cutoff, material->alpha_cutoff);
}

static bool use_program(drawing *now, program_kind kind, unsigned features)
{
    if (!now->program || now->features != features) {
        now->program = renderer_use(now->mesh->renderer, kind, features, now->view, now->error);
        now->features = features;
    }
    return now->program;
}

static void bind_texture(drawing *now, const moter_material *material, const moter_texture *texture)
{
    const mesh_texture *gpu = &now->mesh->textures[texture->index];
    const GLuint name = material_uses_alpha(material) ? gpu->premultiplied : gpu->plain;
    const GLuint sampler =
        now->mesh->renderer
            ->samplers[now->view->style.nearest][material->wrap[0]][material->wrap[1]];
    if (gpu->glow && now->glow != gpu->glow) {
        glActiveTexture(GL_TEXTURE1);
        glBindTexture(GL_TEXTURE_2D, now->glow = gpu->glow);
        glActiveTexture(GL_TEXTURE0);
    }
    if (now->texture != name) {
        glBindTexture(GL_TEXTURE_2D, now->texture = name);
    }
    if (now->sampler != sampler) {
        glBindSampler(0, now->sampler = sampler);
        glBindSampler(1, sampler);
    }
}

static bool use_material(drawing *now, const moter_part *part, const moter_material *material)
{
    const moter_texture *texture = moter_texture_at(material->texture, now->view->time);
    if (!use_program(now, PROGRAM_MESH,
                     material_features(part, material, texture, now->view->style))) {
        return false;
    }
    if (texture) {
        bind_texture(now, material, texture);
    }
    if (material->alpha >= MOTER_ALPHA_BLEND) {
        glBlendFuncSeparate(GL_ONE,
                            material->alpha == MOTER_ALPHA_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA,
                            GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }
    material_set_uniforms(material, now->program);
    return true;
}

static void point_at_group(drawing *now, const crowd_group *group)
{
    const mesh_part *gpu = &now->mesh->parts[group->key.part];
    const size_t count = now->mesh->model->parts[group->key.part].vertex_count;
    const size_t frames[] = {group->key.frame_a, group->key.frame_b};
    if (!now->group || now->group->key.part != group->key.part) {
        glBindVertexArray(gpu->vertex_array);
    }
    glBindBuffer(GL_ARRAY_BUFFER, gpu->vertices);
    for (GLuint i = 0; i < 2; i++) {
        glVertexAttribPointer(ATTRIBUTE_POSITION_A + i, 3, GL_FLOAT, GL_FALSE, 0,
                              gl_offset(frames[i] * count * sizeof(moter_vec3)));
        glVertexAttribPointer(
            ATTRIBUTE_NORMAL_A + i, 4, GL_INT_2_10_10_10_REV, GL_TRUE, 0,
            gl_offset(gpu->normals_offset + frames[i] * count * sizeof(moter_normal)));
    }
    glBindBuffer(GL_ARRAY_BUFFER, now->mesh->member_buffer);
    for (GLuint attribute = ATTRIBUTE_TO_EYE; attribute <= ATTRIBUTE_PHASE; attribute++) {
        glVertexAttribPointer(attribute, attribute == ATTRIBUTE_PHASE ? 1 : 4, GL_FLOAT, GL_FALSE,
                              sizeof(crowd_member),
                              gl_offset(group->first_member * sizeof(crowd_member) +
                                        (attribute - ATTRIBUTE_TO_EYE) * sizeof(float[4])));
    }
    if (now->mirrored != group->key.mirrored) {
        now->mirrored = group->key.mirrored;
        glFrontFace(group->key.mirrored ? GL_CW : GL_CCW);
    }
    now->group = group;
}

constexpr uint32_t FEWEST_IN_BATCH = 1 << 14;
constexpr uint32_t MOST_IN_CALL = 1 << 16;

/* A software driver prepares triangles on this thread, and its other threads fill them only after
 * a flush. Drawing in batches lets both work at once. A GPU needs no such help. */
static void draw_run(drawing *now, index_run run, uint32_t copies)
{
    const bool in_batches = now->mesh->renderer->is_software;
    const uint32_t step = in_batches ? MOST_IN_CALL : run.triangle_count;
    for (uint32_t first = 0; first < run.triangle_count; first += step) {
        const uint32_t count = MIN(step, run.triangle_count - first);
        glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)(count * 3), GL_UNSIGNED_INT,
                                gl_offset(run.offset + first * sizeof(uint32_t[3])),
                                (GLsizei)copies);
        now->counts->draw_calls++;
        now->counts->triangles += (uint64_t)count * copies;
        if (in_batches && now->counts->triangles - now->flushed_triangles >= FEWEST_IN_BATCH) {
            now->flushed_triangles = now->counts->triangles;
            glFlush();
        }
    }
}

static void draw_surface(drawing *now, uint32_t part, uint32_t surface)
{
    const moter_mesh *mesh = now->mesh;
    const size_t surface_count = mesh->model->parts[part].surface_count;
    for (uint32_t i = 0; i < mesh->plan.group_count; i++) {
        const crowd_group *group = &mesh->plan.groups[i];
        const index_run *run =
            group->key.part == part
                ? &mesh->parts[part].runs[group->key.level * surface_count + surface]
                : nullptr;
        if (!run || run->triangle_count == 0) {
            continue;
        }
        if (now->group != group) {
            point_at_group(now, group);
        }
        glUniform1f(now->program->uniforms.blend, group->blend);
        draw_run(now, *run, group->member_count);
    }
}

static void begin_pass(drawing *now, pass which)
{
    gl_switch(GL_BLEND, which != PASS_OPAQUE);
    glDepthMask(which == PASS_OPAQUE);
    if (which == PASS_EDGES) {
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    }
    now->program = nullptr;
}

static bool draw_pass(drawing *now, pass which)
{
    const moter_model *model = now->mesh->model;
    bool begun = false;
    for (uint32_t index = 0; index < model->part_count; index++) {
        const moter_part *part = &model->parts[index];
        for (uint32_t surface = 0; surface < part->surface_count; surface++) {
            const moter_material *material =
                moter_surface_material(&part->surfaces[surface], now->view->style.skin);
            const pass own = material->alpha >= MOTER_ALPHA_BLEND ? PASS_TRANSPARENT : PASS_OPAQUE;
            if (which != own && which != PASS_EDGES) {
                continue;
            }
            if (!begun) {
                begin_pass(now, which);
                begun = true;
            }
            if (which == PASS_EDGES ? !use_program(now, PROGRAM_EDGES, 0)
                                    : !use_material(now, part, material)) {
                return false;
            }
            if (now->culling == material->two_sided) {
                gl_switch(GL_CULL_FACE, now->culling = !material->two_sided);
            }
            draw_surface(now, index, surface);
        }
    }
    return true;
}

bool moter_mesh_draw(moter_mesh *mesh, const moter_view *view, const moter_instance *instances,
                     size_t count, moter_draw_counts *counts, moter_error *error)
{
    if (!crowd_arrange(&mesh->plan, mesh->model, mesh->levels, view, instances, count, error)) {
        return false;
    }
    moter_draw_counts uncounted = {};
    drawing now = {.mesh = mesh,
                   .view = view,
                   .counts = counts ? counts : &uncounted,
                   .error = error,
                   .culling = true};

    /* Fresh storage each frame spares a wait for the draws that still read the last. */
    const size_t size = mesh->plan.member_count * sizeof(crowd_member);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->member_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, mesh->plan.members, GL_STREAM_DRAW);
    now.counts->upload_bytes += size;

    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_BACK);
    glFrontFace(GL_CCW);
    glActiveTexture(GL_TEXTURE0);
    glVertexAttrib4f(ATTRIBUTE_COLOR, 1, 1, 1, 1);
    if (view->style.edges) {
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(1, 1);
    }
    bool ok = draw_pass(&now, PASS_OPAQUE) && draw_pass(&now, PASS_TRANSPARENT);
    if (view->style.edges) {
        ok = ok && draw_pass(&now, PASS_EDGES);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
        glDisable(GL_POLYGON_OFFSET_FILL);
    }
    glDepthMask(GL_TRUE);
    glBindSampler(0, 0);
    glBindSampler(1, 0);
    glBindVertexArray(0);
    return ok;
}
