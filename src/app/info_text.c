#include "app/info.h"
#include "app/report.h"
#include "base/vector.h"

#include <inttypes.h>
#include <string.h>

constexpr int WIDEST_NAME = 28;

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* The label stands before the first row of its list only. */
static void begin_row(const char *label, uint32_t row)
{
    printf("  %-9s ", row == 0 ? label : "");
}

static int name_width(int so_far, const char *name)
{
    return MAX(so_far, (int)strnlen(name, WIDEST_NAME));
}

static void print_name(const char *name, int width)
{
    print_escaped(stdout, name);
    printf("%*s", width ? width + 2 - (int)strnlen(name, (size_t)width) : 0, "");
}

static void print_texture(const moter_material *material)
{
    const moter_texture *texture = material->texture;
    if (!texture) {
        printf("colour #%02x%02x%02x", material->color.r, material->color.g, material->color.b);
    } else if (texture->origin == MOTER_TEXTURE_MISSING) {
        fputs(*texture->path ? "missing: " : "no texture", stdout);
        print_escaped(stdout, texture->path);
    } else {
        print_escaped(stdout, texture->origin == MOTER_TEXTURE_FILE ? texture->path : "embedded");
        printf(" (%ux%u%s)", texture->image.width, texture->image.height,
               texture->next ? ", animated" : "");
    }
}

static void print_surfaces(const moter_model *model)
{
    int width = 0;
    for (const moter_part *part = model->parts; part < model->parts + model->part_count; part++) {
        for (uint32_t i = 0; i < part->surface_count; i++) {
            width = name_width(width, part->surfaces[i].name);
        }
    }
    uint32_t row = 0;
    for (const moter_part *part = model->parts; part < model->parts + model->part_count; part++) {
        for (uint32_t i = 0; i < part->surface_count; i++) {
            const moter_surface *surface = &part->surfaces[i];
            begin_row("surfaces", row++);
            print_name(surface->name, width);
            printf("%u triangle%s, ", surface->triangle_count, plural(surface->triangle_count));
            print_texture(moter_surface_material(surface, model->skin));
            putchar('\n');
        }
    }
}

static void print_parts(const moter_model *model)
{
    for (uint32_t i = 0; model->part_count > 1 && i < model->part_count; i++) {
        const moter_part *part = &model->parts[i];
        begin_row("parts", i);
        print_escaped(stdout, part->name);
        printf(": %u frame%s", part->frame_count, plural(part->frame_count));
        if (i > 0) {
            fputs(", on ", stdout);
            print_escaped(stdout, model->parts[part->parent].tags[part->parent_tag].name);
        }
        putchar('\n');
    }
}

static void print_clips(const moter_model *model)
{
    int width = 1;
    for (uint32_t i = 0; i < model->clip_count; i++) {
        width = name_width(width, model->clips[i].name);
    }
    const int index_width = snprintf(nullptr, 0, "%u", model->clip_count - 1);
    for (uint32_t i = 0; i < model->clip_count; i++) {
        const moter_clip *clip = &model->clips[i];
        begin_row("clips", i);
        printf("%*u  ", index_width, i);
        print_name(clip->name, width);
        printf("frames %3u-%-3u  %.4g a second, ", clip_begins_at(clip), clip_ends_at(clip),
               clip->rate);
        if (clip->loop_count % clip->frame_count) {
            printf("loops its last %u", clip->loop_count);
        } else {
            fputs(clip->loop_count ? "loops" : "plays once", stdout);
        }
        puts(clip->sound.bytes.size ? ", with sound" : "");
    }
}

static void print_word(const char *label, const char *word, uint32_t index)
{
    if (index == 0) {
        begin_row(label, 0);
    }
    fputs(index ? ", " : "", stdout);
    print_escaped(stdout, word);
}

static void print_skins_and_tags(const moter_model *model)
{
    for (uint32_t i = 0; i < model->skins.count; i++) {
        print_word("skins", model->skins.items[i], i);
    }
    fputs(model->skins.count ? "\n" : "", stdout);
    uint32_t tags = 0;
    for (const moter_part *part = model->parts; part < model->parts + model->part_count; part++) {
        for (uint32_t i = 0; i < part->tag_count; i++) {
            if (!earlier_part_has_tag(model, part, part->tags[i].name)) {
                print_word("tags", part->tags[i].name, tags++);
            }
        }
    }
    fputs(tags ? "\n" : "", stdout);
}

void info_print_text(const summary *facts)
{
    const moter_model *model = facts->model;
    const moter_vec3 size = vec3_sub(facts->bounds.max, facts->bounds.min);
    print_escaped(stdout, model->path);
    printf(": %s, %" PRIu64 " triangle%s, %u frame%s\n", model->format, facts->triangles,
           plural(facts->triangles), facts->frames, plural(facts->frames));
    begin_row("size", 0);
    printf("%.4g wide, %.4g high, %.4g deep\n", size.x, size.y, size.z);
    print_parts(model);
    print_surfaces(model);
    print_skins_and_tags(model);
    print_clips(model);
    for (uint32_t i = 0; i < model->warnings.count; i++) {
        begin_row("warning", 0);
        print_escaped(stdout, model->warnings.items[i]);
        putchar('\n');
    }
}
