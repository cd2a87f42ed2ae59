/* The C library's heap, as a whole process wants it. */
#pragma once

/* Keeps freed memory at hand, in large pages. Faulting small ones in takes a quarter of a
 * conversion, or of a software driver's frame. */
void heap_keep_freed_memory(void);
