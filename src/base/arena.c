#include "base/arena.h"

#include "base/system.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct arena_block {
    struct arena_block *previous, *next;
    size_t size;
    alignas(max_align_t) unsigned char items[];
} arena_block;

constexpr int MEBIBYTE = 1 << 20;

static arena_block *block_of(void *items)
{
    return (arena_block *)(void *)((unsigned char *)items - offsetof(arena_block, items));
}

static void *link_block(arena *memory, arena_block *block, size_t size)
{
    *block = (arena_block){.next = memory->blocks, .size = size};
    if (block->next) {
        block->next->previous = block;
    }
    memory->blocks = block;
    memory->used += size;
    system_expect_dense_use(block, size);
    return block->items;
}

static void unlink_block(arena *memory, const arena_block *block)
{
    *(block->previous ? &block->previous->next : &memory->blocks) = block->next;
    if (block->next) {
        block->next->previous = block->previous;
    }
    memory->used -= block->size;
}

static bool has_room(const arena *memory, uint64_t count, size_t size)
{
    const uint64_t limit = memory->limit ? memory->limit : SIZE_MAX / 2;
    if (memory->used <= limit && (size == 0 || count <= (limit - memory->used) / size)) {
        return true;
    }
    const bool is_small = limit < MEBIBYTE;
    return fail(memory->error, MOTER_ERROR_LIMIT,
                "the decoded data passes the memory limit of %" PRIu64
                " %s (--max-memory changes it)",
                is_small ? limit : limit / MEBIBYTE, is_small ? "bytes" : "MiB");
}

static void *out_of_memory(const arena *memory)
{
    fail(memory->error, MOTER_ERROR_LIMIT, "out of memory");
    return nullptr;
}

void *arena_array(arena *memory, uint64_t count, size_t size)
{
    if (!has_room(memory, count, size)) {
        return nullptr;
    }
    arena_block *block = calloc(1, sizeof *block + count * size);
    return block ? link_block(memory, block, count * size) : out_of_memory(memory);
}

void *arena_resize(arena *memory, void *items, uint64_t count, size_t size)
{
    if (!items) {
        return arena_array(memory, count, size);
    }
    arena_block *old = block_of(items);
    const size_t old_size = old->size;
    unlink_block(memory, old);
    if (!has_room(memory, count, size)) {
        link_block(memory, old, old_size);
        return nullptr;
    }
    arena_block *block = realloc(old, sizeof *block + count * size);
    if (!block) {
        link_block(memory, old, old_size);
        return out_of_memory(memory);
    }
    return link_block(memory, block, count * size);
}

void *arena_append(arena *memory, void *items, uint32_t *count, size_t size)
{
    unsigned char *array;
    memcpy(&array, items, sizeof array);
    if (!array || block_of(array)->size < ((size_t)*count + 1) * size) {
        array = arena_resize(memory, array, (uint64_t)*count * 2 + 4, size);
        if (!array) {
            return nullptr;
        }
        memcpy(items, &array, sizeof array);
    }
    return memset(array + (*count)++ * size, 0, size);
}

void *arena_copy(arena *memory, const void *items, uint64_t count, size_t size)
{
    void *copy = arena_array(memory, count, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

char *arena_text(arena *memory, const char *text, size_t length)
{
    length = length ? strnlen(text, length) : 0;
    char *copy = arena_array(memory, length + 1, 1);
    return copy && length ? memcpy(copy, text, length) : copy;
}

char *arena_string(arena *memory, const char *text)
{
    return arena_text(memory, text, strlen(text));
}

char *arena_printf(arena *memory, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(nullptr, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_array(memory, size, 1);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}

void arena_release(arena *memory, void *items)
{
    if (items) {
        unlink_block(memory, block_of(items));
        free(block_of(items));
    }
}

void arena_adopt(arena *memory, arena *other)
{
    while (other->blocks) {
        arena_block *block = other->blocks;
        unlink_block(other, block);
        link_block(memory, block, block->size);
    }
}

void arena_free(arena *memory)
{
    for (arena_block *block = memory->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    memory->blocks = nullptr;
    memory->used = 0;
}
