#include "app/report.h"

#include "base/system.h"
#include "base/utf8.h"

#include <unistd.h>

static double progress_shown_at; /* 0 while there is no line of progress */

void print_escaped(FILE *stream, const char *text)
{
    while (*text) {
        uint32_t code = 0;
        const size_t size = utf8_decode(text, &code);
        if (size > 0 && code >= ' ' && (code < 0x7f || code >= 0xa0)) {
            fwrite(text, 1, size, stream);
            text += size;
        } else {
            fprintf(stream, "\\x%02x", (unsigned char)*text++);
        }
    }
}

void report(const char *format, ...)
{
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fflush(stdout);
    report_progress_end();
    fputs("moter: ", stderr);
    print_escaped(stderr, message);
    fputc('\n', stderr);
}

void report_warnings(const moter_model *model)
{
    for (uint32_t i = 0; i < model->warnings.count; i++) {
        report("%s: warning: %s", model->path, model->warnings.items[i]);
    }
}

void report_progress(const char *doing, uint32_t done, uint32_t total)
{
    static const char BAR[] = "####################";
    const double now = system_seconds();
    if ((done == 0 || now - progress_shown_at > 0.1) && isatty(STDERR_FILENO)) {
        const int width = sizeof BAR - 1, filled = (int)((uint64_t)width * done / total);
        fprintf(stderr, "\033[K[%-*.*s] %u/%u %s\r", width, filled, BAR, done, total, doing);
        fflush(stderr);
        progress_shown_at = now;
    }
}

void report_progress_end()
{
    if (progress_shown_at > 0) {
        fputs("\033[K", stderr);
        fflush(stderr);
        progress_shown_at = 0;
    }
}
