#include "gl/rig.h"
#include "model/background.h"

static moter_texture noise(uint32_t width, uint32_t height)
{
    uint64_t seed = 3;
    moter_texture texture = {};
    require(image_allocate(&rig.memory, &texture.image, width, height));
    for (size_t i = 0; i < (size_t)width * height; i++) {
        const uint32_t bits = random_below(&seed, 1 << 24);
        texture.image.pixels[i] = (moter_color){bits, bits >> 8, bits >> 16, 255};
    }
    return texture;
}

static moter_image picture_of(moter_background background, double time)
{
    moter_view view = flat_view();
    view.time = time;
    moter_backdrop *backdrop = moter_backdrop_create(rig.renderer, &background, &rig.error);
    must(backdrop && moter_backdrop_draw(backdrop, &view, &rig.error));
    moter_backdrop_free(backdrop);
    return snapshot();
}

/* From tick 301 to 599 the join is in view. The last tick is a week in. */
TEST(the_quad_shows_the_tutorials_strips_pixel_for_pixel)
{
    static const uint64_t TICKS[] = {0, 1, 299, 300, 301, 450, 599, 600, 601, 60 * 86400 * 7 + 451};
    use_canvas(32, 2 * STRIP_COUNT, false);
    const moter_texture texture = noise(32, 2 * BAND_COUNT);
    const moter_background background = {.layers = {layer_default(&texture)}, .layer_count = 1};
    const moter_image strips = snapshot();
    for (size_t i = 0; i < COUNT_OF(TICKS); i++) {
        const moter_image quad = picture_of(background, (double)TICKS[i] / 60);
        strips_paint(&texture.image, TICKS[i], &strips);
        assert_in_range(picture_gap(&quad, &strips), 0, 1);
    }
}

/* A wrong gradient at the join would show the smallest mipmap, which for noise is grey. */
TEST(a_picture_wraps_sideways_with_no_seam)
{
    const moter_texture texture = noise(64, 64);
    const moter_background background = {.layers = {{&texture, {1.0 / 64, 0}, {1, 1}}},
                                         .layer_count = 1};
    for (int shift = -33; shift <= 70; shift += 17) {
        const moter_image quad = picture_of(background, shift);
        for (uint32_t i = 0; i < 64 * 64; i++) {
            const moter_color wanted = pixel_at(&texture.image, (i + shift) % 64, i / 64);
            assert_color(quad.pixels[i], wanted.r, wanted.g, wanted.b, 255, 1);
        }
    }
}

TEST(the_join_is_filtered_like_any_other_place)
{
    moter_color texels[64] = {};
    for (size_t i = 0; i < COUNT_OF(texels); i++) {
        texels[i] = (moter_color){i == 0 ? 200 : 0, i == 63 ? 100 : 0, 0, 255};
    }
    const moter_texture texture = {.image = {64, 1, texels}};
    const moter_image quad = picture_of(
        (moter_background){.layers = {{&texture, {1.0 / 64, 0}, {1, 1}}}, .layer_count = 1}, 31.5);
    assert_color(pixel_at(&quad, 32, 9), 100, 50, 0, 255, 1);
}

TEST(layers_lie_over_each_other_and_move_at_their_own_speeds)
{
    moter_color far[64] = {[10] = {0, 255, 0, 255}}, near[64] = {[20] = {255, 0, 0, 128}};
    const moter_texture textures[] = {{.image = {64, 1, far}}, {.image = {64, 1, near}}};
    const moter_background background = {
        {0, 0, 255, 255},
        {{&textures[0], {1.0 / 64, 0}, {1, 1}}, {&textures[1], {3.0 / 64, 0}, {1, 1}}},
        2};
    const moter_image apart = picture_of(background, 1), together = picture_of(background, 5);
    assert_color(pixel_at(&apart, 9, 0), 0, 255, 0, 255, 1);
    assert_color(pixel_at(&apart, 17, 0), 128, 0, 127, 255, 1);
    assert_color(pixel_at(&together, 5, 0), 128, 127, 0, 255, 1);
}

TEST(a_shrunken_picture_is_averaged_at_odd_sizes_too)
{
    use_canvas(4, 4, false);
    moter_texture texture = noise(301, 155);
    for (size_t i = 0; i < 301 * 155; i++) {
        texture.image.pixels[i].r = i % 301 < 150 ? 255 : 0;
    }
    const moter_image quad =
        picture_of((moter_background){.layers = {{&texture, {0, 0}, {1, 1}}}, .layer_count = 1}, 0);
    assert_color(pixel_at(&quad, 0, 1), 240, 128, 128, 255, 15);
    assert_color(pixel_at(&quad, 3, 2), 15, 128, 128, 255, 15);
}

RUN_GL_TESTS(GL_TEST(the_quad_shows_the_tutorials_strips_pixel_for_pixel),
             GL_TEST(a_picture_wraps_sideways_with_no_seam),
             GL_TEST(the_join_is_filtered_like_any_other_place),
             GL_TEST(layers_lie_over_each_other_and_move_at_their_own_speeds),
             GL_TEST(a_shrunken_picture_is_averaged_at_odd_sizes_too))
