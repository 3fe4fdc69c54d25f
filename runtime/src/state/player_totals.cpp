#include "state/player_totals.hpp"

#include <algorithm>
#include <format>

#include "state/saturate.hpp"
#include "support/wide.hpp"

namespace reliquary::state {
namespace {

constexpr int billionths_in_a_millionth = 1000;

// Boost's own `str` groups digits as the game's global locale says.
std::string format_digits(const support::WideInteger& amount) {
  constexpr std::int64_t eighteen_digits = 1'000'000'000'000'000'000;
  if (amount < eighteen_digits) return std::to_string(static_cast<std::int64_t>(amount));
  return std::format("{}{:018}", format_digits(amount / eighteen_digits),
                     static_cast<std::int64_t>(amount % eighteen_digits));
}

}  // namespace

struct PlayerTotals::ResourceBalance {
  TypeId resource;
  std::int64_t update_time_ms = 0;
  support::WideInteger billionths{};
  support::WideInteger rate{};  // millionths a second, which is billionths a millisecond

  [[nodiscard]] support::WideInteger get_amount(std::int64_t time_ms) const {
    if (time_ms == update_time_ms) return billionths;
    return std::max<support::WideInteger>(0, billionths + rate * (time_ms - update_time_ms));
  }
};

PlayerTotals::PlayerTotals() = default;
PlayerTotals::PlayerTotals(const PlayerTotals& other) = default;
PlayerTotals& PlayerTotals::operator=(const PlayerTotals& other) = default;
PlayerTotals::PlayerTotals(PlayerTotals&& other) noexcept = default;
PlayerTotals& PlayerTotals::operator=(PlayerTotals&& other) noexcept = default;
PlayerTotals::~PlayerTotals() = default;

const PlayerTotals::ResourceBalance* PlayerTotals::find_balance(TypeId resource) const {
  const auto position =
      std::ranges::lower_bound(balances_, resource, {}, &ResourceBalance::resource);
  return position != balances_.end() && position->resource == resource ? &*position : nullptr;
}

PlayerTotals::ResourceBalance& PlayerTotals::update_balance(TypeId resource, std::int64_t time_ms) {
  auto position = std::ranges::lower_bound(balances_, resource, {}, &ResourceBalance::resource);
  if (position == balances_.end() || position->resource != resource) {
    position = balances_.insert(position, {resource, time_ms});
  }
  if (position->update_time_ms != time_ms) position->billionths = position->get_amount(time_ms);
  position->update_time_ms = time_ms;
  return *position;
}

Number PlayerTotals::get_resource(TypeId resource, std::int64_t time_ms) const {
  const ResourceBalance* balance = find_balance(resource);
  return Number::from_millionths(
      balance != nullptr
          ? saturate(support::WideInteger{balance->get_amount(time_ms) / billionths_in_a_millionth})
          : 0);
}

bool PlayerTotals::is_empty(TypeId resource, std::int64_t time_ms) const {
  const ResourceBalance* balance = find_balance(resource);
  return balance == nullptr || balance->get_amount(time_ms) == 0;
}

Number PlayerTotals::get_income(TypeId resource) const {
  const ResourceBalance* balance = find_balance(resource);
  return Number::from_millionths(balance != nullptr ? saturate(balance->rate) : 0);
}

std::vector<Stockpile> PlayerTotals::get_stockpiles(std::int64_t time_ms) const {
  std::vector<Stockpile> list;
  for (const ResourceBalance& balance : balances_) {
    if (const support::WideInteger amount = balance.get_amount(time_ms); amount != 0) {
      list.push_back({balance.resource, format_digits(amount)});
    }
  }
  return list;
}

void PlayerTotals::add_resource(TypeId resource, std::int64_t millionths, std::int64_t time_ms) {
  support::WideInteger& billionths = update_balance(resource, time_ms).billionths;
  billionths += support::WideInteger{millionths} * billionths_in_a_millionth;
  if (billionths.sign() < 0) billionths = 0;
}

void PlayerTotals::add_resource(const Stockpile& stockpile, std::int64_t time_ms) {
  update_balance(stockpile.resource, time_ms).billionths +=
      support::WideInteger{stockpile.billionths};
}

void PlayerTotals::add_income(TypeId resource, std::int64_t per_second, std::int64_t stacks,
                              std::int64_t time_ms) {
  update_balance(resource, time_ms).rate += support::WideInteger{per_second} * stacks;
}

bool PlayerTotals::has_same_income(const PlayerTotals& other) const {
  const auto has_rates_of = [](const PlayerTotals& totals, const PlayerTotals& reference) {
    return std::ranges::all_of(reference.balances_, [&](const ResourceBalance& expected) {
      const ResourceBalance* balance = totals.find_balance(expected.resource);
      return expected.rate == (balance != nullptr ? balance->rate : 0);
    });
  };
  return has_rates_of(*this, other) && has_rates_of(other, *this);
}

void PlayerTotals::clear_income(std::int64_t time_ms) {
  for (ResourceBalance& balance : balances_) update_balance(balance.resource, time_ms).rate = 0;
}

}  // namespace reliquary::state
