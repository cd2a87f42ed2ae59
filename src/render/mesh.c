#include "render/mesh.h"

#include <stdlib.h>

static size_t append_to_buffer(GLenum target, size_t offset, const void *data, size_t size)
{
    if (size > 0) {
        glBufferSubData(target, (GLintptr)offset, (GLsizeiptr)size, data);
    }
    return offset + size;
}

static bool upload_vertices(mesh_part *gpu, const moter_part *part, moter_error *error)
{
    const size_t count = part->vertex_count, all_frames = count * part->frame_count;
    const size_t colors_size = part->colors ? count * sizeof(moter_color) : 0;
    gpu->normals_offset = all_frames * sizeof(moter_vec3);
    const size_t uvs_offset = gpu->normals_offset + all_frames * sizeof(moter_normal);
    const size_t colors_offset = uvs_offset + count * sizeof(moter_vec2);

    glGenVertexArrays(1, &gpu->vertex_array);
    glBindVertexArray(gpu->vertex_array);
    glGenBuffers(1, &gpu->vertices);
    glBindBuffer(GL_ARRAY_BUFFER, gpu->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(colors_offset + colors_size), nullptr,
                 GL_STATIC_DRAW);
    if (!gl_check("storing the keyframes", error)) {
        return false;
    }
    append_to_buffer(GL_ARRAY_BUFFER, 0, part->positions, gpu->normals_offset);
    append_to_buffer(GL_ARRAY_BUFFER, gpu->normals_offset, part->normals,
                     uvs_offset - gpu->normals_offset);
    append_to_buffer(GL_ARRAY_BUFFER, uvs_offset, part->uvs, colors_offset - uvs_offset);
    append_to_buffer(GL_ARRAY_BUFFER, colors_offset, part->colors, colors_size);

    glVertexAttribPointer(ATTRIBUTE_UV, 2, GL_FLOAT, GL_FALSE, 0, gl_offset(uvs_offset));
    glVertexAttribPointer(ATTRIBUTE_COLOR, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0,
                          gl_offset(colors_offset));
    for (GLuint attribute = 0; attribute <= ATTRIBUTE_PHASE; attribute++) {
        if (attribute != ATTRIBUTE_COLOR || part->colors) {
            glEnableVertexAttribArray(attribute);
        }
        glVertexAttribDivisor(attribute, attribute >= ATTRIBUTE_TO_EYE);
    }
    return true;
}

static size_t indices_size(uint32_t triangle_count)
{
    return (size_t)triangle_count * 3 * sizeof(uint32_t);
}

/* The part keeps the indices that it had if the new ones do not fit. */
static bool upload_levels(moter_mesh *mesh, uint32_t index, moter_part_detail detail,
                          moter_error *error)
{
    const uint32_t surface_count = mesh->model->parts[index].surface_count;
    mesh_part *gpu = &mesh->parts[index];
    index_run *runs =
        ARENA_NEW(&mesh->memory, index_run, (size_t)detail.level_count * surface_count);
    float *errors = ARENA_NEW(&mesh->memory, float, detail.level_count);
    if (!runs || !errors) {
        return false;
    }
    size_t size = 0;
    for (uint32_t level = 0; level < detail.level_count; level++) {
        errors[level] = detail.levels[level].error;
        for (uint32_t surface = 0; surface < surface_count; surface++) {
            const uint32_t triangle_count = detail.levels[level].surface_triangles[surface];
            runs[(size_t)level * surface_count + surface] = (index_run){size, triangle_count};
            size += indices_size(triangle_count);
        }
    }
    GLuint indices = 0;
    glGenBuffers(1, &indices);
    glBindBuffer(GL_ARRAY_BUFFER, indices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, nullptr, GL_STATIC_DRAW);
    if (!gl_check("storing the triangles", error)) {
        glDeleteBuffers(1, &indices);
        return false;
    }
    for (size_t level = 0, offset = 0; level < detail.level_count; level++) {
        offset = append_to_buffer(GL_ARRAY_BUFFER, offset, detail.levels[level].indices,
                                  indices_size(detail.levels[level].triangle_count));
    }
    glBindVertexArray(gpu->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    glBindVertexArray(0);
    glDeleteBuffers(1, &gpu->indices);
    arena_release(&mesh->memory, gpu->runs);
    arena_release(&mesh->memory, mesh->levels[index].items);
    gpu->indices = indices;
    gpu->runs = runs;
    mesh->levels[index] = (level_errors){errors, detail.level_count};
    return true;
}

static bool upload_ring(moter_mesh *mesh, const moter_material *material, moter_error *error)
{
    const bool premultiply = material_uses_alpha(material);
    for (const moter_texture *texture = material->texture; texture; texture = texture->next) {
        mesh_texture *gpu = &mesh->textures[texture->index];
        GLuint *name = premultiply ? &gpu->premultiplied : &gpu->plain;
        if (*name) {
            break;
        }
        *name = texture_upload(mesh->renderer, &texture->image, premultiply, error);
        if (!*name) {
            return false;
        }
        if (texture->glow && !gpu->glow) {
            gpu->glow = mask_upload(texture->glow, texture->image.width, texture->image.height);
        }
    }
    return true;
}

static bool upload_part(moter_mesh *mesh, uint32_t index, moter_error *error)
{
    const moter_part *part = &mesh->model->parts[index];
    if (!part->normals || !part->uvs) {
        return fail(error, MOTER_ERROR_ARGUMENT, "a model loaded in outline cannot be drawn");
    }
    moter_detail_level whole = {.indices = part->indices,
                                .triangle_count = part->triangle_count,
                                .surface_triangles =
                                    ARENA_NEW(&mesh->memory, uint32_t, part->surface_count)};
    bool ok = whole.surface_triangles;
    for (uint32_t i = 0; ok && i < part->surface_count; i++) {
        const moter_surface *surface = &part->surfaces[i];
        whole.surface_triangles[i] = surface->triangle_count;
        for (uint32_t skin = 0; ok && skin < surface->material_count; skin++) {
            ok = upload_ring(mesh, &surface->materials[skin], error);
        }
    }
    return ok && gl_check("storing the textures", error) &&
           upload_vertices(&mesh->parts[index], part, error) &&
           upload_levels(mesh, index, (moter_part_detail){&whole, 1}, error);
}

moter_mesh *moter_mesh_create(moter_renderer *renderer, const moter_model *model,
                              moter_error *error)
{
    moter_mesh *mesh = calloc(1, sizeof *mesh);
    if (!mesh) {
        fail(error, MOTER_ERROR_LIMIT, "out of memory");
        return nullptr;
    }
    *mesh = (moter_mesh){.renderer = renderer, .model = model, .memory = {.error = error}};
    mesh->textures = ARENA_NEW(&mesh->memory, mesh_texture, model->texture_count);
    glGenBuffers(1, &mesh->member_buffer);
    bool ok = mesh->textures;
    for (uint32_t i = 0; ok && i < model->part_count; i++) {
        ok = upload_part(mesh, i, error);
    }
    if (!ok) {
        fail_within(error, model->path);
        moter_mesh_free(mesh);
        return nullptr;
    }
    return mesh;
}

bool moter_mesh_set_detail(moter_mesh *mesh, const moter_detail *detail, moter_error *error)
{
    mesh->memory.error = error;
    for (uint32_t i = 0; i < mesh->model->part_count; i++) {
        if (detail->parts[i].level_count > 0 && !upload_levels(mesh, i, detail->parts[i], error)) {
            return false;
        }
    }
    return true;
}

void moter_mesh_free(moter_mesh *mesh)
{
    if (!mesh) {
        return;
    }
    for (const mesh_part *part = mesh->parts; part < mesh->parts + MOTER_MAX_PARTS; part++) {
        glDeleteVertexArrays(1, &part->vertex_array);
        glDeleteBuffers(2, (GLuint[]){part->vertices, part->indices});
    }
    for (uint32_t i = 0; mesh->textures && i < mesh->model->texture_count; i++) {
        const mesh_texture *texture = &mesh->textures[i];
        glDeleteTextures(3, (GLuint[]){texture->plain, texture->premultiplied, texture->glow});
    }
    glDeleteBuffers(1, &mesh->member_buffer);
    arena_free(&mesh->plan.memory);
    arena_free(&mesh->memory);
    free(mesh);
}
