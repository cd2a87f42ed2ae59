#include "formats/quake/clip_list.h"

#include "base/file.h"
#include "base/number.h"
#include "base/path.h"
#include "formats/files/game_folder.h"

#include <stdlib.h>

constexpr int MOST_WARNINGS = 8;
constexpr int FRAMEGROUP_RATE = 20;

typedef struct row {
    span name;
    int64_t first, last, loops;
    float rate;
} row;

typedef struct dialect {
    const char *extension, *columns;
    bool keeps_model_extension;
    bool (*parse)(span words, span comment, row *out);
} dialect;

/* DarkPlaces takes the name from a fifth word; Xonotic's lists have it in a comment. */
static bool parse_framegroup(span words, span comment, row *out)
{
    *out = (row){.loops = 1, .rate = FRAMEGROUP_RATE};
    const span first = span_take_word(&words), count = span_take_word(&words);
    const span rate = span_take_word(&words), loops = span_take_word(&words);
    if (!span_to_integer(first, &out->first) || !span_to_integer(count, &out->last)) {
        return false;
    }
    out->last += out->first - 1;
    out->name = span_unquote(span_is_empty(span_trim(words)) ? comment : words);
    const bool ok = (span_is_empty(rate) || span_to_float(rate, &out->rate)) &&
                    (span_is_empty(loops) || span_to_integer(loops, &out->loops));
    out->loops = out->loops ? INT32_MAX : 0;
    return ok;
}

static bool parse_anm(span words, span, row *out)
{
    *out = (row){.name = span_unquote(span_take_word(&words)), .loops = -1};
    const span first = span_take_word(&words), last = span_take_word(&words);
    const span rate = span_take_word(&words);
    return span_to_integer(first, &out->first) && span_to_integer(last, &out->last) &&
           (span_is_empty(rate) || span_to_float(rate, &out->rate));
}

static const dialect DIALECTS[] = {
    {".framegroups", "first frame, count, rate, loop", true, parse_framegroup},
    {".framegroups", "first frame, count, rate, loop", false, parse_framegroup},
    {".anm", "name, first frame, last frame, rate", false, parse_anm},
    {".anm", "name, first frame, last frame, rate", true, parse_anm},
};

static const char *find_pair(span text, const char *pair)
{
    const char *at = memmem(text.begin, span_length(text), pair, 2);
    return at ? at : text.end;
}

/* Takes the words of the next row off `rest`, passing over comments of both of C's kinds. */
static span take_row(span *rest, span *comment)
{
    for (*rest = span_trim(*rest); span_length(*rest) >= 2 && memcmp(rest->begin, "/*", 2) == 0;) {
        const char *close = find_pair((span){rest->begin + 2, rest->end}, "*/");
        *rest = span_trim((span){close < rest->end ? close + 2 : close, rest->end});
    }
    const span line = span_take_line(rest);
    const char *slashes = find_pair(line, "//"), *star = find_pair(line, "/*");
    *comment = (span){slashes < MIN(star, line.end) ? slashes + 2 : line.end, line.end};
    if (star < slashes) {
        rest->begin = star;
    }
    return span_trim((span){line.begin, MIN(slashes, star)});
}

static bool read_rows(loader *load, source *file, const dialect *kind, uint32_t frame_count,
                      clip_list *list)
{
    span rest = span_of_bytes(file->bytes), comment;
    for (int warnings = 0; !span_is_empty(rest) && list->count < UINT16_MAX;) {
        const span words = take_row(&rest, &comment);
        if (span_is_empty(words)) {
            continue;
        }
        row in;
        const bool parsed = kind->parse(words, comment, &in) && in.rate >= 0;
        const bool usable =
            parsed && in.first >= 0 && in.first <= in.last && in.first < frame_count;
        if ((!usable || in.last >= frame_count) && warnings++ < MOST_WARNINGS) {
            if (parsed) {
                fail_at_text(file, words.begin, "'%.*s' does not lie within frames 0 to %u",
                             SPAN_ARGUMENTS(words), frame_count - 1);
            } else {
                fail_at_text(file, words.begin, "found '%.*s', but expected %s",
                             SPAN_ARGUMENTS(words), kind->columns);
            }
            if (!loader_warn(load, "%s", file->error->message)) {
                return false;
            }
        }
        if (usable) {
            listed_clip *clip = ARENA_APPEND(&load->scratch, list->rows, list->count);
            if (!clip) {
                return false;
            }
            const int64_t count = MIN(in.last + 1, frame_count) - in.first;
            *clip = (listed_clip){in.name, (uint32_t)in.first, (uint32_t)count,
                                  in.rate, (int32_t)in.loops,  false};
        }
    }
    return true;
}

/* Rows of "first count loop rate // NAME" among keywords. Such a file serves a whole folder, so it
 * is this model's only if its rows fit, and take up most of the frames. */
static bool read_shared_rows(loader *load, span rest, uint32_t frame_count, clip_list *list)
{
    int64_t end = 0;
    while (!span_is_empty(rest) && list->count < UINT16_MAX) {
        span comment, words = take_row(&rest, &comment);
        int64_t first = 0, count = 0, loops = 0;
        float rate = 0;
        if (!span_to_integer(span_take_word(&words), &first)) {
            continue;
        }
        if (!span_to_integer(span_take_word(&words), &count) ||
            !span_to_integer(span_take_word(&words), &loops) ||
            !span_to_float(span_take_word(&words), &rate) || first < 0 || first >= frame_count ||
            count > frame_count - first || count < first - frame_count) {
            end = 0;
            break;
        }
        listed_clip *clip = ARENA_APPEND(&load->scratch, list->rows, list->count);
        if (!clip) {
            return false;
        }
        *clip = (listed_clip){span_take_word(&comment),
                              (uint32_t)first,
                              (uint32_t)MAX(llabs(count), 1),
                              rate,
                              (int32_t)MIN(MAX(loops, 0), INT32_MAX),
                              count < 0};
        end = MAX(end, first + clip->frame_count);
    }
    list->count = 2 * end > frame_count ? list->count : 0;
    return true;
}

/* Beside a player's legs, the rows count the frames of two models. */
static bool read_animation_cfg(loader *load, moter_strings folders, uint32_t frame_count,
                               clip_list *list)
{
    const bool may_apply = frame_count > 1 && strcmp(load->model->format, "MD3") == 0;
    const char *path = may_apply ? file_among(load, folders, "animation.cfg") : nullptr;
    source file;
    if (!path || file_among(load, folders, "lower.md3") ||
        !loader_read_if_present(load, path, &file)) {
        return true;
    }
    file.error = nullptr;
    return !source_decode_text(&file, &load->scratch) ||
           read_shared_rows(load, span_of_bytes(file.bytes), frame_count, list);
}

static const char *list_path(arena *memory, const char *model, const dialect *kind)
{
    return kind->keeps_model_extension ? arena_printf(memory, "%s%s", model, kind->extension)
                                       : path_with_ending(memory, model, kind->extension);
}

bool clip_list_lies_beside(arena *memory, const char *path)
{
    const char *shared =
        arena_printf(memory, "%.*sanimation.cfg", (int)(path_name(path) - path), path);
    bool found = !shared || file_kind_of(shared) != FILE_ABSENT;
    for (const dialect *kind = DIALECTS; kind < DIALECTS + COUNT_OF(DIALECTS); kind++) {
        const char *own = list_path(memory, path, kind);
        found |= !own || file_kind_of(own) != FILE_ABSENT;
    }
    return found;
}

bool clip_list_read(loader *load, const char *path, uint32_t frame_count, clip_list *list)
{
    *list = (clip_list){};
    const char *folder = path_folder(&load->scratch, path), *model = path_name(path);
    if (!folder) {
        return false;
    }
    const moter_strings folders = folder_twins(load, folder);
    for (const dialect *kind = DIALECTS; kind < DIALECTS + COUNT_OF(DIALECTS); kind++) {
        const char *name = list_path(&load->scratch, model, kind);
        if (!name) {
            return false;
        }
        const char *found = file_among(load, folders, name);
        source file;
        if (found && loader_read_if_present(load, found, &file)) {
            moter_error slip;
            const bool decoded = source_decode_text(&file, &load->scratch);
            file.error = &slip;
            return decoded && read_rows(load, &file, kind, frame_count, list);
        }
    }
    return read_animation_cfg(load, folders, frame_count, list);
}
