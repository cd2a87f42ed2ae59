#include "formats/quake3/q3_tokens.h"

#include <string.h>

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static bool is_brace(char c)
{
    return c == '{' || c == '}';
}

static bool starts_comment(const char *at, const char *end)
{
    return at[0] == '/' && end - at > 1 && (at[1] == '/' || at[1] == '*');
}

static const char *after_comment(const char *at, const char *end)
{
    if (at[1] == '*') {
        const char *close = memmem(at + 2, (size_t)(end - at - 2), "*/", 2);
        return close ? close + 2 : end;
    }
    return span_take_line(&(span){at, end}).end;
}

static void skip_gap(span *rest, bool crosses_lines)
{
    while (!span_is_empty(*rest) && (crosses_lines || !is_line_end(*rest->begin))) {
        if (starts_comment(rest->begin, rest->end)) {
            rest->begin = after_comment(rest->begin, rest->end);
        } else if (is_blank(*rest->begin)) {
            rest->begin++;
        } else {
            return;
        }
    }
}

bool q3_take_word(span *rest, span *word)
{
    skip_gap(rest, true);
    const char *at = rest->begin, *end = rest->end;
    *word = (span){at, at};
    if (at == end) {
        return false;
    }
    const bool is_quoted = *at == '"';
    word->begin += is_quoted;
    if (!is_brace(*at++)) {
        while (at < end &&
               (is_quoted ? *at != '"' && !is_line_end(*at)
                          : !is_blank(*at) && !is_brace(*at) && !starts_comment(at, end))) {
            at++;
        }
    }
    word->end = at;
    rest->begin = at + (is_quoted && at < end && *at == '"');
    return true;
}

span q3_take_argument(span *rest)
{
    skip_gap(rest, false);
    span word = {rest->begin, rest->begin};
    if (!span_is_empty(*rest) && !is_line_end(*rest->begin) && !is_brace(*rest->begin)) {
        q3_take_word(rest, &word);
    }
    return word;
}

void q3_skip_line(span *rest)
{
    for (const char *before = nullptr; before != rest->begin;) {
        before = rest->begin;
        q3_take_argument(rest);
    }
}

/* A game's scripts run to megabytes, nearly all of it in blocks that the model does not use. */
span q3_take_block(span *rest)
{
    static const bool MATTERS[256] = {['{'] = true, ['}'] = true, ['/'] = true};
    const char *begin = rest->begin, *end = rest->end;
    size_t depth = 1;
    for (const char *at = begin; at < end; at++) {
        if (!MATTERS[(unsigned char)*at]) {
            continue;
        }
        if (starts_comment(at, end)) {
            at = after_comment(at, end) - 1;
        } else if (*at == '{') {
            depth++;
        } else if (*at == '}' && --depth == 0) {
            rest->begin = at + 1;
            return (span){begin, at};
        }
    }
    rest->begin = end;
    return (span){begin, end};
}
