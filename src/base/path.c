#include "base/path.h"

#include <string.h>
#include <strings.h>

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path)
{
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot ? dot : name + strlen(name);
}

bool path_has_extension(const char *path, const char *extension)
{
    return strcasecmp(path_extension(path), extension) == 0;
}

char *path_folder(arena *memory, const char *path)
{
    const size_t length = (size_t)(path_name(path) - path);
    return length == 0 ? arena_string(memory, ".") : arena_text(memory, path, MAX(length - 1, 1));
}

char *path_join(arena *memory, const char *folder, const char *name)
{
    const size_t length = strlen(folder);
    if (length == 0 || strcmp(folder, ".") == 0) {
        return arena_string(memory, name);
    }
    return arena_printf(memory, "%s%s%s", folder, folder[length - 1] == '/' ? "" : "/", name);
}

char *path_with_ending(arena *memory, const char *path, const char *ending)
{
    return arena_printf(memory, "%.*s%s", (int)(path_extension(path) - path), path, ending);
}

char *path_without_last_slashes(arena *memory, const char *path)
{
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/') {
        length--;
    }
    return arena_text(memory, path, length);
}

span path_counter(const char *path)
{
    for (const char *at = path_name(path); (at = strchr(at, '%')); at++) {
        const char *end = at + 1 + (at[1] == '0');
        end += is_digit(*end);
        if (*end == 'd') {
            return (span){at, end + 1};
        }
    }
    return (span){path, path};
}

char *path_numbered(arena *memory, const char *pattern, uint32_t number)
{
    const span counter = path_counter(pattern);
    const int digits = is_digit(counter.end[-2]) ? counter.end[-2] - '0' : 1;
    return arena_printf(memory, "%.*s%0*u%s", (int)(counter.begin - pattern), pattern, digits,
                        number, counter.end);
}
