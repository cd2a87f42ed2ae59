#include "base/number.h"

#include "base/arena.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* No float's rounding depends on more digits than this, given one more that says "and a bit". */
constexpr int DECISIVE_DIGITS = 120;

const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* The value digits x 10^power. With no decimal point in it, strtof reads it in any locale. */
typedef struct decimal {
    char digits[DECISIVE_DIGITS + 32];
    size_t count;
    int64_t power;
} decimal;

static const char *collect_digits(const char *at, const char *end, decimal *number)
{
    bool past_point = false, any = false;
    for (; at < end; at++) {
        if (!past_point && (*at == '.' || *at == ',')) {
            past_point = true;
            continue;
        }
        if (!is_digit(*at)) {
            break;
        }
        any = true;
        number->power -= past_point;
        if (number->count > DECISIVE_DIGITS) {
            number->power++;
            number->digits[DECISIVE_DIGITS] = (char)MAX(number->digits[DECISIVE_DIGITS], *at);
        } else if (number->count > 0 || *at != '0') {
            number->digits[number->count++] = *at;
        }
    }
    return any ? at : nullptr;
}

static float decimal_to_float(decimal *number)
{
    if (number->count <= EXACT_DIGITS && llabs(number->power) <= EXACT_POWER) {
        uint64_t digits = 0;
        scan_digits(number->digits, number->digits + number->count, &digits);
        const double scale = powers_of_ten[llabs(number->power)];
        const double size = number->power < 0 ? (double)digits / scale : (double)digits * scale;
        if (!is_float_tie(size)) {
            return (float)size;
        }
    }
    snprintf(number->digits + number->count, sizeof number->digits - number->count, "e%" PRId64,
             number->power);
    return strtof(number->digits, nullptr);
}

const char *scan_unusual_float(const char *at, const char *end, float *value)
{
    const bool negative = at < end && *at == '-';
    at += negative || (at < end && *at == '+');
    decimal number = {.count = 0};
    at = collect_digits(at, end, &number);
    if (at && at < end && (*at | ' ') == 'e') {
        int64_t power = 0;
        at = scan_integer(at + 1, end, &power);
        number.power += power;
    }
    if (!at) {
        return nullptr;
    }
    const float size = decimal_to_float(&number);
    *value = negative ? -size : size;
    return isfinite(size) ? at : nullptr;
}

bool span_to_float(span word, float *value)
{
    const char *stop = scan_float(word.begin, word.end, value);
    return stop && stop == word.end;
}

bool span_to_integer(span word, int64_t *value)
{
    const char *stop = scan_integer(word.begin, word.end, value);
    return stop && stop == word.end;
}
