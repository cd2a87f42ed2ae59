/* Other programs, and the signals that ask this one to stop. */
#pragma once

#include <moter/types.h>

/* From now on Ctrl-C and its kin only set a flag, so that half-written files can be removed. */
void stop_signals_defer();
bool stop_is_requested();

/* Ends the process as the deferred signal would have, if one came. */
void stop_signals_obey();

/* Makes a write past the user's limit on file size fail, as on a full disk, and not kill. */
void size_limit_signal_ignore();

/* A program that reads what we write. A zeroed one may be finished. */
typedef struct child {
    const char *name;
    int id, input;
} child;

/* Finds arguments[0] on the PATH and starts it, with no shell. A null one ends the arguments. */
bool child_start(child *program, const char *const *arguments, moter_error *error);
bool child_write(const child *program, moter_bytes bytes, moter_error *error);

/* Ends the program's input and waits for it to succeed. With `abandon` it is killed instead. */
bool child_finish(child *program, bool abandon, moter_error *error);
