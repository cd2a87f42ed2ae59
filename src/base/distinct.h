/* Numbering the different values in a list. */
#pragma once

#include "base/arena.h"

/* Numbers are given out in order of first appearance. */
typedef struct numbering {
    uint32_t count;
    uint32_t *numbers; /* for each key, its number */
    uint32_t *firsts;  /* for each number, the first key that has it */
} numbering;

/* Keys are compared byte by byte, so they must hold no padding. `size` is a multiple of 4. */
bool number_distinct(arena *memory, const void *keys, uint32_t count, size_t size,
                     numbering *result);

static inline uint64_t hash_step(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 32;
}
