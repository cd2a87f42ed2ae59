#include "support/check.h"

#include "base/vector.h"

#include <stdlib.h>

void fail_test_at(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

void assert_near_at(const char *file, int line, double found, double wanted, double tolerance)
{
    if (!(fabs(found - wanted) <= tolerance)) {
        fail_test_at(file, line, "%.9g is not within %g of %.9g", found, tolerance, wanted);
    }
}

void assert_vec3_at(const char *file, int line, moter_vec3 found, moter_vec3 wanted,
                    double tolerance)
{
    if (!(vec3_length(vec3_sub(found, wanted)) <= tolerance)) {
        fail_test_at(file, line, "(%g, %g, %g) is not within %g of (%g, %g, %g)", found.x, found.y,
                     found.z, tolerance, wanted.x, wanted.y, wanted.z);
    }
}

void assert_contains_at(const char *file, int line, const char *text, const char *part)
{
    if (!strstr(text, part)) {
        fail_test_at(file, line, "'%s' is not in '%s'", part, text);
    }
}

uint32_t random_below(uint64_t *seed, uint32_t bound)
{
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((*seed >> 32) * bound >> 32);
}

float random_between(uint64_t *seed, float low, float high)
{
    return low + (high - low) * (float)random_below(seed, 1 << 24) / (1 << 24);
}

moter_file text_file(const char *path, const char *text)
{
    return (moter_file){path, {(const uint8_t *)text, strlen(text)}};
}

moter_model *must_load(const moter_file *files, size_t count, const moter_load_options *options)
{
    moter_error error;
    moter_model *model = moter_model_load_memory(files, count, options, &error);
    if (!model) {
        fail_test("%s", error.message);
    }
    return model;
}

moter_error must_refuse(const moter_file *files, size_t count, const moter_load_options *options)
{
    moter_error error = {};
    if (moter_model_load_memory(files, count, options, &error)) {
        fail_test("%s was accepted", files->path);
    }
    return error;
}
