// A host that loads a library, plays on threads from a thread of its own, and unloads it, more often
// than the process has pthread keys:  reloading LIBRARY
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)
#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <string.h>
#include <warsim.h>

#include "check.h"

static void *play(void *library) {
    const void *symbol = dlsym(library, "warsim_run_batch");
    warsim_status (*run_batch)(const warsim_batch_options *, warsim_summary *, warsim_error *);
    memcpy(&run_batch, &symbol, sizeof run_batch);
    const warsim_batch_options options = {.games = 2, .threads = 2};
    warsim_summary summary;
    CHECK(symbol && run_batch(&options, &summary, NULL) == WARSIM_OK && summary.games == 2);
    return NULL;
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    for (int round = 0; round < PTHREAD_KEYS_MAX + 10; round++) {
        void *library = dlopen(argv[1], RTLD_NOW);
        pthread_t thread;
        CHECK(library && pthread_create(&thread, NULL, play, library) == 0);
        CHECK(pthread_join(thread, NULL) == 0 && dlclose(library) == 0);
    }
    return 0;
}
