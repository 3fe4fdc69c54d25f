#pragma once

#include <optional>
#include <reliquary/builtin.hpp>
#include <reliquary/world.hpp>
#include <set>
#include <vector>

#include "tooltip/phrase.hpp"

namespace reliquary::tooltip {

namespace member = builtin::member;

// The entities that a sentence is about.
struct Subject {
  Phrase noun;
  bool is_implied = false;  // it is the holder, which a sentence need not mention
  Entity entity{};          // empty if it is unknown or stands for several entities
  // The stats that would change if it took the item, so that their current values would mislead.
  const std::set<ObjectId>* pending_stats = nullptr;

  // Returns `preposition` and the noun, or an empty phrase if the subject is implied.
  [[nodiscard]] Phrase mention(const char* preposition) const {
    return is_implied ? Phrase{} : preposition + noun;
  }
};

// The subjects of the formulas and scopes that are being described.
struct Context {
  const Graph* graph = nullptr;
  const World* world = nullptr;  // may be null if no subject has an entity
  Subject self;
  Subject target{"the target"};
  Subject carrier{"the carrier"};
  std::optional<ItemRef> item{};

  [[nodiscard]] bool is_a(ObjectId object, ObjectId type) const {
    return graph->is_a(object, type);
  }
  [[nodiscard]] Value get_value(ObjectId object, MemberId member) const {
    return graph->value(object, member);
  }
  [[nodiscard]] ObjectId get_object(ObjectId object, MemberId member) const {
    return get_value(object, member).as_object();
  }
  // Returns the name of the object that `member` of `object` refers to.
  [[nodiscard]] Phrase describe_reference(ObjectId object, MemberId member) const {
    return make_name(*graph, get_object(object, member));
  }

  // Evaluates a value of `member`. Returns nullopt if it reads an unknown subject or a pending
  // stat.
  [[nodiscard]] std::optional<Number> evaluate(Value value, MemberId member) const;
  // Returns the number that `evaluate` returns, or else the formula in parentheses.
  [[nodiscard]] Phrase describe_amount(Value value, MemberId member, bool is_signed = false) const;
  // Returns "2 Herb, 5 Gold" for the map in `member` of `object`. Omits constant zeros.
  [[nodiscard]] Phrase describe_amounts(ObjectId object, MemberId member) const;
  // Returns " if " and the condition in `member` of `object`, unless that always holds.
  [[nodiscard]] Phrase describe_condition(ObjectId object, MemberId member) const;
  // Returns false only if that condition is known not to hold.
  [[nodiscard]] bool may_hold(ObjectId object, MemberId member) const;
};

// Returns whether `value` is the constant `number`.
[[nodiscard]] bool is_constant(Value value, Number number);

// Returns the elements of the set in `member` of `object`.
[[nodiscard]] std::vector<ObjectId> list_objects(const Graph& graph, ObjectId object,
                                                 MemberId member);

}  // namespace reliquary::tooltip
