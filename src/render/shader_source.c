#include "render/shader_source.h"

#include "base/number.h"
#include "base/path.h"
#include "base/source.h"
#include "render/embedded.h"

constexpr int MOST_FILES = 64;

typedef struct expansion {
    shader_source *shader;
    arena *memory;
    file_set custom;
    const char *defines;
    const moter_file *included[MOST_FILES];
    size_t included_count;
} expansion;

static const moter_file *find_in(file_set set, const char *name)
{
    for (size_t i = 0; name && i < set.count; i++) {
        if (strcmp(set.items[i].path, name) == 0) {
            return &set.items[i];
        }
    }
    return nullptr;
}

static const moter_file *find_file(const expansion *work, const char *name)
{
    const moter_file *file = find_in(work->custom, name);
    return file ? file : find_in((file_set){EMBEDDED_SHADERS, EMBEDDED_SHADERS_COUNT}, name);
}

static bool add_line(const expansion *work, span line, line_origin origin)
{
    shader_source *shader = work->shader;
    line_origin *slot = ARENA_APPEND(work->memory, shader->origins, shader->line_count);
    if (slot) {
        *slot = origin;
        buffer_bytes(&shader->text, line.begin, span_length(line));
        buffer_string(&shader->text, "\n");
    }
    return slot && !shader->text.failed;
}

/* If the line is that directive, takes it off the front. */
static bool take_directive(span *line, const char *name)
{
    span rest = span_trim(*line);
    if (span_is_empty(rest) || *rest.begin != '#') {
        return false;
    }
    rest = span_trim((span){rest.begin + 1, rest.end});
    if (span_length(rest) < strlen(name) || memcmp(rest.begin, name, strlen(name)) != 0) {
        return false;
    }
    *line = (span){rest.begin + strlen(name), rest.end};
    return true;
}

static bool in_comment_after(span line, bool in_comment)
{
    for (const char *at = line.begin; at + 1 < line.end; at++) {
        if (!in_comment && at[0] == '/' && at[1] == '/') {
            break;
        }
        if (memcmp(at, in_comment ? "*/" : "/*", 2) == 0) {
            in_comment = !in_comment;
            at++;
        }
    }
    return in_comment;
}

static bool expand_file(expansion *work, const moter_file *file);

/* A file is included once, as if it had guards. */
static bool include_file(expansion *work, const source *from, span argument)
{
    const char *at = argument.begin;
    span_take_until(&argument, '"');
    const span quoted = span_take_until(&argument, '"');
    const char *name = arena_text(work->memory, quoted.begin, span_length(quoted));
    const char *folder = path_folder(work->memory, from->path);
    if (!name || !folder) {
        return false;
    }
    const moter_file *file = find_in(work->custom, path_join(work->memory, folder, name));
    file = file ? file : find_file(work, name);
    if (!file) {
        return *name ? fail_at_text(from, at, "there is no file \"%s\" to include", name)
                     : fail_at_text(from, at, "#include takes a name in double quotes");
    }
    for (size_t i = 0; i < work->included_count; i++) {
        if (work->included[i] == file) {
            return true;
        }
    }
    return work->included_count < MOST_FILES
               ? expand_file(work, file)
               : fail_at_text(from, at, "a shader may include at most %d files", MOST_FILES);
}

static bool expand_file(expansion *work, const moter_file *file)
{
    work->included[work->included_count++] = file;
    source text = {file->path, file->bytes, work->memory->error};
    bool ok = source_decode_text(&text, work->memory), in_comment = false;
    line_origin origin = {file->path, 1};
    for (span rest = span_of_bytes(text.bytes); ok && !span_is_empty(rest); origin.line++) {
        span line = span_take_line(&rest);
        if (!in_comment && take_directive(&line, "include")) {
            ok = include_file(work, &text, line);
            continue;
        }
        ok = add_line(work, line, origin);
        const bool is_version = !in_comment && take_directive(&line, "version");
        for (span defines = span_of(is_version ? work->defines : "");
             ok && !span_is_empty(defines);) {
            ok = add_line(work, span_take_line(&defines), origin);
        }
        in_comment = in_comment_after(line, in_comment);
    }
    return ok;
}

bool shader_source_expand(shader_source *shader, arena *memory, file_set custom, const char *name,
                          const char *defines)
{
    *shader = (shader_source){.text = {.memory = memory}};
    expansion work = {.shader = shader, .memory = memory, .custom = custom, .defines = defines};
    if (!expand_file(&work, find_file(&work, name))) {
        return false;
    }
    return shader->line_count > 0 ||
           fail(memory->error, MOTER_ERROR_MALFORMED, "%s:1: the file is empty", name);
}

/* Drivers write the place as "0:12(5): ", "0(12) : " or "ERROR: 0:12: ". */
bool shader_source_blame(const shader_source *shader, const char *name, const char *log,
                         moter_error *error)
{
    span rest = span_of(log), line = span_take_line(&rest);
    while (!span_is_empty(rest) && !memmem(line.begin, span_length(line), "error", 5) &&
           !memmem(line.begin, span_length(line), "ERROR", 5)) {
        line = span_take_line(&rest);
    }
    span message = line;
    span_take_until(&message, '0');
    int64_t number = 0;
    const char *after =
        span_length(message) > 1 ? scan_integer(message.begin + 1, message.end, &number) : nullptr;
    if (!after || number < 1) {
        return fail(error, MOTER_ERROR_MALFORMED, "%s: %.*s", name, (int)span_length(line),
                    line.begin);
    }
    message.begin = after;
    span_take_until(&message, ':');
    message = span_trim(message);
    const line_origin origin = shader->origins[MIN(number, shader->line_count) - 1];
    return fail(error, MOTER_ERROR_MALFORMED, "%s:%u: %.*s", origin.file, origin.line,
                (int)span_length(message), message.begin);
}
