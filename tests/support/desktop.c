#include "support/desktop.h"

#include "base/file.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int POLL_MICROSECONDS = 20000;
constexpr int MOST_POLLS = 2000;
constexpr int COLOR_TOLERANCE = 14;
constexpr int XDND_VERSION = 5;

static pid_t start_in_sandbox(sandbox *box, const char *command)
{
    const char *line = arena_printf(&box->memory, "cd %s && exec %s", box->folder, command);
    const pid_t child = fork();
    if (child == 0) {
        execlp("sh", "sh", "-c", line, nullptr);
        _exit(127);
    }
    return child;
}

static bool wait_a_little(int *polls)
{
    usleep(POLL_MICROSECONDS);
    return ++*polls < MOST_POLLS;
}

void desktop_await_file(desktop *screen, const char *name)
{
    for (int polls = 0; file_stamp(sandbox_path(&screen->box, name)) == 0;) {
        if (!wait_a_little(&polls)) {
            fail_test("%s was not written", name);
        }
    }
}

int desktop_set_up(void **state)
{
    desktop *screen = *state = calloc(1, sizeof *screen);
    require(screen);
    screen->box = sandbox_open();
    screen->server = start_in_sandbox(&screen->box, "Xvfb -displayfd 1 -screen 0 1024x768x24 "
                                                    "-nolisten tcp -noreset >display 2>/dev/null");
    desktop_await_file(screen, "display");
    const long number =
        strtol((const char *)sandbox_read(&screen->box, "display").data, nullptr, 10);
    setenv("DISPLAY", arena_printf(&screen->box.memory, ":%ld", number), 1);
    screen->display = XOpenDisplay(nullptr);
    return screen->display == nullptr;
}

int desktop_tear_down(void **state)
{
    desktop *screen = *state;
    if (screen->viewer) {
        kill(screen->viewer, SIGKILL);
        waitpid(screen->viewer, nullptr, 0);
        print_error("%s", (const char *)sandbox_read(&screen->box, "stderr").data);
    }
    XCloseDisplay(screen->display);
    kill(screen->server, SIGTERM);
    waitpid(screen->server, nullptr, 0);
    sandbox_close(&screen->box);
    free(screen);
    return 0;
}

void desktop_do(desktop *screen, const char *commands)
{
    must_run(&screen->box, "xdotool %s", commands);
}

void desktop_start(desktop *screen, const char *environment, const char *arguments)
{
    sandbox *box = &screen->box;
    screen->viewer = start_in_sandbox(
        box,
        arena_printf(&box->memory, "env ALSOFT_DRIVERS=null %s '%s' %s --size 800x600 2>stderr",
                     environment, MOTER_PROGRAM, arguments));
    for (int polls = 0; !screen->window;) {
        require(wait_a_little(&polls));
        screen->window = strtoul(
            sandbox_run(box, "xdotool search --onlyvisible --class moter").output, nullptr, 10);
    }
    desktop_do(screen, arena_printf(&box->memory, "windowmove %lu 0 0 windowfocus --sync %lu",
                                    screen->window, screen->window));
}

int desktop_quit(desktop *screen)
{
    desktop_do(screen, "key Escape");
    int status = 0;
    for (int polls = 0; waitpid(screen->viewer, &status, WNOHANG) == 0;) {
        require(wait_a_little(&polls));
    }
    screen->viewer = 0;
    screen->window = 0;
    if (status != 0) {
        print_error("%s", (const char *)sandbox_read(&screen->box, "stderr").data);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void await_output(desktop *screen, const char *command, const char *part)
{
    const char *text = "";
    for (int polls = 0; !strstr(text, part) && wait_a_little(&polls);) {
        text = must_run(&screen->box, "%s", command).output;
    }
    assert_contains(text, part);
}

void desktop_await_title(desktop *screen, const char *part)
{
    await_output(screen,
                 arena_printf(&screen->box.memory, "xdotool getwindowname %lu", screen->window),
                 part);
}

void desktop_await_message(desktop *screen, const char *part)
{
    await_output(screen, "cat stderr", part);
}

static bool is_near(unsigned long found, uint32_t wanted)
{
    bool near = true;
    for (int shift = 0; shift < 24; shift += 8) {
        near &= abs((int)(found >> shift & 255) - (int)(wanted >> shift & 255)) <= COLOR_TOLERANCE;
    }
    return near;
}

void desktop_await_color(desktop *screen, int x, int y, uint32_t rgb)
{
    for (int polls = 0;;) {
        XImage *image = XGetImage(screen->display, XDefaultRootWindow(screen->display), x, y, 1, 1,
                                  AllPlanes, ZPixmap);
        require(image);
        const unsigned long found = XGetPixel(image, 0, 0);
        XDestroyImage(image);
        if (is_near(found, rgb)) {
            return;
        }
        if (!wait_a_little(&polls)) {
            fail_test("pixel (%d, %d) stays %06lx, and does not become %06x", x, y, found, rgb);
        }
    }
}

static void send_drag_message(const desktop *screen, const char *type, Window source, long first,
                              long second)
{
    XEvent message = {.xclient = {.type = ClientMessage,
                                  .window = screen->window,
                                  .message_type = XInternAtom(screen->display, type, False),
                                  .format = 32,
                                  .data.l = {(long)source, first, second}}};
    XSendEvent(screen->display, screen->window, False, NoEventMask, &message);
}

void desktop_drop(desktop *screen, const char *name, int x, int y)
{
    Display *display = screen->display;
    const Window source =
        XCreateSimpleWindow(display, XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    const Atom uri_list = XInternAtom(display, "text/uri-list", False);
    XSetSelectionOwner(display, XInternAtom(display, "XdndSelection", False), source, CurrentTime);
    send_drag_message(screen, "XdndEnter", source, XDND_VERSION << 24, (long)uri_list);
    send_drag_message(screen, "XdndPosition", source, 0, x << 16 | y);
    send_drag_message(screen, "XdndDrop", source, 0, CurrentTime);

    XEvent asked;
    for (int polls = 0; !XCheckTypedEvent(display, SelectionRequest, &asked);) {
        require(wait_a_little(&polls));
    }
    const XSelectionRequestEvent *request = &asked.xselectionrequest;
    const char *uri =
        arena_printf(&screen->box.memory, "file://%s\r\n", sandbox_path(&screen->box, name));
    XChangeProperty(display, request->requestor, request->property, uri_list, 8, PropModeReplace,
                    (const unsigned char *)uri, (int)strlen(uri));
    XEvent answer = {.xselection = {.type = SelectionNotify,
                                    .requestor = request->requestor,
                                    .selection = request->selection,
                                    .target = request->target,
                                    .property = request->property}};
    XSendEvent(display, request->requestor, False, NoEventMask, &answer);
    XFlush(display);
}
