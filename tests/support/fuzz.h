/* Feeding readers bad input: what the libFuzzer targets and the seeded tests share. A broken
 * promise aborts, and the sanitizers catch the rest. */
#pragma once

#include <moter/moter.h>

/* What each file in tests/fuzz defines. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Reads all that the model points to, and plays its clips. */
void exercise_model(const moter_model *model);

/* Loads the model in full and in outline, under a small memory limit, and exercises it. A refusal
 * has to come with a message. `options` may be nullptr. Returns whether the full load succeeded. */
bool exercise_path(const char *path, const moter_load_options *options);

/* The same for files in memory, of which the first is the model. */
bool exercise_files(const moter_file *files, size_t count);

/* A whole fuzz target: the input is the file at `path`. Returns 0, as libFuzzer wants. */
int fuzz_file(const char *path, const uint8_t *data, size_t size);

/* Calls `attempt` with `rounds` damaged copies of `original`: cut short, or with bytes, words and
 * runs changed. Each copy is allocated at its exact size. */
typedef void mutant_attempt(void *context, moter_bytes mutant);
void for_each_mutant(moter_bytes original, uint64_t seed, int rounds, mutant_attempt *attempt,
                     void *context);

/* Exercises the files with files[damaged] mutated, and returns how many rounds were refused. */
int count_refused_mutants(const moter_file *files, size_t count, size_t damaged, uint64_t seed,
                          int rounds);
