/* A folder of numbered OBJ files, one a keyframe. The first gives the mesh, and the others are read
 * on every core, each straight into its keyframe. */
#include "base/file.h"
#include "base/number.h"
#include "base/path.h"
#include "base/system.h"
#include "formats/files/files.h"
#include "formats/formats.h"
#include "formats/obj/obj.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <strings.h>

typedef struct frame_file {
    int64_t number;
    source file;
} frame_file;

typedef struct reader {
    obj_model model;
    frame_file *frames;
    uint32_t frame_count;
    bool opens_late; /* each thread holds only the file that it is at */
    atomic_uint first_bad, frames_done;
    atomic_bool normals_differ, uvs_differ, cancelled;
} reader;

bool obj_family_has(obj_family family, const char *name, int64_t *number)
{
    const size_t length = span_length(family.prefix);
    if (strncasecmp(name, family.prefix.begin, length) != 0 || !is_digit(name[length])) {
        return false;
    }
    const char *suffix = scan_integer(name + length, name + strlen(name), number);
    return suffix && strcasecmp(suffix, family.suffix) == 0;
}

char *obj_family_stem(arena *memory, const char *folder, obj_family family)
{
    span stem = family.prefix;
    while (!span_is_empty(stem) && strchr("_-. ", stem.end[-1])) {
        stem.end--;
    }
    stem = span_is_empty(stem) ? span_of("frames") : stem;
    const char *name = arena_text(memory, stem.begin, span_length(stem));
    return name ? path_join(memory, folder, name) : NULL;
}

static bool is_model_file(const folder_entry *entry)
{
    return !entry->is_folder && entry->name[0] != '.' && format_of_path(entry->name);
}

static bool is_obj_file(const folder_entry *entry)
{
    return is_model_file(entry) && path_has_extension(entry->name, ".obj");
}

static uint32_t count_members(folder_listing listing, obj_family family)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < listing.count; i++) {
        int64_t number = 0;
        count += is_obj_file(&listing.entries[i]) &&
                 obj_family_has(family, listing.entries[i].name, &number);
    }
    return count;
}

/* A sequence outnumbers the folder's other models two to one, so the middle OBJ file is of it. Any
 * run of digits in that name may be the one that counts. */
bool obj_family_of(folder_listing listing, obj_family *family)
{
    uint32_t objs = 0, models = 0, folders = 0, most = 0;
    for (uint32_t i = 0; i < listing.count; i++) {
        objs += is_obj_file(&listing.entries[i]);
        models += is_model_file(&listing.entries[i]);
        folders += listing.entries[i].is_folder;
    }
    const char *name = "";
    for (uint32_t i = 0, seen = 0; i < listing.count && seen <= objs / 2; i++) {
        name = is_obj_file(&listing.entries[i]) ? listing.entries[i].name : name;
        seen += is_obj_file(&listing.entries[i]);
    }
    for (const char *at = name; (at = strpbrk(at, "0123456789"));) {
        const obj_family candidate = {{name, at}, at + strspn(at, "0123456789")};
        const uint32_t count = count_members(listing, candidate);
        if (count >= most) {
            most = count;
            *family = candidate;
        }
        at = candidate.suffix;
    }
    return most > (folders > 0) && most >= 2 * (models - most);
}

bool is_obj_sequence(folder_listing listing)
{
    obj_family family;
    return obj_family_of(listing, &family);
}

static int compare_numbers(const void *first, const void *second)
{
    const frame_file *a = first, *b = second;
    return a->number != b->number ? (a->number > b->number) - (a->number < b->number)
                                  : strcmp(a->file.path, b->file.path);
}

static bool check_numbering(const reader *in)
{
    loader *load = in->model.load;
    const frame_file *frames = in->frames, *gap = NULL;
    int64_t step = INT64_MAX;
    for (uint32_t i = 1; i < in->frame_count; i++) {
        step = MIN(step, frames[i].number - frames[i - 1].number);
        if (step == 0) {
            return fail(load->error, MOTER_ERROR_MALFORMED, "%s: this has the same number as %s",
                        frames[i].file.path, path_name(frames[i - 1].file.path));
        }
    }
    for (uint32_t i = 1; i < in->frame_count && !gap; i++) {
        gap = frames[i].number - frames[i - 1].number > step ? &frames[i] : NULL;
    }
    return !gap || loader_warn(load, "the numbers jump from %s to %s", path_name(gap[-1].file.path),
                               path_name(gap->file.path));
}

static bool list_frames(reader *in, const char *folder, folder_listing listing)
{
    loader *load = in->model.load;
    obj_family family = {span_of(""), ""};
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

static bool parse_frame(reader *in, uint32_t frame, source file, arena *scratch)
{
    const obj_model *model = &in->model;
    const obj_file *first = &model->first;
    moter_vec3 *positions = part_positions(model->part, frame);
    moter_normal *normals = model->normals && !in->normals_differ
                                ? model->normals + (size_t)frame * first->normal_count
                                : NULL;
    if (!source_decode_text(&file, scratch)) {
        return false;
    }
    if (obj_parse_repeat(span_of_bytes(file.bytes), first, positions, normals)) {
        return true;
    }
    obj_file other;
    if (!obj_parse(scratch, &file, &other) || !check_topology(in, &file, &other)) {
        return false;
    }
    memcpy(positions, other.positions, first->position_count * sizeof *positions);
    if (normals && other.normal_count == first->normal_count &&
        !memcmp(other.corner_normals, first->corner_normals,
                first->corner_count * sizeof(uint32_t))) {
        memcpy(normals, other.normals, first->normal_count * sizeof *normals);
    } else {
        in->normals_differ = true;
    }
    if (!have_same_uvs(first, &other)) {
        in->uvs_differ = true;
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
        const bool ok = read_frame(in, frame, NULL);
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
    in.model.normals = in.normals_differ ? NULL : in.model.normals;
    return (!in.uvs_differ ||
            loader_warn(load,
                        "the texture coordinates change, and only the first file's are kept")) &&
           obj_model_finish(&in.model);
}
