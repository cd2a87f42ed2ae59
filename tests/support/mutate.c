#include "base/arena.h"
#include "support/check.h"
#include "support/fuzz.h"

#include <stdlib.h>

/* Counts and offsets lie at the start of a file, so half of all changes go there. */
constexpr int HEADER_SIZE = 128;
constexpr int LONGEST_RUN = 16;

static void change_something(uint8_t *data, uint32_t size, uint64_t *seed)
{
    static const uint32_t EDGES[] = {0, 1, 0x100, 0x7fff, 0x10000, INT32_MAX, 0x7fc00000, ~0u};
    static const char SIGNS[] = "0129-.e /\\\"{}[],*\n";
    const uint32_t at = random_below(seed, random_below(seed, 2) ? MIN(size, HEADER_SIZE) : size);
    const uint32_t word = at - at % 4, from = random_below(seed, size);
    const uint32_t run = 1 + random_below(seed, LONGEST_RUN);
    switch (random_below(seed, 4)) {
    case 0:
        data[at] = (uint8_t)random_below(seed, 256);
        break;
    case 1:
        data[at] = (uint8_t)SIGNS[random_below(seed, sizeof SIGNS - 1)];
        break;
    case 2:
        memcpy(data + word, &EDGES[random_below(seed, COUNT_OF(EDGES))], MIN(4, size - word));
        break;
    default:
        memmove(data + at, data + from, MIN(run, size - MAX(at, from)));
    }
}

void for_each_mutant(moter_bytes original, uint64_t seed, int rounds, mutant_attempt *attempt,
                     void *context)
{
    for (int round = 0; round < rounds; round++) {
        const bool cuts = round % 4 == 0;
        const uint32_t whole = (uint32_t)original.size;
        const uint32_t size = cuts ? random_below(&seed, whole) : whole;
        uint8_t *data = malloc(MAX(size, 1));
        require(data);
        memcpy(data, original.data, size);
        for (uint32_t left = cuts ? 0 : 1 + random_below(&seed, 3); size > 0 && left > 0; left--) {
            change_something(data, size, &seed);
        }
        attempt(context, (moter_bytes){data, size});
        free(data);
    }
}

typedef struct trial {
    moter_file *files;
    size_t count, damaged;
    int refused;
} trial;

static void load_mutant(void *context, moter_bytes mutant)
{
    trial *run = context;
    run->files[run->damaged].bytes = mutant;
    run->refused += !exercise_files(run->files, run->count);
}

int count_refused_mutants(const moter_file *files, size_t count, size_t damaged, uint64_t seed,
                          int rounds)
{
    require(exercise_files(files, count));
    arena memory = {};
    trial run = {arena_copy(&memory, files, count, sizeof *files), count, damaged, 0};
    for_each_mutant(files[damaged].bytes, seed, rounds, load_mutant, &run);
    arena_free(&memory);
    return run.refused;
}
