/* The C library's heap, as a whole process wants it. */
#pragma once

/* A software driver frees megabytes after each frame, and faulting them back in takes a quarter of
 * the next. */
void heap_keep_freed_memory();

/* For a short run that fills all the memory it takes, as a conversion does. */
void heap_use_large_pages();
