/* The first byte chooses which of a player's files the rest is: animation.cfg, a .skin or a script.
 */
#include "formats/files/files.h"
#include "support/fuzz.h"
#include "support/md3_fixture.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static arena memory;
    static moter_file originals[PLAYER_FILE_COUNT];
    if (!originals->path) {
        player_files(&memory, originals);
    }
    if (size > 0) {
        moter_file files[PLAYER_FILE_COUNT];
        memcpy(files, originals, sizeof files);
        files[data[0] % PLAYER_HEAD].bytes = (moter_bytes){data + 1, size - 1};
        const moter_files game = file_set_files(&(file_set){files, PLAYER_FILE_COUNT});
        exercise_path(PLAYER_FOLDER, &(moter_load_options){.files = &game});
    }
    return 0;
}
