/* How glTF animation becomes keyframes and clips. */
#include "base/vector.h"
#include "model/model.h"
#include "support/fuzz.h"
#include "support/gltf.h"

#include <stdatomic.h>

/* Node 0 follows accessor 2 at the times of accessor 1. */
#define ANIMATION(path, interpolation)                                                 \
    "'animations': [{'channels': [{'sampler': 0, 'target': {'node': 0, 'path': '" path \
    "'}}], 'samplers': [{'input': 1, 'output': 2, 'interpolation': '" interpolation "'}]}]"

#define TWO_TARGETS                                              \
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}," \
    "'targets': [{'POSITION': 0}, {'POSITION': 3}]}], 'weights': [0.5, 0]}]"

static gltf_fixture *slide(const char *fields, float duration, float end)
{
    gltf_fixture *file = fixture_open(fields);
    ADD_FLOATS(file, "SCALAR", 0, duration / 2, duration);
    ADD_FLOATS(file, "VEC3", 0, 0, 0, 0, 0, 6, 0, 0, end);
    return file;
}

TEST(linear_keys_blend_and_step_keys_hold)
{
    moter_model *linear = fixture_load(slide(ANIMATION("translation", "LINEAR"), 2, 1), nullptr);
    moter_model *step = fixture_load(slide(ANIMATION("translation", "STEP"), 2, 1), nullptr);
    assert_string_equal(linear->clips->name, "animation_0");
    assert_vec3(vertex_at(linear, 0, 0.5, 0), 0, 0, 3, 1e-6);
    assert_vec3(vertex_at(step, 0, 0.9, 0), 0, 0, 0, 0);
    assert_vec3(vertex_at(step, 0, 1, 0), 0, 0, 6, 0);
    moter_model_free(linear);
    moter_model_free(step);
}

TEST(a_spline_scales_its_tangents_by_the_gap)
{
    gltf_fixture *file = fixture_open(ANIMATION("translation", "CUBICSPLINE"));
    ADD_FLOATS(file, "SCALAR", 0, 2);
    ADD_FLOATS(file, "VEC3", 9, 9, 9, 0, 0, 0, 4, 0, 0, 0, 4, 0, 0, 0, 8, 9, 9, 9);
    moter_model *model = fixture_load(file, nullptr);
    assert_vec3(vertex_at(model, 0, 1, 0), 1, -1, 4, 1e-6);
    moter_model_free(model);
}

TEST(rotations_turn_evenly_the_short_way_round)
{
    gltf_fixture *file = fixture_open(ANIMATION("rotation", "LINEAR"));
    ADD_FLOATS(file, "SCALAR", 0, 3);
    ADD_FLOATS(file, "VEC4", 0, 0, 0, 1, 0, 0, -0.70710678f, -0.70710678f);
    moter_model *model = fixture_load(file, nullptr);
    assert_vec3(vertex_at(model, 0, 1, 1), 0.8660254f, 0.5f, 0, 1e-6);
    moter_model_free(model);
}

TEST(an_end_that_repeats_the_start_gets_no_keyframe)
{
    moter_model *closed = fixture_load(slide(ANIMATION("translation", "LINEAR"), 2, 0), nullptr);
    moter_model *open = fixture_load(slide(ANIMATION("translation", "LINEAR"), 2, 1), nullptr);
    assert_int_equal(closed->clips->loop_count, 60);
    assert_null(closed->clips->holds);
    assert_int_equal(open->clips->loop_count, 61);
    assert_vec3(vertex_at(open, 0, 2, 0), 0, 0, 1, 0);
    moter_model_free(closed);
    moter_model_free(open);
}

TEST(a_loop_keeps_its_length_between_bake_steps)
{
    moter_model *model = fixture_load(slide(ANIMATION("translation", "LINEAR"), 0.625f, 0),
                                      &(moter_load_options){.bake_rate = 10});
    assert_int_equal(model->clips->frame_count, 7);
    assert_near(model->clips->rate, 10, 0);
    assert_near(moter_clip_duration(model->clips), 0.625, 1e-6);
    moter_model_free(model);
}

TEST(a_zero_length_animation_is_one_keyframe)
{
    moter_model *model = fixture_load(slide(ANIMATION("translation", "LINEAR"), 0, 2), nullptr);
    assert_int_equal(model->parts->frame_count, 1);
    assert_vec3(vertex_at(model, 0, 5, 0), 0, 0, 2, 0);
    moter_model_free(model);
}

static moter_model *load_morph(const char *fields, float middle_weight)
{
    gltf_fixture *file = fixture_open(TWO_TARGETS);
    fixture_set(file, fields);
    ADD_FLOATS(file, "SCALAR", 0, 1 / 24.0f, 2 / 24.0f, 3 / 24.0f);
    ADD_FLOATS(file, "SCALAR", 0, 0, 1, 0, 0, middle_weight, 0, 0);
    ADD_FLOATS(file, "VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1);
    return fixture_load(file, nullptr);
}

TEST(weights_come_from_the_node_or_else_the_mesh)
{
    moter_model *model = load_morph("'nodes': [{'mesh': 0}, {'mesh': 0, 'weights': [2, -3]}]", 1);
    assert_vec3(model->parts->positions[1], 1.5f, 0, 0, 0);
    assert_vec3(model->parts->positions[4], 3, 0, -3, 0);
    moter_model_free(model);
}

TEST(a_flipbook_keeps_its_own_keyframes_and_rate)
{
    moter_model *flipbook = load_morph(ANIMATION("weights", "LINEAR"), 1);
    assert_int_equal(flipbook->parts->frame_count, 3);
    assert_near(flipbook->clips->rate, 24, 0);
    assert_null(flipbook->clips->holds);
    assert_vec3(part_positions(flipbook->parts, 1)[1], 2, 0, 0, 0);
    assert_vec3(part_positions(flipbook->parts, 2)[1], 1, 0, 1, 0);
    moter_model *other = load_morph(ANIMATION("weights", "LINEAR"), 0.5f);
    assert_near(other->clips->rate, 30, 0);
    moter_model_free(flipbook);
    moter_model_free(other);
}

/* Node 0 is a joint that slides. Vertex 1 has a fifth influence, and weights that add up to 4. */
static gltf_fixture *rig()
{
    gltf_fixture *file = slide(ANIMATION("translation", "LINEAR"), 2, 0);
    fixture_set(file, "'nodes': [{}, {'translation': [0, 5, 0]},"
                      "{'mesh': 0, 'skin': 0, 'translation': [100, 0, 0]}],"
                      "'skins': [{'joints': [1, 0], 'inverseBindMatrices': 7}],"
                      "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'NORMAL': 0,"
                      "'JOINTS_0': 3, 'WEIGHTS_0': 4, 'JOINTS_1': 5, 'WEIGHTS_1': 6},"
                      "'targets': [{'POSITION': 0}]}], 'weights': [1]}]");
    const char *joints = "'componentType': 5121, 'type': 'VEC4', 'count': 3";
    fixture_add(file, "\0\7\7\7\0\0\0\0\1\0\0\0", 12, "", joints);
    ADD_FLOATS(file, "VEC4", 1, 0, 0, 0, 1, 1, 0.5f, 0.5f, 1, 0, 0, 0);
    fixture_add(file, "\0\0\0\0\1\0\0\0\0\0\0\0", 12, "", joints);
    ADD_FLOATS(file, "VEC4", 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS(file, "MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -5, 0, 1, /* */
               1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
    return file;
}

TEST(skinning_follows_morphing_and_ignores_the_mesh_node)
{
    moter_model *model = fixture_load(rig(), nullptr);
    assert_vec3(vertex_at(model, 0, 1, 0), 0, 0, 0, 0);
    assert_vec3(vertex_at(model, 0, 1, 1), 2, 0, 1.5f, 1e-6);
    assert_vec3(vertex_at(model, 0, 1, 2), 0, 2, 6, 1e-6);
    moter_model_free(model);

    gltf_fixture *short_skin = rig();
    fixture_set(short_skin, "'skins': [{'joints': [1]}]");
    assert_contains(fixture_refuse(short_skin, nullptr).message,
                    "joint 1, but its skin has only 1");
}

TEST(an_outline_has_the_same_keyframes_and_bounds)
{
    moter_model *model = fixture_load(rig(), &(moter_load_options){.outline = true});
    assert_null(model->parts->normals);
    assert_int_equal(model->parts->frame_count, 60);
    assert_vec3(model->parts->frame_bounds[30].max, 2, 2, 6, 1e-6);
    moter_model_free(model);
}

TEST(a_surface_that_turns_inside_out_shows_both_sides)
{
    gltf_fixture *file = fixture_open(ANIMATION("scale", "LINEAR"));
    ADD_FLOATS(file, "SCALAR", 0, 1);
    ADD_FLOATS(file, "VEC3", 1, 1, 1, -1, 1, 1);
    moter_model *model = fixture_load(file, nullptr);
    assert_true(model->parts->surfaces->materials->two_sided);
    moter_model_free(model);
}

static bool stop_half_way(void *calls, float done)
{
    atomic_fetch_add((atomic_int *)calls, 1);
    return done < 0.5f;
}

TEST(baking_keeps_to_the_limits_and_can_be_cancelled)
{
    const char *fields = ANIMATION("translation", "LINEAR");
    assert_contains(fixture_refuse(slide(fields, 1e30f, 0), nullptr).message, "65536 keyframes");
    const moter_load_options tight = {.max_memory = 1 << 20};
    assert_contains(fixture_refuse(slide(fields, 1000, 0), &tight).message,
                    "30000 keyframes of 3 vertices take 1 MiB");
    atomic_int calls = 0;
    const moter_load_options impatient = {.progress = {stop_half_way, &calls}};
    assert_int_equal(fixture_refuse(slide(fields, 2, 0), &impatient).status, MOTER_ERROR_CANCELLED);
    assert_int_equal(calls, 30);
}

TEST(damaged_files_are_read_or_refused)
{
    gltf_fixture *file = rig();
    const moter_file glb = fixture_glb(file);
    const moter_file pair[] = {fixture_json(file, "a.bin"),
                               {"models/a.bin", buffer_contents(&file->binary)}};
    assert_in_range(count_refused_mutants(&glb, 1, 0, 1, 300), 100, 300);
    assert_in_range(count_refused_mutants(pair, 2, 1, 2, 300), 30, 290);
    fixture_close(file);
}

RUN_TESTS(cmocka_unit_test(linear_keys_blend_and_step_keys_hold),
          cmocka_unit_test(a_spline_scales_its_tangents_by_the_gap),
          cmocka_unit_test(rotations_turn_evenly_the_short_way_round),
          cmocka_unit_test(an_end_that_repeats_the_start_gets_no_keyframe),
          cmocka_unit_test(a_loop_keeps_its_length_between_bake_steps),
          cmocka_unit_test(a_zero_length_animation_is_one_keyframe),
          cmocka_unit_test(weights_come_from_the_node_or_else_the_mesh),
          cmocka_unit_test(a_flipbook_keeps_its_own_keyframes_and_rate),
          cmocka_unit_test(skinning_follows_morphing_and_ignores_the_mesh_node),
          cmocka_unit_test(an_outline_has_the_same_keyframes_and_bounds),
          cmocka_unit_test(a_surface_that_turns_inside_out_shows_both_sides),
          cmocka_unit_test(baking_keeps_to_the_limits_and_can_be_cancelled),
          cmocka_unit_test(damaged_files_are_read_or_refused))
