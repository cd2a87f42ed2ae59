/* Splits the most varied cluster of colours until there are enough, then settles them by k-means.
 */
#include "image/quantize.h"

#include "base/vector.h"

constexpr int CELL_BITS = 6;
constexpr int CELL_COUNT = 1 << 3 * CELL_BITS;
constexpr int SETTLING_ROUNDS = 4;

/* The eye is keenest on green and least so on blue. */
static const moter_vec3 KEENNESS = {0.8f, 1, 0.6f};

/* A pixel that is off by less than this, squared, is not worth the bytes that dither costs. */
constexpr float UNNOTICED = 6;

typedef struct color_cell {
    uint64_t count, sums[3];
    bool is_matched;
    uint8_t nearest, beyond; /* the two colours that are mixed to paint this cell */
} color_cell;

typedef struct shade {
    moter_vec3 color;
    float pixels, weight;
} shade;

typedef struct cluster {
    shade *begin, *end;
    moter_vec3 mean, spread; /* the weighted sums of squared distances from the mean */
} cluster;

static moter_vec3 product(moter_vec3 a, moter_vec3 b)
{
    return (moter_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static moter_vec3 as_seen(moter_color color)
{
    return product((moter_vec3){color.r, color.g, color.b}, KEENNESS);
}

static color_cell *cell_of(const quantizer *palette, moter_color color)
{
    constexpr int DROPPED = 8 - CELL_BITS;
    return &palette->cells[(color.r >> DROPPED << CELL_BITS | color.g >> DROPPED) << CELL_BITS |
                           color.b >> DROPPED];
}

static moter_vec3 cell_mean(const color_cell *cell)
{
    const moter_vec3 sums = {(float)cell->sums[0], (float)cell->sums[1], (float)cell->sums[2]};
    return product(vec3_scale(sums, 1 / (float)cell->count), KEENNESS);
}

bool quantizer_open(quantizer *palette, arena *memory)
{
    *palette = (quantizer){.cells = ARENA_NEW(memory, color_cell, CELL_COUNT)};
    return palette->cells;
}

void quantizer_study(quantizer *palette, const moter_image *image)
{
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const moter_color pixel = image->pixels[i];
        if (pixel.a >= LEAST_SOLID_ALPHA) {
            color_cell *cell = cell_of(palette, pixel);
            cell->count++;
            cell->sums[0] += pixel.r;
            cell->sums[1] += pixel.g;
            cell->sums[2] += pixel.b;
        }
    }
}

static cluster cluster_of(shade *begin, shade *end)
{
    cluster group = {.begin = begin, .end = end};
    float weight = 0;
    for (const shade *member = begin; member < end; member++) {
        weight += member->weight;
        group.mean = vec3_lerp(group.mean, member->color, member->weight / weight);
    }
    for (const shade *member = begin; member < end; member++) {
        const moter_vec3 off = vec3_sub(member->color, group.mean);
        group.spread = vec3_add(group.spread, vec3_scale(product(off, off), member->weight));
    }
    return group;
}

static float widest_spread(const cluster *group)
{
    return MAX(group->spread.x, MAX(group->spread.y, group->spread.z));
}

/* Sorts the members to the two sides of the mean, along the widest axis, and returns the border. */
static shade *divide(const cluster *group)
{
    const float widest = widest_spread(group);
    const moter_vec3 axis = group->spread.x == widest   ? (moter_vec3){1, 0, 0}
                            : group->spread.y == widest ? (moter_vec3){0, 1, 0}
                                                        : (moter_vec3){0, 0, 1};
    shade *border = group->begin;
    for (shade *member = group->begin; member < group->end; member++) {
        if (vec3_dot(vec3_sub(member->color, group->mean), axis) < 0) {
            const shade moved = *member;
            *member = *border;
            *border++ = moved;
        }
    }
    return border;
}

static uint32_t split_clusters(cluster whole, uint32_t most, moter_vec3 *means)
{
    cluster groups[PALETTE_COLORS] = {whole};
    uint32_t count = 1;
    for (; count < most; count++) {
        cluster *widest = groups;
        for (cluster *group = groups; group < groups + count; group++) {
            widest = widest_spread(group) > widest_spread(widest) ? group : widest;
        }
        shade *border = divide(widest);
        if (border == widest->begin || border == widest->end) {
            break;
        }
        groups[count] = cluster_of(border, widest->end);
        *widest = cluster_of(widest->begin, border);
    }
    for (uint32_t i = 0; i < count; i++) {
        means[i] = groups[i].mean;
    }
    return count;
}

static uint8_t nearest_of(const moter_vec3 *colors, uint32_t count, moter_vec3 wanted)
{
    uint32_t nearest = 0;
    float least = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const moter_vec3 off = vec3_sub(colors[i], wanted);
        if (vec3_dot(off, off) < least) {
            least = vec3_dot(off, off);
            nearest = i;
        }
    }
    return (uint8_t)nearest;
}

/* Moves each mean to the middle of the shades nearest it, or onto one that has most of the pixels.
 */
static void settle(const cluster *whole, moter_vec3 *means, uint32_t count)
{
    shade sums[PALETTE_COLORS] = {}, largest[PALETTE_COLORS] = {};
    for (const shade *member = whole->begin; member < whole->end; member++) {
        const uint8_t i = nearest_of(means, count, member->color);
        sums[i].pixels += member->pixels;
        sums[i].weight += member->weight;
        sums[i].color = vec3_lerp(sums[i].color, member->color, member->weight / sums[i].weight);
        largest[i] = member->pixels > largest[i].pixels ? *member : largest[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        if (sums[i].pixels > 0) {
            means[i] = 2 * largest[i].pixels > sums[i].pixels ? largest[i].color : sums[i].color;
        }
    }
}

bool quantizer_choose(quantizer *palette, uint32_t most, moter_error *error)
{
    arena scratch = {.error = error};
    shade *shades = ARENA_NEW(&scratch, shade, CELL_COUNT), *end = shades;
    if (!shades) {
        return false;
    }
    for (const color_cell *cell = palette->cells; cell < palette->cells + CELL_COUNT; cell++) {
        if (cell->count > 0) {
            /* The root keeps a wide background from taking the colours of a small model. */
            *end++ = (shade){cell_mean(cell), (float)cell->count, sqrtf((float)cell->count)};
        }
    }
    const cluster whole = cluster_of(shades, end);
    moter_vec3 means[PALETTE_COLORS];
    palette->color_count = split_clusters(whole, most, means);
    for (int round = 0; round < SETTLING_ROUNDS; round++) {
        settle(&whole, means, palette->color_count);
    }
    for (uint32_t i = 0; i < palette->color_count; i++) {
        palette->colors[i] = (moter_color){(uint8_t)lroundf(means[i].x / KEENNESS.x),
                                           (uint8_t)lroundf(means[i].y / KEENNESS.y),
                                           (uint8_t)lroundf(means[i].z / KEENNESS.z), 255};
    }
    arena_free(&scratch);
    return true;
}

static void match_cell(color_cell *cell, moter_color pixel, const moter_vec3 *colors,
                       uint32_t count)
{
    const moter_color middle = {(uint8_t)(pixel.r & ~3) | 2, (uint8_t)(pixel.g & ~3) | 2,
                                (uint8_t)(pixel.b & ~3) | 2, 255};
    const moter_vec3 wanted = cell->count ? cell_mean(cell) : as_seen(middle);
    cell->nearest = nearest_of(colors, count, wanted);
    cell->beyond = nearest_of(colors, count, vec3_lerp(colors[cell->nearest], wanted, 3));
    cell->is_matched = true;
}

void quantizer_paint(quantizer *palette, const moter_image *image, uint8_t *indices)
{
    static const float BAYER[4][4] = {
        {1, 17, 5, 21}, {25, 9, 29, 13}, {7, 23, 3, 19}, {31, 15, 27, 11}};
    moter_vec3 colors[PALETTE_COLORS];
    for (uint32_t i = 0; i < PALETTE_COLORS; i++) {
        colors[i] = as_seen(palette->colors[i]);
    }
    const moter_color *pixel = image->pixels;
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++, pixel++) {
            color_cell *cell = cell_of(palette, *pixel);
            if (!cell->is_matched) {
                match_cell(cell, *pixel, colors, palette->color_count);
            }
            const moter_vec3 off = vec3_sub(as_seen(*pixel), colors[cell->nearest]);
            const moter_vec3 step = vec3_sub(colors[cell->beyond], colors[cell->nearest]);
            const bool goes_beyond =
                vec3_dot(off, off) > UNNOTICED &&
                32 * vec3_dot(off, step) > BAYER[y % 4][x % 4] * vec3_dot(step, step);
            const uint8_t index = goes_beyond ? cell->beyond : cell->nearest;
            *indices++ = pixel->a < LEAST_SOLID_ALPHA ? 0 : (uint8_t)(index + 1);
        }
    }
}
