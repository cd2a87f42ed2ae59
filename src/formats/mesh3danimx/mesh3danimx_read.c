/* The tutorial's text format. After the clips it is nothing but numbers, and the counts in the
 * header say what each one is. So the text is cut into chunks, the words in each are counted, and
 * then every chunk can be parsed on its own core, straight into place. */
#include "base/number.h"
#include "base/system.h"
#include "formats/formats.h"
#include "formats/textures/textures.h"

#include <inttypes.h>
#include <stdatomic.h>

enum { FACES, UVS, VERTICES, FRAMES, CLIPS, HEADER_SIZE };
static const char *const HEADER_NAMES[] = {"faces", "texture coordinates", "vertices", "frames",
                                           "clips"};
constexpr int CHUNK_SIZE = 1 << 19;

typedef struct chunk {
    span text;
    uint64_t first_word, word_count;
    uint64_t words_read; /* fewer than word_count if one was wrong; then `text` begins with it */
} chunk;

typedef struct reader {
    loader *load;
    const source *file;
    int64_t counts[HEADER_SIZE];
    uint64_t first_uv_word, first_vertex_word, word_total;
    moter_part *part;
    uint32_t *corner_uvs;
    moter_vec2 *uvs;
    chunk *chunks;
    size_t chunk_count;
    atomic_size_t chunks_done;
    atomic_bool cancelled;
} reader;

static int count_leading_integers(span text)
{
    int count = 0;
    for (int64_t value; count < HEADER_SIZE && span_to_integer(span_take_word(&text), &value);) {
        count++;
    }
    return count;
}

/* Titles end at the first line that is mostly numbers: the header, even if it has a slip. */
static span skip_title(span text)
{
    constexpr int MOST_TITLE_LINES = 8;
    span rest = text;
    for (int i = 0; i <= MOST_TITLE_LINES; i++) {
        const span from_line = rest = span_trim(rest);
        span line = span_take_line(&rest);
        int numbers = 0, others = 0;
        for (span word; numbers < HEADER_SIZE && !span_is_empty(word = span_take_word(&line));) {
            int64_t value = 0;
            const bool is_number = span_to_integer(word, &value);
            numbers += is_number;
            others += !is_number;
        }
        if (numbers > others || count_leading_integers(from_line) == HEADER_SIZE) {
            return from_line;
        }
    }
    return text;
}

bool is_mesh3danimx(moter_bytes bytes)
{
    const size_t mark = bytes_start_with(bytes, "\xef\xbb\xbf") ? 3 : 0;
    bytes = (moter_bytes){mark ? bytes.data + mark : bytes.data, MIN(bytes.size - mark, 4096)};
    return count_leading_integers(skip_title(span_of_bytes(bytes))) == HEADER_SIZE;
}

static bool fail_word(const reader *in, span word, const char *expected)
{
    if (span_is_empty(word)) {
        return fail_at_text(in->file, span_trim(span_of_bytes(in->file->bytes)).end,
                            "the file ends here, but expected %s", expected);
    }
    return fail_at_text(in->file, word.begin, "found '%.*s', but expected %s", SPAN_ARGUMENTS(word),
                        expected);
}

static bool take_integer(const reader *in, span *rest, int64_t low, int64_t high, int64_t *value,
                         const char *what, const char *subject)
{
    const span word = span_take_word(rest);
    if (span_to_integer(word, value) && *value >= low && *value <= high) {
        return true;
    }
    const char *expected = arena_printf(&in->load->scratch, "%s %s, from %" PRId64 " to %" PRId64,
                                        what, subject, low, high);
    return expected && fail_word(in, word, expected);
}

static bool read_header(reader *in, span *rest)
{
    static const int64_t LIMITS[] = {MOTER_MAX_TRIANGLES, INT32_MAX, INT32_MAX, MOTER_MAX_FRAMES,
                                     MOTER_MAX_FRAMES};
    for (int i = 0; i < HEADER_SIZE; i++) {
        if (!take_integer(in, rest, i == FRAMES, LIMITS[i], &in->counts[i], "the header's count of",
                          HEADER_NAMES[i])) {
            return false;
        }
    }
    in->first_uv_word = 6 * (uint64_t)in->counts[FACES];
    in->first_vertex_word = in->first_uv_word + 2 * (uint64_t)in->counts[UVS];
    in->word_total =
        in->first_vertex_word + 3 * (uint64_t)(in->counts[VERTICES] * in->counts[FRAMES]);
    return true;
}

static bool read_clips(const reader *in, span *rest)
{
    const int64_t last_frame = in->counts[FRAMES] - 1;
    for (int64_t i = 0; i < in->counts[CLIPS]; i++) {
        const span word = span_take_word(rest);
        const char *name = arena_text(&in->load->scratch, word.begin, span_length(word));
        const char *subject =
            name ? arena_printf(&in->load->scratch, "clip %" PRId64 " ('%.40s')", i, name)
                 : nullptr;
        int64_t loops = 0, first = 0, last = 0;
        if (!subject || !take_integer(in, rest, 0, 1, &loops, "the loop flag of", subject) ||
            !take_integer(in, rest, 0, last_frame, &first, "the first frame of", subject) ||
            !take_integer(in, rest, first, last_frame, &last, "the last frame of", subject)) {
            return false;
        }
        moter_clip *clip =
            loader_add_clip(in->load, name, (uint32_t)first, (uint32_t)(last - first + 1), loops);
        if (!clip) {
            return false;
        }
        clip->parts = (uint8_t)(1u << in->load->model->part_count); /* the part comes next */
    }
    return true;
}

/* Byte-wide sums over short blocks let the compiler count a whole vector at a time. */
static uint64_t count_words(span text)
{
    constexpr int BLOCK = 256;
    const size_t size = span_length(text);
    uint64_t count = size > 0 && !is_blank(text.begin[0]);
    for (size_t start = 1; start < size; start += BLOCK) {
        const char *block = text.begin + start;
        uint8_t starts = 0;
        for (ptrdiff_t i = 0, length = (ptrdiff_t)MIN(BLOCK, size - start); i < length; i++) {
            starts = (uint8_t)(starts + (is_blank(block[i - 1]) > is_blank(block[i])));
        }
        count += starts;
    }
    return count;
}

static void count_chunks(void *context, size_t begin, size_t end)
{
    const reader *in = context;
    for (size_t i = begin; i < end; i++) {
        in->chunks[i].word_count = count_words(in->chunks[i].text);
    }
}

/* Returns the number of words in the text, or -1. */
static int64_t cut_into_chunks(reader *in, span text)
{
    in->chunks = ARENA_NEW(&in->load->scratch, chunk, span_length(text) / CHUNK_SIZE + 1);
    if (!in->chunks) {
        return -1;
    }
    while (!span_is_empty(text)) {
        const char *begin = text.begin;
        text.begin += MIN(span_length(text), CHUNK_SIZE);
        span_take_word(&text);
        in->chunks[in->chunk_count++].text = (span){begin, text.begin};
    }
    parallel_for(in->chunk_count, 4, count_chunks, in);
    uint64_t words = 0;
    for (size_t i = 0; i < in->chunk_count; i++) {
        in->chunks[i].first_word = words;
        words += in->chunks[i].word_count;
    }
    return (int64_t)words;
}

/* Each of the three parsers takes words from `word` up to `stop`, and returns the first that it
 * could not take. The chunk is known to hold them, so skipping blanks needs no bound. */

static const char *skip_blanks(const char *at)
{
    while (is_blank(*at)) {
        at++;
    }
    return at;
}

static bool ends_word(const char *at, const char *end)
{
    return at && (at == end || is_blank(*at));
}

static uint64_t parse_faces(const reader *in, span *text, uint64_t word, uint64_t stop)
{
    uint32_t *const lists[] = {in->part->indices, in->corner_uvs};
    /* Without texture coordinates, exporters fill their columns with 0 or 1. */
    const int64_t lowest[] = {1, in->counts[UVS] > 0};
    const int64_t highest[] = {in->counts[VERTICES], MAX(in->counts[UVS], 1)};
    const char *at = text->begin, *const end = text->end;
    for (; word < stop; word++) {
        const uint64_t list = word / 3 % 2;
        int64_t number = 0;
        const char *after = scan_integer(skip_blanks(at), end, &number);
        if (!ends_word(after, end) || number < lowest[list] || number > highest[list]) {
            break;
        }
        lists[list][word / 6 * 3 + word % 3] = (uint32_t)MAX(number - 1, 0);
        at = after;
    }
    text->begin = at;
    return word;
}

static uint64_t parse_uvs(const reader *in, span *text, uint64_t word, uint64_t stop)
{
    for (; word < stop; word++) {
        const uint64_t index = word - in->first_uv_word;
        float value = 0;
        const char *after = scan_float(skip_blanks(text->begin), text->end, &value);
        if (!ends_word(after, text->end)) {
            break;
        }
        ((float *)in->uvs)[index] = index % 2 ? 1 - value : value;
        text->begin = after;
    }
    return word;
}

static uint64_t parse_vertices(const reader *in, span *text, uint64_t word, uint64_t stop)
{
    /* The file's (x, y, z) becomes (x, z, -y). */
    static const int SHIFTS[] = {0, 1, -1};
    static const float SIGNS[] = {1, -1, 1};
    float *out = (float *)in->part->positions + (word - in->first_vertex_word);
    const char *at = text->begin, *const end = text->end;
    for (uint64_t axis = (word - in->first_vertex_word) % 3; word < stop; word++, out++) {
        float value = 0;
        const char *after = scan_float(skip_blanks(at), end, &value);
        if (!ends_word(after, end)) {
            break;
        }
        out[SHIFTS[axis]] = value * SIGNS[axis];
        axis = axis == 2 ? 0 : axis + 1;
        at = after;
    }
    text->begin = at;
    return word;
}

static void parse_chunks(void *context, size_t begin, size_t end)
{
    reader *in = context;
    const moter_progress progress = in->load->options.progress;
    for (chunk *piece = in->chunks + begin; piece < in->chunks + end && !in->cancelled; piece++) {
        const uint64_t stop = MIN(piece->first_word + piece->word_count, in->word_total);
        uint64_t word =
            parse_faces(in, &piece->text, piece->first_word, MIN(stop, in->first_uv_word));
        if (word >= in->first_uv_word) {
            word = parse_uvs(in, &piece->text, word, MIN(stop, in->first_vertex_word));
        }
        if (word >= in->first_vertex_word && word < stop) {
            word = parse_vertices(in, &piece->text, word, stop);
        }
        piece->words_read = word - piece->first_word;
        const float done = (float)++in->chunks_done / (float)in->chunk_count;
        if (progress.report && !progress.report(progress.user, done)) {
            in->cancelled = true;
        }
    }
}

static bool fail_in_body(const reader *in, span found, uint64_t word)
{
    arena *scratch = &in->load->scratch;
    const char *expected = "the end of the file";
    if (word < in->first_uv_word) {
        const bool is_uv = word / 3 % 2;
        expected = arena_printf(scratch, "a %s number from 1 to %" PRId64 " for face %" PRIu64,
                                is_uv ? "texture coordinate" : "vertex",
                                in->counts[is_uv ? UVS : VERTICES], word / 6 + 1);
    } else if (word < in->first_vertex_word) {
        expected = arena_printf(scratch, "a number for texture coordinate %" PRIu64,
                                (word - in->first_uv_word) / 2 + 1);
    } else if (word < in->word_total) {
        const uint64_t index = word - in->first_vertex_word, count = (uint64_t)in->counts[VERTICES];
        expected = arena_printf(scratch, "a number for %c of vertex %" PRIu64 " in frame %" PRIu64,
                                "xyz"[index % 3], index / 3 % count + 1, index / 3 / count);
    }
    expected = !expected
                   ? nullptr
                   : arena_printf(scratch,
                                  "%s (the header counts %" PRId64 " faces, %" PRId64
                                  " texture coordinates, %" PRId64 " vertices, %" PRId64
                                  " frames and %" PRId64 " clips)",
                                  expected, in->counts[FACES], in->counts[UVS],
                                  in->counts[VERTICES], in->counts[FRAMES], in->counts[CLIPS]);
    return expected && fail_word(in, found, expected);
}

static bool read_body(reader *in, span text)
{
    loader *load = in->load;
    const int64_t words = cut_into_chunks(in, text);
    if (words < 0) {
        return false;
    }
    /* Text that could hold the counts is parsed even if it does not, to find where it goes wrong.
     */
    if (in->word_total > span_length(text)) {
        return fail_in_body(in, span_of(""), (uint64_t)words);
    }
    in->part = loader_add_part(load, (uint32_t)in->counts[FRAMES], (uint32_t)in->counts[VERTICES],
                               (uint32_t)in->counts[FACES]);
    if (!in->part) {
        return false;
    }
    in->corner_uvs = ARENA_NEW(&load->scratch, uint32_t, in->first_uv_word / 2);
    in->uvs = ARENA_NEW(&load->scratch, moter_vec2, (uint64_t)in->counts[UVS] + 1);
    if (!in->corner_uvs || !in->uvs) {
        return false;
    }
    parallel_for(in->chunk_count, 1, parse_chunks, in);
    if (in->cancelled) {
        return fail(load->error, MOTER_ERROR_CANCELLED, "cancelled");
    }
    for (chunk *piece = in->chunks; piece < in->chunks + in->chunk_count; piece++) {
        if (piece->words_read < piece->word_count) {
            return fail_in_body(in, span_take_word(&piece->text),
                                piece->first_word + piece->words_read);
        }
    }
    return (uint64_t)words == in->word_total || fail_in_body(in, span_of(""), (uint64_t)words);
}

bool read_mesh3danimx(loader *load, source *file)
{
    if (!source_decode_text(file, &load->scratch)) {
        return false;
    }
    reader in = {.load = load, .file = file};
    span text = skip_title(span_of_bytes(file->bytes));
    if (!read_header(&in, &text) || !read_clips(&in, &text) || !read_body(&in, text)) {
        return false;
    }
    moter_surface *surface =
        part_add_surface(load->memory, in.part, "", in.part->triangle_count, 1);
    if (!surface) {
        return false;
    }
    surface->materials->two_sided = load->options.outline || !part_is_solid(in.part);
    surface->materials->texture = texture_find(load, "");
    return surface->materials->texture && loader_weld_uvs(load, in.part, in.corner_uvs, in.uvs);
}
