#include <xxhash.h>

#include <reliquary/formula.hpp>

#include "graph/data.hpp"

namespace reliquary {
namespace graph {
namespace {

// The finalizer of SplitMix64. Mixing integers instead of bytes makes it independent of byte order.
std::uint64_t mix(std::uint64_t hash, std::uint64_t part) {
  hash = (hash ^ part) + 0x9e37'79b9'7f4a'7c15 + (hash << 6);
  hash = (hash ^ (hash >> 30)) * 0xbf58'476d'1ce4'e5b9;
  hash = (hash ^ (hash >> 27)) * 0x94d0'49bb'1331'11eb;
  return hash ^ (hash >> 31);
}

// Hashes parents and operations, which determine the values and the effect of later patches.
// Summing makes the hash independent of the order of objects, fields and members.
class Hasher {
 public:
  explicit Hasher(const GraphData& graph) : graph_{graph}, catalog_{*graph.catalog} {}

  [[nodiscard]] std::uint64_t hash_graph() {
    std::uint64_t sum = 0;
    for (const MemberInfo& member : catalog_.members) {
      const Field& field = member.field;
      member_hashes_.push_back(mix(hash_part(field.owner), hash_text(field.name)));
      sum += combine(member_hashes_.back(), field.type.shape, field.type.optional,
                     hash_part(field.type.element), hash_part(field.type.key), hash_part(field.min),
                     hash_part(field.max), member.repeats_move_back);
    }
    for (ObjectId id{0}; id.index < catalog_.objects.size(); ++id.index) sum += hash_object(id);
    return sum;
  }

 private:
  template <class... Parts>
  static std::uint64_t combine(Parts... parts) {
    std::uint64_t hash = 0;
    ((hash = mix(hash, static_cast<std::uint64_t>(parts))), ...);
    return hash;
  }

  [[nodiscard]] std::uint64_t hash_part(ObjectId object) const {
    return object ? catalog_[object].name_hash : 0;
  }

  [[nodiscard]] std::uint64_t hash_part(const ScalarType& type) const {
    return combine(type.kind, hash_part(type.object), type.abstract, type.children, type.optional);
  }

  [[nodiscard]] std::uint64_t hash_part(const Formula& formula) const {
    std::uint64_t hash = 0;
    for (const auto& [opcode, result, left, right, argument] : formula.data().code) {
      hash = combine(hash, opcode, result, left, right, argument);
    }
    for (const Number constant : formula.data().constants)
      hash = combine(hash, constant.millionths);
    for (const FormulaTerm& term : formula.terms()) {
      hash =
          combine(hash, term.kind, term.subject, hash_part(term.object), hash_part(term.inventory));
    }
    return hash;
  }

  [[nodiscard]] std::uint64_t hash_part(Value value) const {
    std::uint64_t hash =
        mix(static_cast<std::uint64_t>(value.kind()),
            hash_part(value.as_object()) ^ static_cast<std::uint64_t>(value.get_payload()));
    if (!value.as_text().empty()) hash = mix(hash, hash_text(value.as_text()));
    if (const Formula* formula = value.as_formula()) hash = mix(hash, hash_part(*formula));
    if (value.file_mod()) hash = mix(hash, catalog_.mod_paths[value.file_mod().index].hash);
    for (const Value& element : value.as_set()) hash = mix(hash, hash_part(element));
    for (const auto& [key, mapped] : value.as_map())
      hash = combine(hash, hash_part(key), hash_part(mapped));
    return hash;
  }

  [[nodiscard]] std::uint64_t hash_part(const Operation& operation) const {
    const bool assigns = is_assignment(operation.op);
    const unsigned flags =
        (operation.appended ? 1U : 0U) | (operation.in_front ? 2U : 0U) |
        (!assigns && catalog_.language(operation.declaring_object).operators_skip_null ? 4U : 0U) |
        unsigned{operation.overrides} << 8U;
    return combine(assigns ? Operator::assign : operation.op, flags, hash_part(operation.operand));
  }

  std::uint64_t hash_object(ObjectId id) {
    const ObjectState& state = graph_[id];
    const ObjectInfo& info = catalog_[id];
    std::uint64_t hash = combine(info.name_hash, state.abstract);
    if (info.is_patch)
      hash = combine(hash, hash_part(info.target), catalog_.language(id).patches_are_data);
    for (const ObjectId parent : state.parents) hash = mix(hash, hash_part(parent));
    // The order of operations matters only within one member.
    positions_.resize(member_hashes_.size() + 1);
    const auto next_position = [&](const Operation& operation) -> std::uint32_t& {
      return positions_[operation.member ? operation.member.index : member_hashes_.size()];
    };
    std::uint64_t sum = 0;
    for (const Operation& operation : state.operations) {
      const std::uint64_t name = operation.member ? member_hashes_[operation.member.index] : 0;
      sum += mix(name + next_position(operation)++, hash_part(operation));
    }
    for (const Operation& operation : state.operations) next_position(operation) = 0;
    return mix(hash, sum);
  }

  const GraphData& graph_;
  const GraphCatalog& catalog_;
  std::vector<std::uint64_t> member_hashes_;  // by member
  std::vector<std::uint32_t> positions_;
};

}  // namespace

std::uint64_t hash_text(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

Path::Path(std::string_view dotted) : text{dotted} {
  constexpr std::uint64_t factor = 0xd134'2543'de82'ef95;
  for (std::size_t begin = 0; begin < dotted.size();) {
    const std::size_t end = std::min(dotted.find('.', begin), dotted.size());
    hash = hash * factor + hash_text(dotted.substr(begin, end - begin));
    shift *= factor;
    begin = end + 1;
  }
}

}  // namespace graph

std::uint64_t Graph::hash() const {
  std::call_once(data_->hash_once, [&] { data_->hash = graph::Hasher{*data_}.hash_graph(); });
  return data_->hash;
}

}  // namespace reliquary
