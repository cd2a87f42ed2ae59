#include "base/buffer.h"
#include "base/vector.h"
#include "formats/files/files.h"
#include "model/model.h"
#include "support/check.h"
#include "support/fuzz.h"
#include "support/md3_fixture.h"

#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
#define LIFTED(z) "v 0 0 " #z "\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"

static moter_model *load_text(const char *text)
{
    return must_load((moter_file[]){text_file("m.obj", text)}, 1, nullptr);
}

static moter_error refuse_text(const char *text)
{
    return must_refuse((moter_file[]){text_file("m.obj", text)}, 1, nullptr);
}

static moter_model *load_folder(const moter_file *files, size_t count, moter_error *error)
{
    file_set set = {files, count};
    const moter_files in_memory = file_set_files(&set);
    return moter_model_load("s", &(moter_load_options){.files = &in_memory}, error);
}

TEST(corners_choose_their_own_uvs_and_normals)
{
    moter_model *model = load_text(SQUARE "vt 0 0\nvt 0.5 0.25\nvn 0 0 2\nvn 1 0 0\n"
                                          "f 1/1/1 2/2/1 3/1/1\nf -4/-1/-2 -2/1/2 -1//1\n");
    const moter_part *part = model->parts;
    assert_int_equal(part->vertex_count, 6);
    assert_vec3(part->positions[part->indices[4]], 1, 1, 0, 0);
    assert_vec3(normal_unpack(part->normals[part->indices[4]]), 1, 0, 0, 0);
    assert_vec3(normal_unpack(part->normals[part->indices[2]]), 0, 0, 1, 0);
    assert_near(part->uvs[part->indices[3]].y, 0.75, 0);
    assert_true(part->surfaces->materials->two_sided);
    moter_model_free(model);
}

TEST(a_concave_polygon_is_cut_inside_its_outline)
{
    moter_model *model = load_text("v 0 2 0\nv 0 0 0\nv 2 0 0\nv 2 2 0\nv 1 0.5 0\nf 1 2 3 4 5\n");
    const moter_part *part = model->parts;
    assert_int_equal(part->triangle_count, 3);
    double area = 0;
    for (const uint32_t *at = part->indices; at < part->indices + 9; at += 3) {
        const float twice =
            triangle_normal(part->positions[at[0]], part->positions[at[1]], part->positions[at[2]])
                .z;
        require(twice > 0);
        area += twice / 2;
    }
    assert_near(area, 2.5, 0);
    moter_model_free(model);
}

TEST(a_closed_mesh_is_one_sided)
{
    moter_model *model =
        load_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4");
    assert_false(model->parts->surfaces->materials->two_sided);
    moter_model_free(model);
}

TEST(files_as_exporters_write_them_read_like_clean_ones)
{
    static const char *const FILES[] = {
        "\xef\xbb\xbf#\r\nv 0 0 0\r\n\r\nv  1\t0 0 1.0\r\nv 1 1,5 0 # t\r\ns off\r\nf 1 2 3\r\n",
        "v 0 0 0\rv 1 0 0\rv 1 15e-1 0\rf 1 \\\r 2 \\\r\n3",
        "f 1/1/1 2/2/2 3/3/3\nv 0 0 0\nv 1 0 0\nv 1 1.5 0\n",
        "v 0 0 0\nv 1 0 0\nv 1 1.5 0\nvn -nan -nan -nan\nf 1//1 2//1 3//1\n",
    };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        moter_model *model = load_text(FILES[i]);
        assert_int_equal(model->parts->triangle_count, 1);
        assert_int_equal(model->warnings.count, 0);
        assert_vec3(model->parts->positions[model->parts->indices[2]], 1, 1.5f, 0, 0);
        assert_vec3(normal_unpack(*model->parts->normals), 0, 0, 1, 0);
        moter_model_free(model);
    }
}

TEST(a_mistake_is_named_with_its_line)
{
    assert_contains(refuse_text(SQUARE "f 1 2 5\n").message,
                    "m.obj:5: a face uses vertex 5, but the file has only 4");
    assert_contains(refuse_text(SQUARE "f 1 2 -5\n").message, "m.obj:5: a face uses vertex -5");
    assert_contains(refuse_text(SQUARE "f 0 1 2\n").message, "m.obj:5: a face uses vertex 0");
    assert_contains(refuse_text(SQUARE "v 1 2").message, "m.obj:5: the line ends here");
    assert_contains(refuse_text("v 0 0 0\nv 1 nan 0\n").message, "m.obj:2: found 'nan'");
    assert_contains(refuse_text(SQUARE "l 1 2\n").message, "no faces");
}

TEST(faces_are_grouped_by_the_materials_of_the_mtl_file)
{
    arena memory = {};
    const moter_file files[] = {
        text_file("m.obj", "mtllib my set.mtl\n" SQUARE
                           "usemtl glass\nf 1 2 3\nusemtl wood\nf 1 3 4\nusemtl glass\nf 2 3 4\n"),
        text_file("my set.mtl", "newmtl wood\nKd 0.8 0.8 0.8\nmap_Kd -bm 1 -clamp on old wood.png\n"
                                "newmtl glass\nKd 1 0.2 0\nd 0.4\n"),
        plain_picture(&memory, "old wood.png", 3)};
    moter_model *model = must_load(files, COUNT_OF(files), nullptr);
    const moter_surface *surfaces = model->parts->surfaces;
    assert_int_equal(model->parts->surface_count, 2);
    assert_int_equal(surfaces[0].triangle_count, 2);
    assert_memory_equal(&surfaces[0].materials->color, ((uint8_t[]){255, 51, 0, 102}), 4);
    assert_int_equal(surfaces[0].materials->alpha, MOTER_ALPHA_BLEND);
    assert_int_equal(surfaces[1].materials->color.r, 255);
    assert_int_equal(surfaces[1].materials->texture->image.width, 3);
    assert_int_equal(surfaces[1].materials->wrap[0], MOTER_WRAP_CLAMP);
    moter_model_free(model);
    assert_in_range(count_refused_mutants(files, COUNT_OF(files), 0, 1, 400), 50, 399);
    assert_int_equal(count_refused_mutants(files, COUNT_OF(files), 1, 2, 200), 0);
    arena_free(&memory);
}

TEST(a_sequence_plays_in_numeric_order)
{
    const moter_file files[] = {text_file("s/cloth_10_v2.obj", LIFTED(10) "f 1 2 3 4\n"),
                                text_file("s/cloth_8_v2.obj", LIFTED(8) "f 1 2 3 4\n"),
                                text_file("s/cloth_009_v2.obj", LIFTED(9) "f  -4 -3 -2 -1"),
                                text_file("s/notes.txt", "")};
    moter_model *model = load_folder(files, COUNT_OF(files), nullptr);
    require(model);
    assert_int_equal(model->parts->frame_count, 3);
    assert_int_equal(model->warnings.count, 0);
    assert_near(model->clips->rate, 24, 0);
    for (uint32_t frame = 0; frame < 3; frame++) {
        assert_near(part_positions(model->parts, frame)->z, 8 + frame, 0);
    }
    moter_model_free(model);
}

TEST(a_missing_file_or_a_stray_one_is_pointed_out)
{
    const moter_file files[] = {
        text_file("s/0.obj", SQUARE "f 1 2 3"), text_file("s/1.obj", SQUARE "f 1 2 3"),
        text_file("s/3.obj", SQUARE "f 1 2 3"), text_file("s/floor.obj", "")};
    moter_model *model = load_folder(files, COUNT_OF(files), nullptr);
    require(model && model->warnings.count == 2);
    assert_string_equal(model->warnings.items[0], "floor.obj is not part of the sequence");
    assert_string_equal(model->warnings.items[1], "the numbers jump from 1.obj to 3.obj");
    moter_model_free(model);
}

TEST(the_first_file_whose_mesh_differs_is_named_with_how)
{
    static const char *const CASES[][2] = {
        {SQUARE "v 2 2 2\nf 1 2 3", "it has 5 vertices, but 0.obj has 4"},
        {SQUARE "f 1 2 3\nf 1 3 4", "it has 2 faces, but 0.obj has 1"},
        {SQUARE "f 1 2 3 4", "face 1 has 4 corners, but in 0.obj it has 3"},
        {SQUARE "f 1 2 4", "face 1 uses vertex 4 where 0.obj uses 3"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const moter_file files[] = {
            text_file("s/0.obj", SQUARE "f 1 2 3"), text_file("s/1.obj", SQUARE "f 1 2 3"),
            text_file("s/2.obj", CASES[i][0]), text_file("s/3.obj", "v 0 0 0")};
        moter_error error;
        require(!load_folder(files, COUNT_OF(files), &error));
        assert_contains(error.message, "s/2.obj: ");
        assert_contains(error.message, CASES[i][1]);
    }
}

TEST(normals_that_are_numbered_afresh_in_each_file_are_computed)
{
    const moter_file files[] = {
        text_file("s/0.obj", SQUARE "vn 1 0 0\nf 1//1 2//1 3//1"),
        text_file("s/1.obj", SQUARE "vn 0 1 0\nvn 1 0 0\nf 1//2 2//2 3//1")};
    moter_model *model = load_folder(files, COUNT_OF(files), nullptr);
    require(model);
    assert_vec3(normal_unpack(*part_normals(model->parts, 1)), 0, 0, 1, 0);
    moter_model_free(model);
}

TEST(times_are_ordered_as_decimals_and_counters_as_whole_numbers)
{
    static const char *const NAMES[][3] = {{"s/t_0.1.obj", "s/t_0.25.obj", "s/t_0.5.obj"},
                                           {"s/t_0.9.obj", "s/t_1.0.obj", "s/t_1.1.obj"},
                                           {"s/9.5.obj", "s/10.obj", "s/10.5.obj"},
                                           {"s/take2.9.obj", "s/take2.10.obj", "s/take2.11.obj"}};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        const moter_file files[] = {text_file(NAMES[i][0], LIFTED(0) "f 1 2 3"),
                                    text_file(NAMES[i][1], LIFTED(1) "f 1 2 3"),
                                    text_file(NAMES[i][2], LIFTED(2) "f 1 2 3")};
        moter_model *model = load_folder(files, COUNT_OF(files), nullptr);
        require(model && model->parts->frame_count == 3);
        assert_int_equal(model->warnings.count, i == 0); /* whose steps are uneven */
        for (uint32_t frame = 0; frame < 3; frame++) {
            assert_near(part_positions(model->parts, frame)->z, frame, 0);
        }
        moter_model_free(model);
    }
}

TEST(vertices_that_no_face_uses_are_left_out)
{
    const moter_file files[] = {text_file("s/0.obj", "v 900 9 9 1 0 0\n" LIFTED(1) "f 2 3 5"),
                                text_file("s/1.obj", "v 900 9 9 1 0 0\n" LIFTED(2) "f 2 3 5")};
    moter_model *model = load_folder(files, COUNT_OF(files), nullptr);
    require(model && model->parts->vertex_count == 3 && model->warnings.count == 0);
    assert_vec3(model->parts->frame_bounds[1].max, 1, 1, 2, 0);
    assert_vec3(part_positions(model->parts, 1)[model->parts->indices[2]], 0, 1, 0, 0);
    assert_int_equal(model->parts->colors->g, 255);
    moter_model_free(model);
}

TEST(colours_and_materials_that_change_are_pointed_out)
{
#define FRAME(library, color, use) "mtllib " library "\nv 0 0 1 " color "\n" SQUARE "usemtl " use
    static const char *const CASES[][2] = {
        {FRAME("same.mtl", "1 0 0", "a") "\nf 1 2 3", nullptr},
        {FRAME("0.mtl", "0 1 0", "a") "\nf 1 2 3", "the vertex colours change"},
        {FRAME("0.mtl", "0 1 0", "a") "\nf  1 2 3", "the vertex colours change"},
        {FRAME("0.mtl", "1 0 0", "b") "\nf 1 2 3", "the materials change"},
        {FRAME("other.mtl", "1 0 0", "a") "\nf 1 2 3", "the materials change"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const moter_file files[] = {text_file("s/0.obj", FRAME("0.mtl", "1 0 0", "a") "\nf 1 2 3"),
                                    text_file("s/1.obj", CASES[i][0]),
                                    text_file("s/0.mtl", "# 0\nnewmtl a\nKd 1 0 0"),
                                    text_file("s/same.mtl", "# 1\nnewmtl a\nKd 1 0 0"),
                                    text_file("s/other.mtl", "newmtl a\nKd 0 0 1")};
        moter_model *model = load_folder(files, COUNT_OF(files), nullptr);
        require(model && model->warnings.count == (CASES[i][1] != nullptr));
        if (CASES[i][1]) {
            assert_contains(model->warnings.items[0], CASES[i][1]);
        }
        moter_model_free(model);
    }
}

TEST(groups_share_a_material_however_it_is_named)
{
    static const char *const FILES[] = {"mtllib m.mtl\n" SQUARE "o Head\nf 1 2 3\no Body\nf 1 3 4",
                                        "mtllib \"m.mtl\" # a\n" SQUARE
                                        "usemtl Red #2 # b\ng Head\nf 1 2 3\ng Body\nf 1 3 4"};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        const moter_file files[] = {text_file("m.obj", FILES[i]),
                                    text_file("m.mtl", "newmtl Red #2\nKd 1 0 0")};
        moter_model *model = must_load(files, COUNT_OF(files), nullptr);
        require(model->parts->surface_count == 2 && model->warnings.count == 0);
        assert_string_equal(model->parts->surfaces[1].name, "Body");
        assert_int_equal(model->parts->surfaces[1].materials->color.g, 0);
        moter_model_free(model);
    }
}

TEST(many_groups_become_one_surface_a_material)
{
    arena memory = {};
    buffer text = {.memory = &memory};
    for (int i = 0; i < 40; i++) {
        buffer_printf(&text, SQUARE "g %d\nusemtl %d\nf 1 2 3\n", i, i % 4 == 2);
    }
    moter_model *model = must_load(&(moter_file){"m.obj", buffer_contents(&text)}, 1, nullptr);
    assert_int_equal(model->parts->surface_count, 2);
    assert_int_equal(model->parts->surfaces[1].triangle_count, 10);
    moter_model_free(model);
    arena_free(&memory);
}

TEST(each_kind_of_line_that_is_passed_over_gets_a_warning)
{
    const moter_file files[] = {
        text_file("m.obj", "mtllib m.mtl\n" SQUARE "vt nan nan\nl 1 2\np 1\nl 2 3\nf 1 2\nf 1 2 3"),
        text_file("m.mtl", "newmtl a\nmap_d mask.png")};
    moter_model *model = must_load(files, COUNT_OF(files), nullptr);
    require(model->parts->triangle_count == 1 && model->warnings.count == 4);
    assert_contains(model->warnings.items[0], "'l'");
    assert_contains(model->warnings.items[1], "'p'");
    assert_contains(model->warnings.items[2], "fewer than three corners");
    assert_contains(model->warnings.items[3], "'mask.png' is ignored");
    moter_model_free(model);
    model = load_text(SQUARE "vt nan nan\nf 1/1 2/1 3/1");
    assert_contains(model->warnings.items[0], "not numbers");
    assert_near(model->parts->uvs->x, 0, 0);
    moter_model_free(model);
}

RUN_TESTS(cmocka_unit_test(corners_choose_their_own_uvs_and_normals),
          cmocka_unit_test(a_concave_polygon_is_cut_inside_its_outline),
          cmocka_unit_test(a_closed_mesh_is_one_sided),
          cmocka_unit_test(files_as_exporters_write_them_read_like_clean_ones),
          cmocka_unit_test(a_mistake_is_named_with_its_line),
          cmocka_unit_test(faces_are_grouped_by_the_materials_of_the_mtl_file),
          cmocka_unit_test(a_sequence_plays_in_numeric_order),
          cmocka_unit_test(a_missing_file_or_a_stray_one_is_pointed_out),
          cmocka_unit_test(the_first_file_whose_mesh_differs_is_named_with_how),
          cmocka_unit_test(normals_that_are_numbered_afresh_in_each_file_are_computed),
          cmocka_unit_test(times_are_ordered_as_decimals_and_counters_as_whole_numbers),
          cmocka_unit_test(vertices_that_no_face_uses_are_left_out),
          cmocka_unit_test(colours_and_materials_that_change_are_pointed_out),
          cmocka_unit_test(groups_share_a_material_however_it_is_named),
          cmocka_unit_test(many_groups_become_one_surface_a_material),
          cmocka_unit_test(each_kind_of_line_that_is_passed_over_gets_a_warning))
