// Play as player 1, and choose the order in which you pick up:  play FILE ["A Q / 2 K J"]
// Ctrl-D saves the game to FILE, and the next run resumes it.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <warsim.hpp>

namespace {

warsim::Game load(const std::string &path) {
    std::ifstream file(path, std::ios::binary);
    return warsim::Game::from_bytes({std::istreambuf_iterator<char>(file), {}});
}

// Writes beside the file and then renames, so that a failure leaves the last save whole. Only its
// owner may read the new file, since it cannot be given the access list that the old one may have.
void save(const warsim::Game &game, const std::string &name) {
    // A rename would replace a link itself, and a file that the user may not write.
    const std::string path = std::filesystem::weakly_canonical(name).string();
    const bool exists = std::filesystem::exists(std::filesystem::symlink_status(path));
    if (exists && !std::fstream(path)) throw std::runtime_error("cannot write " + name);
    std::ofstream file(path + ".new", std::ios::binary);
    using std::filesystem::perms;
    std::error_code unsupported; // Some file systems have no permissions.
    std::filesystem::permissions(path + ".new", perms::owner_read | perms::owner_write, unsupported);
    for (const std::uint8_t byte : game.to_bytes()) file << byte;
    file.close();
    if (!file) throw std::runtime_error("cannot write " + path + ".new");
    std::filesystem::rename(path + ".new", path);
}

// Returns false when the input ends.
bool ask_for_order(warsim::Game &game) {
    // Like a player, the odds know who holds which cards, but not in which order.
    const auto continuations = warsim::Batch(10000).continuing(game, warsim::Known::Holders);
    const double chance = warsim::simulate_batch(continuations).outcomes().win_chance[0].value;
    std::cout << "Turn " << game.turns() << ": you win";
    for (const warsim::Card card : game.won()) std::cout << ' ' << card;
    std::cout << ". Your chance is now " << 100 * chance << " %. Enter keeps this order.\n";
    for (std::string line; std::cout << "Order: " && std::getline(std::cin, line);) {
        try {
            if (!line.empty()) game.order_won(warsim::parse_cards(line));
            return true;
        } catch (const warsim::Error &error) {
            std::cout << error.what() << '\n';
        }
    }
    return false;
}

} // namespace

int main(int argc, char **argv) try {
    if (argc < 2) throw std::runtime_error("usage: play FILE [DEAL]");
    const std::uint64_t seed = warsim::fresh_seed();
    const warsim::Deal deal = argc > 2 ? warsim::Deal(argv[2]) : warsim::Dealer().deal(seed, 0);
    // Counting the cards after 200 turns makes sure that the game ends.
    const auto rules = warsim::Rules("krig").with_limit(200).with_at_limit(warsim::AtLimit::Count);
    auto game = std::filesystem::exists(argv[1]) ? load(argv[1]) : warsim::Game(rules, deal);
    save(game, argv[1]);

    for (; !game.outcome(); game.step()) {
        const auto turn = game.last_turn();
        if (turn && turn->taker == 1 && !ask_for_order(game)) break;
    }
    save(game, argv[1]);
    std::cout << '\n' << (game.outcome() ? warsim::to_string(game.result()) : "Saved.") << '\n';
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
