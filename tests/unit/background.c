#include "model/background.h"
#include "base/arena.h"
#include "support/check.h"

#include <math.h>

/* The tutorial keeps a band for each strip, and moves each on by one on every displayed frame. */
TEST(bands_and_offsets_by_time_match_the_tutorials_steps)
{
    uint32_t bands[STRIP_COUNT];
    for (uint32_t strip = 0; strip < STRIP_COUNT; strip++) {
        bands[strip] = strip;
    }
    const moter_layer layer = layer_default(nullptr);
    for (int tick = 0; tick < 1300; tick++) {
        const double offset = layer_offset(&layer, 1, tick / 60.0);
        for (uint32_t strip = 0; strip < STRIP_COUNT; strip++) {
            const double middle = offset + (strip + 0.5) / STRIP_COUNT * layer.span[1];
            assert_near(fmod(middle, 1) * BAND_COUNT, bands[strip] + 0.5, 1e-9);
            assert_int_equal(strip_band(strip, tick), bands[strip]);
            bands[strip] = bands[strip] + 1 == BAND_COUNT ? 0 : bands[strip] + 1;
        }
    }
}

TEST(the_offset_is_exact_after_a_week_and_in_range_when_moving_backward)
{
    const moter_layer layer = {.scroll = {-0.25, 0.1}};
    assert_near(layer_offset(&layer, 1, 7 * 86400 + 2.5), 0.25, 1e-10);
    assert_near(layer_offset(&layer, 0, 1), 0.75, 0);
    assert_near(layer_offset(&layer, 0, 4), 0, 0);
}

TEST(strips_show_half_of_the_texture_and_move_it_down_across_the_join)
{
    moter_color texels[] = {{.r = 0}, {.r = 1}, {.r = 2}, {.r = 3}}, pixels[2];
    const moter_image texture = {1, 4, texels}, screen = {1, 2, pixels};
    static const uint8_t ROWS_FROM_THE_TOP[][2] = {{2, 3}, {1, 2}, {0, 1}, {3, 0}, {2, 3}};
    for (size_t i = 0; i < COUNT_OF(ROWS_FROM_THE_TOP); i++) {
        strips_paint(&texture, i * BAND_COUNT / 4, &screen);
        assert_int_equal(pixels[0].r, ROWS_FROM_THE_TOP[i][0]);
        assert_int_equal(pixels[1].r, ROWS_FROM_THE_TOP[i][1]);
    }
}

RUN_TESTS(cmocka_unit_test(bands_and_offsets_by_time_match_the_tutorials_steps),
          cmocka_unit_test(the_offset_is_exact_after_a_week_and_in_range_when_moving_backward),
          cmocka_unit_test(strips_show_half_of_the_texture_and_move_it_down_across_the_join))
