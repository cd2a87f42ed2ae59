#include "app/late/late.h"

#include "app/commands.h"
#include "app/report.h"

#include <dlfcn.h>
#include <stdlib.h>

any_function late_function(_Atomic(any_function) *known, const char *library, const char *name)
{
    if (!*known) {
        void *handle = dlopen(library, RTLD_LAZY);
        const union {
            void *symbol;
            any_function function;
        } found = {handle ? dlsym(handle, name) : nullptr};
        if (!found.symbol) {
            report("%s", dlerror());
            exit(EXIT_FAILED);
        }
        *known = found.function;
    }
    return *known;
}
