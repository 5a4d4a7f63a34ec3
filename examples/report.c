// Plays the blog post's million games and prints the report.
#include <stdio.h>
#include <warsim.h>

int main(void) {
    warsim_batch *batch = NULL;
    warsim_statistics *stats = NULL;
    char *report = NULL;
    warsim_error error;
    const int failed = warsim_batch_new(1000000, &batch, &error) ||
                       warsim_simulate_batch(batch, &stats, &error) ||
                       warsim_statistics_to_text(stats, &report, &error);
    fprintf(failed ? stderr : stdout, "%s\n", failed ? error.message : report);
    warsim_text_free(report);
    warsim_statistics_free(stats);
    warsim_batch_free(batch);
    return failed;
}
