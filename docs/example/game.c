/* Fly MoTer through oncoming traffic. Left and Right steer; Esc quits.
 *
 *     game MoTer3D.MESH3DANIMX
 */
#include <moter/gl.h>
#include <moter/moter.h>

#include <GLFW/glfw3.h>
#include <cglm/struct.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int RIVALS = 10;
constexpr int TRAFFIC = 150;

constexpr float LANE_EDGE = 17;
constexpr float FAR_AHEAD = 70;
constexpr float FAR_BEHIND = -30;
constexpr float CRUISE_SPEED = 14;
constexpr float STEER_SPEED = 22;

/* The player faces +Z and stays at z = 0, while the world slides past. */
typedef struct craft {
    vec3s place;
    float speed, heading, bank;
    double clip_lead; /* keeps the crowd's rotors out of step */
} craft;

typedef enum phase { UNFOLDING, FLYING, FOLDING } phase;

typedef struct game {
    moter_model *model;
    moter_renderer *renderer;
    moter_mesh *mesh;
    moter_backdrop *backdrop;
    moter_action player_action, traffic_action;
    moter_error error;

    craft player, traffic[TRAFFIC]; /* the first RIVALS fly at the player's height */
    phase phase;
    double phase_end, travelled;
    int passed, best;
} game;

static float random_between(float low, float high)
{
    return glm_lerp(low, high, (float)rand() / (float)RAND_MAX); /* NOLINT(*-rand) */
}

static craft new_traffic(int index, float z)
{
    const float depth = index < RIVALS ? 0 : random_between(50, 130);
    const float edge = LANE_EDGE + depth;
    return (craft){.place = {{random_between(-edge, edge), -depth, z}},
                   .speed = random_between(2, 8),
                   .heading = GLM_PIf,
                   .clip_lead = random_between(0, 1)};
}

/* Lower traffic is seen over a longer stretch, so it comes and goes farther out. */
static float stretch(int index)
{
    return index < RIVALS ? 1 : 5;
}

static bool enter(game *world, phase next, double now)
{
    static const char *const CLIPS[] = {"car_to_flyer", "rotor", "flyer_to_car"};
    const double fade = 0.1;
    if (!moter_action_play(&world->player_action, world->model, CLIPS[next], now, fade,
                           &world->error)) {
        return false;
    }
    world->phase = next;
    world->phase_end = now + fade + moter_action_duration(&world->player_action, world->model);
    return true;
}

static bool start(game *world, const char *path)
{
    moter_error *error = &world->error;
    world->model = moter_model_load(path, nullptr, error);
    world->renderer = world->model ? moter_renderer_create(glfwGetProcAddress, error) : nullptr;
    world->mesh =
        world->renderer ? moter_mesh_create(world->renderer, world->model, error) : nullptr;
    if (!world->mesh) {
        return false;
    }
    const moter_background *sky = world->model->background;
    world->backdrop =
        moter_backdrop_create(world->renderer, sky ? sky : &(moter_background){}, error);

    /* With detail levels, the crowd far below costs a fraction of its triangles. */
    moter_detail *detail =
        world->backdrop ? moter_detail_build(world->model, nullptr, error) : nullptr;
    const bool ready = detail && moter_mesh_set_detail(world->mesh, detail, error);
    moter_detail_free(detail);

    for (int i = 0; i < TRAFFIC; i++) {
        const float nearest = i < RIVALS ? 15 : FAR_BEHIND;
        world->traffic[i] = new_traffic(i, random_between(nearest, FAR_AHEAD) * stretch(i));
    }
    return ready && moter_action_play(&world->traffic_action, world->model, "rotor", 0, 0, error) &&
           enter(world, UNFOLDING, glfwGetTime());
}

/* Returns whether the player touched a rival. */
static bool move_traffic(game *world, float seconds)
{
    bool touched = false;
    for (int i = 0; i < TRAFFIC; i++) {
        craft *other = &world->traffic[i];
        other->place.z -= (other->speed + world->player.speed) * seconds;
        touched |= glms_vec3_distance(other->place, world->player.place) < 3;
        if (other->place.z < FAR_BEHIND * stretch(i)) {
            *other = new_traffic(i, FAR_AHEAD * stretch(i));
            world->passed += i < RIVALS && world->phase == FLYING;
        }
    }
    return touched;
}

/* A bump folds the flyer into a car, and the score starts again once it has unfolded. */
static bool update(game *world, float steering, double now, float seconds)
{
    craft *player = &world->player;
    const bool flying = world->phase == FLYING;
    player->speed = glm_lerpc(player->speed, flying ? CRUISE_SPEED : 0, 2 * seconds);
    player->bank = glm_lerpc(player->bank, steering, 8 * seconds);
    player->place.x =
        glm_clamp(player->place.x - player->bank * STEER_SPEED * seconds, -LANE_EDGE, LANE_EDGE);
    world->travelled += player->speed * seconds;

    const bool touched = move_traffic(world, seconds);
    world->best = world->passed > world->best ? world->passed : world->best;
    if (flying && touched) {
        world->passed = 0;
        return enter(world, FOLDING, now);
    }
    return flying || now < world->phase_end ||
           enter(world, world->phase == FOLDING ? UNFOLDING : FLYING, now);
}

/* moter's matrices are sixteen floats in OpenGL's order, like those of most maths libraries. */
static moter_mat4 to_moter(mat4s matrix)
{
    moter_mat4 result;
    memcpy(&result, &matrix, sizeof result);
    return result;
}

static moter_instance instance_of(const craft *flyer, const moter_action *action, double now)
{
    mat4s transform = glms_translate_make(flyer->place);
    transform = glms_rotate_z(glms_rotate_y(transform, flyer->heading), flyer->bank * 0.6f);
    return (moter_instance){to_moter(transform), action, now + flyer->clip_lead};
}

static bool draw(game *world, int width, int height, double now)
{
    const float aspect = (float)width / (float)height;
    const moter_view view = {
        .camera = to_moter(glms_lookat((vec3s){{0, 30, -17}}, (vec3s){{0, 0, 7}}, GLMS_YUP)),
        .projection = to_moter(glms_perspective(glm_rad(45), aspect, 5, 500)),
        .width = (uint32_t)width,
        .height = (uint32_t)height,
        .time = now + world->travelled / 5, /* the sky scrolls by this clock */
    };
    moter_instance instances[TRAFFIC + 1];
    for (int i = 0; i < TRAFFIC; i++) {
        instances[i] = instance_of(&world->traffic[i], &world->traffic_action, now);
    }
    instances[TRAFFIC] = instance_of(&world->player, &world->player_action, now);

    glViewport(0, 0, width, height);
    glClear(GL_DEPTH_BUFFER_BIT);
    return moter_backdrop_draw(world->backdrop, &view, &world->error) &&
           moter_mesh_draw(world->mesh, &view, instances, TRAFFIC + 1, nullptr, &world->error);
}

static bool play(game *world, GLFWwindow *window)
{
    bool ok = true;
    double before = glfwGetTime();
    while (ok && !glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        const double now = glfwGetTime();
        const int steering = glfwGetKey(window, GLFW_KEY_RIGHT) - glfwGetKey(window, GLFW_KEY_LEFT);
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        ok = update(world, (float)steering, now, fminf((float)(now - before), 0.1f)) &&
             (width * height == 0 || draw(world, width, height, now));
        before = now;

        char title[64];
        snprintf(title, sizeof title, "MoTer: passed %d, best %d", world->passed, world->best);
        glfwSetWindowTitle(window, title);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    return ok;
}

static GLFWwindow *open_window()
{
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_SAMPLES, 4);
    GLFWwindow *window = glfwCreateWindow(960, 720, "MoTer", nullptr, nullptr);
    if (window) {
        glfwMakeContextCurrent(window);
        glfwSwapInterval(1);
        glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    }
    return window;
}

int main(int argc, char **argv)
{
    GLFWwindow *window = argc == 2 ? open_window() : nullptr;
    if (!window) {
        fputs(argc == 2 ? "game: no OpenGL 3.3 window\n" : "usage: game MODEL\n", stderr);
        return EXIT_FAILURE;
    }
    game world = {};
    const bool ok = start(&world, argv[1]) && play(&world, window);
    if (ok) {
        printf("best: %d\n", world.best);
    } else {
        fprintf(stderr, "game: %s\n", world.error.message);
    }
    moter_backdrop_free(world.backdrop);
    moter_mesh_free(world.mesh);
    moter_renderer_free(world.renderer);
    moter_model_free(world.model);
    glfwTerminate();
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
