#include "base/vector.h"
#include "model/model.h"
#include "support/fuzz.h"
#include "support/md3_fixture.h"

static arena memory;

/* Where the first surface of a file with one frame and no tags begins, and its own fields. */
constexpr int SURFACE = 108 + 56;
constexpr int FRAMES = 72;
constexpr int VERTICES = 80;
constexpr int END = 104;
constexpr int FIRST_RECORD = 108;

static moter_file two_surfaces()
{
    return md3_file(&memory, "gun.md3",
                    (md3_fixture){3,
                                  {"idle1", "fire1", "fire2"},
                                  {"tag_flash"},
                                  .surfaces = {{"Barrel_1", {"a.png"}}, {"grip", {"b.png"}}}});
}

static moter_file bare(uint32_t frame_count)
{
    return md3_file(&memory, "m.md3", (md3_fixture){frame_count, .surfaces = {{.name = "s"}}});
}

static const char *worn(const moter_model *model, uint32_t surface, uint32_t skin)
{
    return moter_surface_material(&model->parts->surfaces[surface], skin)->name;
}

TEST(shape_arrives_upright_and_counter_clockwise)
{
    const moter_file file = two_surfaces();
    moter_model *model = must_load(&file, 1, nullptr);
    const moter_part *part = model->parts;
    assert_string_equal(model->format, "MD3");
    assert_memory_equal(part->indices, ((uint32_t[]){0, 2, 1, 3, 5, 4}), 24);
    assert_vec3(part_positions(part, 2)[1], 0, 2, 2, 0);
    assert_vec3(part_positions(part, 1)[5], 1, 10, 1, 0);
    assert_vec3(normal_unpack(part_normals(part, 2)[4]), 0, 0, 1, 0.005);
    assert_near(part->uvs[5].x, 0.5, 0);
    assert_int_equal(model->clip_count, 2);
    assert_string_equal(model->clips[1].name, "fire");
    moter_model_free(model);
}

TEST(tag_turned_left_carries_forward_to_the_left)
{
    const moter_file file = two_surfaces();
    moter_model *model = must_load(&file, 1, nullptr);
    const moter_placement *place = &model->parts->tags->frames[2];
    assert_vec3(place_point(place, (moter_vec3){0, 0, 5}), 5, 22, 0, 0);
    assert_vec3(place_point(place, (moter_vec3){3, 1, 0}), 0, 23, -3, 0);
    moter_model_free(model);
}

TEST(file_with_only_tags_loads)
{
    const moter_file file = md3_file(&memory, "hand.md3", (md3_fixture){2, .tags = {"tag_weapon"}});
    moter_model *model = must_load(&file, 1, nullptr);
    assert_int_equal(model->parts->triangle_count, 0);
    assert_string_equal(model->parts->tags->name, "tag_weapon");
    assert_int_equal(model->warnings.count, 0);
    moter_model_free(model);
}

TEST(surface_with_no_triangles_needs_no_texture)
{
    const moter_file file = with_word(&memory, bare(1), SURFACE + 84, 0);
    moter_model *model = must_load(&file, 1, nullptr);
    assert_int_equal(model->parts->surface_count, 1);
    assert_int_equal(model->parts->vertex_count + model->texture_count, 0);
    moter_model_free(model);
}

TEST(surface_frame_count_holds_only_where_the_data_agrees)
{
    const size_t surface = SURFACE + 2 * 56;
    moter_file file = with_word(&memory, bare(3), surface + FRAMES, 2);
    moter_model *model = must_load(&file, 1, nullptr);
    assert_vec3(part_positions(model->parts, 2)[0], 0, 0, 2, 0);
    moter_model_free(model);

    file.bytes.size -= 24;
    file = with_word(&memory, file, surface + END, (uint32_t)(file.bytes.size - surface));
    model = must_load(&file, 1, nullptr);
    assert_vec3(part_positions(model->parts, 2)[0], 0, 0, 1, 0);
    assert_contains(model->warnings.items[0], "only 2 of the 3 keyframes");
    moter_model_free(model);
}

TEST(damage_is_named)
{
    static const struct {
        size_t offset;
        uint32_t value;
        const char *cause;
    } CASES[] = {
        {4, 16, "m.md3:byte 4: this is version 16"},
        {76, 0, "no keyframes"},
        {76, INT32_MAX, "too soon for the frames"},
        {80, ~0u, "negative count for the tags"},
        {SURFACE + VERTICES, 1 << 30, "too soon for the texture coordinates"},
        {SURFACE + FIRST_RECORD + 4, 3, "byte 276: a triangle uses vertex 3"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const moter_file file = with_word(&memory, bare(1), CASES[i].offset, CASES[i].value);
        const moter_error error = must_refuse(&file, 1, nullptr);
        assert_contains(error.message, CASES[i].cause);
    }
}

TEST(every_cut_is_refused)
{
    moter_file file = two_surfaces();
    while (--file.bytes.size >= 4) {
        const moter_error error = must_refuse(&file, 1, nullptr);
        assert_contains(error.message, "cut off");
    }
}

TEST(damaged_files_load_or_are_refused)
{
    const moter_file file = two_surfaces();
    assert_in_range(count_refused_mutants(&file, 1, 0, 3, 1500), 375, 1400);
}

TEST(own_shaders_are_skins_that_wrap_around)
{
    const moter_file file = md3_file(
        &memory, "m.md3", (md3_fixture){.surfaces = {{"s", {"a", "b", "c"}}, {"t", {"x", "y"}}}});
    moter_model *model = must_load(&file, 1, nullptr);
    assert_int_equal(model->skins.count, 3);
    assert_string_equal(worn(model, 0, 2), "c");
    assert_string_equal(worn(model, 1, 2), "x");
    moter_model_free(model);
}

TEST(named_skins_put_the_default_first_and_skip_other_models)
{
    const moter_file files[] = {
        two_surfaces(),
        text_file("GUN_Blue.SKIN", "\xef\xbb\xbf/* one\ntwo */ \"BARREL\" , \"my skins/blue\"\r\n"),
        text_file("gun_default.skin", "tag_flash\ngrip,\n// grip,no\nbarrel,first\nbarrel,second"),
        text_file("gun_flash_red.skin", "flash,red"),
    };
    moter_model *model = must_load(files, COUNT_OF(files), &(moter_load_options){.skin = "blue"});
    assert_int_equal(model->skins.count, 2);
    assert_int_equal(model->skin, 1);
    assert_string_equal(worn(model, 0, 0), "first");
    assert_string_equal(worn(model, 1, 0), "b.png");
    assert_string_equal(worn(model, 0, 1), "my skins/blue");
    moter_model_free(model);
}

TEST(numbered_skins_count_upward_and_can_hide_a_surface)
{
    const moter_file files[] = {
        two_surfaces(),
        text_file("gun.md3_10.skin", "grip,ten"),
        text_file("gun.md3_2.skin", "grip,common/nodraw"),
        text_file("gun.md3_0.skin", "grip,zero"),
    };
    moter_model *model = must_load(files, COUNT_OF(files), nullptr);
    assert_string_equal(worn(model, 1, 0), "zero");
    assert_string_equal(worn(model, 1, 2), "ten");
    const moter_material *hidden = &model->parts->surfaces[1].materials[1];
    assert_true(hidden->alpha == MOTER_ALPHA_MASK && hidden->color.a == 0 && !hidden->texture);
    moter_model_free(model);
}

static moter_model *load_scripted(const char *shader, const char *script)
{
    const moter_file files[] = {
        md3_file(&memory, "game/models/m.md3", (md3_fixture){.surfaces = {{"s", {shader}}}}),
        text_file("game/scripts/a.shader", "fx/glass { { map fx/loser } }"),
        text_file("game/scripts/b.shader", script),
        plain_picture(&memory, "game/fx/one.png", 1),
        plain_picture(&memory, "game/fx/two.png", 2),
        plain_picture(&memory, "game/fx/glass.png", 3),
    };
    return must_load(files, COUNT_OF(files), nullptr);
}

TEST(scripts_give_the_picture_and_how_it_blends)
{
    static const struct {
        const char *body;
        uint32_t width;
        moter_alpha alpha;
    } CASES[] = {
        {"{ map $lightmap }\n{ map fx/one.tga\nblendFunc filter }", 1, MOTER_ALPHA_OPAQUE},
        {"{ map fx/one\ntcGen environment }\n{ map fx/two\nblendfunc blend }", 2,
         MOTER_ALPHA_OPAQUE},
        {"{ map fx/one\nblendFunc GL_ONE GL_ONE }", 1, MOTER_ALPHA_ADD},
        {"{ map fx/one\nblendFunc add }\n{ map fx/two }", 2, MOTER_ALPHA_OPAQUE},
        {"{ MAP fx/two\nblendFunc gl_src_alpha gl_one_minus_src_alpha }", 2, MOTER_ALPHA_BLEND},
        {"{clampmap fx/one // }\nalphaFunc GE128}", 1, MOTER_ALPHA_MASK},
        {"surfaceparm trans", 3, MOTER_ALPHA_OPAQUE},
        {"{ material fx/one fx/two }", 1, MOTER_ALPHA_OPAQUE},
        {"diffuseMap fx/two\n{ map fx/one\nblendFunc add }", 2, MOTER_ALPHA_OPAQUE},
        {"{ animClampMap 10 fx/two fx/one }", 2, MOTER_ALPHA_OPAQUE},
        {"{ map fx/gone }\n{ map fx/two\nblendFunc blend }", 2, MOTER_ALPHA_OPAQUE},
        {"{ map fx/one }\n{ map fx/glass.tga\nblendFunc blend }", 3, MOTER_ALPHA_OPAQUE},
        {"qer_editorimage fx/one", 3, MOTER_ALPHA_OPAQUE},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        moter_model *model = load_scripted(
            "FX\\Glass.tga",
            arena_printf(&memory, "other { /* { */ }\nfx/glass\n{\n%s\n}\nfx/glass { { map x } }",
                         CASES[i].body));
        const moter_material *material = model->parts->surfaces->materials;
        assert_int_equal(material->texture->image.width, CASES[i].width);
        assert_int_equal(material->alpha, CASES[i].alpha);
        assert_int_equal(model->warnings.count, 0);
        moter_model_free(model);
    }
}

TEST(script_behind_the_authors_folders_flips_pictures_on_both_sides)
{
    moter_model *model = load_scripted("C:\\q3\\baseq3\\fx\\glass",
                                       "fx/glass { cull disable\n{ animMap 4 fx/one fx/two } }");
    const moter_material *material = model->parts->surfaces->materials;
    assert_true(material->two_sided);
    assert_int_equal(moter_texture_at(material->texture, 0.3)->image.width, 2);
    assert_int_equal(moter_texture_at(material->texture, 0.6)->image.width, 1);
    moter_model_free(model);
}

TEST(numbered_scripts_differ_and_the_editors_picture_is_the_last_resort)
{
    moter_model *model = load_scripted(
        "Material.002", "Material.001 { { map fx/one } }\nMaterial.002 { qer_editorimage fx/two }");
    assert_int_equal(model->parts->surfaces->materials->texture->image.width, 2);
    moter_model_free(model);
}

TEST(pictures_beside_the_model_stand_in_unless_a_shader_is_found)
{
    static const struct {
        const char *shaders[3];
        uint32_t widths[3], warnings; /* a width of 0 is a checker */
    } CASES[] = {
        {{"", "", ""}, {2, 3, 1}, 0},
        {{"junk", "junk", "junk"}, {2, 3, 1}, 3},
        {{"junk", "", "a"}, {0, 3, 1}, 1},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *const *names = CASES[i].shaders;
        const md3_fixture spec = {
            .surfaces = {{"body", {names[0]}}, {"glass", {names[1]}}, {"rest", {names[2]}}}};
        const moter_file files[] = {
            md3_file(&memory, "a.md3", spec), plain_picture(&memory, "a.png", 1),
            plain_picture(&memory, "Body.png", 2), plain_picture(&memory, "a_glass.png", 3)};
        moter_model *model = must_load(files, COUNT_OF(files), nullptr);
        for (size_t k = 0; k < 3; k++) {
            const moter_texture *texture = model->parts->surfaces[k].materials->texture;
            assert_int_equal(texture->origin == MOTER_TEXTURE_FILE ? texture->image.width : 0,
                             CASES[i].widths[k]);
        }
        assert_int_equal(model->warnings.count, CASES[i].warnings);
        moter_model_free(model);
    }
}

TEST(other_skins_neither_hide_the_models_own_nor_stop_the_load)
{
    const moter_file files[] = {
        two_surfaces(),
        plain_picture(&memory, "a.png", 1),
        plain_picture(&memory, "b.png", 1),
        text_file("gun_red.skin", "grip,a.png"),
        text_file("gun_blue.skin", "grip a.png"),
        text_file("gun_odd.skin", "\xff\xfe!"),
        text_file("gun_flash_red.skin", "flash,red"),
    };
    moter_model *model = must_load(files, COUNT_OF(files), nullptr);
    assert_int_equal(model->skins.count, 2);
    assert_string_equal(worn(model, 1, 0), "b.png");
    assert_string_equal(worn(model, 1, 1), "a.png");
    assert_int_equal(model->warnings.count, 2);
    assert_contains(model->warnings.items[0], "gun_blue.skin fits no surface");
    assert_contains(model->warnings.items[1], "gun_odd.skin cannot be read");
    moter_model_free(model);
}

TEST(an_animation_cfg_that_fits_gives_a_lone_models_clips)
{
    const moter_file files[] = {
        bare(6),
        text_file("animation.cfg", "nonsegmented\n0 4 2 20 // IDLE1 (x)\n4 -2 0 5 // DROP"),
        text_file("lower.md3", "")};
    moter_model *model = must_load(files, 2, nullptr);
    const moter_clip *idle = model->clips, *drop = idle + 1;
    assert_string_equal(idle->name, "IDLE1");
    assert_true(idle->frame_count == 4 && idle->loop_count == 2 && idle->rate == 20);
    assert_true(drop->first_frame == 4 && drop->reversed && drop->loop_count == 0);
    moter_model_free(model);

    /* Beside a player's legs, or with too few frames, the rows are another model's. */
    for (uint32_t has_legs = 0; has_legs < 2; has_legs++) {
        model = must_load((moter_file[]){bare(5 + has_legs), files[1], files[2]}, 2 + has_legs,
                          nullptr);
        assert_string_equal(model->clips->name, "all");
        moter_model_free(model);
    }
}

RUN_TESTS(cmocka_unit_test(shape_arrives_upright_and_counter_clockwise),
          cmocka_unit_test(tag_turned_left_carries_forward_to_the_left),
          cmocka_unit_test(file_with_only_tags_loads),
          cmocka_unit_test(surface_with_no_triangles_needs_no_texture),
          cmocka_unit_test(surface_frame_count_holds_only_where_the_data_agrees),
          cmocka_unit_test(damage_is_named), cmocka_unit_test(every_cut_is_refused),
          cmocka_unit_test(damaged_files_load_or_are_refused),
          cmocka_unit_test(own_shaders_are_skins_that_wrap_around),
          cmocka_unit_test(named_skins_put_the_default_first_and_skip_other_models),
          cmocka_unit_test(numbered_skins_count_upward_and_can_hide_a_surface),
          cmocka_unit_test(scripts_give_the_picture_and_how_it_blends),
          cmocka_unit_test(script_behind_the_authors_folders_flips_pictures_on_both_sides),
          cmocka_unit_test(numbered_scripts_differ_and_the_editors_picture_is_the_last_resort),
          cmocka_unit_test(pictures_beside_the_model_stand_in_unless_a_shader_is_found),
          cmocka_unit_test(other_skins_neither_hide_the_models_own_nor_stop_the_load),
          cmocka_unit_test(an_animation_cfg_that_fits_gives_a_lone_models_clips))
