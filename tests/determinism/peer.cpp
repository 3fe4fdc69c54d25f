#include <array>
#include <iostream>

#include "driver.hpp"
#include "support/random_commands.hpp"

// The two sides reach the same state by different code paths. Side 0 predicts, rolls back and
// applies batches; side 1 periodically reopens its own save. Both reload. They exchange only
// encoded commands and hashes.
namespace reliquary::test {
namespace {

constexpr int turn_count = 5000;
constexpr int commands_per_side = 10;
constexpr int revision_count = 16;
constexpr std::uint64_t mod_seed = 5;

void send_packet(std::uint64_t hash, const Bytes& bytes) {
  std::cout << hash << ' ' << bytes.size() << '\n';
  std::cout.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush();
}

std::pair<std::uint64_t, Bytes> receive_packet() {
  std::uint64_t hash = 0;
  std::size_t size = 0;
  (std::cin >> hash >> size).ignore();
  Bytes bytes(size);
  std::cin.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  require(std::cin.good(), "the other side closed the pipe");
  return {hash, bytes};
}

class Peer {
 public:
  explicit Peer(const Settings& settings) : settings_{settings} {}

  void play_match() {
    for (int turn = 1; turn <= turn_count; ++turn) {
      const std::vector<Command> local = generate_commands();
      if (side_ == 0 && turn % 7 == 0) predict_and_roll_back(local);
      const std::vector<Command> remote = exchange_packets(local, turn - 1);
      apply_commands(side_ == 0 ? local : remote);
      apply_commands(side_ == 0 ? remote : local);
      if (turn == settings_.get_integer("desync_turn"))
        require(world_.advance(1).done, "the extra advance is refused");
      if (side_ == 1 && turn % 97 == 0) reopen_world();
      if (turn % 450 == 0) reload();
    }
    exchange_packets({}, turn_count);
    require(success_count_ > turn_count * commands_per_side / 2, "too few commands succeeded");
    require(reload_count_ >= 5, "too few reloads succeeded");
    std::cerr << "side " + std::to_string(side_) + ": " + std::to_string(success_count_) + " of " +
                     std::to_string(2 * turn_count * commands_per_side) + " commands done, " +
                     std::to_string(reload_count_) + " reloads, hash " +
                     std::to_string(world_.hash()) + "\n";
  }

 private:
  RandomCommands make_generator() { return {world_, random_.next()}; }

  std::vector<Command> generate_commands() {
    std::vector<Command> commands(commands_per_side);
    for (Command& command : commands) command = generator_.generate_command(world_);
    return commands;
  }

  std::vector<Command> exchange_packets(const std::vector<Command>& local, int last_turn) {
    send_packet(world_.hash(), world_.encode(local));
    const auto [hash, bytes] = receive_packet();
    require(hash == world_.hash(), "desynchronized after turn " + std::to_string(last_turn));
    return require_value(world_.decode(bytes));
  }

  void apply_commands(const std::vector<Command>& commands) {
    std::array<Result, commands_per_side> results;
    if (side_ == 0) world_.apply(commands, results);
    for (std::size_t i = 0; i < commands.size(); ++i) {
      success_count_ += (side_ == 0 ? results[i] : world_.apply(commands[i])) ? 1 : 0;
    }
    world_.clear_events();
  }

  void predict_and_roll_back(const std::vector<Command>& local) {
    snapshot_ = world_;
    world_.apply(local, {});
    world_.apply(generate_commands(), {});
    world_ = snapshot_;
  }

  void reopen_world() {
    world_ = require_value(World::open(world_.graph(), world_.save()));
    generator_ = make_generator();
  }

  // Many revisions are refused because of the items or Techs in use.
  void reload() {
    const std::uint64_t before = world_.graph().hash();
    for (int attempt = 0; attempt < revision_count; ++attempt) {
      if (world_.reload(load_random_mod(mod_seed, ++revision_ % revision_count, settings_))) break;
    }
    reload_count_ += world_.graph().hash() != before ? 1 : 0;
    generator_ = make_generator();
  }

  const Settings& settings_;
  int side_ = settings_.get_integer("side");
  Random random_{static_cast<std::uint64_t>(side_)};
  World world_{load_random_mod(mod_seed, 0, settings_)};
  World snapshot_ = world_;
  RandomCommands generator_ = make_generator();
  int success_count_ = 0;
  int revision_ = 0;
  int reload_count_ = 0;
};

}  // namespace

void run_peer(const Settings& settings) { Peer{settings}.play_match(); }

}  // namespace reliquary::test
