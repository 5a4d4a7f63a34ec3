// What 1.2.0 added to include/warsim.h, without the comments.
#define WARSIM_PICKUP_ASCENDING 9
typedef int32_t (*warsim_on_turn)(void *context, void **state, const warsim_game *game,
    const struct warsim_turn *turn, struct warsim_card *won, size_t count);
typedef int32_t (*warsim_on_game_state)(void *context, const struct warsim_batch_game *game,
    void *state);
typedef void (*warsim_free_state)(void *state);
typedef struct warsim_interval {
    double low;
    double high;
} warsim_interval;
typedef struct warsim_course {
    uint64_t lead_changes;
    uint64_t last_lead_change;
    uint32_t fewest_held[WARSIM_SEAT_SLOTS];
    uint32_t most_held[WARSIM_SEAT_SLOTS];
    uint64_t reserved[4];
} warsim_course;
typedef struct warsim_held_row {
    uint64_t cards;
    uint64_t players;
    uint64_t wins;
    struct warsim_estimate win_chance;
} warsim_held_row;
warsim_status warsim_game_held(const warsim_game *game, uint32_t seat, uint32_t *out,
    struct warsim_error *error);
warsim_status warsim_game_start(const warsim_game *game, warsim_position **out,
    struct warsim_error *error);
warsim_status warsim_dealer_parse_hands_split(const char *text, const warsim_deck *deck,
    const size_t *hand_sizes, size_t seats, warsim_dealer **out, struct warsim_error *error);
warsim_status warsim_batch_set_course(warsim_batch *batch, int32_t course,
    struct warsim_error *error);
warsim_status warsim_batch_get_course(const warsim_batch *batch, int32_t *out,
    struct warsim_error *error);
warsim_status warsim_simulate_batch_by_turn(const warsim_batch *batch, const char *strategy,
    warsim_on_turn on_turn, warsim_on_game_state on_game, warsim_free_state free_state,
    warsim_on_progress on_progress, void *context, warsim_statistics **out,
    struct warsim_error *error);
warsim_status warsim_estimate_to_text(const struct warsim_estimate *estimate, int32_t decimals,
    char **out, struct warsim_error *error);
warsim_status warsim_estimate_interval(const struct warsim_estimate *estimate,
    struct warsim_interval *out, struct warsim_error *error);
warsim_status warsim_statistics_strategy(const warsim_statistics *statistics, char **out,
    struct warsim_error *error);
warsim_status warsim_game_course(const warsim_game *game, struct warsim_course *out,
    struct warsim_error *error);
warsim_status warsim_statistics_lead_changes(const warsim_statistics *statistics,
    struct warsim_bin *items, size_t capacity, size_t *count, struct warsim_error *error);
warsim_status warsim_statistics_mean_lead_changes(const warsim_statistics *statistics,
    struct warsim_estimate *out, struct warsim_error *error);
warsim_status warsim_statistics_last_lead_changes(const warsim_statistics *statistics,
    struct warsim_bin *items, size_t capacity, size_t *count, struct warsim_error *error);
warsim_status warsim_statistics_mean_last_lead_change(const warsim_statistics *statistics,
    struct warsim_estimate *out, struct warsim_error *error);
warsim_status warsim_statistics_by_fewest_held(const warsim_statistics *statistics,
    struct warsim_held_row *items, size_t capacity, size_t *count, struct warsim_error *error);
warsim_status warsim_statistics_by_most_held(const warsim_statistics *statistics,
    struct warsim_held_row *items, size_t capacity, size_t *count, struct warsim_error *error);
