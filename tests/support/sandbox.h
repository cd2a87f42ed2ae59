/* A temporary folder to run the real program in. Any failure ends the test. */
#pragma once

#include "base/arena.h"
#include "support/check.h"

typedef struct sandbox {
    char folder[64];
    arena memory; /* holds all that the calls below return */
} sandbox;

typedef struct outcome {
    int status;
    const char *output, *messages; /* standard output and standard error */
} outcome;

sandbox sandbox_open();
void sandbox_close(sandbox *box);

const char *sandbox_path(sandbox *box, const char *name);

/* Makes the file's folders too. */
void sandbox_write(sandbox *box, moter_file file);

/* A NUL follows the bytes. */
moter_bytes sandbox_read(sandbox *box, const char *name);
moter_image sandbox_picture(sandbox *box, const char *name);

/* Runs a shell command in the folder, where `moter` is the program that was just built. */
PRINTF_LIKE(2) outcome sandbox_run(sandbox *box, const char *format, ...);

/* The same, for a command that has to succeed. */
#define must_run(box, ...) require_success(__FILE__, __LINE__, sandbox_run(box, __VA_ARGS__))
outcome require_success(const char *file, int line, outcome result);

/* Makes a decimal comma this process's own, until LC_NUMERIC is set again. */
void sandbox_use_comma_locale(sandbox *box);
