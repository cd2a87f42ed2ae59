#include "app/report.h"

#include "base/utf8.h"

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
