/* Failures are values. Each function here fills the error and returns false. */
#pragma once

#include <moter/types.h>

#include <stdarg.h>

#define PRINTF_LIKE(at) [[gnu::format(printf, at, (at) + 1)]]
#define VPRINTF_LIKE(at) [[gnu::format(printf, at, 0)]]

VPRINTF_LIKE(4)
void error_format(moter_error *error, moter_status status, const char *prefix, const char *format,
                  va_list arguments);

PRINTF_LIKE(3) bool fail(moter_error *error, moter_status status, const char *format, ...);

/* Reports errno as "PATH: cause". */
bool fail_errno(moter_error *error, const char *path);

/* Puts "PATH: " before a message that does not already start with the path. */
bool fail_within(moter_error *error, const char *path);
