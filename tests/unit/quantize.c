#include "image/quantize.h"
#include "image/image.h"
#include "support/pixels.h"

constexpr int SIDE = 128;
constexpr int PIXELS = SIDE * SIDE;

typedef struct painting {
    arena memory;
    quantizer palette;
    moter_image image;
    uint8_t indices[PIXELS];
} painting;

/* The top half is one colour, and the bottom half a ramp of 8,192. */
static void paint_ramp(painting *work)
{
    require(quantizer_open(&work->palette, &work->memory) &&
            image_allocate(&work->memory, &work->image, SIDE, SIDE));
    for (uint32_t i = 0; i < PIXELS; i++) {
        work->image.pixels[i] = i < PIXELS / 2 ? (moter_color){41, 143, 90, 255}
                                               : (moter_color){i % SIDE * 2, i / SIDE * 2, 90, 255};
    }
    quantizer_study(&work->palette, &work->image);
    require(quantizer_choose(&work->palette, 254, nullptr));
    quantizer_paint(&work->palette, &work->image, work->indices);
}

static moter_color painted(const painting *work, uint32_t pixel)
{
    return work->palette.colors[work->indices[pixel] - 1];
}

TEST(a_flat_area_keeps_its_exact_colour_and_a_ramp_stays_close)
{
    painting work = {};
    paint_ramp(&work);
    assert_int_equal(work.palette.color_count, 254);
    int total = 0;
    for (uint32_t i = 0; i < PIXELS; i++) {
        const int gap = color_gap(painted(&work, i), work.image.pixels[i]);
        assert_in_range(gap, 0, i < PIXELS / 2 ? 0 : 24);
        total += gap;
    }
    assert_near(2.0 * total / PIXELS, 0, 5.5);
    arena_free(&work.memory);
}

TEST(a_change_in_one_place_changes_no_other_pixel)
{
    painting work = {};
    paint_ramp(&work);
    work.image.pixels[PIXELS / 2] = (moter_color){255, 0, 255, 255};
    work.image.pixels[PIXELS / 2 + 1].a = 127;
    uint8_t again[PIXELS];
    quantizer_paint(&work.palette, &work.image, again);
    assert_int_equal(again[PIXELS / 2 + 1], 0);
    assert_memory_equal(again + PIXELS / 2 + 2, work.indices + PIXELS / 2 + 2, PIXELS / 2 - 2);
    arena_free(&work.memory);
}

TEST(pictures_of_nothing_but_holes_still_get_a_colour)
{
    painting work = {};
    require(quantizer_open(&work.palette, &work.memory) &&
            quantizer_choose(&work.palette, 254, nullptr));
    assert_int_equal(work.palette.color_count, 1);
    arena_free(&work.memory);
}

RUN_TESTS(cmocka_unit_test(a_flat_area_keeps_its_exact_colour_and_a_ramp_stays_close),
          cmocka_unit_test(a_change_in_one_place_changes_no_other_pixel),
          cmocka_unit_test(pictures_of_nothing_but_holes_still_get_a_colour))
