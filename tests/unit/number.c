#include "base/number.h"
#include "base/buffer.h"
#include "support/check.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static float random_finite_float(uint64_t *seed)
{
    for (;;) {
        const union {
            uint32_t bits;
            float value;
        } number = {random_below(seed, UINT32_MAX)};
        if (isfinite(number.value)) {
            return number.value;
        }
    }
}

static void assert_scans_like_strtof(const char *text)
{
    const float wanted = strtof(text, nullptr);
    float found = 0;
    const bool accepted = span_to_float(span_of(text), &found);
    if (accepted != (bool)isfinite(wanted) ||
        (accepted && (found != wanted || signbit(found) != signbit(wanted)))) {
        fail_test("'%s' gave %.9g, but strtof gives %.9g", text, found, wanted);
    }
}

TEST(random_numbers_scan_like_strtof)
{
    uint64_t seed = 1;
    char text[256];
    for (int i = 0; i < 40000; i++) {
        const int digits = (int)random_below(&seed, 20);
        snprintf(text, sizeof text, "%.*f", digits, random_between(&seed, -1000, 1000));
        assert_scans_like_strtof(text);
        snprintf(text, sizeof text, "%+.*E", digits, random_finite_float(&seed));
        assert_scans_like_strtof(text);
    }
}

TEST(numbers_between_two_floats_round_like_strtof)
{
    uint64_t seed = 2;
    char text[256];
    for (int i = 0; i < 10000; i++) {
        const float low = i % 2 ? random_finite_float(&seed) : random_between(&seed, 0, 100);
        const double middle = ((double)low + nextafterf(low, 0)) / 2;
        snprintf(text, sizeof text, "%.*g", i % 3 ? 15 + i % 4 : 140, middle);
        assert_scans_like_strtof(text);
    }
}

TEST(a_comma_is_a_decimal_point)
{
    float value = 0;
    assert_true(span_to_float(span_of("-1,25e-001"), &value));
    assert_true(value == -0.125f);
}

TEST(what_is_not_a_finite_number_is_refused)
{
    const char *const words[] = {"",    "-",  ".",    "-1.#IND", "nan",
                                 "inf", "1e", "1e99", "1.2.3",   "0x10"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        float value;
        assert_false(span_to_float(span_of(words[i]), &value));
    }
}

TEST(written_floats_read_back_exactly)
{
    uint64_t seed = 3;
    arena memory = {};
    buffer out = {.memory = &memory};
    for (int i = 0; i < 40000; i++) {
        const float value = i % 2 ? random_finite_float(&seed) : random_between(&seed, -50, 50);
        out.size = 0;
        buffer_float(&out, value);
        buffer_extend(&out, 1);
        assert_true(strtof((const char *)out.data, nullptr) == value);
    }
    out.size = 0;
    buffer_float(&out, -0.05f);
    assert_true(span_equals(span_of_bytes(buffer_contents(&out)), "-0.05"));
    arena_free(&memory);
}

RUN_TESTS(cmocka_unit_test(random_numbers_scan_like_strtof),
          cmocka_unit_test(numbers_between_two_floats_round_like_strtof),
          cmocka_unit_test(a_comma_is_a_decimal_point),
          cmocka_unit_test(what_is_not_a_finite_number_is_refused),
          cmocka_unit_test(written_floats_read_back_exactly))
