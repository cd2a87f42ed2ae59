#include "formats/quake/frame_names.h"

#include "base/arena.h"
#include "base/number.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* What exporters call a frame when nobody has named it. */
static const char *const EMPTY_WORDS[] = {
    "frame",  "frames", "frm",     "f",       "key",       "keyframe", "animframe",
    "noname", "none",   "unnamed", "default", "milkshape", "(from",    "untitled",
};

static bool is_separator(char c)
{
    return is_blank(c) || strchr("_-.#", c);
}

static span trim_separators(span text)
{
    while (text.begin < text.end && is_separator(*text.begin)) {
        text.begin++;
    }
    while (text.begin < text.end && is_separator(text.end[-1])) {
        text.end--;
    }
    return text;
}

static bool says_nothing(span stem)
{
    for (size_t i = 0; i < COUNT_OF(EMPTY_WORDS); i++) {
        if (span_equals(stem, EMPTY_WORDS[i])) {
            return true;
        }
    }
    return false;
}

frame_name frame_name_parse(const char *name)
{
    const span whole = span_of(name);
    /* After an action come a number and flags, and some tools count afresh after each flag. */
    if (isupper((unsigned char)name[0]) && isupper((unsigned char)name[1]) && is_digit(name[2])) {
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
    if (span_is_empty(stem) || says_nothing(stem) || strpbrk(name, "/\\")) {
        return (frame_name){{name, name}, -1, false};
    }
    int64_t number = -1;
    const bool counts = span_to_integer(digits, &number) && number <= INT32_MAX;
    return (frame_name){stem, counts ? (int32_t)number : -1, false};
}

static bool share_stem(const frame_name *a, const frame_name *b)
{
    const size_t length = span_length(a->stem);
    return length == span_length(b->stem) && strncasecmp(a->stem.begin, b->stem.begin, length) == 0;
}

/* Whether the numbers leap as from pain104 to pain201, or from pain14 to pain21. */
static bool leaps_to_next_clip(int32_t first, int32_t last, uint32_t count, int32_t next)
{
    const bool leaps = next - last > 1 && last - first < (int64_t)count;
    for (int32_t block = count > 1 ? 10 : 100; block <= 100 && leaps; block *= 10) {
        if (first >= block && first % block <= 1 && next % block <= 1 &&
            next / block > last / block) {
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
    for (; length < count && share_stem(names, &names[length]); length++) {
        const int32_t last = names[length - 1].number, next = names[length].number;
        const bool goes_on = length + 1 < count && share_stem(names, &names[length + 1]);
        if (MIN(names->number, MIN(last, next)) >= 0 &&
            ((next < last - 1 && goes_on) ||
             leaps_to_next_clip(names->number, last, length, next))) {
            break;
        }
    }
    return length;
}

bool clip_name_is_death(const char *name)
{
    static const char *const WORDS[] = {"death", "deth", "dead", "dying", "killed"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (strcasestr(name, WORDS[i])) {
            return true;
        }
    }
    const char *die = strcasestr(name, "die");
    const bool is_killed_code = name[0] == 'K' && name[1] >= 'A' && name[1] <= 'D' && !name[2];
    return is_killed_code || (die && (die == name || !isalpha((unsigned char)die[-1]) ||
                                      !isalpha((unsigned char)die[3])));
}
