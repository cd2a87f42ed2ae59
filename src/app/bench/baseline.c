#include "app/bench/baseline.h"

#include "render/matrix.h"
#include "render/mesh.h"

typedef struct walk {
    trial *run;
    const baseline *way;
    moter_draw_counts *counts;
    double time;
    bool draws_transparent, met_transparent;
    const moter_material *material;
} walk;

void baseline_clear(const trial *run)
{
    const moter_color plain = run->stage.plain_color;
    glClearColor((float)plain.r / 255, (float)plain.g / 255, (float)plain.b / 255, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static bool use_material(walk *now, const moter_part *part, const moter_material *material)
{
    if (now->material == material) {
        return true;
    }
    now->material = material;
    const scene *stage = &now->run->stage;
    const mesh_texture *texture =
        &stage->mesh->textures[moter_texture_at(material->texture, now->time)->index];
    glBindTexture(GL_TEXTURE_2D,
                  material_uses_alpha(material) ? texture->premultiplied : texture->plain);
    glBindSampler(0, stage->renderer->samplers[0][material->wrap[0]][material->wrap[1]]);
    glBlendFuncSeparate(GL_ONE,
                        material->alpha == MOTER_ALPHA_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA,
                        GL_ZERO, GL_ONE);
    return now->way->use_material(now->run, part, material);
}

static bool draw_part(walk *now, const posed_part *posed)
{
    const moter_part *part = posed->part;
    bool begun = false;
    for (const moter_surface *surface = part->surfaces;
         surface < part->surfaces + part->surface_count; surface++) {
        const moter_material *material =
            moter_surface_material(surface, now->run->stage.style.skin);
        const bool is_transparent = material->alpha >= MOTER_ALPHA_BLEND;
        now->met_transparent |= is_transparent;
        if (is_transparent != now->draws_transparent || surface->triangle_count == 0) {
            continue;
        }
        if (!use_material(now, part, material) ||
            (!begun && !now->way->begin_part(now->run, posed, now->counts))) {
            return false;
        }
        begun = true;
        now->way->draw_surface(now->run, posed, surface, now->counts);
        now->counts->triangles += surface->triangle_count;
    }
    return true;
}

static mat4s matrix_of(const moter_placement *place)
{
    const moter_vec3 *axes = place->axes, origin = place->origin;
    return matrix_in(
        &(moter_mat4){{axes[0].x, axes[0].y, axes[0].z, 0, axes[1].x, axes[1].y, axes[1].z, 0,
                       axes[2].x, axes[2].y, axes[2].z, 0, origin.x, origin.y, origin.z, 1}});
}

static bool draw_instances(walk *now, bool transparent)
{
    const scene *stage = &now->run->stage;
    const moter_view view = scene_view(stage, BENCH_WIDTH, BENCH_HEIGHT, now->time);
    const mat4s from_world = glms_mat4_mul(matrix_in(&view.projection), matrix_in(&view.camera));
    now->draws_transparent = transparent;
    gl_switch(GL_BLEND, transparent);
    glDepthMask(!transparent);
    bool ok = true;
    for (uint32_t i = 0; ok && i < stage->instance_count; i++) {
        const moter_instance *instance = &stage->instances[i];
        const mat4s from_model = glms_mat4_mul(from_world, matrix_in(&instance->transform));
        moter_stance stance;
        moter_action_stance(instance->action, stage->model, instance->time, &stance);
        for (uint32_t index = 0; ok && index < stage->model->part_count; index++) {
            const mat4s to_clip = glms_mat4_mul(from_model, matrix_of(&stance.placements[index]));
            ok = draw_part(now, &(posed_part){index, &stage->model->parts[index],
                                              stance.poses[index], matrix_out(to_clip)});
        }
    }
    glDepthMask(GL_TRUE);
    return ok;
}

bool baseline_draw(trial *run, const baseline *way, double time, moter_draw_counts *counts)
{
    baseline_clear(run);
    scene_place_instances(&run->stage, time);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    walk now = {run, way, counts, .time = time};
    return draw_instances(&now, false) && (!now.met_transparent || draw_instances(&now, true));
}
