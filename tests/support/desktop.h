/* The real viewer on a display of its own (Xvfb). Any failure ends the test.
 * Calls named *_await poll until their condition holds, and give up only after a long while. */
#pragma once

#include "support/sandbox.h"

#include <sys/types.h>

typedef struct desktop {
    sandbox box;
    pid_t server, viewer;
    void *display; /* Xlib's Display */
    unsigned long window;
} desktop;

/* cmocka's set-up and tear-down: the test's state is a desktop. */
int desktop_set_up(void **state);
int desktop_tear_down(void **state);
#define ON_A_DESKTOP(test) cmocka_unit_test_setup_teardown(test, desktop_set_up, desktop_tear_down)

/* Runs `moter ARGUMENTS` in the sandbox at 800x600, with `environment` ("A=b C=d") set, and waits
 * for its window. Its standard error goes to the file "stderr". */
void desktop_start(desktop *screen, const char *environment, const char *arguments);

/* Presses Esc, and returns the exit status. */
int desktop_quit(desktop *screen);

/* Runs xdotool with these commands. The window lies at the screen's corner. */
void desktop_do(desktop *screen, const char *commands);

/* Drops a file of the sandbox on the window, as a file manager would. */
void desktop_drop(desktop *screen, const char *name, int x, int y);

void desktop_await_title(desktop *screen, const char *part);
void desktop_await_message(desktop *screen, const char *part);
void desktop_await_file(desktop *screen, const char *name);
void desktop_await_color(desktop *screen, int x, int y, uint32_t rgb);
