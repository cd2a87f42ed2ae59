/* Raises the tolerance step by step, and keeps the mesh as a level whenever it has shrunk enough.
 */
#include "model/detail/mesh.h"

#include <moter/detail.h>

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

/* Half a pixel, when the part's radius is 4,096 pixels. */
constexpr float FIRST_TOLERANCE = 1.0f / 8192;

/* Large levels cost time and memory, and lie farther apart. */
static const struct spacing {
    uint32_t fewest_triangles;
    float growth; /* of the tolerance, in one step */
    float saving; /* the share of its triangles that a level must shed to be worth another */
} SPACINGS[] = {{100000, 1.6f, 0.33f}, {5000, 1.2f, 0.08f}, {1000, 1.1f, 0.06f}, {0, 1.05f, 0.04f}};

constexpr int MOST_STEPS = 200;
constexpr int FEW_PROBES = 20000;
constexpr int FORGETTING_RATIO = 10;

/* How things stood after one step of the tolerance. */
typedef struct milestone {
    float error;
    uint32_t probe_count;
} milestone;

typedef struct owned_detail {
    moter_detail detail;
    arena memory;
} owned_detail;

typedef struct builder {
    arena *memory;
    moter_progress progress;
    float done, share; /* of the whole work: the earlier parts, and this one */
    const moter_part *part;
    moter_part_detail *detail;
} builder;

static bool carry_on(const builder *build, float done)
{
    return !build->progress.report ||
           build->progress.report(build->progress.user, build->done + build->share * done) ||
           fail(build->memory->error, MOTER_ERROR_CANCELLED, "cancelled");
}

static bool is_blended(const moter_surface *surface)
{
    for (uint32_t i = 0; i < surface->material_count; i++) {
        if (surface->materials[i].alpha == MOTER_ALPHA_BLEND) {
            return true;
        }
    }
    return false;
}

/* The optimiser's time grows with the vertex count, so it is given the vertices in use alone.
 * `numbers` has a zero for each vertex of the part, before and after. */
static void order_for_cache(uint32_t *indices, size_t count, uint32_t *numbers, uint32_t *used)
{
    uint32_t used_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (numbers[indices[i]] == 0) {
            used[used_count] = indices[i];
            numbers[indices[i]] = ++used_count;
        }
        indices[i] = numbers[indices[i]] - 1;
    }
    meshopt_optimizeVertexCache(indices, indices, count, used_count);
    for (size_t i = 0; i < count; i++) {
        indices[i] = used[indices[i]];
        numbers[indices[i]] = 0;
    }
}

static bool order_level(const builder *build, const moter_detail_level *level)
{
    const moter_part *part = build->part;
    uint32_t *table = ARENA_NEW(build->memory, uint32_t, (uint64_t)part->vertex_count * 2);
    if (!table) {
        return false;
    }
    uint32_t *indices = level->indices;
    for (uint32_t i = 0; i < part->surface_count; i++) {
        const size_t count = (size_t)level->surface_triangles[i] * 3;
        if (!is_blended(&part->surfaces[i])) {
            order_for_cache(indices, count, table, table + part->vertex_count);
        }
        indices += count;
    }
    arena_release(build->memory, table);
    return true;
}

static moter_detail_level *add_level(const builder *build, uint32_t triangles, float error)
{
    const moter_detail_level fresh = {
        error, ARENA_NEW(build->memory, uint32_t, (uint64_t)triangles * 3), triangles,
        ARENA_NEW(build->memory, uint32_t, build->part->surface_count)};
    moter_detail_level *level =
        fresh.indices && fresh.surface_triangles
            ? ARENA_APPEND(build->memory, build->detail->levels, build->detail->level_count)
            : nullptr;
    if (level) {
        *level = fresh;
    }
    return level;
}

static bool keep_part(const builder *build)
{
    const moter_part *part = build->part;
    const moter_detail_level *level = add_level(build, part->triangle_count, 0);
    if (!level) {
        return false;
    }
    memcpy(level->indices, part->indices, sizeof(uint32_t[3]) * part->triangle_count);
    for (uint32_t i = 0; i < part->surface_count; i++) {
        level->surface_triangles[i] = part->surfaces[i].triangle_count;
    }
    return order_level(build, level);
}

static bool keep_mesh(const builder *build, const detail_mesh *mesh, float error)
{
    const moter_detail_level *level = add_level(build, mesh->triangle_count, error);
    if (!level) {
        return false;
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        memcpy(level->indices + 3 * i, mesh->faces[i].vertices, sizeof mesh->faces[i].vertices);
        level->surface_triangles[mesh->charts[mesh->faces[i].chart].surface]++;
    }
    return order_level(build, level);
}

/* Makes passes until one gains little. */
static bool settle(const builder *build, detail_mesh *mesh, float tolerance)
{
    for (uint32_t before = UINT32_MAX; mesh->face_count < before - before / 12;) {
        before = mesh->face_count;
        const float left =
            logf((float)mesh->triangle_count + 1) / logf((float)build->part->triangle_count + 1);
        if (!carry_on(build, 1 - 0.9f * left * left) || !mesh_collapse(mesh, tolerance)) {
            return false;
        }
    }
    return true;
}

/* Probes that are old enough lie close to a mesh that had far more vertices than this one, and
 * those vertices can speak for them. Forgetting them keeps the time in proportion to the size. */
static void forget_old_probes(detail_mesh *mesh, const milestone **horizon, float tolerance)
{
    while (mesh->probe_count - mesh->first_probe > FEW_PROBES &&
           (*horizon)[1].error * FORGETTING_RATIO <= tolerance) {
        mesh->first_probe = (++*horizon)->probe_count;
    }
}

static bool simplify(const builder *build, detail_mesh *mesh)
{
    uint32_t kept = build->part->triangle_count;
    milestone history[MOST_STEPS + 1] = {};
    const milestone *horizon = history;
    float tolerance = mesh->radius * FIRST_TOLERANCE;
    for (int step = 1; step <= MOST_STEPS && isnormal(tolerance) && tolerance < mesh->radius;
         step++) {
        if (!settle(build, mesh, tolerance)) {
            return false;
        }
        history[step] = (milestone){tolerance + horizon->error, mesh->probe_count};
        const uint32_t count = mesh->triangle_count;
        const struct spacing *spacing = SPACINGS;
        while (count < spacing->fewest_triangles) {
            spacing++;
        }
        if ((float)count < (float)kept * (1 - spacing->saving)) {
            kept = count;
            if (!keep_mesh(build, mesh, history[step].error)) {
                return false;
            }
        }
        tolerance *= spacing->growth;
        forget_old_probes(mesh, &horizon, tolerance);
    }
    return true;
}

static bool build_part(const builder *build, bool exact_only)
{
    if (!carry_on(build, 0) || !keep_part(build)) {
        return false;
    }
    const bool is_outline = !build->part->normals || !build->part->uvs;
    if (exact_only || is_outline || build->part->triangle_count == 0) {
        return true;
    }
    arena scratch = {.error = build->memory->error};
    detail_mesh mesh = {.part = build->part, .memory = &scratch};
    const bool ok = carry_on(build, 0.05f) && mesh_open(&mesh, build->detail->levels->indices) &&
                    simplify(build, &mesh);
    arena_free(&scratch);
    return ok;
}

moter_detail *moter_detail_build(const moter_model *model, const moter_detail_options *options,
                                 moter_error *error)
{
    const moter_detail_options chosen = options ? *options : (moter_detail_options){};
    owned_detail *owned = calloc(1, sizeof *owned);
    if (!owned) {
        fail(error, MOTER_ERROR_LIMIT, "out of memory");
        return nullptr;
    }
    owned->memory.error = error;
    owned->detail.memory = &owned->memory;
    builder build = {&owned->memory, chosen.progress, .share = 1 / (float)model->part_count};
    for (uint32_t i = 0; i < model->part_count; i++) {
        build.done = build.share * (float)i;
        build.part = &model->parts[i];
        build.detail = &owned->detail.parts[i];
        if (!build_part(&build, chosen.exact_only)) {
            moter_detail_free(&owned->detail);
            return nullptr;
        }
    }
    owned->memory.error = nullptr;
    return &owned->detail;
}

void moter_detail_free(moter_detail *detail)
{
    if (detail) {
        arena_free(detail->memory);
        free(detail);
    }
}
