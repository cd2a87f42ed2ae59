#include "app/commands.h"
#include "app/report.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "platform/process.h"

#include <errno.h>
#include <string.h>

constexpr int ANY = UINT16_MAX;

typedef struct command {
    const char *name;
    command_bit bit;
    command_function *run;
    uint32_t fewest_operands, most_operands;
    const char *operands, *summary, *examples;
} command;

/* The first is the one that runs when none is named. */
static const command COMMANDS[] = {
    {"view", VIEW, run_view, 0, ANY, "[MODEL...]", "Play in a window, where H lists the keys",
     "  moter view baseq3/pak0.pk3\n"
     "  moter models/players/sarge --clip LEGS_RUN+TORSO_ATTACK --skin red\n"
     "  moter tris.md2 --instances 1000 --shaders my-shaders\n"},
    {"render", RENDER, run_render, 0, ANY, "[MODEL...] -o OUT", "Draw pictures, with no display",
     "  moter render tris.md2 --clip run -o run.gif\n"
     "  moter render tris.md2 --sheet --directions 8 --size 96x96 -o sheet.png\n"
     "  moter render baseq3 -o thumbs/\n"},
    {"info", INFO, run_info, 1, ANY, "MODEL...", "Tell what is in each file, and what is wrong",
     "  moter info tris.md2\n"
     "  moter info pak0.pak\n"
     "  moter info baseq3 --json\n"},
    {"convert", CONVERT, run_convert, 2, 2, "IN OUT", "Convert, with the animation intact",
     "  moter convert tris.md2 tris.glb\n"
     "  moter convert knight.glb knight.md3 --scale 32\n"
     "  moter convert soldier.mdl pose.obj --frame 12\n"},
    {"shaders", SHADERS, run_shaders, 1, 1, "FOLDER", "Write the built-in shaders, to edit",
     "  moter shaders my-shaders\n"
     "  moter --shaders my-shaders/examples/toon\n"},
    {"bench", BENCH, run_bench, 0, 1, "[MODEL]", "Time the ways of drawing, side by side",
     "  moter bench\n"
     "  moter bench tris.md2 --instances 1024 --method cpu,gpu-lod\n"
     "  moter bench --sweep --json\n"},
};

static void print_overview()
{
    puts("moter plays, draws and converts vertex-keyframe animation.\n");
    for (const command *entry = COMMANDS; entry < COMMANDS + COUNT_OF(COMMANDS); entry++) {
        printf("  moter %-8s %-18s %s\n", entry->name, entry->operands, entry->summary);
    }
    puts("\nMODEL is an MD2, MD3, MDL, glTF, GLB, OBJ or MESH3DANIMX file, a Quake III\n"
         "player's folder, a folder of numbered OBJ files, or a path into a PAK or PK3.\n"
         "'moter COMMAND --help' lists the options; 'moter --version' prints the version.\n\n"
         "Examples:\n"
         "  moter\n"
         "  moter pak0.pak/progs/soldier.mdl\n"
         "  moter render tris.md2 --clip run -o run.gif\n"
         "  moter convert tris.md2 tris.glb");
}

static void print_help(const command *chosen)
{
    printf("moter %s %s: %s.\n\n", chosen->name, chosen->operands, chosen->summary);
    options_print_help(stdout, chosen->bit);
    printf("\nExamples:\n%s", chosen->examples);
}

static const command *find_command(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(name, COMMANDS[i].name) == 0) {
            return &COMMANDS[i];
        }
    }
    return nullptr;
}

static exit_status run_command(const command *chosen, int count, char **arguments)
{
    options given;
    moter_error error;
    exit_status status = EXIT_USAGE;
    if (!options_parse(&given, chosen->bit, count, arguments, &error)) {
        report("%s (see 'moter %s --help')", error.message, chosen->name);
    } else if (given.help) {
        print_help(chosen);
        status = EXIT_DONE;
    } else if (given.operands.count < chosen->fewest_operands ||
               given.operands.count > chosen->most_operands) {
        const bool lists_objs =
            given.operands.count > 2 && path_has_extension(given.operands.items[0], ".obj");
        report("usage: moter %s %s [OPTION...]%s", chosen->name, chosen->operands,
               lists_objs ? "; " NAME_THE_FOLDER : "");
    } else {
        status = chosen->run(&given);
    }
    arena_free(&given.memory);
    return status;
}

/* A word that is no file and nearly a command is taken for a slip, and not for a model. */
static bool report_slip(const char *word)
{
    char near[64] = "";
    if (*word && !strpbrk(word, "-./") && file_kind_of(word) == FILE_ABSENT) {
        text_list_near(near, sizeof near, span_of(word), &COMMANDS->name, COUNT_OF(COMMANDS),
                       sizeof *COMMANDS);
    }
    if (*near) {
        report("there is no command or file '%s'; near names: %s", word, near);
    }
    return *near;
}

int main(int argc, char **argv)
{
    setvbuf(stderr, nullptr, _IOLBF, 0);
    size_limit_signal_ignore();
    const char *first = argc > 1 ? argv[1] : "";
    const command *named = find_command(first);
    exit_status status = EXIT_DONE;
    if (strcmp(first, "--version") == 0) {
        puts("moter " MOTER_VERSION);
    } else if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 ||
               strcmp(first, "help") == 0) {
        print_overview();
    } else if (named) {
        status = run_command(named, argc - 2, argv + 2);
    } else if (report_slip(first)) {
        status = EXIT_USAGE;
    } else {
        status = run_command(COMMANDS, argc - 1, argv + 1);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        report("standard output: %s", strerror(errno));
        return EXIT_FAILED;
    }
    return (int)status;
}
