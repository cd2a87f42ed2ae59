#include "gl/rig.h"

/* A square that fills the view, with one texel on its left half and another on its right. */
static moter_model *halves(moter_alpha alpha, moter_color left, moter_color right)
{
    moter_model *model = square_model(1);
    add_row_texture(model, (moter_color[]){left, right}, 2);
    moter_material *material = model->parts->surfaces->materials;
    material->alpha = alpha;
    material->wrap[0] = MOTER_WRAP_CLAMP;
    return model;
}

static moter_image over_blue(moter_model *model)
{
    show(model);
    clear_to(0, 0, 1, 1);
    return picture_of_model(flat_view());
}

TEST(an_opaque_surface_ignores_alpha_and_takes_its_colour)
{
    moter_model *model = halves(MOTER_ALPHA_OPAQUE, (moter_color){200, 100, 0, 0}, COLOR_WHITE);
    model->parts->surfaces->materials->color = (moter_color){128, 255, 255, 255};
    const moter_image picture = over_blue(model);
    assert_color(pixel_at(&picture, 4, 32), 100, 100, 0, 255, 1);
}

TEST(a_cutout_has_holes_and_no_fringe_of_their_colour)
{
    const moter_image picture = over_blue(
        halves(MOTER_ALPHA_MASK, (moter_color){200, 0, 0, 255}, (moter_color){0, 255, 0, 0}));
    assert_color(pixel_at(&picture, 4, 32), 200, 0, 0, 255, 0);
    assert_color(pixel_at(&picture, 31, 32), 200, 0, 0, 255, 2);
    assert_color(pixel_at(&picture, 33, 32), 0, 0, 255, 255, 0);
}

TEST(a_blended_surface_mixes_with_what_is_behind_or_keeps_its_alpha)
{
    const moter_image picture = over_blue(
        halves(MOTER_ALPHA_BLEND, (moter_color){255, 0, 0, 64}, (moter_color){0, 200, 0, 255}));
    assert_color(pixel_at(&picture, 4, 32), 64, 0, 191, 255, 1);
    assert_color(pixel_at(&picture, 60, 32), 0, 200, 0, 255, 1);
    clear_to(0, 0, 0, 0);
    const moter_image alone = picture_of_model(flat_view());
    assert_color(pixel_at(&alone, 4, 32), 255, 0, 0, 64, 2);
}

TEST(an_additive_surface_only_brightens)
{
    const moter_image picture = over_blue(
        halves(MOTER_ALPHA_ADD, (moter_color){90, 40, 90, 255}, (moter_color){0, 0, 0, 255}));
    assert_color(pixel_at(&picture, 4, 32), 90, 40, 255, 255, 1);
    assert_color(pixel_at(&picture, 60, 32), 0, 0, 255, 255, 0);
}

TEST(a_blended_surface_is_drawn_after_an_opaque_one_that_follows_it)
{
    moter_model *model = cube_model(1);
    model->parts->surfaces->triangle_count = 2;
    require(part_add_surface(model->memory, model->parts, "rest", 10, 1));
    moter_material *front = model->parts->surfaces[0].materials,
                   *rest = model->parts->surfaces[1].materials;
    front->alpha = MOTER_ALPHA_BLEND;
    front->color = (moter_color){255, 0, 0, 128};
    rest->color = (moter_color){0, 200, 0, 255};
    rest->two_sided = true;
    show(model);
    clear_to(0, 0, 1, 1);
    draw(flat_view(), (moter_instance[]){instance_at(0, 0, 0.5f, 0)}, 1);
    const moter_image picture = snapshot();
    assert_color(pixel_at(&picture, 32, 32), 128, 100, 0, 255, 1);
}

TEST(glowing_texels_ignore_the_light)
{
    const moter_color grey = {200, 200, 200, 255};
    moter_model *model = halves(MOTER_ALPHA_OPAQUE, grey, grey);
    model->textures[0]->glow = (const uint8_t[]){255, 0};
    const moter_normal down = 512 << 10;
    model->parts->normals =
        arena_copy(model->memory, (moter_normal[]){down, down, down, down}, 4, sizeof down);
    show(model);
    moter_view lit = flat_view();
    lit.style.unlit = false;
    clear_to(0, 0, 0, 0);
    const moter_image picture = picture_of_model(lit);
    assert_color(pixel_at(&picture, 4, 32), 200, 200, 200, 255, 1);
    assert_in_range(pixel_at(&picture, 60, 32).r, 40, 150);
}

TEST(only_a_two_sided_surface_shows_from_behind)
{
    show(square_model(1));
    moter_view behind = flat_view();
    behind.camera.m[0] = behind.camera.m[10] = -1;
    for (int two_sided = 0; two_sided < 2; two_sided++) {
        rig.model->parts->surfaces->materials->two_sided = two_sided;
        clear_to(0, 0, 0, 0);
        const moter_image picture = picture_of_model(behind);
        assert_int_equal(pixel_at(&picture, 32, 32).a, 255 * two_sided);
    }
}

TEST(a_smoothed_edge_has_partial_alpha_and_the_surfaces_own_colour)
{
    show(square_model(1));
    use_canvas(64, 64, true);
    clear_to(0, 0, 0, 0);
    draw(flat_view(), (moter_instance[]){instance_at(1 + 1.0f / 64, 0, 1, 0)}, 1);
    const moter_image picture = snapshot();
    assert_color(pixel_at(&picture, 31, 9), 0, 0, 0, 0, 0);
    assert_color(pixel_at(&picture, 32, 9), 255, 255, 255, 128, 1);
    assert_color(pixel_at(&picture, 33, 9), 255, 255, 255, 255, 0);
}

RUN_GL_TESTS(GL_TEST(an_opaque_surface_ignores_alpha_and_takes_its_colour),
             GL_TEST(a_cutout_has_holes_and_no_fringe_of_their_colour),
             GL_TEST(a_blended_surface_mixes_with_what_is_behind_or_keeps_its_alpha),
             GL_TEST(an_additive_surface_only_brightens),
             GL_TEST(a_blended_surface_is_drawn_after_an_opaque_one_that_follows_it),
             GL_TEST(glowing_texels_ignore_the_light),
             GL_TEST(only_a_two_sided_surface_shows_from_behind),
             GL_TEST(a_smoothed_edge_has_partial_alpha_and_the_surfaces_own_colour))
