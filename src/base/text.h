/* Runs of text that need not end in a NUL: words, lines and near matches. */
#pragma once

#include <moter/model.h>

typedef struct span {
    const char *begin, *end;
} span;

/* For "%.*s". A message quotes no more of a word than a person would read. */
#define SPAN_ARGUMENTS(text) (int)(span_length(text) < 40 ? span_length(text) : 40), (text).begin

/* Every control character separates words, as does the Ctrl-Z that ends old DOS files. */
static inline bool is_blank(char c)
{
    return (unsigned char)c <= ' ';
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline size_t span_length(span text)
{
    return (size_t)(text.end - text.begin);
}

static inline bool span_is_empty(span text)
{
    return text.begin == text.end;
}

span span_of(const char *string);
span span_of_bytes(moter_bytes bytes);
span span_trim(span text);

/* Trims it, and takes off a pair of double quotes. */
span span_unquote(span text);

/* Compares byte for byte. */
bool span_is_same(span a, span b);

/* Compares without regard to ASCII letter case. */
bool span_equals(span text, const char *string);
bool spans_match(span a, span b);

/* Each takes its result off the front of `rest`. The word is empty once the text runs out. */
span span_take_word(span *rest);
span span_take_line(span *rest);
span span_take_until(span *rest, char separator);

/* Writes "a, b, c" with the names that `typed` may be a slip for, or "" if there are none.
 * The names lie `stride` bytes apart, so they may be a field in an array of structs. */
void text_list_near(char *list, size_t size, span typed, const char *const *names, size_t count,
                    size_t stride);
