/* Messages for people. Text from files is escaped, so that it cannot drive the terminal. */
#pragma once

#include "base/error.h"

#include <moter/model.h>

#include <stdio.h>

/* Writes control characters and bytes that are not UTF-8 as \xNN. */
void print_escaped(FILE *stream, const char *text);

/* One line on standard error, after "moter: ". */
PRINTF_LIKE(1) void report(const char *format, ...);

void report_warnings(const moter_model *model);

/* On a terminal, one line that is written over until it is ended or a message takes its place. */
void report_progress(const char *doing, uint32_t done, uint32_t total);
void report_progress_end();
