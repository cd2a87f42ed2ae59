#include "support/quake_fixture.h"
#include "support/sandbox.h"

static sandbox sandbox_with_models()
{
    sandbox box = sandbox_open();
    const md2_fixture knight = {.frames = "run1|run2|die1", .skins = "red.pcx|gone.pcx"};
    sandbox_write(&box, built_file("g/a.md2", md2_build(&box.memory, knight)));
    sandbox_write(&box, picture_file(&box.memory, "g/red.pcx", 3, 2));
    sandbox_write(&box, text_file("g/b.md2", "IDP2"));
    sandbox_write(
        &box, built_file("g/more/c.mdl", mdl_build(&box.memory, (mdl_fixture){.skin_count = 1})));
    return box;
}

TEST(text_tells_what_is_in_the_file)
{
    sandbox box = sandbox_with_models();
    assert_string_equal(
        must_run(&box, "moter info g/a.md2").output,
        "g/a.md2: MD2, 2 triangles, 3 frames\n"
        "  size      2 wide, 4 high, 2 deep\n"
        "  surfaces  2 triangles, g/red.pcx (3x2)\n"
        "  skins     red, gone\n"
        "  clips     0  run  frames   0-1    10 a second, loops\n"
        "            1  die  frames   2-2    10 a second, plays once\n"
        "  warning   no texture 'gone.pcx' in 'g' or the folders above it (--root adds one)\n");
    sandbox_close(&box);
}

TEST(json_is_one_line_with_the_documented_fields)
{
    sandbox box = sandbox_with_models();
    assert_string_equal(
        must_run(&box, "moter info g/a.md2 --json --skin gone | tr '\"' \"'\"").output,
        "{'path': 'g/a.md2', 'format': 'MD2', 'triangles': 2, 'frames': 3, "
        "'bounds': {'min': [20.0, 30.0, 10.0], 'max': [22.0, 34.0, 12.0]}, "
        "'surfaces': [{'name': '', 'triangles': 2, 'texture': null}], "
        "'clips': [{'name': 'run', 'first': 0, 'last': 1, 'loop': true, 'rate': 10.0}, "
        "{'name': 'die', 'first': 2, 'last': 2, 'loop': false, 'rate': 10.0}], "
        "'skins': ['red', 'gone'], 'tags': [], "
        "'warnings': ['no texture 'gone.pcx' in 'g' or the folders above it (--root adds "
        "one)']}\n");
    sandbox_close(&box);
}

TEST(a_bad_file_in_a_folder_does_not_stop_the_rest)
{
    sandbox box = sandbox_with_models();
    const outcome result = sandbox_run(&box, "moter info g --json");
    assert_int_equal(result.status, 1);
    assert_contains(result.output,
                    "}\n{\"path\": \"g/b.md2\", \"error\": \"g/b.md2:byte 0: the file is cut");
    assert_contains(result.output, "}\n{\"path\": \"g/more/c.mdl\", \"format\": \"MDL\"");
    assert_contains(result.output, "\"texture\": \"embedded\"");
    assert_contains(result.messages, "moter: g/b.md2:byte 0: ");
    sandbox_close(&box);
}

TEST(names_from_a_model_stay_text)
{
    sandbox box = sandbox_open();
    sandbox_write(
        &box, built_file("a.md2", md2_build(&box.memory, (md2_fixture){.frames = "a\x1b\"\xe9"})));
    assert_contains(must_run(&box, "moter info a.md2").output, "a\\x1b\"\\xe9");
    assert_contains(must_run(&box, "moter info a.md2 --json").output, "a\\u001B\\\"\\u00E9");
    sandbox_close(&box);
}

RUN_TESTS(cmocka_unit_test(text_tells_what_is_in_the_file),
          cmocka_unit_test(json_is_one_line_with_the_documented_fields),
          cmocka_unit_test(a_bad_file_in_a_folder_does_not_stop_the_rest),
          cmocka_unit_test(names_from_a_model_stay_text))
