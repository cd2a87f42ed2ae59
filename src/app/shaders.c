/* `moter shaders`: a starting point for shader writers. */
#include "app/commands.h"
#include "app/embedded.h"
#include "app/report.h"
#include "base/file.h"
#include "base/path.h"
#include "render/embedded.h"

#include <string.h>

static bool write_shaders(arena *memory, const char *folder, bool force)
{
    const size_t count = EMBEDDED_SHADERS_COUNT + EMBEDDED_SHADER_EXAMPLES_COUNT;
    moter_file *files = ARENA_NEW(memory, moter_file, count);
    if (!files) {
        return false;
    }
    memcpy(files, EMBEDDED_SHADERS, EMBEDDED_SHADERS_COUNT * sizeof *files);
    memcpy(files + EMBEDDED_SHADERS_COUNT, EMBEDDED_SHADER_EXAMPLES,
           EMBEDDED_SHADER_EXAMPLES_COUNT * sizeof *files);
    for (moter_file *file = files; file < files + count; file++) {
        file->path = path_join(memory, folder, file->path);
        if (!file->path || (!file_holds(file->path, file->bytes) &&
                            !companion_may_replace(file->path, force, memory->error))) {
            return false;
        }
    }
    return file_write_all(files, count, FOLDERS_MAKE, memory->error);
}

exit_status run_shaders(const options *given)
{
    const char *folder = given->operands.items[0];
    moter_error error;
    arena memory = {.error = &error};
    const bool ok = write_shaders(&memory, folder, given->force);
    arena_free(&memory);
    if (!ok) {
        report("%s", error.message);
        return EXIT_FAILED;
    }
    printf(
        "Wrote the shaders and their examples. Edit them while this runs:\n  moter --shaders %s\n",
        folder);
    return EXIT_DONE;
}
