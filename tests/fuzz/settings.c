#include "support/fuzz.h"
#include "support/quake_fixture.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    arena memory = {};
    const md2_fixture model = {.frames = "run1|run2|die1|die2"};
    const moter_file files[] = {built_file("a.md2", md2_build(&memory, model)),
                                {"a.moter.json", {data, size}},
                                picture_file(&memory, "a.pcx", 2, 2)};
    exercise_files(files, COUNT_OF(files));
    arena_free(&memory);
    return 0;
}
