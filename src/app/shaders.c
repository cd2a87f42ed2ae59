/* `moter shaders`: a starting point for shader writers. */
#include "app/commands.h"
#include "app/embedded.h"
#include "app/report.h"
#include "base/file.h"
#include "base/path.h"
#include "render/embedded.h"

#include <string.h>

static bool holds_other_bytes(const moter_file *file)
{
    moter_bytes present;
    if (!file_map(file->path, &present, NULL)) {
        return file_kind_of(file->path) != FILE_ABSENT;
    }
    const bool differs = present.size != file->bytes.size ||
                         memcmp(present.data, file->bytes.data, present.size) != 0;
    file_unmap(present);
    return differs;
}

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
        if (!file->path) {
            return false;
        }
        if (!force && holds_other_bytes(file)) {
            return fail(memory->error, MOTER_ERROR_FILE,
                        "%s: a different file is there already; --force replaces it", file->path);
        }
    }
    for (const moter_file *file = files; file < files + count; file++) {
        const char *parent = path_folder(memory, file->path);
        if (!parent || !file_make_folder(parent, memory->error)) {
            return false;
        }
    }
    return file_write_all(files, count, memory->error);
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
