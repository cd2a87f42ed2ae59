/* Runs the commands that the manual and the help show, on small stand-ins for the files they name.
 */
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "support/archive_fixture.h"
#include "support/desktop.h"
#include "support/generated.h"
#include "support/md3_fixture.h"
#include "support/quake_fixture.h"

static void write_game(sandbox *box)
{
    arena *memory = &box->memory;
    moter_file files[PLAYER_FILE_COUNT];
    player_files(memory, files);
    for (moter_file *file = files; file < files + PLAYER_FILE_COUNT; file++) {
        if (strstr(file->path, PLAYER_FOLDER)) {
            file->path = path_join(memory, "models/players/sarge", path_name(file->path));
        } else if (strstr(file->path, "gun.md3")) {
            file->path = "models/weapons2/shotgun/shotgun.md3";
        }
        sandbox_write(box, *file);
    }
    sandbox_write(box, pk3_file(memory, "baseq3/pak0.pk3", files, PLAYER_FILE_COUNT));
}

static void write_stand_ins(sandbox *box)
{
    static const char FRAMES[] = "a1|a2|a3|a4|a5|a6|a7|a8|a9|a10|run1|run2|run3";
    arena *memory = &box->memory;
    write_game(box);
    const moter_file soldier =
        built_file("progs/soldier.mdl", mdl_build(memory, (mdl_fixture){FRAMES, .skin_count = 1}));
    const moter_file files[] = {
        soldier,
        {"soldier.mdl", soldier.bytes},
        pak_file(memory, "pak0.pak", &soldier, 1),
        built_file("tris.md2", md2_build(memory, (md2_fixture){.frames = FRAMES})),
        picture_file(memory, "tris.pcx", 8, 4),
        plain_picture(memory, "sky.png", 1),
        plain_picture(memory, "hills.png", 1)};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        sandbox_write(box, files[i]);
    }
    moter_model *model = generate_model(1, 4, DRESS_TEXTURE);
    require(moter_model_save(model, sandbox_path(box, "cloth/"), nullptr, nullptr, nullptr));
    moter_model_free(model);
    must_run(box, "mkdir docs models/knight && moter shaders my-shaders && moter convert cloth "
                  "knight.glb --scale 0.01");
}

static bool is_command(const char *arguments, const char *name)
{
    span rest = span_of(arguments);
    return span_equals(span_take_word(&rest), name);
}

/* Pictures are made small, and a benchmark's own mesh is left out, only to save time. */
static void run_command(desktop *screen, const char *arguments)
{
    sandbox *box = &screen->box;
    if (is_command(arguments, "render")) {
        must_run(box, "moter %s --size 32x24 --force", arguments);
    } else if (is_command(arguments, "bench")) {
        must_run(box, "moter %s %s", arguments,
                 strstr(arguments, ".md2") ? "--frames 1" : "--help");
    } else if (is_command(arguments, "convert")) {
        must_run(box, "moter %s --force", arguments);
    } else if (is_command(arguments, "info") || is_command(arguments, "shaders")) {
        must_run(box, "moter %s", arguments);
    } else {
        desktop_start(screen, "", arguments);
        desktop_await_title(screen, " – moter");
        assert_int_equal(desktop_quit(screen), 0);
    }
}

/* Returns how many it ran. */
static int run_each_line(desktop *screen, const char *shell_command)
{
    const char *text =
        must_run(&screen->box, "%s | sed -z 's/\\\\\\n//g' | sed 's/ *#.*//' | awk '!seen[$0]++'",
                 shell_command)
            .output;
    int count = 0;
    for (span rest = span_of(text); !span_is_empty(rest);) {
        span line = span_take_line(&rest);
        if (span_equals(span_take_word(&line), "moter")) {
            print_message("moter%.*s\n", (int)span_length(line), line.begin);
            run_command(screen, arena_text(&screen->box.memory, line.begin, span_length(line)));
            count++;
        }
    }
    return count;
}

static void the_commands_in_the_manual_work(void **state)
{
    desktop *screen = *state;
    write_stand_ins(&screen->box);
    assert_in_range(run_each_line(screen, "sed -n '/^```sh/,/^```$/p' '" PROJECT_FOLDER
                                          "'/README.md '" PROJECT_FOLDER "'/docs/*.md"),
                    25, 100);
}

static void each_help_fits_a_screen_and_its_examples_work(void **state)
{
    static const char EACH_HELP[] =
        "for name in '' view render info convert shaders bench; do moter $name --help";
    desktop *screen = *state;
    sandbox *box = &screen->box;
    write_stand_ins(box);
    assert_string_equal(must_run(box, "%s | awk 'length > 80 || NR > 36'; done", EACH_HELP).output,
                        "");
    assert_in_range(
        run_each_line(screen,
                      arena_printf(&box->memory, "%s | sed '1,/^Examples:/d'; done", EACH_HELP)),
        15, 100);
}

RUN_TESTS(ON_A_DESKTOP(the_commands_in_the_manual_work),
          ON_A_DESKTOP(each_help_fits_a_screen_and_its_examples_work))
