/* The model lies in a game's folders, so that its skin names reach the texture search. */
#include "support/fuzz.h"
#include "support/quake_fixture.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    arena memory = {};
    const moter_file files[] = {{"game/players/a/tris.md2", {data, size}},
                                picture_file(&memory, "game/players/a/tris0.pcx", 2, 2),
                                picture_file(&memory, "game/models/skin.tga", 2, 2)};
    exercise_files(files, COUNT_OF(files));
    arena_free(&memory);
    return 0;
}
