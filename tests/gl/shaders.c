#include "gl/rig.h"
#include "model/background.h"

#define MAIN_FILE "#version 330 core\n#include \"parts/tint.glsl\"\nout vec4 o_color;\n"
#define GOOD_MAIN MAIN_FILE "void main() { o_color = TINT; }\n"
#define GREEN "const vec4 TINT = vec4(0, 1, 0, 1);\n"

static bool set_shaders(const char *main_text, const char *tint_text)
{
    const moter_file files[] = {text_file("mesh.frag", main_text),
                                text_file("parts/tint.glsl", tint_text),
                                text_file("parts/bad.glsl", "/* one\n two */\nfloat broken = ;\n")};
    return moter_renderer_set_shaders(rig.renderer, files, COUNT_OF(files), &rig.error);
}

static moter_color drawn_color()
{
    clear_to(0, 0, 0, 0);
    const moter_image picture = picture_of_model(flat_view());
    return pixel_at(&picture, 32, 32);
}

TEST(a_change_to_an_included_file_shows)
{
    show(square_model(1));
    must(set_shaders(GOOD_MAIN, GREEN));
    assert_color(drawn_color(), 0, 255, 0, 255, 0);
    must(set_shaders(GOOD_MAIN, "#include \"tint.glsl\"\nconst vec4 TINT = vec4(1, 0, 0, 1);"));
    assert_color(drawn_color(), 255, 0, 0, 255, 0);
    must(moter_renderer_set_shaders(rig.renderer, nullptr, 0, &rig.error));
    assert_color(drawn_color(), 255, 255, 255, 255, 0);
}

TEST(a_broken_shader_is_named_by_file_and_line_and_the_last_good_one_stays)
{
    static const struct {
        const char *main, *tint, *place;
    } CASES[] = {
        {MAIN_FILE "\nvoid main() { o_color = nothing; }\n", "\n\n\n" GREEN, "mesh.frag:5: "},
        {GOOD_MAIN, "// a\r\n// b\r\nconst vec4 TINT = ;\r\n", "parts/tint.glsl:3: "},
        {GOOD_MAIN, GREEN "#include \"bad.glsl\"\n", "parts/bad.glsl:3: "},
        {GOOD_MAIN, GREEN "#include \"gone.glsl\"\n", "parts/tint.glsl:2: there is no file"},
        {"", GREEN, "mesh.frag:1: the file is empty"},
        {MAIN_FILE "vec4 absent();\nvoid main() { o_color = absent(); }\n", GREEN,
         "mesh.frag: does not link"},
    };
    show(square_model(1));
    must(set_shaders(GOOD_MAIN, GREEN));
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        if (set_shaders(CASES[i].main, CASES[i].tint)) {
            fail_test("no error at %s", CASES[i].place);
        }
        assert_contains(rig.error.message, CASES[i].place);
        assert_color(drawn_color(), 0, 255, 0, 255, 0);
    }
    must(set_shaders(GOOD_MAIN, "const vec4 TINT = vec4(0, 0, 1, 1);"));
    assert_color(drawn_color(), 0, 0, 255, 255, 0);
}

static int count_objects()
{
    /* A program that was deleted lives on while it is in use. */
    glUseProgram(0);
    int count = 0;
    for (GLuint name = 1; name < 20000; name++) {
        count += glIsBuffer(name) + glIsTexture(name) + glIsVertexArray(name) + glIsProgram(name) +
                 glIsShader(name) + glIsSampler(name) + glIsFramebuffer(name) +
                 glIsRenderbuffer(name);
    }
    return count;
}

static void reload_everything(int round)
{
    moter_model *model = square_model(2);
    moter_texture *texture = add_row_texture(model, &COLOR_WHITE, 1);
    texture->glow = &texture->image.pixels->a;
    show(model);
    moter_detail *detail = moter_detail_build(model, nullptr, &rig.error);
    must(detail && moter_mesh_set_detail(rig.mesh, detail, &rig.error));
    moter_detail_free(detail);

    const moter_background background = {.layers = {layer_default(texture)}, .layer_count = 1};
    moter_backdrop_free(moter_backdrop_create(rig.renderer, &background, &rig.error));
    use_canvas(8, 8, round % 50 == 0);

    const bool is_broken = round % 5 == 4;
    assert_int_equal(set_shaders(GOOD_MAIN, is_broken   ? "?"
                                            : round % 2 ? GREEN
                                                        : "\n" GREEN),
                     !is_broken);
    if (round % 50 == 0) {
        picture_of_model(flat_view());
    }
}

TEST(five_hundred_reloads_leave_no_object_behind)
{
    reload_everything(0);
    const int before = count_objects();
    for (int round = 1; round <= 500; round++) {
        reload_everything(round);
    }
    assert_in_range(before, 20, 100);
    assert_int_equal(count_objects(), before);
}

RUN_GL_TESTS(GL_TEST(a_change_to_an_included_file_shows),
             GL_TEST(a_broken_shader_is_named_by_file_and_line_and_the_last_good_one_stays),
             GL_TEST(five_hundred_reloads_leave_no_object_behind))
