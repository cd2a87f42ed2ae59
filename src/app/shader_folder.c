#include "app/shader_folder.h"

#include "base/file.h"
#include "base/path.h"
#include "model/model.h"

constexpr int DEEPEST_FOLDER = 3;

typedef struct gathering {
    shader_folder *shaders;
    const char *root, *below;
    int depth;
    moter_file *files;
    uint32_t file_count;
} gathering;

static bool is_shader_name(const char *name)
{
    static const char *const EXTENSIONS[] = {".vert", ".frag", ".glsl", ".inc", ".h"};
    bool known = false;
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        known |= path_has_extension(name, EXTENSIONS[i]);
    }
    return known;
}

static void gather(void *context, const char *name, bool is_folder)
{
    gathering *found = context;
    arena *memory = &found->shaders->memory;
    if (name[0] == '.' || (is_folder ? found->depth == DEEPEST_FOLDER : !is_shader_name(name))) {
        return;
    }
    const char *relative = path_join(memory, found->below, name);
    const char *path = relative ? path_join(memory, found->root, relative) : nullptr;
    if (!path || !strings_add(memory, &found->shaders->paths, path)) {
        return;
    }
    moter_bytes bytes;
    if (is_folder) {
        const char *above = found->below;
        found->below = relative;
        found->depth++;
        file_list(path, gather, found);
        found->depth--;
        found->below = above;
    } else if (file_map(path, &bytes, nullptr)) {
        moter_file *file = ARENA_APPEND(memory, found->files, found->file_count);
        if (file) {
            *file = (moter_file){relative, bytes};
        } else {
            file_unmap(bytes);
        }
    }
}

bool shader_folder_apply(shader_folder *shaders, const char *folder, moter_renderer *renderer,
                         moter_error *error)
{
    arena_free(&shaders->memory);
    *shaders = (shader_folder){.memory = {.error = error}};
    gathering found = {.shaders = shaders, .root = folder, .below = ""};
    if (!strings_add(&shaders->memory, &shaders->paths, folder)) {
        return false;
    }
    if (!file_list(folder, gather, &found)) {
        return fail_errno(error, folder);
    }
    const bool ok = moter_renderer_set_shaders(renderer, found.files, found.file_count, error);
    for (uint32_t i = 0; i < found.file_count; i++) {
        file_unmap(found.files[i].bytes);
    }
    const char *placed = ok ? nullptr : path_join(&shaders->memory, folder, error->message);
    return ok || (placed && fail(error, error->status, "%s", placed));
}
