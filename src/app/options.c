#include "app/options.h"

#include "base/number.h"
#include "image/image.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum value_kind {
    FLAG,
    TEXT,
    TEXTS,
    PAIRS,
    BACKGROUNDS,
    NUMBER,
    POSITIVE,
    COUNT,
    FRAME,
    SIZE,
    BYTES,
} value_kind;

static const char *const EXPECTED[] = {
    [PAIRS] = "two numbers, like 0,0.1",
    [NUMBER] = "a number",
    [POSITIVE] = "a number above 0",
    [COUNT] = "a whole number above 0",
    [FRAME] = "a whole number from 0",
    [SIZE] = "a size like 1280x720",
    [BYTES] = "an amount like 512M or 8G",
    [BACKGROUNDS] = "a picture, a colour like '#203040', or none",
};

typedef struct option {
    const char *name, *value;
    unsigned commands;
    value_kind kind;
    size_t field;
    const char *help;
} option;

constexpr int DRAWING = VIEW | RENDER;
constexpr int LOADING = DRAWING | INFO | CONVERT | BENCH;
#define AT(field) offsetof(options, field)

/* clang-format off */
static const option OPTIONS[] = {
    {"-o",           "OUT",      RENDER,            TEXT,     AT(output),           "x.png, x.gif, x.mp4, x.webm, f%04d.png or a folder/"},
    {"--json",       nullptr,       INFO | BENCH,      FLAG,     AT(json),             "print JSON"},
    {"--clip",       "CLIP",     LOADING,           TEXT,     AT(clip),             "a name, an index, FIRST-LAST, or LEGS+TORSO"},
    {"--time",       "SECONDS",  DRAWING | CONVERT, NUMBER,   AT(time),             "a moment of the clip"},
    {"--frame",      "N",        DRAWING | CONVERT, FRAME,    AT(clip),             "a keyframe of the file, from 0"},
    {"--rate",       "N",        LOADING,           POSITIVE, AT(load.rate),        "keyframes a second, in place of the clip's own"},
    {"--scale",      "N",        LOADING,           POSITIVE, AT(load.scale),       "multiply every position"},
    {"--texture",    "FILE",     LOADING,           TEXT,     AT(load.texture),     "use this picture on every surface"},
    {"--skin",       "SKIN",     LOADING,           TEXT,     AT(load.skin),        "a name or an index"},
    {"--root",       "PATH",     LOADING,           TEXTS,    AT(load.roots),       "one more folder or archive to find textures in"},
    {"--attach",     "FILE@TAG", LOADING,           TEXTS,    AT(load.attachments), "carry another model on a tag"},
    {"--bake-rate",  "N",        LOADING,           POSITIVE, AT(load.bake_rate),   "keyframes a second for glTF animation (30)"},
    {"--max-memory", "SIZE",     LOADING,           BYTES,    AT(load.max_memory),  "limit on decoded data (4G)"},
    {"--background", "WHAT",     DRAWING,           BACKGROUNDS, AT(backgrounds),   "a picture (up to four), '#rrggbb' or none"},
    {"--scroll",     "X,Y",      DRAWING,           PAIRS,    AT(scrolls),          "textures a second, for each picture (0,0.1)"},
    {"--span",       "X,Y",      DRAWING,           PAIRS,    AT(spans),            "share of each picture in view (1,0.5)"},
    {"--size",       "WxH",      DRAWING,           SIZE,     AT(size),             "in pixels"},
    {"--yaw",        "DEG",      DRAWING,           NUMBER,   AT(yaw),              "go around the model; 0 is its front"},
    {"--pitch",      "DEG",      DRAWING,           NUMBER,   AT(pitch),            "look from above"},
    {"--unlit",      nullptr,       DRAWING,           FLAG,     AT(unlit),            "no lighting"},
    {"--no-lod",     nullptr,       DRAWING,           FLAG,     AT(no_lod),           "draw every triangle, however small"},
    {"--shaders",    "FOLDER",   DRAWING,           TEXT,     AT(shaders),          "use the shaders in this folder"},
    {"--instances",  "N",        DRAWING | BENCH,   COUNT,    AT(instances),        "draw a crowd"},
    {"--spin",       nullptr,       VIEW,              FLAG,     AT(spin),             "start with the model turning"},
    {"--mute",       nullptr,       VIEW,              FLAG,     AT(mute),             "start with the sound off"},
    {"--fps",        "N",        RENDER,            POSITIVE, AT(fps),              "pictures a second of animated output"},
    {"--turntable",  nullptr,       RENDER,            FLAG,     AT(turntable),        "go once around the model"},
    {"--sheet",      nullptr,       RENDER,            FLAG,     AT(sheet),            "a sprite sheet, with --size for one cell"},
    {"--directions", "N",        RENDER,            COUNT,    AT(directions),       "rows of the sheet, evenly around the model"},
    {"--force",      nullptr,       RENDER | CONVERT | SHADERS, FLAG, AT(force),       "allow replacing companion files"},
    {"--quantize",   nullptr,       CONVERT,           FLAG,     AT(quantize),         "smaller glTF, with KHR_mesh_quantization"},
    {"--triangles",  "N",        BENCH,             COUNT,    AT(triangles),        "draw a generated mesh of this size"},
    {"--frames",     "N",        BENCH,             COUNT,    AT(frames),           "frames to time"},
    {"--method",     "LIST",     BENCH,             TEXT,     AT(methods),          "any of immediate,cpu,gpu,gpu-lod,strips,quad"},
    {"--save",       "PNG",      BENCH,             TEXT,     AT(save),             "keep the last frame"},
    {"--sweep",      nullptr,       BENCH,             FLAG,     AT(sweep),            "1k to 10M triangles, 1 to 100k instances"},
    {"--help",       nullptr,       ~0u,               FLAG,     AT(help),             nullptr},
    {"-h",           nullptr,       ~0u,               FLAG,     AT(help),             nullptr},
};
/* clang-format on */

/* Reads a finite number that `stop` follows, and returns what comes after that, or nullptr. */
static const char *parse_number(const char *text, char stop, double *value)
{
    char *end = nullptr;
    *value = strtod(text, &end);
    return end != text && *end == stop && isfinite(*value) ? end + 1 : nullptr;
}

bool options_parse_pair(const char *text, double pair[2])
{
    const char *second = parse_number(text, ',', &pair[0]);
    return second && parse_number(second, '\0', &pair[1]);
}

static bool parse_whole(span text, int64_t lowest, uint32_t *value)
{
    int64_t number = 0;
    const bool ok = span_to_integer(text, &number) && number >= lowest && number <= INT32_MAX;
    *value = (uint32_t)number;
    return ok;
}

static bool parse_bytes(const char *text, uint64_t *bytes)
{
    static const char UNITS[] = "KMGT";
    char *unit = nullptr;
    double amount = strtod(text, &unit);
    const char *known = *unit ? strchr(UNITS, *unit & ~' ') : nullptr;
    if (known && *known) {
        amount = ldexp(amount, 10 * (int)(known - UNITS + 1));
        unit++;
    }
    const span rest = span_of(unit);
    const bool ok = amount >= 1 && amount < 0x1p62 &&
                    (span_is_empty(rest) || span_equals(rest, "B") || span_equals(rest, "iB"));
    *bytes = ok ? (uint64_t)amount : 0;
    return ok;
}

static bool append_text(arena *memory, moter_strings *list, const char *text)
{
    const char **slot = ARENA_APPEND(memory, list->items, list->count);
    if (slot) {
        *slot = text;
    }
    return slot;
}

static bool store(options *parsed, const option *row, const char *text)
{
    void *field = (char *)parsed + row->field;
    span rest = span_of(text);
    double pair[2];
    uint32_t frame = 0;
    switch (row->kind) {
    case FLAG:
        *(bool *)field = true;
        return true;
    case TEXT:
        *(const char **)field = text;
        return true;
    case PAIRS:
        return options_parse_pair(text, pair) && append_text(&parsed->memory, field, text);
    case BACKGROUNDS:
        return (text[0] != '#' || color_parse(text, &(moter_color){})) &&
               append_text(&parsed->memory, field, text);
    case TEXTS:
        return append_text(&parsed->memory, field, text);
    case NUMBER:
        return parse_number(text, '\0', field);
    case POSITIVE:
        return parse_number(text, '\0', field) && *(double *)field > 0;
    case COUNT:
        return parse_whole(rest, 1, field);
    case FRAME:
        if (!parse_whole(rest, 0, &frame)) {
            return false;
        }
        parsed->clip = arena_printf(&parsed->memory, "%u-%u", frame, frame);
        parsed->is_one_frame = true;
        return parsed->clip;
    case SIZE:
        return parse_whole(span_take_until(&rest, 'x'), 1, field) &&
               parse_whole(rest, 1, (uint32_t *)field + 1);
    case BYTES:
        return parse_bytes(text, field);
    }
    return false;
}

static const option *find_option(command_bit command, span name, moter_error *error)
{
    const char *known[COUNT_OF(OPTIONS)];
    size_t known_count = 0;
    for (const option *row = OPTIONS; row < OPTIONS + COUNT_OF(OPTIONS); row++) {
        if (span_equals(name, row->name)) {
            if (row->commands & command) {
                return row;
            }
            fail(error, MOTER_ERROR_ARGUMENT, "%s is an option of another command", row->name);
            return nullptr;
        }
        if (row->commands & command) {
            known[known_count++] = row->name;
        }
    }
    char near[128];
    text_list_near(near, sizeof near, name, known, known_count, sizeof *known);
    fail(error, MOTER_ERROR_ARGUMENT, "there is no option %.*s%s%s", SPAN_ARGUMENTS(name),
         *near ? "; near names: " : "", near);
    return nullptr;
}

bool options_parse(options *parsed, command_bit command, int count, char **arguments,
                   moter_error *error)
{
    *parsed = (options){.memory = {.error = error}, .time = NAN, .yaw = NAN, .pitch = NAN};
    const option *clip_chooser = nullptr;
    bool only_operands = false;
    for (int i = 0; i < count; i++) {
        const char *word = arguments[i];
        if (only_operands || word[0] != '-') {
            if (!append_text(&parsed->memory, &parsed->operands, word)) {
                return false;
            }
            continue;
        }
        if (strcmp(word, "--") == 0) {
            only_operands = true;
            continue;
        }
        const char *equals = strchr(word, '=');
        const option *row =
            find_option(command, equals ? (span){word, equals} : span_of(word), error);
        if (!row) {
            return false;
        }
        if (row->value ? !equals && i + 1 == count : equals != nullptr) {
            return fail(error, MOTER_ERROR_ARGUMENT, "%s takes %s", row->name,
                        row->value ? row->value : "no value");
        }
        const char *text = equals ? equals + 1 : row->value ? arguments[++i] : "";
        if (!store(parsed, row, text)) {
            return EXPECTED[row->kind] && fail(error, MOTER_ERROR_ARGUMENT, "%s takes %s, not '%s'",
                                               row->name, EXPECTED[row->kind], text);
        }
        if (row->field == AT(clip)) {
            if (clip_chooser && clip_chooser != row) {
                return fail(error, MOTER_ERROR_ARGUMENT,
                            "--frame counts through the whole file, so it cannot go with --clip");
            }
            clip_chooser = row;
        }
    }
    return true;
}

void options_print_help(FILE *stream, command_bit command)
{
    for (const option *row = OPTIONS; row < OPTIONS + COUNT_OF(OPTIONS); row++) {
        if (row->commands & command && row->help) {
            fprintf(stream, "  %s %-*s %s\n", row->name, 18 - (int)strlen(row->name),
                    row->value ? row->value : "", row->help);
        }
    }
}
