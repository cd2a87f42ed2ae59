#include "image/image.h"
#include "support/check.h"
#include "support/fuzz.h"
#include "support/quake_fixture.h"

#define BYTES(text) ((moter_bytes){(const uint8_t *)(text), sizeof(text) - 1})

static void expect_pixels(buffer file, uint32_t width, moter_bytes wanted)
{
    moter_image image;
    require(image_decode(file.memory, buffer_contents(&file), &image));
    assert_int_equal(image.width, width);
    assert_int_equal(4 * image.width * image.height, wanted.size);
    assert_memory_equal(image.pixels, wanted.data, wanted.size);
    arena_free(file.memory);
}

TEST(indices_go_through_the_palette_and_padding_is_dropped)
{
    arena memory = {};
    expect_pixels(pcx_build(&memory, 1, 2, 1, 2, BYTES("\x01\x09\xc1\xc8\x09")), 1,
                  BYTES("\x01\xfe\x07\xff\xc8\x37\x07\xff"));
}

TEST(planes_are_red_green_blue_and_alpha)
{
    arena memory = {};
    expect_pixels(pcx_build(&memory, 2, 1, 3, 2, BYTES("\1\2\3\4\xc2\5")), 2,
                  BYTES("\1\3\5\xff\2\4\5\xff"));
    expect_pixels(pcx_build(&memory, 1, 1, 4, 1, BYTES("\1\2\3\4")), 1, BYTES("\1\2\3\4"));
}

TEST(a_run_may_cross_rows_and_the_line_size_may_be_unset)
{
    arena memory = {};
    expect_pixels(pcx_build(&memory, 1, 2, 3, 0, BYTES("\1\xc4\2\3")), 1,
                  BYTES("\1\2\2\xff\2\2\3\xff"));
}

TEST(a_file_too_short_for_its_size_is_refused)
{
    arena memory = {};
    const buffer huge = pcx_build(&memory, 16000, 16000, 1, 16000, BYTES("\xff\1"));
    const buffer cut = pcx_build(&memory, 2, 1, 3, 2, BYTES("\1\2\3\4\xc2"));
    moter_image image;
    assert_false(image_measure(buffer_contents(&huge), &image.width, &image.height, nullptr));
    assert_false(image_decode(&memory, buffer_contents(&cut), &image));
    arena_free(&memory);
}

static void count_refusal(void *refusals, moter_bytes mutant)
{
    arena memory = {.limit = 1 << 20};
    moter_image image;
    *(int *)refusals += !image_decode(&memory, mutant, &image);
    arena_free(&memory);
}

TEST(damaged_files_are_refused_or_safe)
{
    arena memory = {};
    int refusals = 0;
    for_each_mutant(picture_file(&memory, "", 9, 7).bytes, 1, 1000, count_refusal, &refusals);
    assert_in_range(refusals, 50, 999);
    arena_free(&memory);
}

RUN_TESTS(cmocka_unit_test(indices_go_through_the_palette_and_padding_is_dropped),
          cmocka_unit_test(planes_are_red_green_blue_and_alpha),
          cmocka_unit_test(a_run_may_cross_rows_and_the_line_size_may_be_unset),
          cmocka_unit_test(a_file_too_short_for_its_size_is_refused),
          cmocka_unit_test(damaged_files_are_refused_or_safe))
