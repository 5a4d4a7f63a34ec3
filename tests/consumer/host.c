// A program with work of its own, which must come out the same with warsim as without it.
//
// The first line of output is that work, and the rest is a report. -DALONE leaves warsim out, and
// -DNEIGHBOUR adds a call to neighbour.rs.
#include <errno.h>
#include <math.h>
#include <stdio.h>

static void do_maths(void) {
    // The compiler must not work these out by itself.
    volatile double one = 1;
    double low_bits = 0;
    for (int number = 1; number <= 1000; number++) {
        low_bits += fmod(ldexp(cbrt(number * one), 52), 1000);
    }
    errno = 0;
    const int is_nan = isnan(sqrt(-one)) != 0;
    printf("cbrt %.0f, sqrt(-1) is NaN: %d, errno %d\n", low_bits, is_nan, errno);
}

#ifdef ALONE
static int play(void) { return 0; }
#else
#include <warsim.h>

static int play(void) {
    warsim_batch *batch = NULL;
    warsim_statistics *stats = NULL;
    char *report = NULL;
    warsim_error error;
    const int failed = warsim_batch_new(1000, &batch, &error) ||
                       warsim_simulate_batch(batch, &stats, &error) ||
                       warsim_statistics_to_text(stats, &report, &error);
    puts(failed ? error.message : report);
    warsim_text_free(report);
    warsim_statistics_free(stats);
    warsim_batch_free(batch);
    return failed;
}
#endif

int main(void) {
    do_maths();
#ifdef NEIGHBOUR
    int neighbour_catches_its_panic(void);
    if (!neighbour_catches_its_panic()) return 1;
#endif
    return play();
}
