#include "platform/heap.h"

#include "base/system.h"

#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

constexpr int MEBIBYTE = 1 << 20;

void heap_keep_freed_memory()
{
    mallopt(M_TRIM_THRESHOLD, 128 * MEBIBYTE);
    mallopt(M_MMAP_THRESHOLD, 2 * MEBIBYTE); /* which stops adapting once the other is set */
}

/* Grows the heap once, by an amount that is only paid for as it is used. */
void heap_use_large_pages()
{
    char *const old_end = sbrk(0);
    mallopt(M_TOP_PAD, 96 * MEBIBYTE);
    void *volatile nudge = malloc(MEBIBYTE);
    free(nudge);
    mallopt(M_TOP_PAD, MEBIBYTE / 8);
    system_expect_dense_use(old_end, (size_t)((char *)sbrk(0) - old_end));
}
