#include "formats/files/files.h"

#include <stdio.h>
#include <string.h>

static bool read_from_set(void *user, const char *path, moter_bytes *bytes, moter_error *error)
{
    const file_set *set = user;
    for (size_t i = 0; i < set->count; i++) {
        if (strcmp(set->items[i].path, path) == 0) {
            *bytes = set->items[i].bytes;
            return true;
        }
    }
    return fail(error, MOTER_ERROR_FILE, "%s: no such file", path);
}

/* What follows the folder in `path`, or nullptr if the path lies elsewhere. */
static const char *path_below(const char *path, const char *folder)
{
    const size_t length = strcmp(folder, ".") == 0 ? 0 : strlen(folder) + 1;
    const bool is_below =
        strlen(path) >= length &&
        (length == 0 || (strncmp(path, folder, length - 1) == 0 && path[length - 1] == '/'));
    return is_below ? path + length : nullptr;
}

static bool list_in_set(void *user, const char *folder, moter_visit_entry *visit, void *context)
{
    const file_set *set = user;
    bool found = false;
    for (size_t i = 0; i < set->count; i++) {
        const char *path = set->items[i].path, *rest = path_below(path, folder);
        if (!rest) {
            continue;
        }
        const size_t length = strcspn(rest, "/");
        bool visited = false;
        for (size_t earlier = 0; earlier < i; earlier++) {
            visited |=
                strncmp(set->items[earlier].path, path, (size_t)(rest - path) + length + 1) == 0;
        }
        if (!visited) {
            char name[256];
            snprintf(name, sizeof name, "%.*s", (int)length, rest);
            visit(context, name, rest[length] == '/');
        }
        found = true;
    }
    return found;
}

moter_files file_set_files(file_set *set)
{
    return (moter_files){read_from_set, list_in_set, set};
}
