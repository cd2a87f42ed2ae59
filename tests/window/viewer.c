/* Drives the real window, and looks at the screen. */
#include "base/file.h"
#include "image/image.h"
#include "support/desktop.h"

#include <stdlib.h>

constexpr int RED = 0xff0000;
constexpr int GREEN = 0x00ff00;
constexpr int BLUE = 0x0000ff;
constexpr int PLAIN = 0x282828;
constexpr int BANNER = 0x8d2826;
constexpr int HELP = 0x13161d;
constexpr int MIDDLE_X = 400;
constexpr int MIDDLE_Y = 300;
constexpr int EDGE_X = 790;
constexpr int BANNER_Y = 524;

/* A square that faces +Z. It is whole in frame 0, its left half in frame 1, and its right half
 * in 2. */
static const char SQUARE[] = "2 1 4 3 3\n"
                             "whole 0 0 0\nleft 0 1 1\nacross 0 1 2\n"
                             "1 2 3 1 1 1\n1 3 4 1 1 1\n"
                             "0.5 0.5\n"
                             "-1 0 -1  1 0 -1  1 0 1  -1 0 1\n"
                             "-1 0 -1  -0.1 0 -1  -0.1 0 1  -1 0 1\n"
                             "0.1 0 -1  1 0 -1  1 0 1  0.1 0 1\n";
constexpr int LEFT_X = 300;
constexpr int RIGHT_X = 500;

static void write_picture(desktop *screen, const char *name, uint32_t rgb)
{
    moter_color pixel = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    buffer png = {.memory = &screen->box.memory};
    require(png_encode(&(moter_image){1, 1, &pixel}, &png));
    sandbox_write(&screen->box, (moter_file){name, buffer_contents(&png)});
}

static void start_on_square(desktop *screen, const char *arguments)
{
    sandbox_write(&screen->box, text_file("models/square.MESH3DANIMX", SQUARE));
    write_picture(screen, "models/square.png", RED);
    desktop_start(screen, "", arena_printf(&screen->box.memory, "%s --yaw 0 --unlit", arguments));
    desktop_await_title(screen, "square.MESH3DANIMX");
}

static void await_halves(desktop *screen, uint32_t left, uint32_t right)
{
    desktop_await_color(screen, LEFT_X, MIDDLE_Y, left);
    desktop_await_color(screen, RIGHT_X, MIDDLE_Y, right);
}

static const char *messages(desktop *screen)
{
    return (const char *)sandbox_read(&screen->box, "stderr").data;
}

static void keys_choose_clips_and_step_through_frames(void **state)
{
    desktop *screen = *state;
    start_on_square(screen, "models");
    await_halves(screen, RED, RED);
    desktop_do(screen, "key 1");
    await_halves(screen, RED, PLAIN);
    desktop_do(screen, "key Down");
    desktop_await_title(screen, "across");
    await_halves(screen, PLAIN, RED);
    desktop_do(screen, "key Left");
    await_halves(screen, RED, PLAIN);
    desktop_do(screen, "key space");
    await_halves(screen, PLAIN, RED);
    desktop_do(screen, "key 0 g x n a v i o p t e b h");
    desktop_await_color(screen, 705, 100, HELP);
    assert_int_equal(desktop_quit(screen), 0);
    assert_string_equal(messages(screen), "");
}

static void the_mouse_picks_clips_drags_the_timeline_and_moves_the_camera(void **state)
{
    desktop *screen = *state;
    start_on_square(screen, "models --time 0");
    await_halves(screen, RED, RED);
    desktop_do(screen, "mousemove 80 128 click 1");
    desktop_await_title(screen, "across");
    await_halves(screen, RED, PLAIN);
    desktop_do(screen, "mousemove 100 575 mousedown 1 mousemove 799 500 mouseup 1");
    await_halves(screen, PLAIN, RED);

    desktop_do(screen, "mousemove 700 300 mousedown 1 mousemove 186 300 mouseup 1");
    await_halves(screen, RED, PLAIN);
    desktop_do(screen, "key 0 Return mousemove 700 300 click --repeat 12 --delay 1 5");
    await_halves(screen, PLAIN, PLAIN);
    desktop_await_color(screen, MIDDLE_X, MIDDLE_Y, RED);
    desktop_do(screen, "mousemove 600 300 mousedown 2 mousemove 700 300 mouseup 2");
    await_halves(screen, PLAIN, RED);

    desktop_do(screen, arena_printf(&screen->box.memory, "key Return windowsize %lu 1000 700",
                                    screen->window));
    desktop_await_color(screen, 990, MIDDLE_Y, PLAIN);
    desktop_await_color(screen, 720, MIDDLE_Y, RED);
    assert_int_equal(desktop_quit(screen), 0);
}

static void shaders_reload_and_a_broken_one_keeps_the_last_good(void **state)
{
    desktop *screen = *state;
    sandbox *box = &screen->box;
    sandbox_write(box, text_file("own/tint.glsl", "const vec4 TINT = vec4(0, 1, 0, 1);\n"));
    start_on_square(screen, "models --shaders own");
    await_halves(screen, RED, RED);

    sandbox_write(box,
                  text_file("own/mesh.frag", "#version 330 core\n#include \"tint.glsl\"\n"
                                             "out vec4 color;\nvoid main() { color = TINT; }\n"));
    await_halves(screen, GREEN, GREEN);

    must_run(box, "printf '\\n\\nconst vec4 TINT = vec4(0, 0, one, 1);\\n' > own/tint.glsl");
    desktop_await_message(screen, "moter: own/tint.glsl:3: ");
    desktop_await_color(screen, MIDDLE_X, BANNER_Y, BANNER);
    await_halves(screen, GREEN, GREEN);

    must_run(box, ": > own/tint.glsl; sleep 0.15; echo 'const vec4 TINT = vec4(0, 0, 1, 1);' > "
                  "own/tint.glsl");
    await_halves(screen, BLUE, BLUE);
    desktop_await_color(screen, MIDDLE_X, BANNER_Y, PLAIN);
    assert_int_equal(desktop_quit(screen), 0);
    assert_contains(messages(screen), "one");
}

static void a_model_reloads_with_its_camera_clip_and_time(void **state)
{
    desktop *screen = *state;
    sandbox *box = &screen->box;
    start_on_square(screen, "models --clip across --time 0");
    desktop_do(screen, "key Right mousemove 700 300 mousedown 1 mousemove 186 300 mouseup 1");
    desktop_await_color(screen, 230, 400, RED);
    await_halves(screen, RED, PLAIN);

    write_picture(screen, "models/square.png", GREEN);
    await_halves(screen, GREEN, PLAIN);

    must_run(box,
             "cp models/square.MESH3DANIMX good; sed -i 's/^0.5/x/' models/square.MESH3DANIMX");
    desktop_await_message(screen, "square.MESH3DANIMX:7: found 'x'");
    await_halves(screen, GREEN, PLAIN);

    sandbox_write(box, text_file("models/square.moter.json", "{\"background\": \"#0000ff\"}"));
    must_run(box, "cp good models/square.MESH3DANIMX");
    await_halves(screen, GREEN, BLUE);
    assert_int_equal(desktop_quit(screen), 0);
}

static void a_frame_opens_paused_within_its_clip(void **state)
{
    desktop *screen = *state;
    start_on_square(screen, "models --frame 2");
    desktop_await_title(screen, "across");
    await_halves(screen, PLAIN, RED);
    desktop_do(screen, "key Left");
    await_halves(screen, RED, PLAIN);
    assert_int_equal(desktop_quit(screen), 0);
}

static void a_skin_is_kept_by_name_and_a_model_without_it_still_opens(void **state)
{
    desktop *screen = *state;
    sandbox *box = &screen->box;
    sandbox_write(box, text_file("models/a.MESH3DANIMX", SQUARE));
    write_picture(screen, "models/a.png", BLUE);
    must_run(box, "moter convert models/a.MESH3DANIMX models/b.md3 --scale 32");
    write_picture(screen, "green.png", GREEN);
    write_picture(screen, "red.png", RED);
    sandbox_write(box, text_file("models/b_red.skin", "surface,red.png"));
    desktop_start(screen, "", "models --skin red --yaw 0 --unlit");
    await_halves(screen, BLUE, BLUE);
    desktop_do(screen, "key Next");
    await_halves(screen, RED, RED);
    sandbox_write(box, text_file("models/b_green.skin", "surface,green.png"));
    sandbox_write(box, text_file("models/b.moter.json", "{\"background\": \"#0000ff\"}"));
    desktop_await_color(screen, EDGE_X, MIDDLE_Y, BLUE);
    await_halves(screen, RED, RED);
    assert_int_equal(desktop_quit(screen), 0);
}

static void stepping_through_a_folder_goes_past_a_bad_file(void **state)
{
    desktop *screen = *state;
    sandbox_write(&screen->box, text_file("models/torn.MESH3DANIMX", "2 1 4"));
    sandbox_write(&screen->box, text_file("models/whole.MESH3DANIMX", SQUARE));
    write_picture(screen, "models/whole.png", BLUE);
    start_on_square(screen, "models");
    desktop_do(screen, "key Next");
    desktop_await_message(screen, "torn.MESH3DANIMX:1: the file ends here");
    await_halves(screen, PLAIN, PLAIN);
    desktop_do(screen, "key 1 Left Return l s Next");
    await_halves(screen, BLUE, BLUE);
    assert_int_equal(desktop_quit(screen), 0);
}

static void dropped_files_become_the_texture_the_background_or_the_model(void **state)
{
    desktop *screen = *state;
    write_picture(screen, "green.png", GREEN);
    write_picture(screen, "other/other.png", BLUE);
    sandbox_write(&screen->box, text_file("other/other.MESH3DANIMX", SQUARE));
    start_on_square(screen, "models");
    await_halves(screen, RED, RED);
    desktop_drop(screen, "green.png", MIDDLE_X, MIDDLE_Y);
    await_halves(screen, GREEN, GREEN);
    desktop_drop(screen, "models/square.png", EDGE_X, MIDDLE_Y);
    desktop_await_color(screen, EDGE_X, MIDDLE_Y, RED);
    desktop_drop(screen, "other/other.MESH3DANIMX", EDGE_X, MIDDLE_Y);
    await_halves(screen, BLUE, BLUE);
    assert_int_equal(desktop_quit(screen), 0);
}

static void a_screenshot_never_replaces_another(void **state)
{
    desktop *screen = *state;
    sandbox_write(&screen->box, text_file("moter-001.png", "earlier"));
    start_on_square(screen, "models");
    desktop_do(screen, "key F12");
    desktop_await_file(screen, "moter-002.png");
    assert_int_equal(desktop_quit(screen), 0);

    const moter_image shot = sandbox_picture(&screen->box, "moter-002.png");
    assert_true(shot.width == 800 && shot.height == 600);
    assert_memory_equal(&shot.pixels[MIDDLE_Y * 800 + MIDDLE_X], "\xff\x00\x00\xff", 4);
    assert_string_equal(sandbox_read(&screen->box, "moter-001.png").data, "earlier");
}

/* The loudest of the last tenth of a second that the mixer has written. */
static int recent_loudness(desktop *screen)
{
    const size_t size = 2 * 2205;
    const moter_bytes mix = sandbox_read(&screen->box, "mix.wav");
    int loudest = 0;
    for (size_t at = (mix.size - MIN(size, mix.size)) & ~(size_t)1;
         mix.size > 2 * size && at + 1 < mix.size; at += 2) {
        const int sample = abs((int16_t)(mix.data[at] | mix.data[at + 1] << 8));
        loudest = MAX(loudest, sample);
    }
    return loudest;
}

static void await_sound(desktop *screen, bool is_heard)
{
    for (int polls = 0; (recent_loudness(screen) > 100) != is_heard; polls++) {
        require(polls < 300);
        must_run(&screen->box, "sleep 0.1");
    }
}

static void the_rotor_is_heard_until_it_is_paused_muted_or_stopped(void **state)
{
    desktop *screen = *state;
    sandbox_write(&screen->box,
                  text_file("al.conf", "channels=mono\nsample-type=int16\nfrequency=22050\n"
                                       "[wave]\nfile=mix.wav\n"));
    desktop_start(screen, "ALSOFT_DRIVERS=wave ALSOFT_CONF=al.conf", "--clip rotor");
    desktop_await_file(screen, "mix.wav");
    await_sound(screen, true);
    const char *const stops[] = {"key space", "key m", "key 3"}, *const starts[] = {
                                                                     "key space", "key m", "key 4"};
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        desktop_do(screen, stops[i]);
        await_sound(screen, false);
        desktop_do(screen, starts[i]);
        await_sound(screen, true);
    }
    assert_int_equal(desktop_quit(screen), 0);
}

static void with_no_sound_device_there_is_one_notice(void **state)
{
    desktop *screen = *state;
    desktop_start(screen, "ALSOFT_DRIVERS=none MESA_GL_VERSION_OVERRIDE=3.3 MESA_DEBUG=1", "");
    desktop_await_title(screen, "car");
    desktop_do(screen, "key 1 2 4");
    desktop_await_title(screen, "rotor");
    assert_int_equal(desktop_quit(screen), 0);
    assert_string_equal(messages(screen), "moter: there is no sound device\n");
}

static void with_no_display_or_no_model_it_fails_with_the_cause(void **state)
{
    desktop *screen = *state;
    outcome result = sandbox_run(&screen->box, "env -u DISPLAY -u WAYLAND_DISPLAY moter");
    assert_int_equal(result.status, 1);
    assert_contains(result.messages, "there is no display");
    assert_contains(result.messages, "moter render");

    result = sandbox_run(&screen->box, "timeout 60 moter rendr a.md2 -o a.png");
    assert_int_equal(result.status, 2);
    assert_contains(result.messages, "near names: render\n");

    result = sandbox_run(&screen->box, "timeout 60 moter absent.md2");
    assert_int_equal(result.status, 1);
    assert_contains(result.messages, "moter: absent.md2: No such file");
}

RUN_TESTS(ON_A_DESKTOP(keys_choose_clips_and_step_through_frames),
          ON_A_DESKTOP(the_mouse_picks_clips_drags_the_timeline_and_moves_the_camera),
          ON_A_DESKTOP(shaders_reload_and_a_broken_one_keeps_the_last_good),
          ON_A_DESKTOP(a_model_reloads_with_its_camera_clip_and_time),
          ON_A_DESKTOP(a_frame_opens_paused_within_its_clip),
          ON_A_DESKTOP(a_skin_is_kept_by_name_and_a_model_without_it_still_opens),
          ON_A_DESKTOP(stepping_through_a_folder_goes_past_a_bad_file),
          ON_A_DESKTOP(dropped_files_become_the_texture_the_background_or_the_model),
          ON_A_DESKTOP(a_screenshot_never_replaces_another),
          ON_A_DESKTOP(the_rotor_is_heard_until_it_is_paused_muted_or_stopped),
          ON_A_DESKTOP(with_no_sound_device_there_is_one_notice),
          ON_A_DESKTOP(with_no_display_or_no_model_it_fails_with_the_cause))
