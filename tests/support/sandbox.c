#include "support/sandbox.h"

#include "base/file.h"
#include "base/path.h"
#include "image/image.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

sandbox sandbox_open()
{
    sandbox box = {.folder = "/tmp/moter-test-XXXXXX"};
    require(mkdtemp(box.folder));
    return box;
}

/* NOLINTBEGIN(bugprone-command-processor): tests type commands as users do */
void sandbox_close(sandbox *box)
{
    require(system(arena_printf(&box->memory, "rm -rf %s", box->folder)) == 0);
    arena_free(&box->memory);
}

const char *sandbox_path(sandbox *box, const char *name)
{
    return path_join(&box->memory, box->folder, name);
}

void sandbox_write(sandbox *box, moter_file file)
{
    file.path = sandbox_path(box, file.path);
    require(file_write_all(&file, 1, FOLDERS_MAKE, nullptr));
}

moter_bytes sandbox_read(sandbox *box, const char *name)
{
    moter_bytes bytes;
    moter_error error;
    if (!file_map(sandbox_path(box, name), &bytes, &error)) {
        fail_test("%s", error.message);
    }
    uint8_t *copy = memcpy(arena_array(&box->memory, bytes.size + 1, 1), bytes.data, bytes.size);
    file_unmap(bytes);
    return (moter_bytes){copy, bytes.size};
}

moter_image sandbox_picture(sandbox *box, const char *name)
{
    moter_image image;
    require(image_decode(&box->memory, sandbox_read(box, name), &image));
    return image;
}

outcome sandbox_run(sandbox *box, const char *format, ...)
{
    char command[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    const int status =
        system(arena_printf(&box->memory, "cd %s && PATH='%s':$PATH && (%s\n) >.output 2>.messages",
                            box->folder, path_folder(&box->memory, MOTER_PROGRAM), command));
    return (outcome){WEXITSTATUS(status), (const char *)sandbox_read(box, ".output").data,
                     (const char *)sandbox_read(box, ".messages").data};
}
/* NOLINTEND(bugprone-command-processor) */

outcome require_success(const char *file, int line, outcome result)
{
    if (result.status != 0) {
        fail_test_at(file, line, "exit status %d: %s", result.status, result.messages);
    }
    return result;
}

void sandbox_use_comma_locale(sandbox *box)
{
    sandbox_write(box, text_file("characters", "<code_set_name> ASCII\nCHARMAP\n"
                                               "<U0000>..<U007F> \\x00\nEND CHARMAP\n"));
    sandbox_write(box, text_file("numbers", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\n"
                                            "grouping 3\nEND LC_NUMERIC\n"));
    /* It reports the categories that are left out as a failure, and writes this one anyway. */
    sandbox_run(box, "localedef -c -f ./characters -i ./numbers ./comma");
    setenv("LOCPATH", box->folder, 1);
    require(setlocale(LC_NUMERIC, "comma") && *localeconv()->decimal_point == ',');
}
