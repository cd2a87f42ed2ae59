/* Prints what the benchmark measured. */
#pragma once

#include "app/bench/trial.h"

constexpr int METHOD_COUNT = 6;

typedef struct figures {
    const char *name;
    uint64_t triangles;
    uint32_t instances;
    double load_ms;
    timing results[METHOD_COUNT];
    uint32_t result_count;
} figures;

void figures_print_table(const figures *run);

/* One line of a sweep, under a heading if it is the first. */
void figures_print_row(const figures *run, bool is_first);

/* One object on one line. */
bool figures_print_json(const figures *run, moter_error *error);
