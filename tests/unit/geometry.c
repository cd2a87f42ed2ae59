#include "base/vector.h"
#include "support/shapes.h"

static moter_vec3 corner_normal(const moter_part *part, uint32_t frame, uint32_t corner)
{
    return normal_unpack(part_normals(part, frame)[part->indices[corner]]);
}

/* A square that is flat in keyframe 0 and folded along its diagonal in keyframe 1. */
static moter_model *hinge(float degrees)
{
    moter_model *model = square_model(2);
    moter_vec3 *folded = part_positions(model->parts, 1);
    const float angle = degrees * (float)M_PI / 180;
    folded[2] = (moter_vec3){-cosf(angle), cosf(angle), folded[2].z + sqrtf(2) * sinf(angle)};
    return completed(model);
}

TEST(a_cube_gets_a_flat_normal_on_each_face)
{
    moter_model *model = completed(cube_model(2));
    const moter_part *part = model->parts;
    assert_int_equal(part->vertex_count, 24);
    assert_int_equal(part->split_count, 16);
    for (uint32_t corner = 0; corner < 36; corner++) {
        const uint32_t *face = part->indices + corner / 3 * 3;
        const moter_vec3 *at = part_positions(part, 1);
        const moter_vec3 flat = vec3_unit(triangle_normal(at[face[0]], at[face[1]], at[face[2]]));
        assert_vec3(corner_normal(part, 1, corner), flat.x, flat.y, flat.z, 1e-6);
    }
    moter_model_free(model);
}

TEST(a_gentle_fold_stays_smooth_with_normals_for_each_keyframe)
{
    moter_model *model = hinge(40);
    assert_int_equal(model->parts->vertex_count, 4);
    assert_vec3(corner_normal(model->parts, 0, 0), 0, 0, 1, 1e-6);
    assert_near(corner_normal(model->parts, 1, 0).z, cos(20 * M_PI / 180), 0.002);
    moter_model_free(model);
}

TEST(a_fold_that_is_sharp_only_in_a_later_keyframe_is_a_crease)
{
    moter_model *model = hinge(60);
    assert_int_equal(model->parts->vertex_count, 6);
    assert_vec3(corner_normal(model->parts, 1, 0), 0, 0, 1, 1e-6);
    assert_near(corner_normal(model->parts, 1, 3).z, 0.5, 0.002);
    moter_model_free(model);
}

TEST(a_triangle_with_no_area_gets_a_usable_normal)
{
    moter_model *model = completed(blank_model(1, 1, 1));
    assert_near(vec3_length(corner_normal(model->parts, 0, 0)), 1, 1e-6);
    moter_model_free(model);
}

TEST(a_seam_splits_only_the_vertices_that_disagree_and_shows_no_edge)
{
    moter_model *model = hinge(40);
    moter_part *part = model->parts;
    arena scratch = {};
    const uint32_t *keys =
        part_split_vertices(model->memory, &scratch, part, (uint32_t[]){10, 11, 13, 20, 13, 12});
    assert_int_equal(part->vertex_count, 5);
    assert_memory_equal(part->indices, ((uint32_t[]){0, 1, 3, 4, 3, 2}), 6 * sizeof(uint32_t));
    assert_memory_equal(keys, ((uint32_t[]){10, 11, 12, 13, 20}), 5 * sizeof *keys);
    assert_int_equal(part_original_vertex(part, 4), 0);
    for (uint32_t frame = 0; frame < 2; frame++) {
        assert_vec3(part_positions(part, frame)[4], -1, -1, (float)frame / -100, 0);
        assert_int_equal(part_normals(part, frame)[4], part_normals(part, frame)[0]);
    }
    arena_free(&scratch);
    moter_model_free(model);
}

TEST(a_copy_of_a_copy_leads_back_to_the_files_vertex)
{
    moter_model *model = completed(cube_model(1));
    moter_part *part = model->parts;
    uint32_t keys[36];
    for (uint32_t corner = 0; corner < 36; corner++) {
        keys[corner] = corner;
    }
    arena scratch = {};
    require(part_split_vertices(model->memory, &scratch, part, keys));
    assert_int_equal(part->vertex_count, 36);
    for (uint32_t vertex = 0; vertex < 36; vertex++) {
        const uint32_t original = part_original_vertex(part, vertex);
        assert_in_range(original, 0, 7);
        assert_memory_equal(&part->positions[vertex], &part->positions[original],
                            sizeof(moter_vec3));
    }
    arena_free(&scratch);
    moter_model_free(model);
}

TEST(only_a_closed_shell_that_always_faces_outward_is_solid)
{
    moter_model *model = completed(cube_model(2));
    moter_part *part = model->parts;
    assert_true(part_is_solid(part));

    part->triangle_count--;
    assert_false(part_is_solid(part));
    part->triangle_count++;

    for (uint32_t vertex = 0; vertex < part->vertex_count; vertex++) {
        part_positions(part, 1)[vertex].x *= -1;
    }
    assert_false(part_is_solid(part));
    moter_model_free(model);
}

TEST(a_small_inward_shell_beside_a_large_outward_one_is_not_solid)
{
    moter_model *cube = cube_model(1), *pair = blank_model(1, 16, 24);
    for (uint32_t i = 0; i < 72; i++) {
        pair->parts->indices[i] = cube->parts->indices[i % 36] + i / 36 * 8;
    }
    for (int sign = 1; sign >= -1; sign -= 2) {
        for (uint32_t i = 0; i < 16; i++) {
            pair->parts->positions[i] =
                vec3_scale(cube->parts->positions[i % 8], i < 8 ? 10 : (float)sign);
        }
        assert_int_equal(part_is_solid(pair->parts), sign > 0);
    }
    moter_model_free(cube);
    moter_model_free(pair);
}

TEST(the_validator_measures_every_keyframe)
{
    moter_model *model = blank_model(2, 7, 0);
    part_positions(model->parts, 1)[2] = (moter_vec3){-3, 4, 0};
    part_positions(model->parts, 1)[6] = (moter_vec3){1, 0, -5};
    require(model_validate(model, nullptr));
    assert_vec3(model->parts->frame_bounds[0].max, 0, 0, 0, 0);
    assert_vec3(model->parts->frame_bounds[1].min, -3, 0, -5, 0);
    assert_vec3(model->parts->frame_bounds[1].max, 1, 4, 0, 0);
    moter_model_free(model);
}

static void assert_refused(moter_model *model, const char *cause)
{
    moter_error error = {};
    assert_false(model_validate(model, &error));
    assert_int_equal(error.status, MOTER_ERROR_MALFORMED);
    assert_contains(error.message, cause);
    moter_model_free(model);
}

#define REFUSED_WITH(damage, cause)           \
    do {                                      \
        moter_model *model = square_model(3); \
        model->damage;                        \
        assert_refused(model, cause);         \
    } while (0)

TEST(the_validator_names_each_broken_promise)
{
    REFUSED_WITH(parts->indices[5] = 4, "uses vertex 4, but there are only 4");
    REFUSED_WITH(parts->positions[9].y = NAN, "keyframe 2 has a position");
    REFUSED_WITH(parts->positions[4].z = -INFINITY, "keyframe 1 has a position");
    REFUSED_WITH(parts->positions[0].x = 1e30f, "keyframe 0 has a position");
    REFUSED_WITH(parts->uvs[3].x = NAN, "texture coordinate of vertex 3");
    REFUSED_WITH(parts->frame_count = 0, "no keyframes");
    REFUSED_WITH(parts->surfaces->triangle_count = 1, "do not cover");
    REFUSED_WITH(parts->surfaces->material_count = 0, "has no material");
    REFUSED_WITH(part_count = 2, "rides on a tag that is not there");
    REFUSED_WITH(clips->first_frame = 1, "ends at frame 3, but frames run from 0 to 2");
    REFUSED_WITH(clips->first_frame = UINT32_MAX, "ends at frame 4294967297");
    REFUSED_WITH(clips->loop_count = 4, "has no keyframes to play");
    REFUSED_WITH(clips->parts = 2, "has no keyframes to play");
    REFUSED_WITH(clips->rate = 0, "is not a positive number");
    REFUSED_WITH(clips->holds = ((float[]){1, -1, 1}), "is not a positive number");
}

RUN_TESTS(cmocka_unit_test(a_cube_gets_a_flat_normal_on_each_face),
          cmocka_unit_test(a_gentle_fold_stays_smooth_with_normals_for_each_keyframe),
          cmocka_unit_test(a_fold_that_is_sharp_only_in_a_later_keyframe_is_a_crease),
          cmocka_unit_test(a_triangle_with_no_area_gets_a_usable_normal),
          cmocka_unit_test(a_seam_splits_only_the_vertices_that_disagree_and_shows_no_edge),
          cmocka_unit_test(a_copy_of_a_copy_leads_back_to_the_files_vertex),
          cmocka_unit_test(only_a_closed_shell_that_always_faces_outward_is_solid),
          cmocka_unit_test(a_small_inward_shell_beside_a_large_outward_one_is_not_solid),
          cmocka_unit_test(the_validator_measures_every_keyframe),
          cmocka_unit_test(the_validator_names_each_broken_promise))
