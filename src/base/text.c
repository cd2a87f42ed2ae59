#include "base/text.h"

#include "base/arena.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

constexpr int LONGEST_COMPARED = 63;
constexpr int MOST_LISTED = 6;

span span_of(const char *string)
{
    return (span){string, string + strlen(string)};
}

span span_of_bytes(moter_bytes bytes)
{
    return bytes.size ? (span){(const char *)bytes.data, (const char *)bytes.data + bytes.size}
                      : span_of("");
}

span span_trim(span text)
{
    while (text.begin < text.end && is_blank(*text.begin)) {
        text.begin++;
    }
    while (text.begin < text.end && is_blank(text.end[-1])) {
        text.end--;
    }
    return text;
}

bool span_is_same(span a, span b)
{
    return span_length(a) == span_length(b) && memcmp(a.begin, b.begin, span_length(a)) == 0;
}

bool spans_match(span a, span b)
{
    return span_length(a) == span_length(b) && strncasecmp(a.begin, b.begin, span_length(a)) == 0;
}

bool span_equals(span text, const char *string)
{
    return spans_match(text, span_of(string));
}

span span_unquote(span text)
{
    text = span_trim(text);
    const bool is_quoted = span_length(text) >= 2 && *text.begin == '"' && text.end[-1] == '"';
    return (span){text.begin + is_quoted, text.end - is_quoted};
}

span span_take_word(span *rest)
{
    while (rest->begin < rest->end && is_blank(*rest->begin)) {
        rest->begin++;
    }
    const char *begin = rest->begin;
    while (rest->begin < rest->end && !is_blank(*rest->begin)) {
        rest->begin++;
    }
    return (span){begin, rest->begin};
}

span span_take_line(span *rest)
{
    span line = {rest->begin, rest->begin};
    while (line.end < rest->end && *line.end != '\n' && *line.end != '\r') {
        line.end++;
    }
    rest->begin = line.end;
    rest->begin += rest->begin < rest->end && *rest->begin == '\r';
    rest->begin += rest->begin < rest->end && *rest->begin == '\n';
    return line;
}

span span_take_until(span *rest, char separator)
{
    const char *found = memchr(rest->begin, separator, span_length(*rest));
    const span taken = {rest->begin, found ? found : rest->end};
    rest->begin = found ? found + 1 : rest->end;
    return taken;
}

/* The fewest edits that make `typed` a part of `name`. */
static size_t slips_between(span typed, const char *name)
{
    const size_t length = MIN(span_length(typed), LONGEST_COMPARED);
    size_t costs[LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= length; i++) {
        costs[i] = i;
    }
    size_t fewest = length;
    for (; *name; name++) {
        size_t diagonal = 0;
        for (size_t i = 1; i <= length; i++) {
            const bool differs =
                tolower((unsigned char)typed.begin[i - 1]) != tolower((unsigned char)*name);
            const size_t cost = MIN(diagonal + differs, MIN(costs[i], costs[i - 1]) + 1);
            diagonal = costs[i];
            costs[i] = cost;
        }
        fewest = MIN(fewest, costs[length]);
    }
    return fewest;
}

static const char *name_at(const char *const *names, size_t index, size_t stride)
{
    return *(const char *const *)(const void *)((const char *)names + index * stride);
}

void text_list_near(char *list, size_t size, span typed, const char *const *names, size_t count,
                    size_t stride)
{
    size_t fewest = (span_length(typed) + 2) / 3;
    for (size_t i = 0; i < count; i++) {
        const size_t slips = slips_between(typed, name_at(names, i, stride));
        fewest = MIN(fewest, slips);
    }
    list[0] = '\0';
    for (size_t i = 0, listed = 0; i < count && listed < MOST_LISTED; i++) {
        const char *name = name_at(names, i, stride);
        if (slips_between(typed, name) == fewest) {
            const size_t used = strlen(list);
            snprintf(list + used, size - used, "%s%s", listed++ ? ", " : "", name);
        }
    }
}
