#pragma once

#include <cstdint>
#include <reliquary/handles.hpp>
#include <reliquary/number.hpp>
#include <span>
#include <string>
#include <vector>

#include "rules/catalog.hpp"

namespace reliquary::state {

struct Stockpile {
  TypeId resource;
  std::string billionths;  // in decimal, since it can exceed 64 bits

  bool operator==(const Stockpile&) const = default;
};

// One player's stockpiles and income, both exact. A stockpile is updated only
// when it or its rate changes, so advancing the clock costs nothing. Reads saturate.
class PlayerTotals {
 public:
  PlayerTotals();
  PlayerTotals(const PlayerTotals& other);
  PlayerTotals& operator=(const PlayerTotals& other);
  PlayerTotals(PlayerTotals&& other) noexcept;
  PlayerTotals& operator=(PlayerTotals&& other) noexcept;
  ~PlayerTotals();

  [[nodiscard]] Number get_resource(TypeId resource, std::int64_t time_ms) const;
  [[nodiscard]] bool is_empty(TypeId resource, std::int64_t time_ms) const;
  [[nodiscard]] Number get_income(TypeId resource) const;
  // Returns the stockpiles above 0, by resource id.
  [[nodiscard]] std::vector<Stockpile> get_stockpiles(std::int64_t time_ms) const;

  // A stockpile is clamped at 0.
  void add_resource(TypeId resource, std::int64_t millionths, std::int64_t time_ms);
  void add_resource(const Stockpile& stockpile, std::int64_t time_ms);
  void add_income(TypeId resource, std::int64_t per_second, std::int64_t stacks,
                  std::int64_t time_ms);
  [[nodiscard]] bool has_same_income(const PlayerTotals& other) const;
  // Resets the income, and keeps the stockpiles.
  void clear_income(std::int64_t time_ms);

 private:
  struct ResourceBalance;

  [[nodiscard]] const ResourceBalance* find_balance(TypeId resource) const;
  ResourceBalance& update_balance(TypeId resource, std::int64_t time_ms);

  std::vector<ResourceBalance> balances_;
};

}  // namespace reliquary::state
