/* animation.cfg: keywords, then rows of "first count loop fps" whose order gives their meaning. */
#include "base/number.h"
#include "formats/quake3/md3.h"
#include "formats/quake3/q3_tokens.h"

#include <math.h>
#include <stdlib.h>

static const char *const NAMES[] = {
    "BOTH_DEATH1",   "BOTH_DEAD1",      "BOTH_DEATH2",  "BOTH_DEAD2",     "BOTH_DEATH3",
    "BOTH_DEAD3",    "TORSO_GESTURE",   "TORSO_ATTACK", "TORSO_ATTACK2",  "TORSO_DROP",
    "TORSO_RAISE",   "TORSO_STAND",     "TORSO_STAND2", "LEGS_WALKCR",    "LEGS_WALK",
    "LEGS_RUN",      "LEGS_BACK",       "LEGS_SWIM",    "LEGS_JUMP",      "LEGS_LAND",
    "LEGS_JUMPB",    "LEGS_LANDB",      "LEGS_IDLE",    "LEGS_IDLECR",    "LEGS_TURN",
    "TORSO_GETFLAG", "TORSO_GUARDBASE", "TORSO_PATROL", "TORSO_FOLLOWME", "TORSO_AFFIRMATIVE",
    "TORSO_NEGATIVE"};

constexpr int FIRST_TORSO_ROW = 6;
constexpr int TORSO_STAND = 11;
constexpr int FIRST_LEGS_ROW = 13;
constexpr int LEGS_IDLE = 22;
constexpr int NEEDED_ROWS = 25;
enum { FIRST, COUNT, LOOP, RATE, COLUMN_COUNT };
constexpr int LEGS = 1;
constexpr int TORSO = 2;

/* As in the game, text may trail a number. More digits would be another number, though. */
static bool read_number(span word, float *value)
{
    const char *rest = scan_float(word.begin, word.end, value);
    while (rest && rest < word.end && !is_digit(*rest)) {
        rest++;
    }
    return rest == word.end && fabsf(*value) < 1e9f;
}

static bool is_keyword(span word)
{
    static const char *const KEYWORDS[] = {"sex", "footsteps", "headoffset", "fixedlegs",
                                           "fixedtorso"};
    bool known = false;
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++) {
        known |= span_equals(word, KEYWORDS[i]);
    }
    return known;
}

/* No keyword changes how the model looks. */
static bool skip_keywords(loader *load, span *text)
{
    float number;
    span word;
    for (span rest = *text; q3_take_word(&rest, &word) && !read_number(word, &number);
         *text = rest) {
        if (span_equals(word, "headoffset")) {
            for (int i = 0; i < 3; i++) {
                q3_take_word(&rest, &word);
            }
        } else if (span_equals(word, "sex") || span_equals(word, "footsteps")) {
            q3_take_argument(&rest);
        } else if (!is_keyword(word)) {
            q3_skip_line(&rest);
            if (!loader_warn(load, "animation.cfg has the unknown keyword '%.*s'",
                             SPAN_ARGUMENTS(word))) {
                return false;
            }
        }
    }
    return true;
}

static bool read_row(const source *file, span *text, uint32_t row, float *values)
{
    for (int column = 0; column < COLUMN_COUNT; column++) {
        span word;
        if (!q3_take_word(text, &word)) {
            return fail_at_text(file, span_trim(span_of_bytes(file->bytes)).end,
                                "the file ends before the four numbers of %s, in row %u of %u",
                                NAMES[row], row + 1, MAX(row + 1, NEEDED_ROWS));
        }
        if (!read_number(word, &values[column]) ||
            (column != RATE && values[column] != truncf(values[column]))) {
            return fail_at_text(file, word.begin, "%s needs a %snumber where it has '%.*s'",
                                NAMES[row], column == RATE ? "" : "whole ", SPAN_ARGUMENTS(word));
        }
    }
    return true;
}

/* The game does not check a row against the models, and many rows run past them. */
static bool add_clip(loader *load, uint32_t row, const float *values, int64_t legs_offset)
{
    const bool is_legs = row >= FIRST_LEGS_ROW && row < NEEDED_ROWS;
    const uint8_t parts = row < FIRST_TORSO_ROW ? LEGS | TORSO : is_legs ? LEGS : TORSO;
    const moter_part *legs = load->model->parts, *torso = legs + 1;
    const int64_t available = MIN(parts & LEGS ? legs->frame_count : UINT32_MAX,
                                  parts & TORSO ? torso->frame_count : UINT32_MAX);
    const int64_t first = (int64_t)values[FIRST] - (is_legs ? legs_offset : 0);
    const int64_t last = first + MAX(llabs((int64_t)values[COUNT]), 1) - 1;
    const int64_t low = MIN(MAX(first, 0), available - 1), high = MIN(MAX(last, 0), available - 1);

    moter_clip *clip =
        loader_add_clip(load, NAMES[row], (uint32_t)low, (uint32_t)(high - low + 1), false);
    if (!clip) {
        return false;
    }
    clip->loop_count = (uint32_t)MIN(MAX((int64_t)values[LOOP], 0), clip->frame_count);
    clip->rate = values[RATE] > 0 ? (double)values[RATE] : 1;
    clip->reversed = values[COUNT] < 0;
    clip->is_default = row == TORSO_STAND || row == LEGS_IDLE;
    clip->parts = parts;
    return (low == first && high == last) ||
           loader_warn(load, "%s wants frames %lld to %lld, but they run from 0 to %lld",
                       NAMES[row], (long long)first, (long long)last, (long long)available - 1);
}

static bool starts_with_number(span text)
{
    span word;
    float number;
    return q3_take_word(&text, &word) && read_number(word, &number);
}

bool read_player_clips(loader *load, source *file)
{
    if (!source_decode_text(file, &load->scratch)) {
        return false;
    }
    span text = span_of_bytes(file->bytes);
    if (!skip_keywords(load, &text)) {
        return false;
    }
    /* Rows count frames as if the legs had the torso's clips too. */
    int64_t legs_offset = 0;
    for (uint32_t row = 0; row < NEEDED_ROWS || (row < COUNT_OF(NAMES) && starts_with_number(text));
         row++) {
        float values[COLUMN_COUNT] = {};
        if (!read_row(file, &text, row, values)) {
            return false;
        }
        legs_offset +=
            (int64_t)values[FIRST] * ((row == FIRST_LEGS_ROW) - (row == FIRST_TORSO_ROW));
        if (!add_clip(load, row, values, legs_offset)) {
            return false;
        }
    }
    return true;
}
