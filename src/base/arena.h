/* Memory that is freed all at once and counted against a limit. One thread at a time.
 * A call that returns nullptr or false has filled the arena's error, so callers just give up. */
#pragma once

#include "base/error.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* A zeroed arena is empty and has no limit. */
typedef struct moter_arena {
    struct arena_block *blocks;
    uint64_t used, limit;
    moter_error *error;
} arena;

/* Zeroed and aligned for any type. A count of 0 gives a valid pointer too. */
void *arena_array(arena *memory, uint64_t count, size_t size);
#define ARENA_NEW(memory, type, count) ((type *)arena_array(memory, count, sizeof(type)))

/* Like realloc: `items` may be nullptr and may move, and new bytes are not zeroed. */
void *arena_resize(arena *memory, void *items, uint64_t count, size_t size);

/* Adds one zeroed item to the array whose pointer `items` points to, and returns the item. */
void *arena_append(arena *memory, void *items, uint32_t *count, size_t size);
/* NOLINTNEXTLINE(bugprone-sizeof-expression): the items may well be pointers */
#define ARENA_APPEND(memory, items, count) arena_append(memory, &(items), &(count), sizeof *(items))

void *arena_copy(arena *memory, const void *items, uint64_t count, size_t size);

/* Copies text up to its first NUL or `length` bytes. */
char *arena_text(arena *memory, const char *text, size_t length);
char *arena_string(arena *memory, const char *text);
PRINTF_LIKE(2) char *arena_printf(arena *memory, const char *format, ...);

/* Gives back one allocation early. Accepts nullptr. */
void arena_release(arena *memory, void *items);

/* Takes over all that `other` holds, even past the limit. */
void arena_adopt(arena *memory, arena *other);

/* Frees everything. The arena can be used again. */
void arena_free(arena *memory);
