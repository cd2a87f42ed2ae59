#include "base/distinct.h"

#include "base/source.h"

static uint64_t hash_key(const uint8_t *key, size_t size)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < size; i += 4) {
        hash = hash_step(hash, load_u32(key + i));
    }
    return hash;
}

bool number_distinct(arena *memory, const void *keys, uint32_t count, size_t size,
                     numbering *result)
{
    size_t capacity = 2;
    while (capacity < (size_t)count + count / 2 + 1) {
        capacity *= 2;
    }
    uint32_t *slots = ARENA_NEW(memory, uint32_t, capacity); /* a key's index plus 1 */
    *result =
        (numbering){0, ARENA_NEW(memory, uint32_t, count), ARENA_NEW(memory, uint32_t, count)};
    if (!slots || !result->numbers || !result->firsts) {
        return false;
    }
    const uint8_t *bytes = keys;
    for (uint32_t i = 0; i < count; i++) {
        size_t at = hash_key(bytes + i * size, size) & (capacity - 1);
        while (slots[at] && memcmp(bytes + (slots[at] - 1) * size, bytes + i * size, size) != 0) {
            at = (at + 1) & (capacity - 1);
        }
        if (slots[at]) {
            result->numbers[i] = result->numbers[slots[at] - 1];
        } else {
            slots[at] = i + 1;
            result->firsts[result->count] = i;
            result->numbers[i] = result->count++;
        }
    }
    arena_release(memory, slots);
    return true;
}
