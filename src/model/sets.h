/* Disjoint sets. Each item names a lower item of its set, and the lowest names itself. */
#pragma once

#include <stdint.h>

static inline uint32_t set_of(uint32_t *sets, uint32_t item)
{
    while (sets[item] != item) {
        item = sets[item] = sets[sets[item]];
    }
    return item;
}
