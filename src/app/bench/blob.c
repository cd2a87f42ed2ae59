#include "app/bench/blob.h"

#include "base/system.h"
#include "base/vector.h"
#include "model/model.h"

constexpr int FRAMES = 8;
constexpr float RADIUS = 10;
constexpr float TWIST = 0.35f;
constexpr float TURN = 2 * (float)M_PI;

/* Heights are shares of the radius. */
static const struct {
    float height, frequency;
} BUMPS[] = {{0.15f, 3}, {0.05f, 9}, {0.015f, 27}};

/* Vertex 0 is the top pole, the rings follow from top to bottom, and the other pole is last. */
typedef struct globe {
    moter_part *part;
    uint32_t rings, columns;
} globe;

static uint32_t vertex_at(const globe *grid, uint32_t row, uint32_t column)
{
    if (row == 0 || row > grid->rings) {
        return row == 0 ? 0 : grid->rings * grid->columns + 1;
    }
    return 1 + (row - 1) * grid->columns + column % grid->columns;
}

static moter_vec2 uv_of(const globe *grid, uint32_t vertex)
{
    const uint32_t row = (vertex + grid->columns - 1) / grid->columns;
    const bool is_pole = row == 0 || row > grid->rings;
    return (moter_vec2){is_pole ? 0.5f
                                : (float)((vertex - 1) % grid->columns) / (float)grid->columns,
                        (float)row / (float)(grid->rings + 1)};
}

static moter_vec3 place_in_frame(moter_vec3 way, float phase)
{
    float size = 1;
    for (size_t i = 0; i < COUNT_OF(BUMPS); i++) {
        const moter_vec3 wave = vec3_scale(way, BUMPS[i].frequency);
        size += BUMPS[i].height * sinf(wave.x + phase) * sinf(wave.y + 1) * cosf(wave.z - phase);
    }
    const float twist = TWIST * way.y * sinf(phase), c = cosf(twist), s = sinf(twist);
    return vec3_scale((moter_vec3){way.x * c + way.z * s, way.y, way.z * c - way.x * s},
                      size * RADIUS);
}

static void place_vertices(void *context, size_t begin, size_t end)
{
    const globe *grid = context;
    for (uint32_t vertex = (uint32_t)begin; vertex < end; vertex++) {
        const moter_vec2 uv = grid->part->uvs[vertex] = uv_of(grid, vertex);
        const float around = (uv.x - 0.4f) * TURN, down = uv.y * TURN / 2;
        const moter_vec3 way = {sinf(down) * sinf(around), cosf(down), sinf(down) * cosf(around)};
        for (uint32_t frame = 0; frame < FRAMES; frame++) {
            part_positions(grid->part, frame)[vertex] =
                place_in_frame(way, TURN * (float)frame / FRAMES);
        }
    }
}

/* `wrapped` marks the corners that have gone all the way around. */
static void join_vertices(const globe *grid, uint32_t *wrapped)
{
    static const uint32_t DOWN[] = {0, 1, 1, 0, 1, 0}, RIGHT[] = {0, 0, 1, 0, 1, 1};
    uint32_t *index = grid->part->indices;
    for (uint32_t row = 0; row <= grid->rings; row++) {
        for (uint32_t column = 0; column < grid->columns; column++) {
            for (int i = row == grid->rings ? 3 : 0; i < (row == 0 ? 3 : 6); i++) {
                const uint32_t corner_row = row + DOWN[i], corner_column = column + RIGHT[i];
                *index++ = vertex_at(grid, corner_row, corner_column);
                *wrapped++ = corner_column == grid->columns && corner_row - 1 < grid->rings;
            }
        }
    }
}

static bool shape_part(arena *memory, arena *scratch, const globe *grid)
{
    moter_part *part = grid->part;
    if (!part_allocate(memory, part)) {
        return false;
    }
    part->uvs = ARENA_NEW(memory, moter_vec2, part->vertex_count);
    uint32_t *wrapped = ARENA_NEW(scratch, uint32_t, (uint64_t)part->triangle_count * 3);
    if (!part->uvs || !wrapped) {
        return false;
    }
    parallel_for(part->vertex_count, 4096, place_vertices,
                 &(globe){part, grid->rings, grid->columns});
    join_vertices(grid, wrapped);
    const uint32_t *keys = part_compute_normals(memory, scratch, part)
                               ? part_split_vertices(memory, scratch, part, wrapped)
                               : nullptr;
    for (uint32_t vertex = 0; keys && vertex < part->vertex_count; vertex++) {
        part->uvs[vertex].x += (float)keys[vertex];
    }
    return keys;
}

moter_model *blob_create(uint32_t triangles, uint64_t memory_limit, moter_error *error)
{
    moter_model *model = model_create(memory_limit, error);
    if (!model) {
        return nullptr;
    }
    globe grid = {model->parts, .rings = (uint32_t)MAX(lround(sqrt(triangles / 4.0)), 1)};
    grid.columns = MAX((triangles + grid.rings) / (2 * grid.rings), 3);
    *grid.part = (moter_part){"", FRAMES, .vertex_count = grid.rings * grid.columns + 2,
                              .triangle_count = 2 * grid.rings * grid.columns};
    model->path = model->format = "generated";
    model->part_count = model->clip_count = 1;
    model->rate = 10;
    const moter_clip clip = {"all", 0, FRAMES, FRAMES, .rate = model->rate, .parts = 1};
    model->clips = arena_copy(model->memory, &clip, 1, sizeof clip);

    arena scratch = {.error = error};
    const bool ok = model->clips && shape_part(model->memory, &scratch, &grid) &&
                    part_add_surface(model->memory, grid.part, "", grid.part->triangle_count, 1) &&
                    model_validate(model, error);
    arena_free(&scratch);
    if (!ok) {
        moter_model_free(model);
        return nullptr;
    }
    return model;
}
