// Assertions for the C tests.
#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>

static inline void check_at(int holds, const char *what, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
    exit(EXIT_FAILURE);
}

#define CHECK(condition) check_at((condition) ? 1 : 0, #condition, __FILE__, __LINE__)
// Calls a function of the library with these arguments and no place for an error.
#define OK(function, ...) CHECK(warsim_##function(__VA_ARGS__, NULL) == WARSIM_OK)

#endif
