/* The statements of an OBJ file. */
#include "formats/obj/obj.h"
#include "formats/obj/obj_scan.h"

constexpr int MOST_MATERIALS = 10000;
constexpr int LIST_COUNT = 3;

/* Groups that share a material stay apart up to this many surfaces, which is what MD3 takes. */
constexpr int MOST_GROUPS = 32;

static const char *const LIST_NAMES[] = {"vertex", "texture coordinate", "normal"};

typedef struct parser {
    arena *memory;
    const source *file;
    obj_file *out;
    const char *end;
    span group, material_name;
    uint32_t material; /* its index plus 1, or 0 until a face uses it */
    uint32_t corner_room;
    bool merges_groups, has_bad_uvs;
    /* A face may refer to later lines, so the highest numbers are checked at the end. */
    int64_t highest[LIST_COUNT];
    const char *highest_at[LIST_COUNT];
} parser;

static bool fail_word(const parser *in, const char *at, const char *expected)
{
    if (ends_statement(at, in->end)) {
        return fail_at_text(in->file, at, "the line ends here, but expected %s", expected);
    }
    span rest = {at, in->end};
    const span word = span_take_word(&rest);
    return fail_at_text(in->file, at, "found '%.*s', but expected %s", SPAN_ARGUMENTS(word),
                        expected);
}

static bool parse_position(parser *in, const char **cursor)
{
    obj_file *out = in->out;
    float values[MOST_NUMBERS] = {};
    const int count = scan_numbers(cursor, in->end, values);
    if (!is_position_count(count)) {
        return fail_word(in, *cursor, "a vertex: x, y, z and perhaps r, g, b");
    }
    moter_vec3 *position = ARENA_APPEND(in->memory, out->positions, out->position_count);
    if (!position) {
        return false;
    }
    *position = (moter_vec3){values[0], values[1], values[2]};
    while (count > 4 && out->color_count < out->position_count) {
        moter_vec3 *color = ARENA_APPEND(in->memory, out->colors, out->color_count);
        if (!color) {
            return false;
        }
        *color = out->color_count < out->position_count
                     ? (moter_vec3){1, 1, 1}
                     : (moter_vec3){values[3], values[4], values[5]};
    }
    return true;
}

static bool parse_uv(parser *in, const char **cursor)
{
    float values[MOST_NUMBERS] = {};
    const bool is_number = scan_numbers(cursor, in->end, values) > 0;
    in->has_bad_uvs |= !is_number;
    moter_vec2 *uv = ARENA_APPEND(in->memory, in->out->uvs, in->out->uv_count);
    if (uv) {
        *uv = (moter_vec2){is_number ? values[0] : NAN, 1 - values[1]};
    }
    return uv;
}

static bool parse_normal(parser *in, const char **cursor)
{
    moter_normal *normal = ARENA_APPEND(in->memory, in->out->normals, in->out->normal_count);
    if (normal) {
        *normal = scan_normal(cursor, in->end);
    }
    return normal;
}

static bool add_corner(parser *in, const int64_t numbers[LIST_COUNT])
{
    obj_file *out = in->out;
    if (out->corner_count == in->corner_room) {
        if (in->corner_room >= 3u * MOTER_MAX_TRIANGLES) {
            return fail(in->file->error, MOTER_ERROR_LIMIT,
                        "the faces pass the limit of %d triangles", MOTER_MAX_TRIANGLES);
        }
        in->corner_room = MIN(in->corner_room * 2 + 1024, 3u * MOTER_MAX_TRIANGLES);
        uint32_t **lists[] = {&out->corner_vertices, &out->corner_uvs, &out->corner_normals};
        for (int i = 0; i < LIST_COUNT; i++) {
            *lists[i] = arena_resize(in->memory, *lists[i], in->corner_room, sizeof(uint32_t));
            if (!*lists[i]) {
                return false;
            }
        }
    }
    out->corner_vertices[out->corner_count] = (uint32_t)(numbers[0] - 1);
    out->corner_uvs[out->corner_count] = (uint32_t)numbers[1];
    out->corner_normals[out->corner_count++] = (uint32_t)(numbers[2] - 1);
    out->lacks_normals |= numbers[2] == 0;
    return true;
}

/* "V", "V/T", "V//N" or "V/T/N". Numbers count from 1, or back from the newest if negative. */
static bool parse_corner(parser *in, const char **cursor)
{
    const int64_t counts[] = {in->out->position_count, in->out->uv_count - 1,
                              in->out->normal_count};
    const char *at = *cursor, *const end = in->end;
    int64_t numbers[LIST_COUNT] = {};
    for (int list = 0; list < LIST_COUNT && (list == 0 || (at < end && *at == '/')); list++) {
        at += list > 0;
        int64_t number = 0;
        const char *after = scan_integer(at, end, &number);
        at = after ? after : at;
        numbers[list] = number < 0 ? counts[list] + 1 + number : number;
        if (numbers[list] < 1 && (number < 0 || (after && list == 0))) {
            return fail_at_text(
                in->file, *cursor,
                "a face uses %s %lld, but they count from 1, or back from -1 to -%lld",
                LIST_NAMES[list], (long long)number, (long long)counts[list]);
        }
        if (numbers[list] > in->highest[list]) {
            in->highest[list] = numbers[list];
            in->highest_at[list] = *cursor;
        }
    }
    if (numbers[0] == 0 || !ends_word(at, end)) {
        return fail_word(in, *cursor, "a face's corner, like 7 or 7/2/5");
    }
    *cursor = skip_spaces(at, end);
    return add_corner(in, numbers);
}

uint32_t obj_first_use(const obj_file *file, span material)
{
    uint32_t i = 0;
    while (i < file->material_count && !span_is_same(file->materials[i].name, material)) {
        i++;
    }
    return i;
}

/* Leaves one entry for each material. */
static void merge_groups(obj_file *out)
{
    uint32_t merged[MOST_GROUPS], count = 0;
    for (uint32_t i = 0; i < MOST_GROUPS; i++) {
        merged[i] = obj_first_use(out, out->materials[i].name);
        if (merged[i] >= count) {
            merged[i] = count;
            out->materials[count++] = out->materials[i];
        }
    }
    out->material_count = count;
    for (uint32_t i = 0; i < out->face_count; i++) {
        out->faces[i].material = merged[out->faces[i].material];
    }
}

static bool choose_material(parser *in)
{
    obj_file *out = in->out;
    for (uint32_t i = out->material_count; i > 0; i--) {
        if (span_is_same(out->materials[i - 1].name, in->material_name) &&
            (in->merges_groups || span_is_same(out->materials[i - 1].group, in->group))) {
            in->material = i;
            return true;
        }
    }
    if (out->material_count == MOST_GROUPS && !in->merges_groups) {
        in->merges_groups = true;
        merge_groups(out);
        return choose_material(in);
    }
    if (out->material_count == MOST_MATERIALS) {
        return fail(in->file->error, MOTER_ERROR_LIMIT, "the materials pass the limit of %d",
                    MOST_MATERIALS);
    }
    obj_material *added = ARENA_APPEND(in->memory, out->materials, out->material_count);
    if (added) {
        *added = (obj_material){in->material_name, in->group};
        in->material = out->material_count;
    }
    return added;
}

static bool parse_face(parser *in, const char **cursor)
{
    obj_file *out = in->out;
    const uint32_t first = out->corner_count;
    const bool lacked_normals = out->lacks_normals;
    for (*cursor = skip_spaces(*cursor, in->end); !ends_statement(*cursor, in->end);) {
        if (!parse_corner(in, cursor)) {
            return false;
        }
    }
    if (out->corner_count - first < 3) {
        out->corner_count = first;
        out->lacks_normals = lacked_normals;
        out->has_short_faces = true;
        return true;
    }
    obj_face *face = in->material || choose_material(in)
                         ? ARENA_APPEND(in->memory, out->faces, out->face_count)
                         : nullptr;
    if (face) {
        *face = (obj_face){first, out->corner_count - first, in->material - 1};
    }
    return face;
}

span obj_name(span rest)
{
    /* 3ds Max has names like "Material #25". */
    for (const char *at = rest.begin + 1; at < rest.end; at++) {
        if (*at == '#' && is_blank(at[-1]) && (at + 1 == rest.end || !is_digit(at[1]))) {
            rest.end = at;
        }
    }
    return span_trim(rest);
}

static void note_ignored(obj_file *out, span keyword)
{
    for (span *known = out->ignored; known < out->ignored + COUNT_OF(out->ignored); known++) {
        if (!known->begin || span_is_same(*known, keyword)) {
            *known = keyword;
            break;
        }
    }
}

static bool parse_other(parser *in, const char **cursor)
{
    span rest = {*cursor, line_end(*cursor, in->end)};
    *cursor = rest.end;
    const span keyword = span_take_word(&rest);
    if (span_equals(keyword, "usemtl")) {
        in->material_name = obj_name(rest);
        in->material = 0;
    } else if (span_equals(keyword, "o") || span_equals(keyword, "g")) {
        in->group = obj_name(rest);
        in->material = 0;
    } else if (span_equals(keyword, "mtllib")) {
        span *library = ARENA_APPEND(in->memory, in->out->libraries, in->out->library_count);
        if (!library) {
            return false;
        }
        *library = obj_name(rest);
    } else if (*keyword.begin != '#' && !span_equals(keyword, "s")) {
        note_ignored(in->out, keyword);
    }
    return true;
}

static bool extend_run(const parser *in, span line, bool is_new)
{
    obj_file *out = in->out;
    obj_run *run = is_new ? ARENA_APPEND(in->memory, out->runs, out->run_count)
                          : &out->runs[out->run_count - 1];
    if (run) {
        *run = (obj_run){{is_new ? line.begin : run->text.begin, line.end},
                         out->position_count,
                         out->normal_count};
    }
    return run;
}

/* Exporters that leave out a whole list often go on numbering it. */
static bool check_numbers(const parser *in)
{
    obj_file *out = in->out;
    const int64_t counts[] = {out->position_count, out->uv_count - 1, out->normal_count};
    for (int list = 0; list < LIST_COUNT; list++) {
        if (in->highest[list] > counts[list] && (list == 0 || counts[list] > 0)) {
            return fail_at_text(in->file, in->highest_at[list],
                                "a face uses %s %lld, but the file has only %lld", LIST_NAMES[list],
                                (long long)in->highest[list], (long long)counts[list]);
        }
    }
    if (counts[1] == 0 && out->corner_count > 0) {
        memset(out->corner_uvs, 0, out->corner_count * sizeof *out->corner_uvs);
    }
    out->lacks_normals |= out->normal_count == 0;
    return true;
}

/* Exporters write "nan" for a texture coordinate that they could not work out. */
static void mend_uvs(obj_file *out)
{
    for (uint32_t i = 0; i < out->corner_count; i++) {
        if (isnan(out->uvs[out->corner_uvs[i]].x)) {
            out->corner_uvs[i] = 0;
            out->uses_bad_uvs = true;
        }
    }
}

bool obj_parse(arena *memory, const source *file, obj_file *parsed)
{
    static bool (*const PARSERS[])(parser *, const char **) = {
        [OTHER] = parse_other, [POSITION] = parse_position, [NORMAL] = parse_normal,
        [UV] = parse_uv,       [FACE] = parse_face,         [USE] = parse_other};
    const span text = span_of_bytes(file->bytes), none = span_of("");
    parser in = {memory, file, parsed, text.end, .group = none, .material_name = none};
    *parsed = (obj_file){};
    bool ok = ARENA_APPEND(memory, parsed->uvs, parsed->uv_count), in_run = false;
    for (const char *at = text.begin; ok && (at = next_statement(at, text.end)) < text.end;) {
        const char *start = at;
        const statement kind = statement_at(at, text.end);
        at += kind == OTHER || kind == USE ? 0 : kind == UV || kind == NORMAL ? 2 : 1;
        ok = PARSERS[kind](&in, &at);
        at = line_end(at, text.end);
        ok = ok && (kind < UV || extend_run(&in, (span){start, at}, !in_run));
        in_run = kind >= UV;
    }
    ok = ok && check_numbers(&in);
    if (ok && in.has_bad_uvs) {
        mend_uvs(parsed);
    }
    return ok;
}
