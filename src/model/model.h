/* Building and checking models. */
#pragma once

#include "base/arena.h"

#include <moter/play.h>

/* An empty model whose `memory` reports to `error`. */
moter_model *model_create(uint64_t memory_limit, moter_error *error);

bool strings_have(moter_strings list, const char *string);

/* Adds a copy of the string, unless the list has it. */
bool strings_add(arena *memory, moter_strings *list, const char *string);

/* Opaque, white and one-sided. */
moter_material material_plain(const char *name);

/* A skin hides a surface by cutting all of it out. */
static inline bool material_is_hidden(const moter_material *material)
{
    return material->alpha == MOTER_ALPHA_MASK && material->color.a == 0;
}

/* By name or by index. Leaves `skin` alone if there is no such skin. */
bool model_find_skin(const moter_model *model, const char *name, uint32_t *skin);

uint64_t model_triangle_count(const moter_model *model);

bool triangles_fit(uint64_t count, moter_error *error);

/* Allocates positions and indices for the part's counts, if they are within the limits. */
bool part_allocate(arena *memory, moter_part *part);

/* Adds a surface after the part's others, with that many plain materials. */
moter_surface *part_add_surface(arena *memory, moter_part *part, const char *name,
                                uint32_t triangle_count, uint32_t material_count);

/* The index of the first tag of that name, or part->tag_count. */
uint32_t part_find_tag(const moter_part *part, const char *name);

static inline moter_vec3 *part_positions(const moter_part *part, uint32_t frame)
{
    return part->positions + (size_t)frame * part->vertex_count;
}

static inline moter_normal *part_normals(const moter_part *part, uint32_t frame)
{
    return part->normals + (size_t)frame * part->vertex_count;
}

/* The file's vertex that this one is, or was split from. */
static inline uint32_t part_original_vertex(const moter_part *part, uint32_t vertex)
{
    const uint32_t first_copy = part->vertex_count - part->split_count;
    return vertex < first_copy ? vertex : part->split_from[vertex - first_copy];
}

/* A box around every keyframe. */
moter_box part_bounds(const moter_part *part);

/* A grain for parallel_for() over a part's keyframes. */
static inline size_t part_frame_grain(const moter_part *part)
{
    return 1 + 32768 / ((size_t)part->vertex_count + 1);
}

/* Copies each vertex whose corners disagree about their key, until all agree. Returns the key of
 * every vertex (0 for one that no corner uses), allocated in `scratch`. */
uint32_t *part_split_vertices(arena *memory, arena *scratch, moter_part *part,
                              const uint32_t *corner_keys);

/* Gives the part smooth normals in every keyframe, splitting vertices along creases. */
bool part_compute_normals(arena *memory, arena *scratch, moter_part *part);

/* Whether the triangles form closed shells that face outward, so that no back face can show. */
bool part_is_solid(const moter_part *part);

/* The time at which the clip has come this many keyframes, with a fraction, from its start. */
double clip_time_at(const moter_clip *clip, double steps);

/* moter_action_play() for one of the model's own clips. */
void action_start(moter_action *action, const moter_model *model, const moter_clip *clip,
                  double now, double fade);

/* moter_action_stance(), which can also hold each keyframe until the next. */
void stance_at(const moter_action *action, const moter_model *model, double time, bool stepped,
               moter_stance *stance);

typedef void stance_visitor(void *context, const moter_model *model, const moter_stance *stance);

/* Visits the stance at each keyframe of each clip that is playing. */
void action_visit_keyframes(const moter_action *action, const moter_model *model,
                            stance_visitor *visit, void *context);

/* Checks all that <moter/model.h> promises about a model, and measures its keyframes. */
bool model_validate(moter_model *model, moter_error *error);
