#include "formats/quake/frame_names.h"

#include "base/arena.h"
#include "base/number.h"
#include "base/path.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* What exporters call a frame when nobody has named it. */
static const char *const EMPTY_WORDS[] = {
    "frame",  "frames", "frm",     "f",       "key",       "keyframe", "animframe",
    "noname", "none",   "unnamed", "default", "milkshape", "untitled",
};

/* The digit in these extensions does not number a frame. */
static const char *const MODEL_FILES[] = {".3ds", ".md2", ".md3", ".ms3d"};

static bool is_separator(char c)
{
    return is_blank(c) || strchr("_-.#", c);
}

static span trim_separators(span text)
{
    /* NOLINTNEXTLINE(*.ArrayBound): the analyzer loses the end of an empty name */
    while (text.begin < text.end && is_separator(*text.begin)) {
        text.begin++;
    }
    while (text.begin < text.end && is_separator(text.end[-1])) {
        text.end--;
    }
    return text;
}

static bool is_among(span word, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (span_equals(word, words[i])) {
            return true;
        }
    }
    return false;
}

/* Egoboo's actions run from DA to DD, and so on. A number and flags follow, never a word. */
static bool is_action_code(const char *name)
{
    return name[0] && strchr("BCDEFHJKLMPRSTUWXZ", name[0]) && name[1] >= 'A' &&
           name[1] <= (name[0] == 'M' ? 'N' : 'D') && is_digit(name[2]) && !strpbrk(name, "aeiou");
}

static frame_name parse_name(const char *name)
{
    const char *extension = path_extension(name);
    const bool is_file = is_among(span_of(extension), MODEL_FILES, COUNT_OF(MODEL_FILES));
    const span whole = is_file ? (span){name, extension} : span_of(name);
    /* Some tools count afresh after each flag. */
    if (is_action_code(name)) {
        return (frame_name){{name, name + 2}, -1, true};
    }
    span digits = {whole.end, whole.end};
    while (digits.end > name && !is_digit(digits.end[-1])) {
        digits.end--;
    }
    for (digits.begin = digits.end; digits.begin > name && is_digit(digits.begin[-1]);) {
        digits.begin--;
    }
    /* Letters after the number are a flag, unless nothing comes before it. */
    span stem = trim_separators((span){name, digits.begin});
    stem = span_is_empty(stem) ? trim_separators((span){digits.end, whole.end}) : stem;
    if (span_is_empty(stem) || is_among(stem, EMPTY_WORDS, COUNT_OF(EMPTY_WORDS)) || *name == '(' ||
        strpbrk(name, "/\\")) {
        return (frame_name){{name, name}, -1, false};
    }
    int64_t number = -1;
    const bool counts = span_to_integer(digits, &number) && number <= INT32_MAX;
    return (frame_name){stem, counts ? (int32_t)number : -1, false};
}

/* Whether the name is the first with a last letter that is `step` places after A. */
static bool is_lettered(const frame_name *first, const frame_name *name, uint32_t step)
{
    const size_t length = span_length(name->stem);
    return name->number < 0 && !name->is_code && length > 0 && length == span_length(first->stem) &&
           strncmp(first->stem.begin, name->stem.begin, length - 1) == 0 &&
           tolower((unsigned char)name->stem.end[-1]) == 'a' + (int)step;
}

void frame_names_parse(frame_name *names, const char *const *texts, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        names[i] = parse_name(texts ? texts[i] : "");
    }
    /* Letters may do the counting: runa, runb, runc. */
    for (uint32_t first = 0; first < count; first++) {
        uint32_t length = 0;
        while (first + length < count &&
               is_lettered(&names[first], &names[first + length], length)) {
            length++;
        }
        for (uint32_t i = 0; length >= 3 && i < length; i++) {
            frame_name *name = &names[first + i];
            name->stem = trim_separators((span){name->stem.begin, name->stem.end - 1});
            name->number = (int32_t)i;
        }
    }
}

/* Whether the numbers leap as from pain104 or pain04 to pain201, or from pain14 to pain21. */
static bool leaps_to_next_clip(int32_t first, int32_t last, uint32_t count, int32_t next)
{
    const bool leaps = next - last > 1 && last - first < (int64_t)count;
    for (int32_t block = count > 1 ? 10 : 100; block <= 100 && leaps; block *= 10) {
        if ((first >= block || (block == 100 && count > 1)) && first % block <= 1 &&
            next % block <= 1 && next / block > last / block) {
            return true;
        }
    }
    return false;
}

/* Numbers may repeat, skip ahead or step back by one. A fresh start needs two frames, since a loop
 * often ends with a copy of its first. */
uint32_t frame_names_run(const frame_name *names, uint32_t count)
{
    uint32_t length = 1;
    for (; length < count && spans_match(names->stem, names[length].stem); length++) {
        const int32_t last = names[length - 1].number, next = names[length].number;
        const bool goes_on = length + 1 < count && spans_match(names->stem, names[length + 1].stem);
        if (MIN(names->number, MIN(last, next)) >= 0 &&
            ((next < last - 1 && goes_on) ||
             leaps_to_next_clip(names->number, last, length, next))) {
            break;
        }
    }
    return length;
}

/* The length of the word that the text begins with, or 0. */
static size_t leading_word(const char *text, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strncasecmp(text, words[i], strlen(words[i])) == 0) {
            return strlen(words[i]);
        }
    }
    return 0;
}

/* Names run their words together, as in "axdeth" and "zombiedie". */
bool clip_name_is_death(const char *name)
{
    static const char *const WORDS[] = {"death", "deth", "dead", "dying", "killed"};
    static const char *const LOOKALIKES[] = {"undead", "undying", "deadeye", "deadly",
                                             "diesel", "birdie",  "baddie",  "hoodie"};
    for (const char *at = name; *at;) {
        const size_t lookalike = leading_word(at, LOOKALIKES, COUNT_OF(LOOKALIKES));
        const bool dies =
            strncasecmp(at, "die", 3) == 0 &&
            (at == name || !isalpha((unsigned char)at[-1]) || !isalpha((unsigned char)at[3]));
        if (!lookalike && (dies || leading_word(at, WORDS, COUNT_OF(WORDS)))) {
            return true;
        }
        at += MAX(lookalike, 1);
    }
    return name[0] == 'K' && name[1] >= 'A' && name[1] <= 'D' && !name[2]; /* Egoboo's "killed" */
}
