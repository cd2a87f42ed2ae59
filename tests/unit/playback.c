#include "base/vector.h"
#include "support/shapes.h"

#define assert_pose(pose, a, b, amount)         \
    do {                                        \
        const moter_pose found = pose;          \
        assert_int_equal(found.frame_a, a);     \
        assert_int_equal(found.frame_b, b);     \
        assert_near(found.blend, amount, 1e-6); \
    } while (0)

constexpr int FRAMES = 12;
constexpr int TICKS_A_KEYFRAME = 40;

/* A pose as a weight for each keyframe, so that equal poses are equal however they are written. */
static double pose_distance(moter_pose a, moter_pose b)
{
    double weights[FRAMES] = {}, distance = 0;
    weights[a.frame_a] += 1 - a.blend;
    weights[a.frame_b] += a.blend;
    weights[b.frame_a] -= 1 - b.blend;
    weights[b.frame_b] -= b.blend;
    for (int i = 0; i < FRAMES; i++) {
        distance += fabs(weights[i]) / 2;
    }
    return distance;
}

/* The tutorial's loop, which adds 0.025 to the blend on each displayed frame. */
typedef struct tutorial {
    uint32_t first, last, current, next, ticks;
    bool loops;
} tutorial;

static uint32_t tutorial_following(const tutorial *loop, uint32_t frame)
{
    return frame < loop->last ? frame + 1 : loop->loops ? loop->first : loop->last;
}

static void tutorial_display(tutorial *loop)
{
    if (++loop->ticks == TICKS_A_KEYFRAME) {
        loop->ticks = 0;
        loop->current = tutorial_following(loop, loop->current);
        loop->next = tutorial_following(loop, loop->next);
    }
}

TEST(poses_by_time_match_the_tutorials_loop_at_sixty_frames_a_second)
{
    for (uint32_t kind = 0; kind < 12; kind++) {
        const uint32_t count = 1 + kind / 2;
        tutorial loop = {.first = 3, .last = 2 + count, .current = 3, .loops = kind % 2};
        loop.next = tutorial_following(&loop, loop.first);
        const moter_clip clip = {.first_frame = 3,
                                 .frame_count = count,
                                 .loop_count = loop.loops ? count : 0,
                                 .rate = 1.5};
        for (int tick = 0; tick < 2000; tick++, tutorial_display(&loop)) {
            const moter_pose stepped = {loop.current, loop.next, 0.025f * (float)loop.ticks};
            assert_near(pose_distance(moter_clip_pose(&clip, tick / 60.0), stepped), 0, 1e-6);
        }
    }
}

TEST(a_loop_is_as_exact_after_a_week_as_in_its_first_second)
{
    const moter_clip clip = {.frame_count = 7, .loop_count = 7, .rate = 60};
    for (int tick = 0; tick < 1000; tick++) {
        const double time = tick / 997.0;
        assert_near(
            pose_distance(moter_clip_pose(&clip, 7 * 86400 + time), moter_clip_pose(&clip, time)),
            0, 1e-6);
    }
}

TEST(a_loop_blends_its_last_keyframe_into_its_first_and_any_other_clip_holds)
{
    moter_clip clip = {.first_frame = 10, .frame_count = 4, .loop_count = 4, .rate = 2};
    assert_pose(moter_clip_pose(&clip, 1.75), 13, 10, 0.5);
    assert_near(moter_clip_duration(&clip), 2, 0);
    clip.loop_count = 0;
    assert_pose(moter_clip_pose(&clip, 1.75), 13, 13, 0);
    assert_near(moter_clip_duration(&clip), 1.5, 0);
}

TEST(any_time_gives_a_pose_within_the_clip)
{
    const moter_clip clip = {.first_frame = 2, .frame_count = 3, .loop_count = 3, .rate = 10};
    const double times[] = {-5, NAN, INFINITY, -INFINITY, 1e300};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        const moter_pose pose = moter_clip_pose(&clip, times[i]);
        assert_in_range(pose.frame_a, 2, 4);
        assert_in_range(pose.frame_b, 2, 4);
        assert_near(pose.blend, 0.5, 0.5);
    }
}

TEST(a_partial_loop_repeats_only_its_end)
{
    const moter_clip clip = {.frame_count = 5, .loop_count = 2, .rate = 1};
    assert_pose(moter_clip_pose(&clip, 1.25), 1, 2, 0.25);
    assert_pose(moter_clip_pose(&clip, 4.5), 4, 3, 0.5);
    assert_pose(moter_clip_pose(&clip, 5.25), 3, 4, 0.25);
    assert_pose(moter_clip_pose(&clip, 1000.5), 4, 3, 0.5);
}

TEST(a_reversed_clip_runs_from_its_last_keyframe)
{
    moter_clip clip = {.first_frame = 4, .frame_count = 3, .rate = 1, .reversed = true};
    assert_pose(moter_clip_pose(&clip, 0.25), 6, 5, 0.25);
    assert_pose(moter_clip_pose(&clip, 9), 4, 4, 0);
    clip.loop_count = 3;
    assert_pose(moter_clip_pose(&clip, 2.5), 4, 6, 0.5);
}

TEST(holds_give_each_keyframe_its_own_length)
{
    const moter_clip clip = {
        .frame_count = 3, .loop_count = 3, .rate = 10, .holds = (float[]){1, 4, 2}};
    assert_near(moter_clip_duration(&clip), 0.7, 1e-12);
    assert_pose(moter_clip_pose(&clip, 0.2), 1, 2, 0.25);
    assert_pose(moter_clip_pose(&clip, 0.6), 2, 0, 0.5);
    assert_pose(moter_clip_pose(&clip, 70.05), 0, 1, 0.5);
}

static void add_clip(moter_model *model, const char *name, uint32_t first, uint32_t count,
                     double rate, bool loops)
{
    moter_clip *clip = ARENA_APPEND(model->memory, model->clips, model->clip_count);
    *clip = (moter_clip){name, first, count, loops ? count : 0, .rate = rate, .parts = 1};
}

static moter_model *model_with_clips()
{
    moter_model *model = square_model(FRAMES);
    model->clips = nullptr;
    model->clip_count = 0;
    add_clip(model, "stand", 0, 3, 2, true);
    add_clip(model, "run", 3, 4, 3, true);
    add_clip(model, "RUN", 7, 2, 1, false);
    add_clip(model, "1", 9, 1, 1, false);
    add_clip(model, "hit+fall", 10, 2, 1, false);
    return completed(model);
}

TEST(a_fade_ends_on_the_clips_first_keyframe_and_then_the_clip_runs)
{
    moter_model *model = model_with_clips();
    moter_action action = action_of(model, "stand");
    require(moter_action_play(&action, model, "run", 1, 0.5, nullptr));
    assert_pose(moter_action_pose(&action, 0, 1.25), 2, 3, 0.5);
    assert_pose(moter_action_pose(&action, 0, 1.5), 3, 4, 0);
    assert_pose(moter_action_pose(&action, 0, 2), 4, 5, 0.5);
    moter_model_free(model);
}

/* A fade covers at most two keyframes in 0.2 s, which is 0.01 in a millisecond. */
TEST(fades_never_jump_even_when_they_interrupt_each_other)
{
    moter_model *model = model_with_clips();
    moter_action action = action_of(model, nullptr);
    moter_pose before = moter_action_pose(&action, 0, 0);
    uint64_t seed = 1;
    for (int millisecond = 1; millisecond < 100000; millisecond++) {
        const double now = millisecond / 1000.0;
        if (random_below(&seed, 150) == 0) {
            const char *name = model->clips[random_below(&seed, model->clip_count)].name;
            require(moter_action_play(&action, model, name, now, 0.2, nullptr));
        }
        const moter_pose pose = moter_action_pose(&action, 0, now);
        assert_near(pose_distance(pose, before), 0, 0.0101);
        before = pose;
    }
    moter_model_free(model);
}

TEST(a_clip_is_chosen_by_name_then_index_then_range)
{
    static const struct {
        const char *choice;
        uint32_t first_frame, frame_count;
    } CASES[] = {{nullptr, 0, 3}, {"Stand", 0, 3}, {"run", 3, 4},       {"RUN", 7, 2}, {"2", 7, 2},
                 {"1", 9, 1},     {"5-8", 5, 4},   {"hit+fall", 10, 2}, {"6-6", 6, 1}};
    moter_model *model = model_with_clips();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const moter_clip clip = action_of(model, CASES[i].choice).tracks[0].clip;
        assert_int_equal(clip.first_frame, CASES[i].first_frame);
        assert_int_equal(clip.frame_count, CASES[i].frame_count);
    }
    const moter_action backward = action_of(model, "8-5");
    assert_pose(moter_action_pose(&backward, 0, 3.5), 5, 8, 0.5);
    model->clips[2].is_default = true;
    assert_int_equal(action_of(model, nullptr).tracks[0].clip.first_frame, 7);
    moter_model_free(model);
}

TEST(a_wrong_choice_is_explained_and_changes_nothing)
{
    static const char *const CASES[][2] = {
        {"stnd", "near names: stand"},
        {"5", "there is no clip '5'"},
        {"3-12", "there is no frame 12: frames run from 0 to 11"},
        {"run+flying", "there is no clip 'flying'"},
        {"", "there is no clip ''"},
    };
    moter_model *model = model_with_clips();
    moter_action action = action_of(model, "RUN");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        moter_error error;
        assert_false(moter_action_play(&action, model, CASES[i][0], 0, 0, &error));
        assert_contains(error.message, CASES[i][1]);
        assert_string_equal(action.tracks[0].clip.name, "RUN");
    }
    moter_model_free(model);
}

TEST(bounds_cover_the_clip_and_no_other_keyframe)
{
    moter_model *model = model_with_clips();
    const moter_action run = action_of(model, "run");
    const moter_box box = moter_action_bounds(&run, model);
    assert_vec3(box.min, -1, -1, -0.06f, 1e-7);
    assert_vec3(box.max, 1, 1, -0.03f, 1e-7);
    moter_model_free(model);
}

TEST(the_cpu_blend_moves_vertices_in_straight_lines_and_keeps_normals_whole)
{
    moter_vec3 keyframes[] = {{0, 0, 0}, {4, -8, 2}}, position, normal;
    moter_normal normals[] = {normal_pack((moter_vec3){1, 0, 0}),
                              normal_pack((moter_vec3){0, 0, -1})};
    const moter_part part = {
        .frame_count = 2, .vertex_count = 1, .positions = keyframes, .normals = normals};
    moter_part_blend(&part, (moter_pose){1, 0, 0.75f}, &position, &normal);
    assert_vec3(position, 1, -2, 0.5f, 0);
    assert_vec3(normal, 0.94868f, 0, -0.31623f, 1e-5);
}

RUN_TESTS(cmocka_unit_test(poses_by_time_match_the_tutorials_loop_at_sixty_frames_a_second),
          cmocka_unit_test(a_loop_is_as_exact_after_a_week_as_in_its_first_second),
          cmocka_unit_test(a_loop_blends_its_last_keyframe_into_its_first_and_any_other_clip_holds),
          cmocka_unit_test(any_time_gives_a_pose_within_the_clip),
          cmocka_unit_test(a_partial_loop_repeats_only_its_end),
          cmocka_unit_test(a_reversed_clip_runs_from_its_last_keyframe),
          cmocka_unit_test(holds_give_each_keyframe_its_own_length),
          cmocka_unit_test(a_fade_ends_on_the_clips_first_keyframe_and_then_the_clip_runs),
          cmocka_unit_test(fades_never_jump_even_when_they_interrupt_each_other),
          cmocka_unit_test(a_clip_is_chosen_by_name_then_index_then_range),
          cmocka_unit_test(a_wrong_choice_is_explained_and_changes_nothing),
          cmocka_unit_test(bounds_cover_the_clip_and_no_other_keyframe),
          cmocka_unit_test(the_cpu_blend_moves_vertices_in_straight_lines_and_keeps_normals_whole))
