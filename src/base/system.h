/* Threads, the clock and paging: with file.h, all that the libraries ask of the system. */
#pragma once

#include <moter/types.h>

/* Seconds from an arbitrary start, never stepping back. */
double system_seconds();

/* A hint that all of this memory is about to be written. */
void system_expect_dense_use(void *memory, size_t size);

/* Runs `work` with signals held back, and returns its result. Long work should ask whether one of
 * them waits to end the process, and tidy up if so. */
bool system_hold_signals(bool (*work)(void *context), void *context);
bool system_stop_is_waiting();

typedef struct thread thread;

/* Returns nullptr if no thread can be had. The new thread takes no signals. */
thread *thread_start(void (*run)(void *context), void *context);

/* Waits for the thread and frees it. Accepts nullptr. */
void thread_join(thread *worker);

/* How many this process may use. */
size_t system_core_count();

typedef void parallel_work(void *context, size_t begin, size_t end);

/* Covers 0..count in ranges of `grain` items, on every core, and returns when all are done.
 * A single range runs on the calling thread, so a grain worth a millisecond keeps small jobs cheap.
 */
void parallel_for(size_t count, size_t grain, parallel_work *work, void *context);
