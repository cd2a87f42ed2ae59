/* What the games need of MD3, MD2 and MDL, checked in the bytes. */
#include "base/vector.h"
#include "formats/quake/md2.h"
#include "formats/quake/quake.h"
#include "image/palette.h"
#include "model/model.h"
#include "support/generated.h"
#include "support/md3_fixture.h"
#include "support/quake_fixture.h"

/* Saves the model, frees it, and returns the file. `notes` gets all that the report has to say. */
static const uint8_t *write_out(sandbox *box, moter_model *model, const char *name,
                                const char **notes)
{
    moter_save_report report = must_save(box, model, name, nullptr);
    const char *text = "";
    for (uint32_t i = 0; i < report.dropped.count + report.warnings.count; i++) {
        text = arena_printf(&box->memory, "%s%s\n", text,
                            i < report.dropped.count
                                ? report.dropped.items[i]
                                : report.warnings.items[i - report.dropped.count]);
    }
    if (notes) {
        *notes = text;
    }
    moter_save_report_free(&report);
    moter_model_free(model);
    return sandbox_read(box, name).data;
}

static moter_model *scaled(moter_model *model, float scale)
{
    const moter_part *part = model->parts;
    for (size_t i = 0; i < (size_t)part->frame_count * part->vertex_count; i++) {
        part->positions[i] = vec3_scale(part->positions[i], scale);
    }
    model->scale = scale;
    require(model_validate(model, nullptr));
    return model;
}

static moter_error refusal(sandbox *box, moter_model *model, const char *name)
{
    moter_error error;
    require(!moter_model_save(model, sandbox_path(box, name), nullptr, nullptr, &error));
    assert_string_equal(must_run(box, "ls").output, "");
    moter_model_free(model);
    return error;
}

TEST(md3_surfaces_stay_within_what_ioquake3_draws)
{
    sandbox box = sandbox_open();
    const uint8_t *file = write_out(&box, generate_model(1, 30, DRESS_TEXTURE), "m.md3", nullptr);
    assert_int_equal(load_u32(file + 84), 4); /* 3600 vertices */
    const uint8_t *surface = file + load_u32(file + 100);
    for (int i = 0; i < 4; i++, surface += load_u32(surface + 104)) {
        assert_in_range(load_u32(surface + 80), 3, 999);
        assert_in_range(load_u32(surface + 84), 1, 1999);
        assert_string_equal(surface + 4,
                            i ? arena_printf(&box.memory, "sheet_part%d", i + 1) : "sheet");
    }
    assert_int_equal(surface - file, sandbox_read(&box, "m.md3").size);
    moter_model *original = generate_model(1, 30, DRESS_TEXTURE), *read = must_open(&box, "m.md3");
    assert_near(largest_corner_gap(original->parts, read->parts), 0, sqrt(3) / 128);
    moter_model_free(original);
    moter_model_free(read);
    sandbox_close(&box);
}

TEST(md3_refuses_to_wrap_and_names_a_scale_that_fits)
{
    sandbox box = sandbox_open();
    assert_contains(refusal(&box, scaled(generate_model(1, 2, DRESS_TEXTURE), 20), "m.md3").message,
                    "reaches 1800 units from its origin, and MD3 only 512; --scale 4 would fit");
    sandbox_close(&box);
}

TEST(md3_names_the_scale_that_saves_a_tiny_model)
{
    sandbox box = sandbox_open();
    const char *notes = nullptr;
    write_out(&box, scaled(generate_model(1, 2, DRESS_TEXTURE), 0.01f), "m.md3", &notes);
    assert_contains(notes, "use --scale 0.5\n");
    write_out(&box, scaled(generate_model(1, 2, DRESS_TEXTURE), 0.5f), "m.md3", &notes);
    assert_string_equal(notes, "");
    sandbox_close(&box);
}

TEST(md3_normals_err_by_under_a_degree)
{
    sandbox box = sandbox_open();
    moter_model *model = generate_model(1, 10, DRESS_TEXTURE);
    const moter_part *part = model->parts;
    uint64_t seed = 7;
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        part->normals[i] =
            normal_pack((moter_vec3){random_between(&seed, -1, 1), random_between(&seed, -1, 1),
                                     random_between(&seed, -1, 1)});
    }
    require(moter_model_save(model, sandbox_path(&box, "m.md3"), nullptr, nullptr, nullptr));
    moter_model *read = must_open(&box, "m.md3");
    for (uint32_t i = 0; i < 3 * part->triangle_count; i++) {
        const moter_vec3 found = normal_unpack(read->parts->normals[read->parts->indices[i]]);
        assert_near(vec3_length(vec3_sub(found, normal_unpack(part->normals[part->indices[i]]))), 0,
                    0.02);
    }
    moter_model_free(model);
    moter_model_free(read);
    sandbox_close(&box);
}

static moter_model *open_player(sandbox *box)
{
    moter_file files[PLAYER_FILE_COUNT];
    player_files(&box->memory, files);
    for (size_t i = 0; i < PLAYER_FILE_COUNT; i++) {
        sandbox_write(box, files[i]);
    }
    return must_open(box, PLAYER_FOLDER);
}

TEST(a_player_becomes_one_mesh_with_its_parts_and_tags_in_place)
{
    sandbox box = sandbox_open();
    moter_model *player = open_player(&box);
    require(moter_model_save(player, sandbox_path(&box, "m.md3"), nullptr, nullptr, nullptr));
    moter_model *flat = must_open(&box, "m.md3");
    assert_int_equal(flat->part_count, 1);
    assert_int_equal(flat->clip_count, player->clip_count);
    assert_string_equal(flat->parts->tags[2].name, "tag_head");

    moter_action parts = {}, joined = {};
    require(moter_action_play(&parts, player, "BOTH_DEATH2", 0, 0, nullptr));
    require(moter_action_play(&joined, flat, "BOTH_DEATH2", 0, 0, nullptr));
    moter_stance stance;
    moter_action_stance(&parts, player, 9, &stance);
    const uint32_t frame = moter_action_pose(&joined, 0, 9).frame_a;
    const moter_part *head = &player->parts[2], *whole = flat->parts;
    const moter_vec3 nose = place_point(&stance.placements[2], head->positions[head->indices[1]]);
    const uint32_t corner = 3 * (whole->triangle_count - head->triangle_count) + 1;
    assert_vec3(part_positions(whole, frame)[whole->indices[corner]], nose.x, nose.y, nose.z, 1e-4);
    const moter_vec3 neck = stance.placements[2].origin, side = stance.placements[2].axes[0];
    assert_vec3(whole->tags[2].frames[frame].origin, neck.x, neck.y, neck.z, 1e-4);
    assert_vec3(whole->tags[2].frames[frame].axes[0], side.x, side.y, side.z, 1e-4);
    moter_model_free(player);
    moter_model_free(flat);
    sandbox_close(&box);
}

TEST(a_player_s_two_chosen_clips_become_one)
{
    sandbox box = sandbox_open();
    moter_model *player = open_player(&box);
    const moter_save_options both = {.clip = "LEGS_WALK+TORSO_ATTACK"};
    require(moter_model_save(player, sandbox_path(&box, "m.md2"), &both, nullptr, nullptr));
    moter_model *flat = must_open(&box, "m.md2");
    assert_int_equal(flat->parts->frame_count, 2);
    assert_int_equal(flat->clip_count, 1);
    assert_string_equal(flat->clips->name, "LEGS_WALK+TORSO_ATTACK");
    moter_model_free(player);
    moter_model_free(flat);
    sandbox_close(&box);
}

TEST(md2_commands_draw_the_same_as_its_triangles)
{
    sandbox box = sandbox_open();
    const uint8_t *file = write_out(&box, generate_model(1, 3, DRESS_MATERIALS), "m.md2", nullptr);
    uint32_t header[MD2_HEADER_FIELDS];
    for (size_t i = 0; i < MD2_HEADER_FIELDS; i++) {
        header[i] = load_u32(file + 4 * i);
    }
    assert_int_equal(header[MD2_END_AT], sandbox_read(&box, "m.md2").size);
    assert_int_equal(header[MD2_COMMAND_WORDS], 10 * 18 + 1);
    assert_int_equal(load_u32(file + header[MD2_END_AT] - 4), 0);
    assert_in_range(header[MD2_SKIN_HEIGHT], 1, 480);
    for (size_t i = 0; i < 3 * 18; i++) {
        const uint8_t *listed = file + header[MD2_TRIANGLES_AT] + i / 3 * 12 + i % 3 * 2;
        const uint8_t *command = file + header[MD2_COMMANDS_AT] + i / 3 * 40,
                      *corner = command + 4 + i % 3 * 12;
        const uint8_t *texel = file + header[MD2_UVS_AT] + 4 * load_u16(listed + 6);
        assert_int_equal(load_u32(command), 3);
        assert_int_equal(load_u32(corner + 8), load_u16(listed));
        assert_near(load_f32(corner) * (float)header[MD2_SKIN_WIDTH], load_i16(texel) + 0.5, 1e-3);
        assert_near(load_f32(corner + 4) * (float)header[MD2_SKIN_HEIGHT],
                    load_i16(texel + 2) + 0.5, 1e-3);
    }
    assert_string_equal(file + header[MD2_FRAMES_AT] + MD2_FRAME_NAME_AT, "walk 2_01");
    sandbox_close(&box);
}

TEST(md2_gives_up_creases_before_it_refuses_a_model)
{
    sandbox box = sandbox_open();
    assert_contains(refusal(&box, generate_model(1, 45, DRESS_TEXTURE), "m.md2").message,
                    "has 2116 vertices, and Quake 2 loads at most 2048");
    const char *notes = nullptr;
    const uint8_t *file = write_out(&box, generate_model(1, 44, DRESS_TEXTURE), "m.md2", &notes);
    assert_int_equal(load_u32(file + 4 * MD2_VERTICES), 45 * 45);
    assert_contains(notes, "the sharp shading of edges");
    sandbox_close(&box);
}

TEST(a_skin_is_named_from_the_game_s_folder)
{
    sandbox box = sandbox_open();
    must_run(&box, "mkdir -p baseq2/models/fox");
    const char *name = "baseq2/models/fox/tris.md2";
    const uint8_t *file = write_out(&box, generate_model(1, 2, DRESS_TEXTURE), name, nullptr);
    assert_string_equal(file + load_u32(file + 4 * MD2_SKINS_AT), "models/fox/tris.tga");
    assert_int_equal(sandbox_picture(&box, "baseq2/models/fox/tris.tga").width, 32);
    sandbox_close(&box);
}

TEST(an_md2_whose_names_tell_its_clips_needs_no_settings)
{
    sandbox box = sandbox_open();
    const buffer md2 = md2_build(&box.memory, (md2_fixture){.frames = "run1|run2|death1"});
    write_out(&box, must_load((moter_file[]){built_file("in.md2", md2)}, 1, nullptr), "m.md2",
              nullptr);
    assert_string_equal(must_run(&box, "ls").output, "m.md2\n");
    sandbox_close(&box);
}

TEST(an_mdl_keeps_its_flags_groups_seams_and_glow)
{
    sandbox box = sandbox_open();
    const mdl_fixture spec = {"a1|b1|b2",
                              1,
                              2,
                              .skin_count = 2,
                              .skin_group_count = 2,
                              .times = {0.25f, 0.75f},
                              .first_color = 210,
                              .flags = 8};
    const moter_file in = built_file("in.mdl", mdl_build(&box.memory, spec));
    const uint8_t *file = write_out(&box, must_load(&in, 1, nullptr), "m.mdl", nullptr);
    assert_int_equal(sandbox_read(&box, "m.mdl").size, in.bytes.size);
    assert_memory_equal(file + 8, in.bytes.data + 8, 24);   /* the grid */
    assert_memory_equal(file + 36, in.bytes.data + 36, 44); /* the eye, counts and flags */
    assert_memory_equal(file + 84, in.bytes.data + 84, 16 + 2 * 32 + 4 + 32); /* the skins */
    sandbox_close(&box);
}

TEST(an_mdl_skin_neither_glows_nor_gets_painted_over)
{
    sandbox box = sandbox_open();
    moter_model *model = generate_model(1, 2, DRESS_TEXTURE);
    const moter_image *image = &model->textures[0]->image;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        image->pixels[i] = (moter_color){255, 255, 255, 255};
    }
    const char *notes = nullptr;
    const uint8_t *file = write_out(&box, model, "m.mdl", &notes);
    assert_int_equal(load_u32(file + 52), 256);
    assert_int_equal(file[88], 0);
    assert_int_equal(file[89], 15); /* the lightest grey; white itself is fullbright */
    assert_contains(notes, "the colours that Quake's palette lacks");
    sandbox_close(&box);
}

static moter_model *open_gun(sandbox *box, const char *texture)
{
    const md3_fixture spec = {.surfaces = {{"a", {"models/gun/steel.tga"}}}};
    sandbox_write(box, md3_file(&box->memory, "in/gun.md3", spec));
    sandbox_write(box, plain_picture(&box->memory, "in/steel.png", 3));
    return moter_model_load(sandbox_path(box, "in/gun.md3"),
                            &(moter_load_options){.texture = texture}, nullptr);
}

TEST(a_shader_keeps_its_name_where_that_still_leads_to_the_picture)
{
    static const char *const CASES[][2] = {{"out/m.md3", "models/gun/steel.tga"},
                                           {"q3/models/gun/m.md3", "models/gun/steel.tga"},
                                           {"q3/models/new/m.md3", "models/new/m.png"},
                                           {"taken/m.md3", "m.png"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        sandbox box = sandbox_open();
        must_run(&box, "mkdir -p out q3/models/gun q3/models/new taken && touch taken/steel.tga");
        const char *notes = nullptr;
        write_out(&box, open_gun(&box, nullptr), CASES[i][0], &notes);
        assert_int_equal(strstr(notes, "name 'models/gun/steel.tga'") != nullptr, i > 1);
        moter_model *read = must_open(&box, CASES[i][0]);
        assert_string_equal(read->parts->surfaces->materials->name, CASES[i][1]);
        assert_int_equal(read->parts->surfaces->materials->texture->image.width, 3);
        moter_model_free(read);
        write_out(&box, open_gun(&box, sandbox_path(&box, "in/steel.png")), "n.md3", &notes);
        assert_contains(notes, "(it is 'n.png' now)");
        sandbox_close(&box);
    }
}

TEST(an_md2_keeps_its_skins_names_and_a_player_reports_them)
{
    sandbox box = sandbox_open();
    const buffer md2 =
        md2_build(&box.memory, (md2_fixture){.skins = "models/a/skin.pcx|models/a/pain.pcx"});
    const moter_file files[] = {built_file("in.md2", md2),
                                picture_file(&box.memory, "skin.pcx", 8, 4),
                                picture_file(&box.memory, "pain.pcx", 8, 4)};
    const char *notes = nullptr;
    const uint8_t *file =
        write_out(&box, must_load(files, COUNT_OF(files), nullptr), "m.md2", &notes);
    assert_string_equal(file + load_u32(file + 4 * MD2_SKINS_AT) + 64, "models/a/pain.pcx");
    assert_string_equal(must_run(&box, "ls").output, "m.md2\npain.pcx\nskin.pcx\n");
    assert_string_equal(notes, "");
    write_out(&box, open_player(&box), "p.md3", &notes);
    assert_contains(notes, "the skin name 'red' (it is '1' now)");
    sandbox_close(&box);
}

TEST(a_chosen_group_stays_one_and_other_formats_report_flags_and_sides)
{
    sandbox box = sandbox_open();
    const mdl_fixture spec = {"a1|b1|b2", 1, 2, .skin_count = 1, .times = {0.25f, 0.75f},
                              .flags = 8};
    const moter_file in = built_file("in.mdl", mdl_build(&box.memory, spec));
    moter_model *model = must_load(&in, 1, nullptr);
    require(moter_model_save(model, sandbox_path(&box, "m.mdl"),
                             &(moter_save_options){.clip = "1-2"}, nullptr, nullptr));
    assert_int_equal(load_u32(sandbox_read(&box, "m.mdl").data + 68), 1);
    const char *notes = nullptr;
    write_out(&box, model, "m.mesh3danimx", &notes);
    assert_contains(notes, "the MDL's flags");
    assert_contains(notes, "the hiding of back faces");
    sandbox_close(&box);
}

TEST(a_model_of_only_tags_gives_an_empty_obj_and_a_warning)
{
    sandbox box = sandbox_open();
    const moter_file in = md3_file(&box.memory, "in.md3", (md3_fixture){.tags = {"tag_a"}});
    const char *notes = nullptr;
    write_out(&box, must_load(&in, 1, nullptr), "m.obj", &notes);
    assert_contains(notes, "no triangles");
    sandbox_close(&box);
}

RUN_TESTS(cmocka_unit_test(md3_surfaces_stay_within_what_ioquake3_draws),
          cmocka_unit_test(md3_refuses_to_wrap_and_names_a_scale_that_fits),
          cmocka_unit_test(md3_names_the_scale_that_saves_a_tiny_model),
          cmocka_unit_test(md3_normals_err_by_under_a_degree),
          cmocka_unit_test(a_player_becomes_one_mesh_with_its_parts_and_tags_in_place),
          cmocka_unit_test(a_player_s_two_chosen_clips_become_one),
          cmocka_unit_test(md2_commands_draw_the_same_as_its_triangles),
          cmocka_unit_test(md2_gives_up_creases_before_it_refuses_a_model),
          cmocka_unit_test(a_skin_is_named_from_the_game_s_folder),
          cmocka_unit_test(an_md2_whose_names_tell_its_clips_needs_no_settings),
          cmocka_unit_test(an_mdl_keeps_its_flags_groups_seams_and_glow),
          cmocka_unit_test(an_mdl_skin_neither_glows_nor_gets_painted_over),
          cmocka_unit_test(a_shader_keeps_its_name_where_that_still_leads_to_the_picture),
          cmocka_unit_test(an_md2_keeps_its_skins_names_and_a_player_reports_them),
          cmocka_unit_test(a_chosen_group_stays_one_and_other_formats_report_flags_and_sides),
          cmocka_unit_test(a_model_of_only_tags_gives_an_empty_obj_and_a_warning))
