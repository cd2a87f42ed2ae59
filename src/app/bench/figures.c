#include "app/bench/figures.h"

#include "app/report.h"

#include <inttypes.h>
#include <jansson.h>

typedef struct short_text {
    char text[32];
} short_text;

static short_text with_commas(uint64_t number)
{
    short_text out = {};
    char digits[24];
    const int count = snprintf(digits, sizeof digits, "%" PRIu64, number);
    for (int i = 0, length = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0) {
            out.text[length++] = ',';
        }
        out.text[length++] = digits[i];
    }
    return out;
}

static const char *renderer_of(const figures *run)
{
    for (uint32_t i = 0; i < run->result_count; i++) {
        if (!run->results[i].skipped) {
            return run->results[i].renderer;
        }
    }
    return "";
}

/* Speeds are given against the first method that ran. */
static void print_results(const figures *run, bool backgrounds)
{
    double reference_ms = 0;
    bool has_heading = false;
    for (const timing *row = run->results; row < run->results + run->result_count; row++) {
        if (row->way->is_background != backgrounds) {
            continue;
        }
        if (!has_heading) {
            printf("\n%-10s %9s %7s %9s %9s %11s %9s %12s %10s\n",
                   backgrounds ? "background" : "model", "frame ms", "speed", "p99 ms", "GPU ms",
                   "triangles", "draws", "upload bytes", "prepare ms");
            has_heading = true;
        }
        if (row->skipped) {
            printf("%-10s skipped: %s\n", row->way->name, row->skipped);
            continue;
        }
        reference_ms = reference_ms > 0 ? reference_ms : row->median_ms;
        printf("%-10s %9.2f %6.1fx %9.2f %9.2f %11s %9s %12s %10.0f\n", row->way->name,
               row->median_ms, reference_ms / row->median_ms, row->p99_ms, row->gpu_ms,
               with_commas(row->counts.triangles).text, with_commas(row->counts.draw_calls).text,
               with_commas(row->counts.upload_bytes).text, row->prepare_ms);
    }
}

void figures_print_table(const figures *run)
{
    print_escaped(stdout, run->name);
    printf(": %s triangles, %s instance%s, loaded in %.0f ms\n%s, %dx%d\n",
           with_commas(run->triangles).text, with_commas(run->instances).text,
           run->instances == 1 ? "" : "s", run->load_ms, renderer_of(run), BENCH_WIDTH,
           BENCH_HEIGHT);
    print_results(run, false);
    print_results(run, true);
}

void figures_print_row(const figures *run, bool is_first)
{
    if (is_first) {
        printf(
            "%s, %dx%d\nMilliseconds a frame; \"-\" would take too long or cannot run.\n\n%10s %9s",
            renderer_of(run), BENCH_WIDTH, BENCH_HEIGHT, "triangles", "instances");
        for (uint32_t i = 0; i < run->result_count; i++) {
            printf(" %10s", run->results[i].way->name);
        }
        putchar('\n');
    }
    printf("%10s %9s", with_commas(run->triangles).text, with_commas(run->instances).text);
    for (const timing *row = run->results; row < run->results + run->result_count; row++) {
        if (row->skipped) {
            printf(" %10s", "-");
        } else {
            printf(" %10.2f", row->median_ms);
        }
    }
    putchar('\n');
}

static json_t *result_json(const timing *row)
{
    return json_pack("{ss sf sf sf sf sI sI sI sf}", "method", row->way->name, "median_ms",
                     row->median_ms, "p99_ms", row->p99_ms, "gpu_ms", row->gpu_ms, "cpu_ms",
                     row->cpu_ms, "triangles_drawn", (json_int_t)row->counts.triangles,
                     "draw_calls", (json_int_t)row->counts.draw_calls, "upload_bytes",
                     (json_int_t)row->counts.upload_bytes, "prepare_ms", row->prepare_ms);
}

bool figures_print_json(const figures *run, moter_error *error)
{
    json_t *root = json_pack("{ss sI sI sf s[] s[] s{}}", "renderer", renderer_of(run), "triangles",
                             (json_int_t)run->triangles, "instances", (json_int_t)run->instances,
                             "load_ms", run->load_ms, "results", "background", "skipped");
    int failure = !root;
    for (const timing *row = run->results; row < run->results + run->result_count; row++) {
        json_t *list = json_object_get(root, row->way->is_background ? "background" : "results");
        failure |= row->skipped ? json_object_set_new(json_object_get(root, "skipped"),
                                                      row->way->name, json_string(row->skipped))
                                : json_array_append_new(list, result_json(row));
    }
    if (!failure) {
        json_dumpf(root, stdout, JSON_REAL_PRECISION(6));
        putchar('\n');
    }
    json_decref(root);
    return !failure || fail(error, MOTER_ERROR_LIMIT, "out of memory");
}
