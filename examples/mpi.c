// Shares a seed's games among MPI ranks, and prints their report.
//
//     mpirun -n 4 ./mpi GAMES SEED [RULES [FILE]]
//
// The games are played in rounds of a few seconds, and the statistics are saved to FILE after each.
// FILE therefore always holds games 0 to n, whatever ends the job. The same command goes on from
// there, with any number of ranks.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include <errno.h>
#include <limits.h>
#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <warsim.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

// A round that takes less than this is followed by one with twice the games.
static const double SHORT_ROUND_SECONDS = 5;

// What only rank 0 keeps.
typedef struct {
    warsim_statistics *stats;
    uint64_t played, wanted;
    char path[PATH_MAX]; // empty if nothing is saved
} progress;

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
static bool complain(const char *action, const char *subject, const char *reason) {
    fprintf(stderr, "cannot %s %s: %s\n", action, subject, reason);
    return false;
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

// Gives `to` the access list of the file, or takes away one that it got from its folder.
static bool pass_on_access_list(const char *path, int to) {
#ifdef __linux__
    static const char name[] = "system.posix_acl_access";
    static char list[65536];
    const ssize_t size = getxattr(path, name, list, sizeof list);
    if (size >= 0) return fsetxattr(to, name, list, (size_t)size, 0) == 0;
    if (errno != ENODATA) return errno == ENOTSUP;
    return fremovexattr(to, name) == 0 || errno == ENODATA;
#else
    return (void)path, (void)to, false;
#endif
}

// Whatever cannot be passed on leaves the new file to its owner alone. The mode would not do by
// itself: with an access list, its group bits are the most that any named user may do.
static void pass_on_access(const char *path, int to) {
    struct stat old;
    if (stat(path, &old) != 0) return;
    // Only root can give a file away, but a member can give it the group.
    const bool has_group = !fchown(to, old.st_uid, old.st_gid) || !fchown(to, (uid_t)-1, old.st_gid);
    if (has_group && pass_on_access_list(path, to)) (void)fchmod(to, old.st_mode & 0777);
}

// Writes beside the file and then renames, so that a kill leaves the old file or the new one whole.
static bool save(const progress *run) {
    if (!*run->path) return true;
    char draft[PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%s.part-XXXXXX", run->path);
    const int descriptor = mkstemp(draft);
    if (descriptor < 0) return complain("save to", run->path, strerror(errno));
    pass_on_access(run->path, descriptor);
    size_t size = 0;
    uint8_t *bytes = to_bytes(run->stats, &size);
    FILE *file = fdopen(descriptor, "wb");
    bool saved = file && fwrite(bytes, 1, size, file) == size && fflush(file) == 0 &&
                 fsync(descriptor) == 0;
    if (file && fclose(file) != 0) saved = false;
    if (!saved || rename(draft, run->path) != 0) {
        saved = complain("save to", run->path, strerror(errno));
        remove(draft);
    }
    free(bytes);
    return saved;
}

// Adds saved games to a run that has none. Returns NULL, or why they are no start of this run.
static const char *take_over(progress *run, const warsim_statistics *saved, uint64_t seed) {
    warsim_game_range range;
    size_t ranges = 0;
    if (warsim_statistics_ranges(saved, &range, 1, &ranges, &error) || range.first_game != 0) {
        return "its games are not one range that starts at game 0";
    }
    if (range.seed != seed) return "it has another seed";
    if (range.games > run->wanted) return "it has more games than were asked for";
    if (warsim_statistics_merge(run->stats, saved, &error)) return error.message;
    run->played = range.games;
    return NULL;
}

// Fails for a file that the user may not write, which a rename would replace all the same.
static bool make_or_check(const char *path) {
    if (access(path, F_OK) == 0) return access(path, W_OK) == 0;
    FILE *file = fopen(path, "ab");
    return file && fclose(file) == 0;
}

// An empty file has no games yet. One that holds anything but a start of this run is left as it is.
static bool resume(progress *run, const char *path, uint64_t seed) {
    struct stat about;
    // Saves go to the real path, so that they do not replace a link.
    if (!make_or_check(path) || !realpath(path, run->path) || stat(path, &about) != 0) {
        return complain("save to", path, strerror(errno));
    }
    if (!S_ISREG(about.st_mode)) return complain("save to", path, "it is not a plain file");
    size_t size = (size_t)about.st_size;
    if (size == 0) return true;
    FILE *file = fopen(path, "rb");
    if (!file) return complain("resume", path, strerror(errno));
    uint8_t *bytes = allocate(size);
    size = fread(bytes, 1, size, file);
    fclose(file);
    warsim_statistics *saved = NULL;
    const char *fault = warsim_statistics_from_bytes(bytes, size, &saved, &error)
                            ? error.message
                            : take_over(run, saved, seed);
    warsim_statistics_free(saved);
    free(bytes);
    return !fault || complain("resume", path, fault);
}

static bool is_number(const char *text) {
    char *end = NULL;
    errno = 0;
    (void)strtoull(text, &end, 10);
    return (*text >= '0' && *text <= '9' && !*end && !errno) ||
           complain("read", text, "GAMES and SEED must be plain digits");
}

static bool are_valid(int argc, char **argv) {
    if (argc < 3 || argc > 5) {
        fputs("usage: mpi GAMES SEED [RULES [FILE]]\n", stderr);
        return false;
    }
    warsim_rules *rules = NULL;
    if (argc > 3 && warsim_rules_parse(argv[3], &rules, &error)) {
        return complain("read", "RULES", error.message);
    }
    warsim_rules_free(rules);
    return is_number(argv[1]) && is_number(argv[2]);
}

// A batch of no games yet.
static warsim_batch *new_batch(uint64_t seed, const char *rules_text) {
    warsim_rules *rules = NULL;
    warsim_batch *batch = NULL;
    check(warsim_rules_parse(rules_text, &rules, &error));
    check(warsim_batch_new(0, &batch, &error));
    check(warsim_batch_set_seed(batch, seed, &error));
    check(warsim_batch_set_rules(batch, rules, &error));
    check(warsim_batch_set_threads(batch, 1, &error)); // one rank for each core
    warsim_rules_free(rules);
    return batch;
}

static warsim_statistics *play_share(warsim_batch *batch, uint64_t first_game, uint64_t games,
                                     uint64_t rank, uint64_t ranks) {
    const uint64_t share = games / ranks, extra = games % ranks;
    const uint64_t earlier = rank * share + (rank < extra ? rank : extra);
    warsim_statistics *stats = NULL;
    check(warsim_batch_set_games(batch, share + (rank < extra), &error));
    check(warsim_batch_set_first_game(batch, first_game + earlier, &error));
    check(warsim_simulate_batch(batch, &stats, &error));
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

// Merges every rank's statistics into those of rank 0. The bytes vary in size, which MPI_Reduce
// cannot carry, so they go up a binomial tree.
static void reduce(warsim_statistics *stats, int rank, int ranks) {
    int step = 1;
    for (; step < ranks && !(rank & step); step *= 2) {
        if (rank + step < ranks) merge_from(rank + step, stats);
    }
    if (rank == 0) return;
    size_t size = 0;
    uint8_t *bytes = to_bytes(stats, &size);
    MPI_Send(bytes, (int)size, MPI_BYTE, rank - step, 0, MPI_COMM_WORLD);
    free(bytes);
}

// All ranks call this together. Rank 0 chooses the games, and the others pass zeros. Returns the
// round's statistics on rank 0, and NULL on every rank if there are no games to play.
static warsim_statistics *play_round(warsim_batch *batch, uint64_t first_game, uint64_t games,
                                     int rank, int ranks) {
    uint64_t range[2] = {first_game, games};
    MPI_Bcast(range, 2, MPI_UINT64_T, 0, MPI_COMM_WORLD);
    if (range[1] == 0) return NULL;
    warsim_statistics *stats = play_share(batch, range[0], range[1], rank, ranks);
    reduce(stats, rank, ranks);
    return stats;
}

static bool lead(warsim_batch *batch, uint64_t games, uint64_t seed, const char *path, int ranks) {
    progress run = {.wanted = games};
    check(warsim_simulate_batch(batch, &run.stats, &error));
    // The first save shows that saving works, before any time is spent.
    const bool has_started = (!path || resume(&run, path, seed)) && save(&run);
    bool ok = has_started;
    for (uint64_t size = ranks; ok && run.played < games;) {
        if (size > games - run.played) size = games - run.played;
        const double start = MPI_Wtime();
        warsim_statistics *round = play_round(batch, run.played, size, 0, ranks);
        check(warsim_statistics_merge(run.stats, round, &error));
        warsim_statistics_free(round);
        run.played += size;
        if (MPI_Wtime() - start < SHORT_ROUND_SECONDS) size *= 2;
        ok = save(&run);
    }
    play_round(batch, 0, 0, 0, ranks);
    if (has_started) {
        char *report = NULL;
        check(warsim_statistics_to_text(run.stats, &report, &error));
        puts(report);
        warsim_text_free(report);
    }
    warsim_statistics_free(run.stats);
    return ok;
}

static void follow(warsim_batch *batch, int rank, int ranks) {
    warsim_statistics *round = NULL;
    while ((round = play_round(batch, 0, 0, rank, ranks))) warsim_statistics_free(round);
}

int main(int argc, char **argv) {
    int rank = 0, ranks = 1;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    int ok = rank > 0 || are_valid(argc, argv);
    MPI_Bcast(&ok, 1, MPI_INT, 0, MPI_COMM_WORLD);
    if (ok) {
        const uint64_t games = strtoull(argv[1], NULL, 10), seed = strtoull(argv[2], NULL, 10);
        warsim_batch *batch = new_batch(seed, argc > 3 ? argv[3] : "krig");
        if (rank == 0) {
            ok = lead(batch, games, seed, argc > 4 ? argv[4] : NULL, ranks);
        } else {
            follow(batch, rank, ranks);
        }
        warsim_batch_free(batch);
    }
    MPI_Finalize();
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
