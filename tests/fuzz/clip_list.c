/* The input is read as each kind of list in turn. */
#include "support/fuzz.h"
#include "support/quake_fixture.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    arena memory = {};
    const moter_file model =
        built_file("a.md2", md2_build(&memory, (md2_fixture){.frames = "|||"}));
    exercise_files((moter_file[]){model, {"a.md2.framegroups", {data, size}}}, 2);
    exercise_files((moter_file[]){model, {"a.anm", {data, size}}}, 2);
    arena_free(&memory);
    return 0;
}
