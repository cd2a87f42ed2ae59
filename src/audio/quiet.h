/* Keeps what other libraries print off the user's terminal. */
#pragma once

/* Discards standard error, for every thread, until the result is given to quiet_end(). */
int quiet_begin();
void quiet_end(int saved);
