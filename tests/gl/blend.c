/* The vertex shader, caught by transform feedback on the real draw path, against the CPU's blend.
 */
#include "base/vector.h"
#include "gl/rig.h"
#include "render/matrix.h"

constexpr int FRAMES = 5;
constexpr int VERTICES = 60;
constexpr int INSTANCES = 4;

typedef struct caught {
    moter_vec3 position, normal;
} caught;

static PFNGLLINKPROGRAMPROC real_link;
static PFNGLUSEPROGRAMPROC real_use;

static void link_with_feedback(GLuint name)
{
    glTransformFeedbackVaryings(name, 2, (const GLchar *[]){"v_position", "v_normal"},
                                GL_INTERLEAVED_ATTRIBS);
    real_link(name);
}

/* Feedback can only begin once the draw has chosen its program. */
static void use_with_feedback(GLuint name)
{
    real_use(name);
    glBeginTransformFeedback(GL_TRIANGLES);
}

static void show_random_triangles()
{
    uint64_t seed = 7;
    moter_model *model = blank_model(FRAMES, VERTICES, VERTICES / 3);
    moter_part *part = model->parts;
    part->normals = ARENA_NEW(model->memory, moter_normal, FRAMES * VERTICES);
    for (uint32_t i = 0; i < FRAMES * VERTICES; i++) {
        float values[5];
        for (size_t j = 0; j < COUNT_OF(values); j++) {
            values[j] = random_between(&seed, -1, 1);
        }
        part->indices[i % VERTICES] = i % VERTICES;
        part->positions[i] = (moter_vec3){values[0], values[1], values[2]};
        part->normals[i] = normal_pack((moter_vec3){values[3], values[4], i % 2 ? 0.5f : -0.5f});
    }
    show(model);
    real_link = glad_glLinkProgram;
    glad_glLinkProgram = link_with_feedback;
    draw(flat_view(), (moter_instance[]){instance_at(0, 0, 1, 0)}, 1);
    glad_glLinkProgram = real_link;
}

static void assert_shader_blends_as_cpu(const moter_instance *instances, size_t count)
{
    caught found[INSTANCES][VERTICES] = {};
    GLuint feedback = 0;
    glGenBuffers(1, &feedback);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, feedback);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, sizeof found, found, GL_STREAM_READ);
    real_use = glad_glUseProgram;
    glad_glUseProgram = use_with_feedback;
    const moter_draw_counts counts = draw(flat_view(), instances, count);
    glad_glUseProgram = real_use;
    glEndTransformFeedback();
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof found, found);
    glDeleteBuffers(1, &feedback);
    assert_int_equal(counts.draw_calls, 1);

    for (size_t i = 0; i < count; i++) {
        moter_vec3 positions[VERTICES], normals[VERTICES];
        moter_part_blend(rig.model->parts, moter_action_pose(&rig.action, 0, instances[i].time),
                         positions, normals);
        const moter_placement place = matrix_placement(&instances[i].transform);
        for (size_t vertex = 0; vertex < VERTICES; vertex++) {
            const moter_vec3 position = place_point(&place, positions[vertex]);
            const moter_vec3 normal = vec3_unit(place_direction(&place, normals[vertex]));
            assert_vec3(found[i][vertex].position, position.x, position.y, position.z, 1e-5);
            /* OpenGL 3.3 and 4.2 unpack ten bits half a step apart. */
            assert_vec3(vec3_unit(found[i][vertex].normal), normal.x, normal.y, normal.z, 6e-3);
        }
    }
}

TEST(shader_matches_the_cpu_through_a_loop_and_its_wrap)
{
    show_random_triangles();
    for (int step = 0; step <= 44; step++) {
        assert_shader_blends_as_cpu((moter_instance[]){instance_at(0, 0, 1, step / 8.0)}, 1);
    }
}

TEST(shader_matches_the_cpu_during_a_fade)
{
    show_random_triangles();
    must(moter_action_play(&rig.action, rig.model, "4-3", 0.75, 1, &rig.error));
    for (int step = 0; step <= 12; step++) {
        assert_shader_blends_as_cpu((moter_instance[]){instance_at(0, 0, 1, 0.75 + step / 8.0)}, 1);
    }
}

TEST(instances_of_one_draw_each_have_their_own_phase_and_place)
{
    show_random_triangles();
    moter_instance instances[INSTANCES] = {instance_at(0, 0, 1, 2.5), instance_at(0.5f, 0, 0.5f, 2),
                                           instance_at(0, -0.25f, 2, 2.99),
                                           instance_at(0, 0, 1, 2.2 + FRAMES)};
    instances[3].transform = matrix_out(glms_rotate_make(1, (vec3s){{1, 2, 3}}));
    assert_shader_blends_as_cpu(instances, INSTANCES);
}

RUN_GL_TESTS(GL_TEST(shader_matches_the_cpu_through_a_loop_and_its_wrap),
             GL_TEST(shader_matches_the_cpu_during_a_fade),
             GL_TEST(instances_of_one_draw_each_have_their_own_phase_and_place))
