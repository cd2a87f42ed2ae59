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
