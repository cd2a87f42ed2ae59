/* The words and numbers of an OBJ file. These are inline, since they are most of a load. */
#pragma once

#include "base/number.h"
#include "base/vector.h"

/* From UV on, these are what a sequence repeats in every file. */
typedef enum statement { OTHER, POSITION, NORMAL, UV, FACE, USE } statement;

constexpr int MOST_NUMBERS = 7;

static inline bool is_line_break(char c)
{
    return c == '\n' || c == '\r';
}

/* A backslash before a line break carries the statement on. */
static inline const char *skip_spaces(const char *at, const char *end)
{
    for (; at < end; at++) {
        if (*at == '\\' && at + 1 < end && is_line_break(at[1])) {
            at += 1 + (at + 2 < end && at[1] == '\r' && at[2] == '\n');
        } else if (!is_blank(*at) || is_line_break(*at)) {
            break;
        }
    }
    return at;
}

static inline bool ends_statement(const char *at, const char *end)
{
    return at == end || is_line_break(*at) || *at == '#';
}

static inline bool ends_word(const char *at, const char *end)
{
    return at && (at == end || is_blank(*at) || *at == '#' || *at == '\\');
}

static inline const char *line_end(const char *at, const char *end)
{
    while (at < end && !is_line_break(*at)) {
        at++;
    }
    return at;
}

static inline const char *next_statement(const char *at, const char *end)
{
    while (at < end && is_blank(*at)) {
        at++;
    }
    return at;
}

static inline statement statement_at(const char *at, const char *end)
{
    if (end - at >= 2 && is_blank(at[1])) {
        return *at == 'v' ? POSITION : *at == 'f' ? FACE : OTHER;
    }
    if (end - at >= 3 && *at == 'v' && is_blank(at[2])) {
        return at[1] == 'n' ? NORMAL : at[1] == 't' ? UV : OTHER;
    }
    return (*at | ' ') == 'u' ? USE : OTHER;
}

/* Reads the statement's numbers and returns how many there are. At a word that does not belong, it
 * stops there and returns -1. */
static inline int scan_numbers(const char **cursor, const char *end, float values[MOST_NUMBERS])
{
    const char *at = skip_spaces(*cursor, end);
    int count = 0;
    for (; !ends_statement(at, end); count++) {
        const char *after = count < MOST_NUMBERS ? scan_float(at, end, &values[count]) : nullptr;
        if (!ends_word(after, end)) {
            count = -1;
            break;
        }
        at = skip_spaces(after, end);
    }
    *cursor = at;
    return count;
}

/* A fourth number is a weight for curves, and three or four more are a colour. */
static inline bool is_position_count(int count)
{
    return count >= 3 && count != 5;
}

/* Exporters write "nan" or zeros for a face with no area. Such a normal comes out as 0. */
static inline moter_normal scan_normal(const char **cursor, const char *end)
{
    float values[MOST_NUMBERS] = {};
    const bool is_whole = scan_numbers(cursor, end, values) == 3;
    const moter_vec3 normal = {values[0], values[1], values[2]};
    return is_whole && vec3_dot(normal, normal) > 0 ? normal_pack(normal) : 0;
}
