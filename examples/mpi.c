// Splits a range of games over MPI ranks, and reduces their statistics to rank 0.
//
//     mpirun -n 4 ./mpi GAMES SEED [RULES [FILE]]
//
// It prints the report, and saves the statistics to FILE if there is one.
#include <errno.h>
#include <mpi.h>
#include <stdbool.h>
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

// Prints a message and returns false. Unlike fail(), it lets the ranks end in order: MPI_Abort can
// end the job before the message gets out.
static bool complain(const char *message) {
    fprintf(stderr, "%s\n", message);
    return false;
}

static bool is_number(const char *text) {
    char *end = NULL;
    errno = 0;
    (void)strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && !*end && !errno;
}

static bool write_file(const char *path, const char *mode, const void *bytes, size_t size) {
    FILE *file = fopen(path, mode);
    bool written = file && fwrite(bytes, 1, size, file) == size;
    if (file && fclose(file) != 0) written = false;
    if (!written) fprintf(stderr, "cannot save to %s: %s\n", path, strerror(errno));
    return written;
}

static bool can_start(int argc, char **argv) {
    if (argc < 3 || argc > 5) return complain("usage: mpi GAMES SEED [RULES [FILE]]");
    if (!is_number(argv[1]) || !is_number(argv[2])) {
        return complain("GAMES and SEED must be plain digits");
    }
    if (argc > 3) {
        warsim_rules *rules = NULL;
        if (warsim_rules_parse(argv[3], &rules, &error) != WARSIM_OK) return complain(error.message);
        warsim_rules_free(rules);
    }
    // Appending nothing shows that the file can be written, and keeps what it holds.
    return argc < 5 || write_file(argv[4], "ab", "", 0);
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
    int ok = rank > 0 || can_start(argc, argv);
    MPI_Bcast(&ok, 1, MPI_INT, 0, MPI_COMM_WORLD);
    if (!ok) {
        MPI_Finalize();
        return EXIT_FAILURE;
    }
    const uint64_t games = strtoull(argv[1], NULL, 10), seed = strtoull(argv[2], NULL, 10);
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
        if (argc > 4) ok = write_file(argv[4], "wb", bytes, size);
        char *report = NULL;
        check(warsim_statistics_to_text(stats, &report, &error));
        puts(report);
        warsim_text_free(report);
    }
    free(bytes);
    warsim_statistics_free(stats);
    MPI_Finalize();
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
