/* Quake's models. The file holds no offsets, so each list begins where the last one ends. */
#include "formats/formats.h"
#include "formats/quake/frame_clips.h"
#include "formats/quake/mdl_skins.h"
#include "formats/quake/packed_frames.h"
#include "formats/quake/quake.h"
#include "formats/textures/skins.h"

#include <math.h>

constexpr int VERSION_AT = 4;
constexpr int SCALE_AT = 8;
constexpr int TRANSLATE_AT = 20;
constexpr int EYE_AT = 36;
constexpr int COUNTS_AT = 48;
enum { SKINS, SKIN_WIDTH, SKIN_HEIGHT, VERTICES, TRIANGLES, FRAMES, SYNC, FLAGS, COUNT_FIELDS };
constexpr int UV_SIZE = 12;
constexpr int TRIANGLE_SIZE = 16;
constexpr int BOUNDS_SIZE = 8;

static const struct {
    const char *magic, *name;
} NAMESAKES[] = {
    {"IDST", "a Half-Life or Source model"}, {"IDSQ", "a Half-Life sequence file"},
    {"MDL2", "a 3D GameStudio model"},       {"MDL3", "a 3D GameStudio model"},
    {"MDL4", "a 3D GameStudio model"},       {"MDL5", "a 3D GameStudio model"},
    {"MDL7", "a 3D GameStudio model"},       {"RAPO", "a Hexen II: Portal of Praevus model"},
};

typedef struct reader {
    loader *load;
    const source *file;
    int64_t offset;
    int32_t counts[COUNT_FIELDS];
    mdl_group *skins, *frames;
    const uint8_t *uvs, *triangles;
    uint64_t pose_size;
    uint32_t pose_count;
    moter_part *part;
} reader;

static const char *namesake_of(moter_bytes bytes)
{
    for (size_t i = 0; i < COUNT_OF(NAMESAKES); i++) {
        if (bytes_start_with(bytes, NAMESAKES[i].magic)) {
            return NAMESAKES[i].name;
        }
    }
    return nullptr;
}

bool is_mdl(moter_bytes bytes)
{
    return bytes_start_with(bytes, "IDPO");
}

static const uint8_t *take(reader *in, int64_t count, uint64_t size, const char *what)
{
    const uint8_t *records = source_records(in->file, in->offset, count, size, what);
    in->offset += records ? count * (int64_t)size : 0;
    return records;
}

static bool read_header(reader *in)
{
    const char *namesake = namesake_of(in->file->bytes);
    if (namesake) {
        return fail(in->load->error, MOTER_ERROR_UNSUPPORTED,
                    "%s: this is %s; moter reads only Quake's kind of MDL", in->file->path,
                    namesake);
    }
    if (!is_mdl(in->file->bytes)) {
        return fail_at_byte(in->file, 0, "not a Quake MDL file: it does not begin with IDPO");
    }
    const uint8_t *header = take(in, 1, MDL_HEADER_SIZE, "header");
    if (!header) {
        return false;
    }
    if (load_i32(header + VERSION_AT) != 6) {
        return fail_at_byte(in->file, VERSION_AT, "MDL version %d, but only 6 is known",
                            load_i32(header + VERSION_AT));
    }
    for (size_t i = 0; i < COUNT_FIELDS; i++) {
        in->counts[i] = load_i32(header + COUNTS_AT + 4 * i);
    }
    if (in->counts[SKINS] > 0 && MIN(in->counts[SKIN_WIDTH], in->counts[SKIN_HEIGHT]) < 0) {
        return fail_at_byte(in->file, COUNTS_AT + 4 * SKIN_WIDTH, "negative skin size");
    }
    return in->counts[FRAMES] != 0 ||
           fail_at_byte(in->file, COUNTS_AT + 4 * FRAMES, "the model has no keyframes");
}

/* A group of frames has bounds between its count and its times; a group of skins has none. */
static bool take_group(reader *in, mdl_group *group, uint64_t item_size, uint64_t bounds_size,
                       const char *what)
{
    const uint8_t *is_group = take(in, 1, 4, what);
    if (!is_group) {
        return false;
    }
    int32_t count = 1;
    if (load_i32(is_group)) {
        const uint8_t *head = take(in, 1, 4 + bounds_size, what);
        if (!head) {
            return false;
        }
        count = load_i32(head);
        if (count < 1) {
            return fail_at_byte(in->file, (uint64_t)(head - in->file->bytes.data),
                                "a group of %d %s", count, what);
        }
        group->times = take(in, count, 4, what);
        if (!group->times) {
            return false;
        }
    }
    group->count = (uint32_t)count;
    group->items = take(in, count, item_size, what);
    return group->items;
}

static mdl_group *take_groups(reader *in, int32_t count, uint64_t item_size, uint64_t bounds_size,
                              const char *what)
{
    if (!source_records(in->file, in->offset, count, 4 + item_size, what)) {
        return nullptr;
    }
    mdl_group *groups = ARENA_NEW(&in->load->scratch, mdl_group, (uint64_t)count);
    for (int32_t i = 0; groups && i < count; i++) {
        if (!take_group(in, &groups[i], item_size, bounds_size, what)) {
            return nullptr;
        }
    }
    return groups;
}

/* Editors keep data of their own after the last frame. */
static bool find_records(reader *in)
{
    const int32_t *counts = in->counts;
    const uint64_t skin_size = (uint64_t)counts[SKIN_WIDTH] * (uint64_t)counts[SKIN_HEIGHT];
    in->pose_size =
        BOUNDS_SIZE + PACKED_NAME_SIZE + PACKED_VERTEX_SIZE * (uint64_t)counts[VERTICES];
    in->skins = take_groups(in, counts[SKINS], skin_size, 0, "skins");
    in->uvs = in->skins ? take(in, counts[VERTICES], UV_SIZE, "texture coordinates") : nullptr;
    in->triangles = in->uvs ? take(in, counts[TRIANGLES], TRIANGLE_SIZE, "triangles") : nullptr;
    in->frames = in->triangles
                     ? take_groups(in, counts[FRAMES], in->pose_size, BOUNDS_SIZE, "frames")
                     : nullptr;
    for (int32_t i = 0; in->frames && i < counts[FRAMES]; i++) {
        in->pose_count = (uint32_t)MIN((uint64_t)in->pose_count + in->frames[i].count, UINT32_MAX);
    }
    return in->frames;
}

/* Each vertex has two places in the skin: 2n is its own, and 2n + 1 lies in the back half. */
static bool read_triangles(const reader *in, uint32_t *corner_uvs)
{
    const moter_part *part = in->part;
    for (size_t i = 0; i < (size_t)part->triangle_count * 3; i++) {
        const uint8_t *triangle = in->triangles + i / 3 * TRIANGLE_SIZE;
        const uint8_t *at = triangle + 4 + 4 * quake_corner(i % 3);
        const uint32_t vertex = load_u32(at);
        if (vertex >= part->vertex_count) {
            return fail_at_byte(in->file, (uint64_t)(at - in->file->bytes.data),
                                "triangle %zu uses vertex %d, but there are only %u", i / 3,
                                load_i32(at), part->vertex_count);
        }
        const bool faces_front = load_i32(triangle);
        const bool on_seam = load_i32(in->uvs + (size_t)vertex * UV_SIZE);
        part->indices[i] = vertex;
        corner_uvs[i] = 2 * vertex + (on_seam && !faces_front);
    }
    return true;
}

static bool read_uvs(const reader *in, const uint32_t *corner_uvs)
{
    const uint32_t width = (uint32_t)MAX(in->counts[SKIN_WIDTH], 1);
    const uint32_t height = (uint32_t)MAX(in->counts[SKIN_HEIGHT], 1);
    const size_t count = 2 * (size_t)in->part->vertex_count;
    moter_vec2 *uvs = ARENA_NEW(&in->load->scratch, moter_vec2, count);
    for (size_t i = 0; uvs && i < count; i++) {
        const uint8_t *at = in->uvs + i / 2 * UV_SIZE;
        const int64_t shift = i % 2 ? width / 2 : 0;
        uvs[i] = quake_texel_centre(load_i32(at + 4) + shift, load_i32(at + 8), width, height);
    }
    return uvs && loader_weld_uvs(in->load, in->part, corner_uvs, uvs);
}

/* The clip is left unnamed for clips_from_frames(). */
static bool add_group_clip(loader *load, const mdl_group *group, uint32_t first_frame)
{
    float *holds = ARENA_NEW(load->memory, float, group->count);
    moter_clip *clip = holds ? loader_add_clip(load, "", first_frame, group->count, true) : nullptr;
    if (!clip) {
        return false;
    }
    const double rate = group->count / mdl_group_durations(group, holds);
    const double rounded = round(rate * 1000) / 1000; /* the times were decimals once */
    clip->rate = fabs(rounded / rate - 1) < 1e-5 ? rounded : rate;
    for (uint32_t i = 0; i < group->count; i++) {
        holds[i] = (float)(holds[i] * rate);
        clip->holds = fabsf(holds[i] - 1) > 1e-3f ? holds : clip->holds;
    }
    return true;
}

static bool read_frames(const reader *in)
{
    const uint8_t *header = in->file->bytes.data;
    packed_frame *poses = ARENA_NEW(&in->load->scratch, packed_frame, in->pose_count);
    uint32_t done = 0;
    for (int32_t i = 0; poses && i < in->counts[FRAMES]; i++) {
        const mdl_group *group = &in->frames[i];
        if (group->count > 1 && !add_group_clip(in->load, group, done)) {
            return false;
        }
        for (size_t k = 0; k < group->count; k++) {
            poses[done++] =
                (packed_frame){{load_vec3(header + SCALE_AT), load_vec3(header + TRANSLATE_AT)},
                               group->items + k * in->pose_size + BOUNDS_SIZE};
        }
    }
    return poses && packed_frames_read(in->load, in->part, poses);
}

static bool keep_packing(const reader *in)
{
    arena *memory = in->load->memory;
    moter_packing *packing = in->part->packing;
    if (MIN(in->counts[SKIN_WIDTH], in->counts[SKIN_HEIGHT]) > 0) {
        packing->skin_width = (uint32_t)in->counts[SKIN_WIDTH];
        packing->skin_height = (uint32_t)in->counts[SKIN_HEIGHT];
    }
    packing->eye = load_vec3(in->file->bytes.data + EYE_AT);
    packing->sync = (uint32_t)in->counts[SYNC];
    packing->flags = (uint32_t)in->counts[FLAGS];
    packing->group_times = ARENA_NEW(memory, moter_bytes, (uint64_t)in->counts[FRAMES]);
    for (int32_t i = 0; packing->group_times && i < in->counts[FRAMES]; i++) {
        const size_t size = in->frames[i].times ? 4 * (size_t)in->frames[i].count : 0;
        const uint8_t *times = size ? arena_copy(memory, in->frames[i].times, size, 1) : nullptr;
        if (size && !times) {
            return false;
        }
        packing->group_times[i] = (moter_bytes){times, size};
    }
    return packing->group_times;
}

static bool read_skins(const reader *in)
{
    const mdl_skins skins = {in->skins, (uint32_t)in->counts[SKINS],
                             (uint32_t)in->counts[SKIN_WIDTH], (uint32_t)in->counts[SKIN_HEIGHT],
                             in->counts[FLAGS] & MDL_FLAG_HOLES};
    if (skins.count > 0 && skins.width > 0 && skins.height > 0) {
        return mdl_skins_read(in->load, in->part, &skins);
    }
    const moter_image size = {skins.width, skins.height, nullptr};
    return skins_find(in->load, in->file->path, (moter_strings){}, size);
}

static bool note_limits(const reader *in)
{
    loader *load = in->load;
    const int32_t *counts = in->counts;
    return loader_note_limit(load, counts[VERTICES], "vertices", "GLQuake", 1024) &&
           loader_note_limit(load, counts[VERTICES], "vertices", "QuakeSpasm", 2000) &&
           loader_note_limit(load, counts[TRIANGLES], "triangles", "GLQuake", 2048) &&
           loader_note_limit(load, counts[TRIANGLES], "triangles", "QuakeSpasm", 4096) &&
           loader_note_limit(load, in->pose_count, "frames", "GLQuake", 256) &&
           loader_note_limit(load, counts[SKINS], "skins", "GLQuake", 32) &&
           loader_note_limit(load, counts[SKIN_HEIGHT], "rows in a skin", "Quake", 480) &&
           (!load->options.outline || counts[SKIN_WIDTH] % 4 == 0 ||
            loader_warn(load, "a skin width of %d is not the multiple of 4 that Quake needs",
                        counts[SKIN_WIDTH]));
}

bool read_mdl(loader *load, source *file)
{
    reader in = {.load = load, .file = file};
    if (!read_header(&in) || !find_records(&in)) {
        return false;
    }
    in.part = loader_add_part(load, in.pose_count, (uint32_t)in.counts[VERTICES],
                              (uint32_t)in.counts[TRIANGLES]);
    uint32_t *corner_uvs =
        in.part ? ARENA_NEW(&load->scratch, uint32_t, (uint64_t)in.part->triangle_count * 3)
                : nullptr;
    return corner_uvs && read_triangles(&in, corner_uvs) && read_frames(&in) && keep_packing(&in) &&
           read_skins(&in) && read_uvs(&in, corner_uvs) && clips_from_frames(load, file->path) &&
           note_limits(&in);
}
