#include "base/system.h"

#include "base/arena.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

constexpr int PAGE = 4096;
constexpr int HUGE_PAGE = 2 << 20;
constexpr int MOST_THREADS = 32;

struct thread {
    pthread_t handle;
    void (*run)(void *context);
    void *context;
};

typedef struct shared_ranges {
    atomic_size_t next;
    size_t count, grain;
    parallel_work *work;
    void *context;
} shared_ranges;

double system_seconds()
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void system_expect_dense_use(void *memory, size_t size)
{
    /* Faulting a large model in by small pages takes longer than parsing it. */
    if (size >= 2 * HUGE_PAGE) {
        const size_t lead = (uintptr_t)memory % PAGE;
        madvise((char *)memory - lead, size + lead, MADV_HUGEPAGE);
    }
}

bool system_hold_signals(bool (*work)(void *context), void *context)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const bool ok = work(context);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return ok;
}

bool system_stop_is_waiting()
{
    static const int STOPS[] = {SIGINT, SIGTERM, SIGHUP};
    sigset_t waiting;
    sigpending(&waiting);
    for (size_t i = 0; i < COUNT_OF(STOPS); i++) {
        struct sigaction action;
        if (sigismember(&waiting, STOPS[i]) && sigaction(STOPS[i], nullptr, &action) == 0 &&
            action.sa_handler == SIG_DFL) {
            return true;
        }
    }
    return false;
}

static void *thread_main(void *argument)
{
    const thread *worker = argument;
    worker->run(worker->context);
    return nullptr;
}

thread *thread_start(void (*run)(void *context), void *context)
{
    thread *worker = malloc(sizeof *worker);
    if (!worker) {
        return nullptr;
    }
    *worker = (thread){.run = run, .context = context};
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const int failure = pthread_create(&worker->handle, nullptr, thread_main, worker);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    if (failure) {
        free(worker);
        return nullptr;
    }
    return worker;
}

void thread_join(thread *worker)
{
    if (worker) {
        pthread_join(worker->handle, nullptr);
        free(worker);
    }
}

size_t system_core_count()
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}

static void take_ranges(void *context)
{
    shared_ranges *ranges = context;
    for (size_t begin; (begin = atomic_fetch_add(&ranges->next, ranges->grain)) < ranges->count;) {
        ranges->work(ranges->context, begin, MIN(begin + ranges->grain, ranges->count));
    }
}

void parallel_for(size_t count, size_t grain, parallel_work *work, void *context)
{
    shared_ranges ranges = {
        .count = count, .grain = MAX(grain, 1), .work = work, .context = context};
    const size_t range_count = (count + ranges.grain - 1) / ranges.grain;
    const size_t cores = range_count > 1 ? system_core_count() : 1;
    const size_t thread_count = MIN(MIN(range_count, cores), MOST_THREADS);

    thread *helpers[MOST_THREADS];
    for (size_t i = 1; i < thread_count; i++) {
        helpers[i] = thread_start(take_ranges, &ranges);
    }
    take_ranges(&ranges);
    for (size_t i = 1; i < thread_count; i++) {
        thread_join(helpers[i]);
    }
}
