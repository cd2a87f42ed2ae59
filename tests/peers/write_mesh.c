/* Prints the benchmark's generated mesh as a MESH3DANIMX file, with six decimals as 3ds Max does.
 *   write_mesh TRIANGLES > mesh.MESH3DANIMX */
#include "app/bench/blob.h"
#include "model/model.h"

#include <stdio.h>
#include <stdlib.h>

static void print_part(const moter_part *part)
{
    const uint32_t originals = part->vertex_count - part->split_count;
    printf("%u %u %u %u 1\nall 1 0 %u\n", part->triangle_count, part->vertex_count, originals,
           part->frame_count, part->frame_count - 1);
    for (size_t i = 0; i < part->triangle_count; i++) {
        const uint32_t *corners = part->indices + 3 * i;
        for (int corner = 0; corner < 3; corner++) {
            printf("%u ", part_original_vertex(part, corners[corner]) + 1);
        }
        printf("%u %u %u\n", corners[0] + 1, corners[1] + 1, corners[2] + 1);
    }
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        printf("%f %f\n", part->uvs[i].x, 1 - part->uvs[i].y);
    }
    for (uint32_t frame = 0; frame < part->frame_count; frame++) {
        const moter_vec3 *positions = part_positions(part, frame);
        for (uint32_t i = 0; i < originals; i++) {
            printf("%f %f %f\n", positions[i].x, -positions[i].z, positions[i].y);
        }
    }
}

int main(int argc, char **argv)
{
    moter_error error = {.message = "usage: write_mesh TRIANGLES"};
    moter_model *model =
        argc == 2 ? blob_create((uint32_t)strtoul(argv[1], nullptr, 10), 0, &error) : nullptr;
    if (!model) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    print_part(model->parts);
    moter_model_free(model);
    return fflush(stdout) != 0 || ferror(stdout);
}
