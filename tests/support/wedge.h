/* A sandbox for the tests of `moter render`. */
#pragma once

#include "support/pixels.h"
#include "support/sandbox.h"

/* A pyramid whose tip moves. Its clips are "sway", a loop of keyframes 0 to 3, and "grow", which
 * plays 4 to 5 once. At --rate 4 they last 1 and 0.25 seconds. */
static const char WEDGE_TEXT[] = "4 1 4 6 2\nsway 1 0 3\ngrow 0 4 5\n"
                                 "1 3 2 1 1 1\n1 2 4 1 1 1\n2 3 4 1 1 1\n3 1 4 1 1 1\n0 0\n"
                                 "-1 -1 0  1 -1 0  0 2 0   0 0 2\n"
                                 "-1 -1 0  1 -1 0  0 2 0   1 0 2\n"
                                 "-1 -1 0  1 -1 0  0 2 0   0 0 1\n"
                                 "-1 -1 0  1 -1 0  0 2 0  -1 0 2\n"
                                 "-1 -1 0  1 -1 0  0 2 0   0 0 1\n"
                                 "-1 -1 0  1 -1 0  0 2 0   0 0 4\n";

#define WEDGE "moter render w.mesh3danimx --rate 4 --size 48x48 "

static inline sandbox wedge_sandbox()
{
    sandbox box = sandbox_open();
    sandbox_write(&box, text_file("w.mesh3danimx", WEDGE_TEXT));
    return box;
}

/* Every file, hidden or not, but the wedge and the sandbox's own. */
static inline const char *files_written(sandbox *box)
{
    return must_run(box, "find . -type f ! -name .output ! -name .messages ! -path ./w.mesh3danimx"
                         " | cut -c3- | LC_ALL=C sort | xargs")
        .output;
}

static inline outcome must_fail(sandbox *box, const char *command, int status, const char *cause)
{
    const outcome result = sandbox_run(box, "%s", command);
    assert_contains(result.messages, cause);
    assert_int_equal(result.status, status);
    return result;
}
