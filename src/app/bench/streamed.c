/* What most engines do: blend on the CPU, straight into a streamed buffer, and draw by index. */
#include "app/bench/baseline.h"
#include "render/mesh.h"

#include <string.h>

/* The fragment shader stays the renderer's. */
static const char VERTEX_SHADER[] = "#version 330 core\n"
                                    "layout(location = 0) in vec3 a_position;\n"
                                    "layout(location = 4) in vec2 a_uv;\n"
                                    "layout(location = 5) in vec4 a_color;\n"
                                    "uniform mat4 u_projection;\n"
                                    "out vec3 v_position, v_normal;\n"
                                    "out vec2 v_uv;\n"
                                    "out vec4 v_color;\n"
                                    "void main()\n"
                                    "{\n"
                                    "    v_position = v_normal = vec3(0.0);\n"
                                    "    v_uv = a_uv;\n"
                                    "    v_color = a_color;\n"
                                    "    gl_Position = u_projection * vec4(a_position, 1.0);\n"
                                    "}\n";

constexpr int SMALLEST_RING = 4 << 20;

typedef struct stream {
    size_t size, used; /* of the ring, which stays bound as the array buffer */
    const program *shader;
    moter_mat4 to_clip;
} stream;

static bool use_material(trial *run, const moter_part *part, const moter_material *material)
{
    stream *ring = run->state;
    const moter_view view = {.projection = ring->to_clip, .style = run->stage.style};
    ring->shader = renderer_use(run->stage.renderer, PROGRAM_MESH,
                                material_features(part, material, material->texture, view.style),
                                &view, run->error);
    if (ring->shader) {
        material_set_uniforms(material, ring->shader);
        gl_switch(GL_CULL_FACE, !material->two_sided);
    }
    return ring->shader;
}

static bool begin_part(trial *run, const posed_part *posed, moter_draw_counts *counts)
{
    stream *ring = run->state;
    const size_t size = posed->part->vertex_count * sizeof(moter_vec3);
    const bool wraps = ring->used + size > ring->size;
    ring->used = wraps ? 0 : ring->used;
    moter_vec3 *positions = glMapBufferRange(
        GL_ARRAY_BUFFER, (GLintptr)ring->used, (GLsizeiptr)size,
        GL_MAP_WRITE_BIT | (wraps ? GL_MAP_INVALIDATE_BUFFER_BIT
                                  : GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_UNSYNCHRONIZED_BIT));
    if (!positions) {
        return fail(run->error, MOTER_ERROR_GL, "the graphics driver cannot map a vertex buffer");
    }
    moter_part_blend(posed->part, posed->pose, positions, nullptr);
    glUnmapBuffer(GL_ARRAY_BUFFER);
    glBindVertexArray(run->stage.mesh->parts[posed->index].vertex_array);
    glVertexAttribPointer(ATTRIBUTE_POSITION_A, 3, GL_FLOAT, GL_FALSE, 0, gl_offset(ring->used));
    ring->to_clip = posed->to_clip;
    glUniformMatrix4fv(ring->shader->uniforms.projection, 1, GL_FALSE, ring->to_clip.m);
    ring->used += size;
    counts->upload_bytes += size + sizeof ring->to_clip;
    return true;
}

static void draw_surface(trial *run, const posed_part *posed, const moter_surface *surface,
                         moter_draw_counts *counts)
{
    const index_run *indices =
        &run->stage.mesh->parts[posed->index].runs[surface - posed->part->surfaces];
    glDrawElements(GL_TRIANGLES, (GLsizei)(indices->triangle_count * 3), GL_UNSIGNED_INT,
                   gl_offset(indices->offset));
    counts->draw_calls++;
}

/* It keeps the indices, UVs and colours that `gpu` uploads, and switches the other attributes off.
 */
static bool prepare(trial *run)
{
    const moter_file shader = {"mesh.vert",
                               {(const uint8_t *)VERTEX_SHADER, strlen(VERTEX_SHADER)}};
    stream *ring = run->state = ARENA_NEW(&run->memory, stream, 1);
    if (!ring || !METHOD_GPU.prepare(run) ||
        !moter_renderer_set_shaders(run->stage.renderer, &shader, 1, run->error)) {
        return false;
    }
    ring->size = SMALLEST_RING;
    for (uint32_t i = 0; i < run->model->part_count; i++) {
        ring->size = MAX(ring->size, run->model->parts[i].vertex_count * sizeof(moter_vec3));
        glBindVertexArray(run->stage.mesh->parts[i].vertex_array);
        for (GLuint attribute = ATTRIBUTE_POSITION_B; attribute <= ATTRIBUTE_PHASE; attribute++) {
            if (attribute != ATTRIBUTE_UV && attribute != ATTRIBUTE_COLOR) {
                glDisableVertexAttribArray(attribute);
            }
        }
    }
    GLuint positions = 0;
    glGenBuffers(1, &positions);
    glBindBuffer(GL_ARRAY_BUFFER, positions);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)ring->size, nullptr, GL_STREAM_DRAW);
    return true;
}

static bool draw(trial *run, double time, moter_draw_counts *counts)
{
    static const baseline WAY = {use_material, begin_part, draw_surface};
    return baseline_draw(run, &WAY, time, counts);
}

const method METHOD_CPU = {"cpu", .prepare = prepare, .draw = draw};
