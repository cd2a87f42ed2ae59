#include "platform/process.h"

#include "base/arena.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static atomic_int deferred_signal;

static void note_signal(int number)
{
    deferred_signal = number;
}

void stop_signals_defer()
{
    static const int STOPS[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(STOPS); i++) {
        /* One that nohup or a shell's "&" made us ignore stays ignored. */
        struct sigaction before;
        if (sigaction(STOPS[i], nullptr, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(STOPS[i],
                      &(struct sigaction){.sa_handler = note_signal, .sa_flags = SA_RESTART},
                      nullptr);
        }
    }
    signal(SIGPIPE, SIG_IGN); /* a reader that is gone then fails a write */
}

void size_limit_signal_ignore()
{
    signal(SIGXFSZ, SIG_IGN);
}

bool stop_is_requested()
{
    return deferred_signal != 0;
}

void stop_signals_obey()
{
    if (deferred_signal) {
        signal(deferred_signal, SIG_DFL);
        raise(deferred_signal);
    }
}

bool child_start(child *program, const char *const *arguments, moter_error *error)
{
    /* POSIX leaves out a const that it honours. */
    char *const *words = nullptr;
    memcpy(&words, &arguments, sizeof words);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return fail_errno(error, arguments[0]);
    }
    signal(SIGCHLD, SIG_DFL); /* if our parent ignored it, the exit status would be lost */
    pid_t id = 0;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    const int failure = posix_spawnp(&id, arguments[0], &actions, nullptr, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    if (failure) {
        close(ends[1]);
        return fail(error, MOTER_ERROR_UNSUPPORTED, "this needs %s, which %s", arguments[0],
                    failure == ENOENT ? "is not installed or not on the PATH"
                                      : "cannot be started");
    }
    *program = (child){arguments[0], id, ends[1]};
    return true;
}

bool child_write(const child *program, moter_bytes bytes, moter_error *error)
{
    for (size_t done = 0; done < bytes.size;) {
        const ssize_t written = write(program->input, bytes.data + done, bytes.size - done);
        if (written < 0) {
            return fail(error, MOTER_ERROR_FILE, "%s failed before the end", program->name);
        }
        done += (size_t)written;
    }
    return true;
}

bool child_finish(child *program, bool abandon, moter_error *error)
{
    const child ended = *program;
    *program = (child){};
    if (!ended.id) {
        return false;
    }
    if (abandon) {
        kill(ended.id, SIGKILL);
    }
    close(ended.input);
    int status = 0;
    waitpid(ended.id, &status, 0);
    return !abandon && (status == 0 || fail(error, MOTER_ERROR_FILE, "%s failed", ended.name));
}
