/* What every test includes: cmocka, a few more assertions, and a seeded random source. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* moter has a function of this name */

#include <moter/moter.h>

#include <string.h>

#define TEST(name) static void name(void **)

#define RUN_TESTS(...)                                          \
    int main()                                                  \
    {                                                           \
        const struct CMUnitTest tests[] = {__VA_ARGS__};        \
        return cmocka_run_group_tests(tests, nullptr, nullptr); \
    }

/* Ends the test. Unlike cmocka's own, it is known not to return. */
[[noreturn, gnu::format(printf, 3, 4)]] void fail_test_at(const char *file, int line,
                                                          const char *format, ...);
#define fail_test(...) fail_test_at(__FILE__, __LINE__, __VA_ARGS__)
#define require(condition) ((condition) ? (void)0 : fail_test("%s", #condition))

void assert_near_at(const char *file, int line, double found, double wanted, double tolerance);
#define assert_near(found, wanted, tolerance) \
    assert_near_at(__FILE__, __LINE__, found, wanted, tolerance)

void assert_vec3_at(const char *file, int line, moter_vec3 found, moter_vec3 wanted,
                    double tolerance);
#define assert_vec3(found, x, y, z, tolerance) \
    assert_vec3_at(__FILE__, __LINE__, found, (moter_vec3){x, y, z}, tolerance)

void assert_contains_at(const char *file, int line, const char *text, const char *part);
#define assert_contains(text, part) assert_contains_at(__FILE__, __LINE__, text, part)

uint32_t random_below(uint64_t *seed, uint32_t bound);
float random_between(uint64_t *seed, float low, float high);

moter_file text_file(const char *path, const char *text);

/* Loads the first of the files from memory, and ends the test if that fails. */
moter_model *must_load(const moter_file *files, size_t count, const moter_load_options *options);

/* The error of a load that has to fail. */
moter_error must_refuse(const moter_file *files, size_t count, const moter_load_options *options);
