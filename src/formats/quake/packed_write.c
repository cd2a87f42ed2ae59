#include "formats/quake/packed_write.h"

#include "base/system.h"
#include "base/vector.h"
#include "model/merge.h"

#include <stdatomic.h>
#include <stdlib.h>

/* Quake and Quake 2 take no larger skin. Below the least side, a texel is too coarse for a UV. */
constexpr int WIDEST_SKIN = 640;
constexpr int TALLEST_SKIN = 480;
constexpr int LEAST_SKIN_SIDE = 256;

/* The share of the model's size by which a vertex can be seen to jitter. */
constexpr float VISIBLE_ERROR = 0.01f;

/* The table of normals is its own mirror image along each axis, so only one octant is searched. */
constexpr int OCTANT_ROOM = 32;
typedef struct normal_octant {
    float x[OCTANT_ROOM], y[OCTANT_ROOM], z[OCTANT_ROOM];
    uint8_t mirrored[OCTANT_ROOM][8];
} normal_octant;

typedef struct packer {
    const moter_part *part;
    const packed_mesh *mesh;
    uint8_t *vertices;
    float *errors; /* one a keyframe */
    normal_octant octant;
    atomic_bool out_of_memory;
} packer;

static void list_octant(normal_octant *octant)
{
    int count = 0;
    for (int i = 0; i < QUAKE_NORMAL_COUNT; i++) {
        const moter_vec3 v = quake_normals[i];
        int at = 0;
        while (at < count && (octant->x[at] != fabsf(v.x) || octant->y[at] != fabsf(v.y) ||
                              octant->z[at] != fabsf(v.z))) {
            at++;
        }
        count += at == count;
        octant->x[at] = fabsf(v.x);
        octant->y[at] = fabsf(v.y);
        octant->z[at] = fabsf(v.z);
        for (unsigned signs = 0; signs < 8; signs++) {
            if ((signs & 1 ? v.x <= 0 : v.x >= 0) && (signs & 2 ? v.y <= 0 : v.y >= 0) &&
                (signs & 4 ? v.z <= 0 : v.z >= 0)) {
                octant->mirrored[at][signs] = (uint8_t)i;
            }
        }
    }
}

/* Each candidate rides in the low bits of its own score, which leaves a plain maximum to find. */
static uint8_t nearest_normal(const normal_octant *octant, moter_vec3 v)
{
    const float x = fabsf(v.x), y = fabsf(v.y), z = fabsf(v.z);
    int32_t best = 0;
    for (int32_t i = 0; i < OCTANT_ROOM; i++) {
        const union {
            float value;
            int32_t bits;
        } score = {x * octant->x[i] + y * octant->y[i] + z * octant->z[i]};
        best = MAX(best, (score.bits & -OCTANT_ROOM) | i);
    }
    return octant->mirrored[best % OCTANT_ROOM][(v.x < 0) | (v.y < 0) << 1 | (v.z < 0) << 2];
}

static uint8_t nearest_step(float offset, float step)
{
    const float steps = step != 0 ? offset / step + 0.5f : 0;
    return (uint8_t)MIN(MAX(steps, 0), 255);
}

/* Returns the square of how far the point moves. */
static float pack_point(const byte_grid *grid, moter_vec3 point, uint8_t *bytes)
{
    const moter_vec3 offset = vec3_sub(vec3_to_quake(point), grid->translate);
    bytes[0] = nearest_step(offset.x, grid->scale.x);
    bytes[1] = nearest_step(offset.y, grid->scale.y);
    bytes[2] = nearest_step(offset.z, grid->scale.z);
    const moter_vec3 error = vec3_sub(byte_grid_point(grid, bytes), point);
    return vec3_dot(error, error);
}

static void pack_frames(void *context, size_t begin, size_t end)
{
    packer *work = context;
    const numbering *points = &work->mesh->points;
    moter_vec3 *sums = calloc(points->count + 1, sizeof *sums);
    work->out_of_memory |= !sums;
    for (uint32_t frame = (uint32_t)begin; sums && frame < end; frame++) {
        const moter_normal *normals = part_normals(work->part, frame);
        for (uint32_t i = 0; i < work->part->vertex_count; i++) {
            sums[points->numbers[i]] =
                vec3_add(sums[points->numbers[i]], normal_unpack(normals[i]));
        }
        const byte_grid grid = work->mesh->grids[frame];
        const moter_vec3 *positions = part_positions(work->part, frame);
        uint8_t *bytes = work->vertices + (size_t)frame * points->count * PACKED_VERTEX_SIZE;
        float worst = 0;
        for (uint32_t i = 0; i < points->count; i++, bytes += PACKED_VERTEX_SIZE) {
            const float error = pack_point(&grid, positions[points->firsts[i]], bytes);
            worst = MAX(worst, error);
            bytes[3] = nearest_normal(&work->octant, vec3_to_quake(sums[i]));
            sums[i] = (moter_vec3){0, 0, 0};
        }
        work->errors[frame] = sqrtf(worst);
    }
    free(sums);
}

static bool lies_on_grid(const moter_part *part, uint32_t frame, const byte_grid *grid)
{
    const moter_vec3 *positions = part_positions(part, frame);
    uint32_t i = 0;
    for (uint8_t bytes[3]; i < part->vertex_count && pack_point(grid, positions[i], bytes) == 0;) {
        i++;
    }
    return i == part->vertex_count;
}

/* The keyframes may be any run of those that were read, or may have been scaled since. */
static const byte_grid *grids_as_read(const moter_model *model, bool shares_grid)
{
    const moter_packing *packing = model->parts->packing;
    const moter_part *part = model->parts;
    for (uint32_t first = 0; packing && first + part->frame_count <= packing->grid_count; first++) {
        const byte_grid *grids = packing->grids + first;
        uint32_t frame = 0;
        while (frame < part->frame_count &&
               lies_on_grid(part, frame, &grids[shares_grid ? 0 : frame])) {
            frame++;
        }
        if (frame == part->frame_count) {
            return grids;
        }
    }
    return nullptr;
}

static const byte_grid *choose_grids(saver *save, bool shares_grid)
{
    const moter_part *part = save->model->parts;
    const byte_grid *as_read = grids_as_read(save->model, shares_grid);
    byte_grid *grids = ARENA_NEW(&save->memory, byte_grid, part->frame_count);
    const moter_box whole = part_bounds(part);
    for (uint32_t frame = 0; grids && frame < part->frame_count; frame++) {
        const moter_box box = box_to_quake(shares_grid ? whole : part->frame_bounds[frame]);
        grids[frame] =
            as_read ? as_read[shares_grid ? 0 : frame]
                    : (byte_grid){vec3_scale(vec3_sub(box.max, box.min), 1.0f / 255), box.min};
    }
    return grids;
}

static bool pack_keyframes(saver *save, const packed_rules *rules, packed_mesh *mesh)
{
    const moter_part *part = save->model->parts;
    packer work = {part, mesh,
                   arena_array(&save->memory, (uint64_t)part->frame_count * mesh->points.count,
                               PACKED_VERTEX_SIZE),
                   .errors = ARENA_NEW(&save->memory, float, part->frame_count)};
    mesh->vertices = work.vertices;
    mesh->grids = choose_grids(save, rules->shares_grid);
    if (!work.vertices || !work.errors || !mesh->grids) {
        return false;
    }
    list_octant(&work.octant);
    parallel_for(part->frame_count, part_frame_grain(part), pack_frames, &work);
    if (work.out_of_memory) {
        return fail(save->error, MOTER_ERROR_LIMIT, "out of memory");
    }
    double *error = &save->report.position_error;
    for (uint32_t frame = 0; frame < part->frame_count; frame++) {
        *error = MAX(*error, work.errors[frame]);
    }
    return !rules->shares_grid || *error <= VISIBLE_ERROR * quake_model_size(save) ||
           saver_warn(save, "the vertices will jitter, since 256 steps must span all the way that "
                            "the model moves; --clip or MD2 avoids that");
}

static bool merge_points(saver *save, const packed_rules *rules, numbering *points)
{
    const moter_part *part = save->model->parts;
    const unsigned careful = saver_read_from(save, rules->format)
                                 ? MERGE_COPIES
                                 : MERGE_COINCIDENT | MERGE_KEEPING_CREASES;
    if (!part_merge_vertices(&save->memory, part, careful, points)) {
        return false;
    }
    const uint32_t with_creases = points->count;
    if (careful == MERGE_COPIES || with_creases <= rules->most_points) {
        return true;
    }
    return part_merge_vertices(&save->memory, part, MERGE_COINCIDENT, points) &&
           (points->count == with_creases ||
            saver_drop(save, "the sharp shading of edges, to save vertices"));
}

/* A model keeps the texels that it was read with. Any other has its UVs brought onto the skin. */
static bool choose_texels(saver *save, bool as_read, packed_mesh *mesh)
{
    const moter_image *image = &mesh->skin.texture->image;
    const uint32_t times = skin_magnification(image, LEAST_SKIN_SIDE);
    const moter_packing *packing = save->model->parts->packing;
    const uint32_t width =
        as_read ? packing->skin_width : MIN((image->width * times + 3) / 4 * 4, WIDEST_SKIN);
    const uint32_t height =
        as_read ? packing->skin_height : MIN(image->height * times, TALLEST_SKIN);
    const size_t corner_count = (size_t)save->model->parts->triangle_count * 3;
    mesh->skin_width = width;
    mesh->skin_height = height;
    mesh->corner_texels = ARENA_NEW(&save->memory, texel, corner_count);
    for (size_t i = 0; mesh->corner_texels && i < corner_count; i++) {
        const moter_vec2 uv = mesh->skin.corner_uvs[i];
        const double low = as_read ? INT16_MIN : 0;
        mesh->corner_texels[i] = (texel){
            (int32_t)fmin(fmax(floor((double)uv.x * width), low), as_read ? INT16_MAX : width - 1),
            (int32_t)fmin(fmax(floor((double)uv.y * height), low),
                          as_read ? INT16_MAX : height - 1)};
    }
    return mesh->corner_texels;
}

bool packed_mesh_make(saver *save, const packed_rules *rules, packed_mesh *mesh)
{
    if (!saver_drop_features(save, FEATURE_TAGS | FEATURE_BLENDING | FEATURE_TWO_SIDES) ||
        !saver_flatten(save) || !saver_drop_hidden(save)) {
        return false;
    }
    if (save->model->parts->triangle_count == 0) {
        return fail(save->error, MOTER_ERROR_UNSUPPORTED,
                    "the model has no triangles, and %s needs some", rules->format);
    }
    const moter_packing *packing = save->model->parts->packing;
    const bool as_read = packing && saver_read_from(save, rules->format) && packing->skin_width > 0;
    const skin_limits limits = {rules->largest_picture[0], rules->largest_picture[1],
                                LEAST_SKIN_SIDE, as_read};
    mesh->frame_names = quake_frame_names(save);
    return mesh->frame_names && skin_pack(save, limits, &mesh->skin) &&
           choose_texels(save, as_read && mesh->skin.is_own, mesh) &&
           merge_points(save, rules, &mesh->points) && pack_keyframes(save, rules, mesh);
}
