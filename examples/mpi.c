// Splits a range of games over MPI ranks, and reduces their statistics to rank 0.
//
//     mpirun -n 4 ./mpi GAMES SEED [RULES [FILE]]
//
// It prints the report, and saves the statistics to FILE if there is one.
#include <errno.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <warsim.h>

static warsim_error error;

static void fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    exit(EXIT_FAILURE);
}

static void check(warsim_status status) {
    if (status != WARSIM_OK) fail(error.message);
}

static uint64_t number(const char *text) {
    char *end = NULL;
    errno = 0;
    const uint64_t value = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || errno) fail("GAMES and SEED must be plain digits");
    return value;
}

static uint8_t *allocate(size_t size) {
    uint8_t *bytes = malloc(size);
    if (!bytes) fail("out of memory");
    return bytes;
}

static uint8_t *to_bytes(const warsim_statistics *stats, size_t *size) {
    check(warsim_statistics_to_bytes(stats, NULL, 0, size, &error));
    uint8_t *bytes = allocate(*size);
    check(warsim_statistics_to_bytes(stats, bytes, *size, size, &error));
    return bytes;
}

static void write_file(const char *path, const char *mode, const void *bytes, size_t size) {
    FILE *file = fopen(path, mode);
    if (file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0) return;
    fprintf(stderr, "cannot save to %s: ", path);
    fail(strerror(errno));
}

static warsim_statistics *play_share(uint64_t games, uint64_t seed, const char *rules_text,
                                     uint64_t rank, uint64_t ranks) {
    const uint64_t share = games / ranks, extra = games % ranks;
    warsim_rules *rules = NULL;
    warsim_batch *batch = NULL;
    warsim_statistics *stats = NULL;
    check(warsim_rules_parse(rules_text, &rules, &error));
    check(warsim_batch_new(share + (rank < extra), &batch, &error));
    check(warsim_batch_set_first_game(batch, rank * share + (rank < extra ? rank : extra), &error));
    check(warsim_batch_set_seed(batch, seed, &error));
    check(warsim_batch_set_rules(batch, rules, &error));
    check(warsim_batch_set_threads(batch, 1, &error)); // one rank for each core
    check(warsim_simulate_batch(batch, &stats, &error));
    warsim_batch_free(batch);
    warsim_rules_free(rules);
    return stats;
}

static void merge_from(int sender, warsim_statistics *stats) {
    MPI_Status status;
    int size = 0;
    MPI_Probe(sender, 0, MPI_COMM_WORLD, &status);
    MPI_Get_count(&status, MPI_BYTE, &size);
    uint8_t *bytes = allocate((size_t)size);
    MPI_Recv(bytes, size, MPI_BYTE, sender, 0, MPI_COMM_WORLD, &status);
    warsim_statistics *theirs = NULL;
    check(warsim_statistics_from_bytes(bytes, (size_t)size, &theirs, &error));
    check(warsim_statistics_merge(stats, theirs, &error));
    warsim_statistics_free(theirs);
    free(bytes);
}

int main(int argc, char **argv) {
    int rank = 0, ranks = 1;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (argc < 3) fail("usage: mpi GAMES SEED [RULES [FILE]]");
    const uint64_t games = number(argv[1]), seed = number(argv[2]);
    // Appending nothing shows before the run that the file can be written, and keeps what it holds.
    if (rank == 0 && argc > 4) write_file(argv[4], "ab", "", 0);
    warsim_statistics *stats = play_share(games, seed, argc > 3 ? argv[3] : "krig", rank, ranks);

    // The bytes vary in size, which MPI_Reduce cannot carry, so they go up a binomial tree.
    int step = 1;
    for (; step < ranks && !(rank & step); step *= 2) {
        if (rank + step < ranks) merge_from(rank + step, stats);
    }
    size_t size = 0;
    uint8_t *bytes = to_bytes(stats, &size);
    if (rank > 0) {
        MPI_Send(bytes, (int)size, MPI_BYTE, rank - step, 0, MPI_COMM_WORLD);
    } else {
        char *report = NULL;
        check(warsim_statistics_to_text(stats, &report, &error));
        puts(report);
        warsim_text_free(report);
        fflush(stdout); // The report gets out even if saving fails.
        if (argc > 4) write_file(argv[4], "wb", bytes, size);
    }
    free(bytes);
    warsim_statistics_free(stats);
    MPI_Finalize();
    return 0;
}
