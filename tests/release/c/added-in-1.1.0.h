// What 1.1.0 added to include/warsim.h, without the comments. added-in-1.1.0.cpp has the fields that
// it added to warsim_result.
#define WARSIM_SETTING_WAR 9
#define WARSIM_SETTING_AT_LIMIT 10
#define WARSIM_SETTING_PICKUP3 11
#define WARSIM_SETTING_PICKUP4 12
#define WARSIM_SETTING_PICKUP5 13
#define WARSIM_SETTING_PICKUP6 14
#define WARSIM_SETTING_PICKUP7 15
#define WARSIM_SETTING_PICKUP8 16
#define WARSIM_WON_ASIDE 2
#define WARSIM_WAR_TIED 0
#define WARSIM_WAR_ALL 1
#define WARSIM_WAR_NONE 2
#define WARSIM_AT_LIMIT_UNFINISHED 0
#define WARSIM_AT_LIMIT_COUNT 1
#define WARSIM_KNOWN_ORDER 1
#define WARSIM_KNOWN_HOLDERS 2
#define WARSIM_RECORD_LONGEST_PERIODS 5
typedef struct warsim_deal_batch {
    const struct warsim_rules *rules;
    size_t threads;
    int32_t kernel;
    int32_t has_seed;
    uint64_t seed;
    uint64_t first_game;
    uint64_t reserved[4];
} warsim_deal_batch;
typedef struct warsim_position warsim_position;
typedef int32_t (*warsim_on_result)(void *context, uint64_t index,
    const struct warsim_result *result);
typedef int32_t (*warsim_on_deal_progress)(void *context, uint64_t done);
uint64_t warsim_error_line(const struct warsim_error *error);
uint64_t warsim_error_column(const struct warsim_error *error);
int64_t warsim_error_deal_index(const struct warsim_error *error);
warsim_status warsim_parse_cards(const char *text, struct warsim_card *items, size_t capacity,
    size_t *count, struct warsim_error *error);
warsim_status warsim_deal_parse_for(const char *text, size_t players, struct warsim_deal **out,
    struct warsim_error *error);
warsim_status warsim_deal_out(const struct warsim_card *cards, size_t count, size_t players,
    struct warsim_deal **out, struct warsim_error *error);
warsim_status warsim_deal_equal(const struct warsim_deal *deal, const struct warsim_deal *other,
    int32_t *out, struct warsim_error *error);
warsim_status warsim_deck_top_rank_name(const struct warsim_deck *deck, char **out,
    struct warsim_error *error);
warsim_status warsim_position_parse(const char *text, struct warsim_position **out,
    struct warsim_error *error);
warsim_status warsim_position_new(const struct warsim_card *cards, const size_t *hand_sizes,
    const size_t *pile_sizes, size_t seats, struct warsim_position **out,
    struct warsim_error *error);
warsim_status warsim_position_from_deal(const struct warsim_deal *deal,
    struct warsim_position **out, struct warsim_error *error);
warsim_status warsim_position_seats(const struct warsim_position *position, uint32_t *out,
    struct warsim_error *error);
warsim_status warsim_position_hand(const struct warsim_position *position, uint32_t seat,
    struct warsim_card *items, size_t capacity, size_t *count, struct warsim_error *error);
warsim_status warsim_position_pile(const struct warsim_position *position, uint32_t seat,
    struct warsim_card *items, size_t capacity, size_t *count, struct warsim_error *error);
warsim_status warsim_position_to_text(const struct warsim_position *position, char **out,
    struct warsim_error *error);
warsim_status warsim_position_equal(const struct warsim_position *position,
    const struct warsim_position *other, int32_t *out, struct warsim_error *error);
void warsim_position_free(struct warsim_position *position);
warsim_status warsim_rules_for_players(const struct warsim_rules *rules, size_t players,
    struct warsim_rules **out, struct warsim_error *error);
warsim_status warsim_outcome_to_text(const struct warsim_outcome *outcome, char **out,
    struct warsim_error *error);
warsim_status warsim_result_to_text(const struct warsim_result *result, char **out,
    struct warsim_error *error);
warsim_status warsim_game_from_position(const struct warsim_rules *rules,
    const struct warsim_position *position, uint64_t seed, uint64_t game, struct warsim_game **out,
    struct warsim_error *error);
warsim_status warsim_game_to_bytes(const struct warsim_game *game, uint8_t *items, size_t capacity,
    size_t *count, struct warsim_error *error);
warsim_status warsim_game_from_bytes(const uint8_t *bytes, size_t count, struct warsim_game **out,
    struct warsim_error *error);
warsim_status warsim_game_seats(const struct warsim_game *game, uint32_t *out,
    struct warsim_error *error);
warsim_status warsim_game_position(const struct warsim_game *game, struct warsim_position **out,
    struct warsim_error *error);
warsim_status warsim_game_turns(const struct warsim_game *game, uint64_t *out,
    struct warsim_error *error);
warsim_status warsim_game_outcome(const struct warsim_game *game, struct warsim_outcome *out,
    struct warsim_error *error);
warsim_status warsim_game_seed(const struct warsim_game *game, uint64_t *out,
    struct warsim_error *error);
warsim_status warsim_game_number(const struct warsim_game *game, uint64_t *out,
    struct warsim_error *error);
warsim_status warsim_game_last_turn(const struct warsim_game *game, struct warsim_turn *out,
    struct warsim_error *error);
warsim_status warsim_game_won(const struct warsim_game *game, struct warsim_card *items,
    size_t capacity, size_t *count, struct warsim_error *error);
warsim_status warsim_game_order_won(struct warsim_game *game, const struct warsim_card *cards,
    size_t count, struct warsim_error *error);
warsim_status warsim_dealer_parse_hands_for(const char *text, const struct warsim_deck *deck,
    size_t players, struct warsim_dealer **out, struct warsim_error *error);
warsim_status warsim_dealer_with_players(const struct warsim_dealer *dealer, size_t players,
    struct warsim_dealer **out, struct warsim_error *error);
warsim_status warsim_dealer_with_split(const struct warsim_dealer *dealer, const size_t *hand_sizes,
    size_t seats, struct warsim_dealer **out, struct warsim_error *error);
warsim_status warsim_dealer_seats(const struct warsim_dealer *dealer, uint32_t *out,
    struct warsim_error *error);
warsim_status warsim_dealer_held(const struct warsim_dealer *dealer, uint32_t seat, uint32_t *out,
    struct warsim_error *error);
warsim_status warsim_dealer_continues(const struct warsim_dealer *dealer, int32_t *known,
    struct warsim_position **out, struct warsim_error *error);
warsim_status warsim_batch_set_continuing(struct warsim_batch *batch,
    const struct warsim_game *game, int32_t known, struct warsim_error *error);
warsim_status warsim_batch_get_games(const struct warsim_batch *batch, uint64_t *out,
    struct warsim_error *error);
warsim_status warsim_batch_get_first_game(const struct warsim_batch *batch, uint64_t *out,
    struct warsim_error *error);
warsim_status warsim_batch_get_seed(const struct warsim_batch *batch, uint64_t *out,
    struct warsim_error *error);
warsim_status warsim_batch_get_rules(const struct warsim_batch *batch, struct warsim_rules **out,
    struct warsim_error *error);
warsim_status warsim_batch_get_dealer(const struct warsim_batch *batch, struct warsim_dealer **out,
    struct warsim_error *error);
warsim_status warsim_batch_get_threads(const struct warsim_batch *batch, size_t *out,
    struct warsim_error *error);
warsim_status warsim_batch_get_kernel(const struct warsim_batch *batch, int32_t *out,
    struct warsim_error *error);
warsim_status warsim_simulate_deals(const struct warsim_deal_batch *batch, const uint8_t *ranks,
    size_t rank_count, const size_t *hand_sizes, size_t seats, size_t deals,
    struct warsim_result *items, struct warsim_error *error);
warsim_status warsim_simulate_deals_with(const struct warsim_deal_batch *batch,
    const uint8_t *ranks, size_t rank_count, const size_t *hand_sizes, size_t seats, size_t deals,
    warsim_on_result on_result, warsim_on_deal_progress on_progress, void *context, uint64_t *out,
    struct warsim_error *error);
warsim_status warsim_statistics_mean_first_out(const struct warsim_statistics *statistics,
    struct warsim_estimate *out, struct warsim_error *error);
warsim_status warsim_statistics_first_outs(const struct warsim_statistics *statistics,
    struct warsim_bin *items, size_t capacity, size_t *count, struct warsim_error *error);
