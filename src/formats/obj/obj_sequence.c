/* A folder of numbered OBJ files, one a keyframe. The first gives the mesh, and the others are read
 * on every core, each straight into its keyframe. */
#include "base/file.h"
#include "base/path.h"
#include "base/system.h"
#include "formats/files/files.h"
#include "formats/formats.h"
#include "formats/obj/obj.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Times like 0.03, 0.07 and 0.10 step evenly, but for their rounding. */
constexpr double ROUNDED_STEP = 1.4;

typedef struct frame_file {
    double number;
    source file;
    char library[256];
} frame_file;

typedef struct reader {
    obj_model model;
    frame_file *frames;
    uint32_t frame_count;
    bool opens_late; /* each thread holds only the file that it is at */
    atomic_uint first_bad, frames_done;
    atomic_bool normals_differ, uvs_differ, colors_differ, materials_differ, cancelled;
} reader;

static int compare_numbers(const void *first, const void *second)
{
    const frame_file *a = first, *b = second;
    return a->number != b->number ? (a->number > b->number) - (a->number < b->number)
                                  : strcmp(a->file.path, b->file.path);
}

static bool check_numbering(const reader *in)
{
    loader *load = in->model.load;
    const frame_file *frames = in->frames, *gap = nullptr;
    double step = INFINITY;
    for (uint32_t i = 1; i < in->frame_count; i++) {
        step = MIN(step, frames[i].number - frames[i - 1].number);
        if (step == 0) {
            return fail(load->error, MOTER_ERROR_MALFORMED, "%s: this has the same number as %s",
                        frames[i].file.path, path_name(frames[i - 1].file.path));
        }
    }
    for (uint32_t i = 1; i < in->frame_count && !gap; i++) {
        gap = frames[i].number - frames[i - 1].number > step * ROUNDED_STEP ? &frames[i] : nullptr;
    }
    return !gap || loader_warn(load, "the numbers jump from %s to %s", path_name(gap[-1].file.path),
                               path_name(gap->file.path));
}

static bool list_frames(reader *in, const char *folder, folder_listing listing)
{
    loader *load = in->model.load;
    obj_family family = {.prefix = span_of(""), .suffix = ""};
    obj_family_of(listing, &family);
    in->frames = ARENA_NEW(&load->scratch, frame_file, listing.count);
    for (uint32_t i = 0; in->frames && i < listing.count; i++) {
        const folder_entry *entry = &listing.entries[i];
        frame_file *frame = &in->frames[in->frame_count];
        if (!is_obj_file(entry)) {
            continue;
        }
        const bool is_frame = obj_family_has(family, entry->name, &frame->number);
        frame->file.path = path_join(load->memory, folder, entry->name);
        in->frame_count += is_frame;
        if (!frame->file.path ||
            (!is_frame && !loader_warn(load, "%s is not part of the sequence", entry->name))) {
            return false;
        }
    }
    if (!in->frames) {
        return false;
    }
    qsort(in->frames, in->frame_count, sizeof *in->frames, compare_numbers);
    return check_numbering(in);
}

#define MESH_CHANGES(how, ...)               \
    fail(file->error, MOTER_ERROR_MALFORMED, \
         "%s: " how "; a sequence needs the same mesh in every file", file->path, __VA_ARGS__)

static bool check_topology(const reader *in, const source *file, const obj_file *other)
{
    const obj_file *first = &in->model.first;
    const char *name = path_name(in->model.file.path);
    if (other->position_count != first->position_count) {
        return MESH_CHANGES("it has %u vertices, but %s has %u", other->position_count, name,
                            first->position_count);
    }
    if (other->face_count != first->face_count) {
        return MESH_CHANGES("it has %u faces, but %s has %u", other->face_count, name,
                            first->face_count);
    }
    for (uint32_t i = 0; i < first->face_count; i++) {
        const obj_face found = other->faces[i], wanted = first->faces[i];
        if (found.corner_count != wanted.corner_count) {
            return MESH_CHANGES("face %u has %u corners, but in %s it has %u", i + 1,
                                found.corner_count, name, wanted.corner_count);
        }
        for (uint32_t at = found.first_corner; at < found.first_corner + found.corner_count; at++) {
            if (other->corner_vertices[at] != first->corner_vertices[at]) {
                return MESH_CHANGES("face %u uses vertex %u where %s uses %u", i + 1,
                                    other->corner_vertices[at] + 1, name,
                                    first->corner_vertices[at] + 1);
            }
        }
    }
    return true;
}

static bool have_same_uvs(const obj_file *a, const obj_file *b)
{
    bool same = true;
    for (uint32_t i = 0; i < a->corner_count; i++) {
        const moter_vec2 first = a->uvs[a->corner_uvs[i]], second = b->uvs[b->corner_uvs[i]];
        same &= first.x == second.x && first.y == second.y;
    }
    return same;
}

static bool have_same_materials(const obj_file *a, const obj_file *b)
{
    bool same = true;
    for (uint32_t i = 0; same && i < a->face_count; i++) {
        same = span_is_same(a->materials[a->faces[i].material].name,
                            b->materials[b->faces[i].material].name);
    }
    return same;
}

static bool parse_in_full(reader *in, const source *file, arena *scratch, obj_pose *pose)
{
    const obj_file *first = &in->model.first;
    obj_file other;
    if (!obj_parse(scratch, file, &other) || !check_topology(in, file, &other)) {
        return false;
    }
    memcpy(pose->positions, other.positions, first->position_count * sizeof(moter_vec3));
    if (pose->normals && other.normal_count == first->normal_count &&
        !memcmp(other.corner_normals, first->corner_normals,
                first->corner_count * sizeof(uint32_t))) {
        memcpy(pose->normals, other.normals, first->normal_count * sizeof(moter_normal));
    } else {
        in->normals_differ = true;
    }
    in->uvs_differ |= !have_same_uvs(first, &other);
    in->materials_differ |= !have_same_materials(first, &other);
    pose->library = other.library_count ? *other.libraries : (span){};
    pose->is_recolored = other.color_count != first->color_count ||
                         (other.colors && memcmp(other.colors, first->colors,
                                                 other.color_count * sizeof(moter_vec3)) != 0);
    return true;
}

static bool parse_frame(reader *in, uint32_t frame, source file, arena *scratch)
{
    const obj_model *model = &in->model;
    obj_pose pose = {.positions = part_positions(model->part, frame)};
    if (model->normals && !in->normals_differ) {
        pose.normals = model->normals + (size_t)frame * model->first.normal_count;
    }
    if (!source_decode_text(&file, scratch) ||
        (!obj_parse_repeat(span_of_bytes(file.bytes), &model->first, &pose) &&
         !parse_in_full(in, &file, scratch, &pose))) {
        return false;
    }
    in->colors_differ |= pose.is_recolored;
    if (pose.library.begin) {
        memcpy(in->frames[frame].library, pose.library.begin,
               MIN(span_length(pose.library), sizeof in->frames->library - 1));
    }
    return true;
}

static bool read_frame(reader *in, uint32_t frame, moter_error *error)
{
    source file = in->frames[frame].file;
    file.error = error;
    if (in->opens_late && !file_map(file.path, &file.bytes, error)) {
        return false;
    }
    arena scratch = {.limit = in->model.load->options.max_memory, .error = error};
    const bool ok = parse_frame(in, frame, file, &scratch);
    arena_free(&scratch);
    if (in->opens_late) {
        file_unmap(file.bytes);
    }
    return ok;
}

/* Threads only find the first bad file. It is read once more, afterwards, for the message. */
static void read_frames(void *context, size_t begin, size_t end)
{
    reader *in = context;
    const moter_progress progress = in->model.load->options.progress;
    for (uint32_t frame = (uint32_t)begin + 1;
         frame <= end && frame < in->first_bad && !in->cancelled; frame++) {
        const bool ok = read_frame(in, frame, nullptr);
        for (unsigned bad = in->first_bad; !ok && frame < bad;) {
            atomic_compare_exchange_weak(&in->first_bad, &bad, frame);
        }
        const float done = (float)(++in->frames_done + 1) / (float)in->frame_count;
        if (progress.report && !progress.report(progress.user, done)) {
            in->cancelled = true;
        }
    }
}

static bool open_frames(reader *in, const char *folder)
{
    loader *load = in->model.load;
    moter_strings *sources = &load->model->sources;
    in->opens_late = disk_of(load->options.files) && file_kind_of(folder) == FILE_FOLDER;
    for (uint32_t i = 1; i < in->frame_count; i++) {
        source *file = &in->frames[i].file;
        if (in->opens_late ? !strings_add(load->memory, sources, file->path)
                           : !loader_read(load, file->path, file)) {
            return false;
        }
    }
    return true;
}

static bool warn_of_changes(reader *in)
{
    for (uint32_t i = 1; i < in->frame_count && !in->materials_differ; i++) {
        in->materials_differ = !obj_library_matches(&in->model, span_of(in->frames[i].library));
    }
    static const char *const NAMES[] = {"texture coordinates", "vertex colours", "materials"};
    const bool changes[] = {in->uvs_differ, in->colors_differ, in->materials_differ};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(NAMES); i++) {
        ok = !changes[i] ||
             loader_warn(in->model.load, "the %s change, and only the first file's are kept",
                         NAMES[i]);
    }
    return ok;
}

bool read_obj_sequence(loader *load, const char *path, folder_listing listing)
{
    reader in = {.model = {.load = load}};
    if (!list_frames(&in, path, listing) ||
        !loader_read(load, in.frames->file.path, &in.model.file) ||
        !obj_model_start(&in.model, in.frame_count) || !open_frames(&in, path)) {
        return false;
    }
    in.first_bad = in.frame_count;
    parallel_for(in.frame_count - 1, 1 + 500000 / in.model.file.bytes.size, read_frames, &in);
    if (in.cancelled) {
        return fail(load->error, MOTER_ERROR_CANCELLED, "cancelled");
    }
    if (in.first_bad < in.frame_count) {
        return read_frame(&in, in.first_bad, load->error) &&
               fail(load->error, MOTER_ERROR_FILE, "%s: the file changed while it was read",
                    in.frames[in.first_bad].file.path);
    }
    in.model.normals = in.normals_differ ? nullptr : in.model.normals;
    return warn_of_changes(&in) && obj_model_finish(&in.model);
}
