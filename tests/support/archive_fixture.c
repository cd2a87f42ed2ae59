#include "support/archive_fixture.h"

#include "base/buffer.h"
#include "formats/quake/quake.h"
#include "formats/search.h"
#include "support/fuzz.h"
#include "support/sandbox.h"

#include <stdlib.h>
#include <unistd.h>
#include <zip.h>

moter_file pak_file(arena *memory, const char *path, const moter_file *files, size_t count)
{
    buffer out = {.memory = memory};
    uint32_t offset = 12 + 64 * (uint32_t)count;
    buffer_string(&out, "PACK");
    buffer_bytes(&out, (uint32_t[]){12, offset - 12}, 8);
    for (size_t i = 0; i < count; i++) {
        quake_store_text(buffer_extend(&out, 56), 56, files[i].path);
        buffer_bytes(&out, (uint32_t[]){offset, (uint32_t)files[i].bytes.size}, 8);
        offset += (uint32_t)files[i].bytes.size;
    }
    for (size_t i = 0; i < count; i++) {
        buffer_bytes(&out, files[i].bytes.data, files[i].bytes.size);
    }
    return (moter_file){path, buffer_contents(&out)};
}

moter_file pk3_file(arena *memory, const char *path, const moter_file *files, size_t count)
{
    zip_source_t *packed = zip_source_buffer_create(nullptr, 0, 0, nullptr);
    zip_source_keep(packed);
    zip_t *zip = zip_open_from_source(packed, ZIP_TRUNCATE, nullptr);
    for (size_t i = 0; i < count; i++) {
        const moter_bytes bytes = files[i].bytes;
        require(zip_file_add(zip, files[i].path, zip_source_buffer(zip, bytes.data, bytes.size, 0),
                             0) >= 0);
    }
    zip_stat_t whole;
    require(zip_close(zip) == 0 && zip_source_stat(packed, &whole) == 0);
    uint8_t *data = arena_array(memory, whole.size, 1);
    require(zip_source_open(packed) == 0 && zip_source_read(packed, data, whole.size) > 0);
    zip_source_free(packed);
    return (moter_file){path, {data, whole.size}};
}

bool exercise_archive(moter_bytes bytes)
{
    constexpr int MOST_MODELS = 4;
    sandbox box = sandbox_open();
    sandbox_write(&box, (moter_file){"pak0.pak", bytes});
    const char *path = sandbox_path(&box, "pak0.pak");
    disk state = {};
    const moter_files files = disk_files(&state);
    moter_strings found = {};
    bool ok = model_search(&box.memory, &state, path, &found);
    for (uint32_t i = 0; i < MIN(found.count, MOST_MODELS); i++) {
        ok &= exercise_path(found.items[i], &(moter_load_options){.files = &files});
    }
    disk_close(&state);
    require(unlink(path) == 0 && rmdir(box.folder) == 0);
    arena_free(&box.memory);
    return ok;
}
