#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

void error_format(moter_error *error, moter_status status, const char *prefix, const char *format,
                  va_list arguments)
{
    if (!error) {
        return;
    }
    /* The arguments may point into the message that this one replaces. */
    moter_error next = {.status = status};
    snprintf(next.message, sizeof next.message, "%s", prefix);
    const size_t used = strlen(next.message);
    vsnprintf(next.message + used, sizeof next.message - used, format, arguments);
    *error = next;
}

bool fail(moter_error *error, moter_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error_format(error, status, "", format, arguments);
    va_end(arguments);
    return false;
}

bool fail_errno(moter_error *error, const char *path)
{
    return fail(error, MOTER_ERROR_FILE, "%s: %s", path, strerror(errno));
}

bool fail_within(moter_error *error, const char *path)
{
    if (error && strncmp(error->message, path, strlen(path)) != 0) {
        fail(error, error->status, "%s: %s", path, error->message);
    }
    return false;
}
