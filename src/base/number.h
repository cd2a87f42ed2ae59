/* The number scanner of every text format. It ignores the locale, takes a comma for a decimal
 * point, and rounds exactly as strtof does. The common case is inline: it is most of a load. */
#pragma once

#include "base/text.h"

constexpr int EXACT_DIGITS = 15;
constexpr int EXACT_POWER = 22;

/* Every power of ten that a double holds exactly. */
extern const double powers_of_ten[EXACT_POWER + 1];

const char *scan_unusual_float(const char *at, const char *end, float *value);

static inline const char *scan_digits(const char *at, const char *end, uint64_t *value)
{
    uint64_t sum = *value;
    for (unsigned digit; at < end && (digit = (unsigned char)*at - (unsigned)'0') < 10; at++) {
        sum = sum * 10 + digit;
    }
    *value = sum;
    return at;
}

/* Rounding a double again to float is right unless it lies just between two floats. */
static inline bool is_float_tie(double value)
{
    const union {
        double value;
        uint64_t bits;
    } number = {value};
    return (number.bits & 0x1fffffff) == 0x10000000;
}

/* Reads a finite number at `at` and returns where it ends, or nullptr if there is none. */
static inline const char *scan_float(const char *at, const char *end, float *value)
{
    static const float signs[] = {1, -1};
    const bool negative = at < end && *at == '-';
    uint64_t digits = 0;
    const char *point = scan_digits(at + negative, end, &digits);
    const bool has_point = point < end && (*point == '.' || *point == ',');
    const char *stop = scan_digits(point + has_point, end, &digits);

    const size_t digit_count = (size_t)(stop - at) - negative - has_point;
    if (digit_count - 1 >= EXACT_DIGITS || (stop < end && (*stop | ' ') == 'e')) {
        return scan_unusual_float(at, end, value);
    }
    const double size = (double)(int64_t)digits / powers_of_ten[stop - point - has_point];
    if (is_float_tie(size)) {
        return scan_unusual_float(at, end, value);
    }
    *value = (float)size * signs[negative];
    return stop;
}

/* Reads a whole number of at most 18 digits and returns where it ends, or nullptr. */
static inline const char *scan_integer(const char *at, const char *end, int64_t *value)
{
    const bool negative = at < end && *at == '-';
    at += negative || (at < end && *at == '+');
    uint64_t digits = 0;
    const char *stop = scan_digits(at, end, &digits);
    if (stop == at || stop - at > 18) {
        return nullptr;
    }
    *value = negative ? -(int64_t)digits : (int64_t)digits;
    return stop;
}

/* Whether the whole of `word` is one number. */
bool span_to_float(span word, float *value);
bool span_to_integer(span word, int64_t *value);
