/* Loading the window, sound, archive and mesh libraries takes several times as long as `moter info`
 * does. So the program defines their functions itself, and each loads the real one at its first
 * call. The compiler holds them to the libraries' headers. One that is left out here still works,
 * since the linker then adds its library as usual. */
#pragma once

#include <stdatomic.h>

typedef void (*any_function)();

/* Ends the program with a message if the library or the function is missing. */
any_function late_function(_Atomic(any_function) *known, const char *library, const char *name);

/* A file that uses these defines LIBRARY, the name to load. */
#define LATE_REAL(name) ((typeof(&(name)))late_function(&known, LIBRARY, #name))

/* NOLINTBEGIN(bugprone-macro-parentheses): the lists bring their own */
#define LATE(result, name, parameters, arguments) \
    result name parameters                        \
    {                                             \
        static _Atomic(any_function) known;       \
        return LATE_REAL(name) arguments;         \
    }

#define LATE_VOID(name, parameters, arguments) \
    void name parameters                       \
    {                                          \
        static _Atomic(any_function) known;    \
        LATE_REAL(name) arguments;             \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
