/* Quake III's models. */
#include "formats/quake3/md3_write.h"

#include "base/path.h"
#include "base/system.h"
#include "base/vector.h"
#include "formats/formats.h"
#include "formats/quake/quake_write.h"
#include "model/model.h"

constexpr double REACH = (double)INT16_MAX / MD3_STEPS_PER_UNIT;

/* The share of the model's size at which rounding shows, and a size that is safe from it. */
constexpr double VISIBLE_ERROR = 0.002;
constexpr double GOOD_SIZE = 128;

/* The largest power of two that, as --scale, would multiply the model by at most `factor`. */
static double scale_for(const saver *save, double factor)
{
    return exp2(floor(log2(save->model->scale * factor)));
}

static double reach_of(const moter_part *part)
{
    const moter_box box = part_bounds(part);
    const float low = MIN(MIN(box.min.x, box.min.y), box.min.z);
    return MAX(-low - 1.0 / MD3_STEPS_PER_UNIT, MAX(MAX(box.max.x, box.max.y), box.max.z));
}

static bool check_reach(const writer *out)
{
    const double reach = reach_of(out->part);
    return reach <= REACH || fail(out->save->error, MOTER_ERROR_LIMIT,
                                  "the model reaches %.6g units from its origin, and MD3 only 512; "
                                  "--scale %.12g would fit",
                                  reach, scale_for(out->save, REACH / (reach + 1)));
}

static bool check_precision(const writer *out)
{
    saver *save = out->save;
    double *error = &save->report.position_error;
    for (uint32_t frame = 0; frame < out->part->frame_count; frame++) {
        *error = MAX(*error, out->errors[frame]);
    }
    const double size = quake_model_size(save);
    if (size == 0 || *error <= VISIBLE_ERROR * size) {
        return true;
    }
    const double scale =
        scale_for(save, MIN(GOOD_SIZE / size, REACH / (reach_of(out->part) + 1e-9) * 0.99));
    return scale > save->model->scale
               ? saver_warn(save,
                            "MD3 counts in 1/64 of a unit, which spoils a model of %.3g units; use "
                            "--scale %.12g",
                            size, scale)
               : saver_warn(save,
                            "MD3 counts in 1/64 of a unit, which spoils a model of %.3g units; "
                            "move it nearer to its origin and use --scale",
                            size);
}

/* A shader is only a picture, so colours have to be painted into one. */
static bool choose_skin(writer *out)
{
    saver *save = out->save;
    const moter_part *part = out->part;
    bool packs = part->surface_count > MOST_SURFACES && !saver_read_from(save, "MD3");
    for (uint32_t i = 0; i < part->surface_count; i++) {
        const moter_surface *surface = &part->surfaces[i];
        const moter_material *material = moter_surface_material(surface, save->model->skin);
        packs |=
            (!material->texture && surface->triangle_count > 0 && !saver_read_from(save, "MD3")) ||
            (!material_is_hidden(material) && surface_is_tinted(part, surface, save->model->skin));
    }
    if (!packs) {
        return saver_drop_features(save, FEATURE_WRAP_MODES |
                                             (save->model->skin ? FEATURE_OTHER_SKINS : 0));
    }
    if (!skin_pack(save, (skin_limits){LARGEST_SKIN_SIDE, LARGEST_SKIN_SIDE, .tiles = true},
                   &out->skin)) {
        return false;
    }
    out->skin_name = saver_add_texture(save, out->skin.texture);
    return out->skin_name && saver_drop_features(save, FEATURE_OTHER_SKINS);
}

static bool write_shader(const writer *out, const moter_surface *surface, uint32_t skin)
{
    saver *save = out->save;
    uint8_t *field = buffer_extend(&save->out, MD3_SHADER_SIZE);
    const moter_material *material = moter_surface_material(surface, skin);
    if (!field || out->skin_name) {
        return field && quake_store_skin(save, field, material, out->skin_name);
    }
    if (!real_texture(material)) {
        const bool has_name = *material->name || !material->texture;
        quake_store_text(field, MD3_NAME_SIZE, has_name ? material->name : material->texture->path);
        return true;
    }
    if (quake_keep_skin(save, field, material)) {
        return true;
    }
    const char *name = saver_add_texture(save, material->texture);
    return name && quake_store_skin(save, field, material, name);
}

/* The file and its surfaces begin alike: the magic, a name, no flags, then counts and offsets. */
static void store_header(uint8_t *at, size_t name_at, const char *name, const size_t *fields,
                         size_t count)
{
    store_u32(at, load_u32((const uint8_t *)"IDP3"));
    quake_store_text(at + name_at, MD3_NAME_SIZE, name);
    for (size_t i = 0; i < count; i++) {
        store_u32(at + name_at + MD3_NAME_SIZE + 4 * (i + 1), (uint32_t)fields[i]);
    }
}

static bool write_piece(const writer *out, piece *part)
{
    buffer *file = &out->save->out;
    const uint32_t skin = out->save->model->skin;
    const uint32_t shaders =
        out->skin_name || skin ? 1 : MIN(part->surface->material_count, MOST_SHADERS);
    const size_t start = file->size;
    bool ok = buffer_extend(file, MD3_SURFACE_SIZE);
    for (uint32_t i = 0; ok && i < shaders; i++) {
        ok = write_shader(out, part->surface, skin + i);
    }
    const size_t triangles_at = file->size - start;
    for (size_t i = 0; i < (size_t)part->triangle_count * 3; i++) {
        buffer_u32(file, out->indices[3 * (part->first_triangle + i / 3) + quake_corner(i % 3)]);
    }
    const size_t uvs_at = file->size - start;
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        buffer_f32(file, out->vertices[part->first_vertex + i].uv.x);
        buffer_f32(file, out->vertices[part->first_vertex + i].uv.y);
    }
    part->vertices_at = file->size;
    if (!ok || !buffer_extend(file, (size_t)out->part->frame_count * part->vertex_count *
                                        MD3_VERTEX_SIZE)) {
        return false;
    }
    const size_t fields[] = {out->part->frame_count,
                             shaders,
                             part->vertex_count,
                             part->triangle_count,
                             triangles_at,
                             MD3_SURFACE_SIZE,
                             uvs_at,
                             part->vertices_at - start,
                             file->size - start};
    store_header(file->data + start, 4, part->name, fields, COUNT_OF(fields));
    return true;
}

/* atan2 in 256ths of a turn. It errs by a hundredth of a degree, and has no branch to mispredict.
 */
static inline int32_t angle_steps(float y, float x)
{
    const float across = fabsf(x), up = fabsf(y);
    const float ratio = MIN(across, up) / (MAX(across, up) + 1e-20f), square = ratio * ratio;
    const float near =
        ratio * (40.7115f + square * (-13.0858f + square * (5.9594f - square * 1.5884f)));
    const float quarter = 32 + copysignf(32 - near, up - across);
    const float half = 64 + copysignf(64 - quarter, -x);
    return (int32_t)(copysignf(half, y) + 256.5f) & 255;
}

static inline int32_t nearest_step(float value)
{
    return (int32_t)(value * MD3_STEPS_PER_UNIT + copysignf(0.5f, value));
}

/* Each step is a loop of its own over plain arrays, which the compiler turns into vector code. */
static float store_vertices(const writer *out, const piece *part, uint32_t frame)
{
    const moter_vec3 *positions = part_positions(out->part, frame);
    const moter_normal *normals = part_normals(out->part, frame);
    const md3_vertex *vertices = out->vertices + part->first_vertex;
    const uint32_t count = part->vertex_count;
    float x[MOST_VERTICES], y[MOST_VERTICES], z[MOST_VERTICES], errors[MOST_VERTICES];
    uint32_t low[MOST_VERTICES], high[MOST_VERTICES];
    for (uint32_t i = 0; i < count; i++) {
        const moter_vec3 at = vec3_to_quake(positions[vertices[i].index]);
        x[i] = at.x;
        y[i] = at.y;
        z[i] = at.z;
        high[i] = normals[vertices[i].index];
    }
    for (uint32_t i = 0; i < count; i++) {
        const int32_t sx = nearest_step(x[i]), sy = nearest_step(y[i]), sz = nearest_step(z[i]);
        const moter_vec3 kept =
            vec3_scale((moter_vec3){(float)sx, (float)sy, (float)sz}, 1.0f / MD3_STEPS_PER_UNIT);
        const moter_vec3 error = vec3_sub(kept, (moter_vec3){x[i], y[i], z[i]});
        const moter_vec3 n = vec3_to_quake(normal_unpack(high[i]));
        errors[i] = vec3_dot(error, error);
        low[i] = ((uint32_t)sx & 0xffff) | (uint32_t)sy << 16;
        high[i] = ((uint32_t)sz & 0xffff) |
                  (uint32_t)angle_steps(sqrtf(n.x * n.x + n.y * n.y), n.z) << 16 |
                  (uint32_t)angle_steps(n.y, n.x) << 24;
    }
    uint8_t *at = out->save->out.data + part->vertices_at + (size_t)frame * count * MD3_VERTEX_SIZE;
    float worst = 0;
    for (uint32_t i = 0; i < count; i++, at += MD3_VERTEX_SIZE) {
        store_u32(at, low[i]);
        store_u32(at + 4, high[i]);
        worst = MAX(worst, errors[i]);
    }
    return sqrtf(worst);
}

static void store_keyframes(void *context, size_t begin, size_t end)
{
    const writer *out = context;
    for (uint32_t frame = (uint32_t)begin; frame < end; frame++) {
        for (uint32_t i = 0; i < out->piece_count; i++) {
            const float error = store_vertices(out, &out->pieces[i], frame);
            out->errors[frame] = MAX(out->errors[frame], error);
        }
    }
}

/* The engine culls by these boxes, so they take in what rounding adds. */
static bool write_frames(const writer *out)
{
    const uint8_t *names = quake_frame_names(out->save);
    uint8_t *at = buffer_extend(&out->save->out, (size_t)out->part->frame_count * MD3_FRAME_SIZE);
    const moter_vec3 margin = vec3_scale((moter_vec3){0.5f, 0.5f, 0.5f}, 1.0f / MD3_STEPS_PER_UNIT);
    for (size_t frame = 0; names && at && frame < out->part->frame_count;
         frame++, at += MD3_FRAME_SIZE) {
        const moter_box exact = box_to_quake(out->part->frame_bounds[frame]);
        const moter_box box = {vec3_sub(exact.min, margin), vec3_add(exact.max, margin)};
        store_vec3(at, box.min);
        store_vec3(at + 12, box.max);
        store_f32(at + 36, quake_radius(box));
        memcpy(at + 40, names + frame * MD3_FRAME_NAME_SIZE, MD3_FRAME_NAME_SIZE);
    }
    return names && at;
}

/* The file lists forward, left and up, which are our Z, X and Y. */
static void write_tags(const writer *out)
{
    const moter_part *part = out->part;
    const size_t count = (size_t)part->frame_count * part->tag_count;
    uint8_t *at = buffer_extend(&out->save->out, count * MD3_TAG_SIZE);
    for (size_t i = 0; at && i < count; i++, at += MD3_TAG_SIZE) {
        const moter_tag *tag = &part->tags[i % part->tag_count];
        const moter_placement *place = &tag->frames[i / part->tag_count];
        const moter_vec3 values[] = {place->origin, place->axes[2], place->axes[0], place->axes[1]};
        quake_store_text(at, MD3_NAME_SIZE, tag->name);
        for (size_t k = 0; k < COUNT_OF(values); k++) {
            store_vec3(at + MD3_NAME_SIZE + 12 * k, vec3_to_quake(values[k]));
        }
    }
}

bool write_md3(saver *save)
{
    if (!saver_drop_features(save, FEATURE_MOVING_TEXTURES | FEATURE_GLOW | FEATURE_CUTOUTS |
                                       FEATURE_BLENDING | FEATURE_TWO_SIDES) ||
        !saver_flatten(save) || (!saver_read_from(save, "MD3") && !saver_drop_hidden(save))) {
        return false;
    }
    const moter_part *part = save->model->parts;
    buffer *file = &save->out;
    writer out = {save, part, .errors = ARENA_NEW(&save->memory, float, part->frame_count)};
    if (!out.errors || !check_reach(&out) || !choose_skin(&out) || !md3_cut_into_pieces(&out) ||
        !buffer_extend(file, MD3_HEADER_SIZE) || !write_frames(&out)) {
        return false;
    }
    const size_t tags_at = file->size;
    write_tags(&out);
    const size_t surfaces_at = file->size;
    for (uint32_t i = 0; i < out.piece_count; i++) {
        if (!write_piece(&out, &out.pieces[i])) {
            return false;
        }
    }
    parallel_for(part->frame_count, part_frame_grain(part), store_keyframes, &out);
    const size_t fields[] = {part->frame_count, part->tag_count, out.piece_count, 0,
                             MD3_HEADER_SIZE,   tags_at,         surfaces_at,     file->size};
    store_header(file->data, 8, path_name(save->path), fields, COUNT_OF(fields));
    store_u32(file->data + 4, MD3_VERSION);
    return check_precision(&out) &&
           quake_warn_over(save, out.piece_count, "surfaces", "Quake III", MOST_SURFACES) &&
           quake_warn_over(save, part->tag_count, "tags", "Quake III", 16) &&
           quake_warn_over(save, part->frame_count, FEWER_FRAMES, "Quake III", 1024) &&
           quake_finish(save);
}
