/* The shape of an MD3. All of its surfaces go into one part, one after another. */
#include "base/vector.h"
#include "formats/formats.h"
#include "formats/quake/frame_clips.h"
#include "formats/quake/quake.h"
#include "formats/quake3/md3.h"

constexpr int ANGLE_STEPS = 256;

typedef struct md3_surface {
    const char *name;
    uint32_t frame_count, vertex_count, triangle_count;
    const uint8_t *triangles, *uvs, *vertices;
} md3_surface;

typedef struct reader {
    loader *load;
    const source *file;
    uint32_t frame_count, tag_count, surface_count;
    uint64_t vertex_count, triangle_count;
    const uint8_t *frames, *tags;
    md3_surface *surfaces;
    md3_shaders *shaders;
    moter_part *part;
    float sines[ANGLE_STEPS], cosines[ANGLE_STEPS];
} reader;

bool is_md3(moter_bytes bytes)
{
    return bytes_start_with(bytes, "IDP3");
}

static bool read_header(reader *in, int64_t *first_surface)
{
    const source *file = in->file;
    const uint8_t *header = source_records(file, 0, 1, MD3_HEADER_SIZE, "header");
    if (!header) {
        return false;
    }
    if (!is_md3(file->bytes)) {
        return fail_at_byte(file, 0, "not an MD3 file: it does not begin with IDP3");
    }
    if (load_i32(header + 4) != MD3_VERSION) {
        return fail_at_byte(file, 4, "this is version %d of MD3, and moter reads version %d",
                            load_i32(header + 4), MD3_VERSION);
    }
    const int64_t frames = load_i32(header + 76), tags = load_i32(header + 80);
    const int64_t surfaces = load_i32(header + 84);
    if (frames < 1) {
        return fail_at_byte(file, 76, "the model has no keyframes");
    }
    *first_surface = load_i32(header + 100);
    in->frame_count = (uint32_t)frames;
    in->tag_count = (uint32_t)tags;
    in->surface_count = (uint32_t)surfaces;
    in->frames = source_records(file, load_i32(header + 92), frames, MD3_FRAME_SIZE, "frames");
    in->tags = in->frames ? source_records(file, load_i32(header + 96), frames * tags, MD3_TAG_SIZE,
                                           "tags")
                          : nullptr;
    return in->tags && source_records(file, *first_surface, surfaces, MD3_SURFACE_SIZE, "surfaces");
}

/* The game ignores a surface's own count of frames, so it counts only where the data bears it out.
 */
static uint32_t count_surface_frames(const reader *in, const uint8_t *header)
{
    const int64_t stated = load_i32(header + 72), vertices = load_i32(header + 80);
    const int64_t room = (int64_t)load_i32(header + 104) - load_i32(header + 100);
    const bool has_fewer = stated > 0 && stated < in->frame_count &&
                           room / MD3_VERTEX_SIZE / in->frame_count < vertices;
    return has_fewer ? (uint32_t)stated : in->frame_count;
}

static bool locate_surface(reader *in, int64_t start, const uint8_t *header, uint32_t index)
{
    const source *file = in->file;
    const int64_t triangles = load_i32(header + 84), shaders = load_i32(header + 76);
    const int64_t vertices = triangles ? load_i32(header + 80) : 0;
    const uint32_t frames = count_surface_frames(in, header);
    const struct {
        const uint8_t **records;
        int offset_field;
        int64_t count;
        uint64_t size;
        const char *what;
    } arrays[] = {
        {&in->shaders[index].records, 92, shaders, MD3_SHADER_SIZE, "shaders"},
        {&in->surfaces[index].triangles, 88, triangles, MD3_TRIANGLE_SIZE, "triangles"},
        {&in->surfaces[index].uvs, 96, vertices, MD3_UV_SIZE, "texture coordinates"},
        {&in->surfaces[index].vertices, 100, vertices * frames, MD3_VERTEX_SIZE, "vertices"},
    };
    in->shaders[index].count = (uint32_t)shaders;
    in->surfaces[index] =
        (md3_surface){.name = quake_string(&in->load->scratch, header + 4, MD3_NAME_SIZE),
                      .frame_count = frames,
                      .vertex_count = (uint32_t)vertices,
                      .triangle_count = (uint32_t)triangles};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        const int64_t offset = start + load_i32(header + arrays[i].offset_field);
        *arrays[i].records =
            source_records(file, offset, arrays[i].count, arrays[i].size, arrays[i].what);
        if (!*arrays[i].records) {
            return false;
        }
    }
    in->vertex_count += (uint64_t)vertices;
    in->triangle_count += (uint64_t)triangles;
    if (in->vertex_count * MD3_UV_SIZE + in->triangle_count * MD3_TRIANGLE_SIZE >
            file->bytes.size ||
        in->vertex_count > UINT32_MAX || in->triangle_count > UINT32_MAX) {
        return fail_at_byte(file, (uint64_t)start, "the surfaces claim more than the file holds");
    }
    return in->surfaces[index].name;
}

static bool locate_surfaces(reader *in, int64_t start)
{
    in->surfaces = ARENA_NEW(&in->load->scratch, md3_surface, in->surface_count);
    in->shaders = ARENA_NEW(&in->load->scratch, md3_shaders, in->surface_count);
    if (!in->surfaces || !in->shaders) {
        return false;
    }
    for (uint32_t i = 0; i < in->surface_count; i++) {
        const uint8_t *header = source_records(in->file, start, 1, MD3_SURFACE_SIZE, "surface");
        if (!header || !locate_surface(in, start, header, i)) {
            return false;
        }
        const int32_t size = load_i32(header + 104);
        if (size < MD3_SURFACE_SIZE && i + 1 < in->surface_count) {
            return fail_at_byte(in->file, (uint64_t)start + 104,
                                "surface %u claims to be %d bytes long", i, size);
        }
        start += size;
    }
    return true;
}

static bool read_triangles(const reader *in, const md3_surface *surface, uint32_t first_vertex,
                           uint32_t *indices)
{
    for (size_t i = 0; i < (size_t)surface->triangle_count * 3; i += 3) {
        for (size_t corner = 0; corner < 3; corner++) {
            const uint8_t *at = surface->triangles + 4 * (i + corner);
            if (load_u32(at) >= surface->vertex_count) {
                return fail_at_byte(in->file, (uint64_t)(at - in->file->bytes.data),
                                    "a triangle uses vertex %d, but surface '%s' has only %u",
                                    load_i32(at), surface->name, surface->vertex_count);
            }
            indices[i + quake_corner(corner)] = first_vertex + load_u32(at);
        }
    }
    return true;
}

static void read_vertices(const reader *in, const md3_surface *surface, uint32_t first_vertex)
{
    const uint32_t count = surface->vertex_count;
    for (uint32_t frame = 0; frame < in->frame_count && count > 0; frame++) {
        const uint8_t *records = surface->vertices + (size_t)MIN(frame, surface->frame_count - 1) *
                                                         count * MD3_VERTEX_SIZE;
        moter_vec3 *positions = part_positions(in->part, frame) + first_vertex;
        for (size_t i = 0; i < count; i++) {
            const uint8_t *at = records + i * MD3_VERTEX_SIZE;
            const moter_vec3 steps = {load_i16(at), load_i16(at + 2), load_i16(at + 4)};
            positions[i] = vec3_scale(vec3_from_quake(steps), 1.0f / MD3_STEPS_PER_UNIT);
        }
        moter_normal *normals = in->part->normals ? part_normals(in->part, frame) : nullptr;
        for (size_t i = 0; normals && i < count; i++) {
            const uint8_t polar = records[i * MD3_VERTEX_SIZE + 6];
            const uint8_t azimuth = records[i * MD3_VERTEX_SIZE + 7];
            normals[first_vertex + i] = normal_pack(vec3_from_quake(
                (moter_vec3){in->cosines[azimuth] * in->sines[polar],
                             in->sines[azimuth] * in->sines[polar], in->cosines[polar]}));
        }
    }
}

/* Exporters leave junk in the coordinates of vertices that were never mapped. */
static void read_uvs(const md3_surface *surface, moter_vec2 *uvs)
{
    for (size_t i = 0; i < surface->vertex_count; i++) {
        const uint8_t *at = surface->uvs + i * MD3_UV_SIZE;
        const moter_vec2 uv = {load_f32(at), load_f32(at + 4)};
        uvs[i] = isfinite(uv.x) && isfinite(uv.y) ? uv : (moter_vec2){0, 0};
    }
}

static bool prepare_shading(reader *in)
{
    moter_part *part = in->part;
    for (int step = 0; step < ANGLE_STEPS; step++) {
        const float angle = (float)(step * 2 * M_PI / ANGLE_STEPS);
        in->sines[step] = sinf(angle);
        in->cosines[step] = cosf(angle);
    }
    part->uvs = ARENA_NEW(in->load->memory, moter_vec2, part->vertex_count);
    part->normals = ARENA_NEW(in->load->memory, moter_normal, in->vertex_count * in->frame_count);
    return part->uvs && part->normals;
}

static bool read_surfaces(reader *in)
{
    loader *load = in->load;
    if (!load->options.outline && !prepare_shading(in)) {
        return false;
    }
    uint32_t first_vertex = 0;
    for (uint32_t i = 0; i < in->surface_count; i++) {
        const md3_surface *surface = &in->surfaces[i];
        const moter_surface *added =
            part_add_surface(load->memory, in->part, surface->name, surface->triangle_count, 1);
        if (!added || !read_triangles(in, surface, first_vertex,
                                      in->part->indices + (size_t)added->first_triangle * 3)) {
            return false;
        }
        if (surface->frame_count < in->frame_count &&
            !loader_warn(load, "surface '%s' has only %u of the %u keyframes, and holds its last",
                         surface->name, surface->frame_count, in->frame_count)) {
            return false;
        }
        read_vertices(in, surface, first_vertex);
        if (in->part->uvs) {
            read_uvs(surface, in->part->uvs + first_vertex);
        }
        first_vertex += surface->vertex_count;
    }
    return true;
}

/* The file lists forward, left and up; our X, Y and Z are left, up and forward. */
static bool read_placement(const uint8_t *record, moter_placement *place)
{
    moter_vec3 values[4];
    bool finite = true;
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        values[i] = vec3_from_quake(load_vec3(record + MD3_NAME_SIZE + 12 * i));
        finite &= vec3_is_finite(values[i]);
    }
    *place = finite ? (moter_placement){values[0], {values[2], values[3], values[1]}}
                    : PLACEMENT_IDENTITY;
    return finite;
}

static bool read_tags(const reader *in)
{
    arena *memory = in->load->memory;
    for (size_t i = 0; i < in->tag_count; i++) {
        const moter_tag tag = {quake_string(memory, in->tags + i * MD3_TAG_SIZE, MD3_NAME_SIZE),
                               ARENA_NEW(memory, moter_placement, in->frame_count)};
        moter_tag *slot = ARENA_APPEND(memory, in->part->tags, in->part->tag_count);
        if (!tag.name || !tag.frames || !slot) {
            return false;
        }
        *slot = tag;
        bool finite = true;
        for (size_t frame = 0; frame < in->frame_count; frame++) {
            finite &= read_placement(in->tags + (frame * in->tag_count + i) * MD3_TAG_SIZE,
                                     &tag.frames[frame]);
        }
        if (!finite &&
            !loader_warn(in->load, "tag '%s' has keyframes that are not numbers", tag.name)) {
            return false;
        }
    }
    return true;
}

static bool read_frame_names(const reader *in)
{
    constexpr int ROOM = MD3_FRAME_NAME_SIZE + 1;
    const char **names = ARENA_NEW(in->load->memory, const char *, in->frame_count);
    char *text = names ? arena_array(in->load->memory, in->frame_count, ROOM) : nullptr;
    for (size_t i = 0; text && i < in->frame_count; i++) {
        names[i] =
            memcpy(text + i * ROOM, in->frames + i * MD3_FRAME_SIZE + 40, MD3_FRAME_NAME_SIZE);
    }
    in->part->frame_names = names;
    return text;
}

static bool note_limits(const reader *in)
{
    uint32_t vertices = 0, triangles = 0;
    for (uint32_t i = 0; i < in->surface_count; i++) {
        vertices = MAX(vertices, in->surfaces[i].vertex_count);
        triangles = MAX(triangles, in->surfaces[i].triangle_count);
    }
    loader *load = in->load;
    return loader_note_limit(load, in->frame_count, "frames", "Quake III", 1024) &&
           loader_note_limit(load, in->tag_count, "tags", "Quake III", 16) &&
           loader_note_limit(load, in->surface_count, "surfaces", "Quake III", 32) &&
           loader_note_limit(load, vertices, "vertices in a surface", "ioquake3", 999) &&
           loader_note_limit(load, triangles, "triangles in a surface", "ioquake3", 1999);
}

bool md3_read_shape(loader *load, const source *file, md3_part *result)
{
    reader in = {.load = load, .file = file};
    int64_t first_surface = 0;
    if (!read_header(&in, &first_surface) || !locate_surfaces(&in, first_surface)) {
        return false;
    }
    in.part = loader_add_part(load, in.frame_count, (uint32_t)in.vertex_count,
                              (uint32_t)in.triangle_count);
    *result = (md3_part){file->path, in.part, in.shaders};
    return in.part && read_surfaces(&in) && read_tags(&in) && read_frame_names(&in) &&
           note_limits(&in);
}

bool read_md3(loader *load, source *file)
{
    md3_part part;
    return md3_read_shape(load, file, &part) && md3_dress(load, &part, 1) &&
           clips_from_frames(load, file->path);
}
