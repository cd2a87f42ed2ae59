#include "app/view/bindings.h"
#include "support/sandbox.h"

TEST(the_manual_lists_exactly_the_keys_of_the_table)
{
    sandbox box = sandbox_open();
    const char *listed =
        must_run(&box, "grep '^| <kbd>' '%s/docs/viewer.md' | cut -d'|' -f2,3", PROJECT_FOLDER)
            .output;
    const char *wanted = "";
    for (const binding *row = BINDINGS; row < BINDINGS + BINDING_COUNT; row++) {
        wanted =
            arena_printf(&box.memory, "%s <kbd>%s</kbd> | %s \n", wanted, row->keys, row->meaning);
    }
    assert_string_equal(listed, wanted);
    sandbox_close(&box);
}

RUN_TESTS(cmocka_unit_test(the_manual_lists_exactly_the_keys_of_the_table))
