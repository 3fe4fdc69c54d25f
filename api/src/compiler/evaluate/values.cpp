#include <compare>
#include <format>

#include "compiler/evaluate/error_locator.hpp"
#include "compiler/evaluate/evaluate.hpp"
#include "graph/arithmetic.hpp"
#include "graph/formula_compiler.hpp"
#include "graph/key_index.hpp"
#include "graph/limits.hpp"
#include "graph/members.hpp"
#include "graph/operators.hpp"
#include "graph/text.hpp"

namespace reliquary::evaluate {
namespace {

// Returns the size of `value` in units of one element.
std::size_t get_budget_cost(Value value) {
  return value.as_set().size() + value.as_map().size() * 2 + value.as_text().size() / sizeof(Value);
}

class Evaluator {
 public:
  explicit Evaluator(GraphBuilder& builder)
      : builder_{builder}, graph_{builder.graph()}, catalog_{builder.catalog()} {}

  // Starts from the values of the ancestor whose linearization is a suffix of the object's, and
  // shares them if no operation follows.
  void run(ObjectId object) {
    object_ = object;
    state_ = &builder_.edit(object);
    const bool was_concrete = state_->values && !state_->abstract;
    for (const ObjectId parent : state_->parents) {
      state_->has_skipped_members |= builder_[parent].has_skipped_members;
      state_->has_invalid_value |= builder_[parent].has_invalid_value;
    }
    const std::span<const ObjectId> linearization = state_->linearization;
    const std::span<const ObjectId> unshared =
        linearization.first(find_shared_suffix_index(builder_, object));
    const ObjectState* base = unshared.size() < linearization.size()
                                  ? &builder_[linearization[unshared.size()]]
                                  : nullptr;
    RELIQUARY_ASSERT(!linearization.empty() && linearization[0] == object);
    inherited_ = {base ? base->values : nullptr, base ? count_slots(base->layout) : 0};
    state_->values = inherited_.data();
    values_ = {};
    if (inherited_.size() != count_slots(state_->layout) && !ensure_own_values()) return;
    if (unshared.size() > 1 && builder_.try_consume_budget(0, object)) find_assignments(unshared);
    for (std::size_t index = unshared.size(); index-- > 0;) {
      if (catalog_[unshared[index]].is_patch) continue;
      if (index > 0 &&
          !builder_.try_consume_budget(builder_[unshared[index]].operations.size() * 2, object))
        return;
      for (const Operation& operation : builder_[unshared[index]].operations) {
        const std::uint32_t slot = find_slot(state_->layout, operation.member);
        if (slot == no_slot || (index > 0 && assigned_at_[slot] < index)) continue;
        if (!ensure_own_values()) return;
        values_[slot] = apply_step(values_[slot], unshared[index], operation);
        state_->has_invalid_value |= values_[slot].is_error();
      }
    }
    check_complete(was_concrete);
  }

 private:
  bool ensure_own_values() {
    if (!values_.empty()) return true;
    const std::size_t count = count_slots(state_->layout);
    if (!builder_.try_consume_budget(count, object_)) {
      state_->layout = nullptr;
      state_->has_unresolved_parents = true;
      return false;
    }
    values_ = builder_.arena().make_array<Value>(count, inherited_);
    state_->values = values_.data();
    return true;
  }

  // An ancestor's operation that a nearer assignment overrides is skipped, so it cannot fail.
  void find_assignments(std::span<const ObjectId> unshared) {
    assigned_at_.assign(count_slots(state_->layout), unshared.size());
    for (std::size_t index = unshared.size(); index-- > 0;) {
      for (const Operation& operation : builder_[unshared[index]].operations) {
        const std::uint32_t slot = find_slot(state_->layout, operation.member);
        if (slot != no_slot && is_assignment(operation.op)) assigned_at_[slot] = index;
      }
    }
  }

  Value apply_step(Value current, ObjectId owner, const Operation& operation) {
    const bool assigns = is_assignment(operation.op);
    if (!assigns && !current.has_value()) return apply_to_unset(current, owner, operation);
    if (!assigns && !builder_.try_consume_budget(get_combination_cost(current, operation), object_))
      return Value::error();
    const Expected<Value> result = apply_operation(graph_, builder_.arena(), current, operation);
    if (!result) {
      const Value missing = find_missing_key(current, operation);
      // The key may have been dropped after an error.
      if (missing.has_value() && state_->has_invalid_value) return Value::error();
      const std::string_view reason =
          std::string_view{result.error()}.substr(0, result.error().rfind("; "));
      report_step_error(
          owner, operation, missing, get_operation_error_code(reason),
          std::format("{} cannot be evaluated: {}", describe_member(operation), reason))
          .label(result.error().substr(std::min(result.error().size(), reason.size() + 2)));
      return Value::error();
    }
    if (assigns && owner != object_ && !builder_[owner].has_invalid_value) return *result;
    if (!assigns && !builder_.try_consume_budget(get_budget_cost(*result), object_))
      return Value::error();
    previous_value_ = assigns ? Value{} : current;
    return is_in_range(*result, owner, operation) ? *result : Value::error();
  }

  // An abstract object may rely on another parent of its descendants for the value.
  Value apply_to_unset(Value current, ObjectId owner, const Operation& operation) {
    const LanguageOptions& language = catalog_.language(operation.declaring_object);
    const bool may_defer = !language.bare_objects && (may_lack_values() || owner != object_);
    if (current.is_error() || may_defer || state_->has_unresolved_parents ||
        state_->has_skipped_members)
      return current;
    report_step_error(
        owner, operation, {}, "missing-value",
        std::format("{} has no value yet for `{}` to change", describe_member(operation),
                    language.get_operator_spelling(operation.op)))
        .label("assign it a value instead");
    return Value::error();
  }

  static Value find_missing_key(Value current, const Operation& operation) {
    const KeyIndex key_index{current};
    for (const MapEntry& entry : operation.operand.as_map()) {
      if (key_index.find(entry.key) == KeyIndex::none) return entry.key;
    }
    return {};
  }

  bool is_in_range(Value value, ObjectId owner, const Operation& operation) {
    if (count_elements(value) > limits::max_value_elements) {
      report_step_error(
          owner, operation, {}, "limit",
          std::format("{} has more than the limit of {} elements", describe_member(operation),
                      format_thousands(limits::max_value_elements)));
      return false;
    }
    if (!is_numeric(catalog_[operation.member].field.type.element)) return true;
    bool is_valid = is_in_range(value, {}, owner, operation);
    for (const Value& element : value.as_set())
      is_valid &= is_in_range(element, {}, owner, operation);
    for (const auto& [key, mapped] : value.as_map()) {
      is_valid &= is_in_range(mapped, key, owner, operation);
    }
    return is_valid;
  }

  bool is_in_range(Value number, Value key, ObjectId owner, const Operation& operation) {
    if (!is_numeric(number)) return true;
    const Field& field = catalog_[operation.member].field;
    const bool built_in = operation.member.index < builtin::member_count;
    const bool is_infinite = built_in && number.as_infinity() != 0;
    const bool low = field.min.has_value() && std::is_lt(compare_numeric(number, field.min));
    const bool high = field.max.has_value() && std::is_gt(compare_numeric(number, field.max));
    if (!is_infinite && !low && !high) return true;
    const bool past_limit = built_in && high && !is_infinite;
    const std::string requirement =
        is_infinite  ? "it must be finite"
        : low        ? std::format("it must be at least {}", format_scalar(field.min))
        : past_limit ? std::format("the limit is {}",
                                   format_thousands(static_cast<std::size_t>(field.max.as_int())))
                     : std::format("it must be at most {}", format_scalar(field.max));
    const std::string of_key =
        key.has_value() ? std::format(" for {}", key.as_object() ? builder_.name(key.as_object())
                                                                 : quote_code(format_scalar(key)))
                        : "";
    const DiagnosticBuilder diagnostic = report_step_error(
        owner, operation, key, past_limit ? "limit" : "out-of-range",
        std::format("{} {} {}{}, but {}", describe_member(operation),
                    is_assignment(operation.op) ? "is"
                    : is_numeric(previous_value_)
                        ? std::format("would go from {} to", format_scalar(previous_value_))
                        : "would become",
                    format_scalar(number), of_key, requirement));
    if (!is_infinite) {
      diagnostic.label(std::format(
          "{} {} or {}{}", is_assignment(operation.op) ? "write" : "it must stay",
          format_scalar(low ? field.min : field.max), low ? "more" : "less",
          low && std::is_eq(compare_numeric(field.min, Value::integer(0))) ? ", never negative"
                                                                           : ""));
    }
    if (!built_in) diagnostic.note("its range is set here", field.span);
    return false;
  }

  [[nodiscard]] bool may_lack_values() const {
    const auto fields =
        get_slice(catalog_.parsed(object_).fields, catalog_.details(object_).fields);
    return catalog_.declaration(object_).abstract ||
           std::ranges::any_of(fields, [](const declarations::Field& field) {
             return field.default_value == declarations::none;
           });
  }

  [[nodiscard]] bool lacks_trigger_cause() const {
    return state_->builtin_ancestors[builtin::trigger.index] && !state_->has_skipped_members &&
           graph_.value(object_, builtin::member::trigger_event).is_null() &&
           graph_.value(object_, builtin::member::trigger_every).is_null();
  }

  void check_complete(bool was_concrete) {
    state_->abstract = catalog_.declaration(object_).abstract;
    if (state_->abstract || !builder_.try_consume_budget(count_slots(state_->layout) / 64, object_))
      return;
    const std::vector<MemberId> unset_members = find_unset_members(*state_, max_listed_names + 1);
    if (unset_members.empty()) {
      // In a language without the key `abstract`, this is how a base of triggers is written.
      state_->abstract =
          !was_concrete && catalog_.language(object_).bare_objects && lacks_trigger_cause();
      return;
    }
    // A world may have entities of the type, so a patch cannot make a descendant of a built-in
    // object abstract.
    const bool must_stay_concrete = was_concrete && state_->builtin_ancestors.any();
    if (state_->has_unresolved_parents || state_->has_skipped_members) {
      state_->has_invalid_value = true;
    } else if (!must_stay_concrete &&
               (catalog_.language(object_).bare_objects || may_lack_values())) {
      state_->abstract = true;
    } else {
      report_missing(unset_members);
    }
  }

  // Such a field is probably an assignment below `fields`, so it gets one error for all
  // descendants.
  bool report_hiding_field(MemberId unset_member) {
    const Field& field = catalog_[unset_member].field;
    const MemberLookupResult found = find_member_by_name(builder_.data(), object_, field.name);
    if (found.member != unset_member || !found.hidden ||
        get_precedence(catalog_, found.hidden) != MemberPrecedence::core ||
        !builder_.data().is_a(field.owner, catalog_[found.hidden].field.owner)) {
      return false;
    }
    builder_
        .error("missing-value", field.span,
               std::format("{} has no value for this field, which hides the built-in `{}`",
                           builder_.name(object_), graph_.member_name(object_, found.hidden)))
        .label("rename the field, or set the built-in member outside `fields`");
    return true;
  }

  void report_missing(std::span<const MemberId> unset_members) {
    state_->mark_invalid();
    if (report_hiding_field(unset_members[0])) return;
    std::vector<std::string> qualified_names;
    for (const MemberId member : unset_members)
      qualified_names.push_back(graph_.member_name(object_, member));
    const std::vector<std::string_view> names{qualified_names.begin(), qualified_names.end()};
    const Field& field = catalog_[unset_members[0]].field;
    const bool by_patch = !is_written_ancestor(builder_.data(), object_, field.owner);
    ErrorLocator{builder_, object_}
        .add_inheritance_path(object_, field.owner)
        .report("missing-value", std::format("{} has no value for {}", builder_.name(object_),
                                             join_names(names, "and")))
        .label(std::format("give it {}{}", names.size() == 1 ? "one" : "them",
                           by_patch
                               ? " in the patch that adds the parent, or as a default of the field"
                               : ", or write `abstract: true` if it is only a base for others"))
        .note(std::format("{} declares `{}: {}`{}{}", builder_.name(field.owner), field.name,
                          builder_.format_type(field.type), field.doc.empty() ? "" : ". ",
                          field.doc.size() <= limits::max_short_text ? field.doc : "…"),
              field.span);
  }

  [[nodiscard]] std::string describe_member(const Operation& operation) const {
    return std::format("`{}` of {}", catalog_[operation.member].field.name, builder_.name(object_));
  }

  DiagnosticBuilder report_step_error(ObjectId owner, const Operation& operation, Value key,
                                      std::string_view code, std::string message) {
    // An operation that also fails in the ancestor that declares it is reported there.
    if (owner != object_ && graph_.value(owner, operation.member).is_error()) {
      return {builder_, nullptr};
    }
    const Span location =
        builder_.find_key_span(operation, key).value_or(catalog_.operand_span(operation));
    const DiagnosticBuilder diagnostic = ErrorLocator{builder_, object_}
                                             .step(owner, operation, location)
                                             .report(code, std::move(message));
    if (owner == object_) return diagnostic;
    return diagnostic.note(std::format("it inherits this step from {}", builder_.name(owner)),
                           location);
  }

  GraphBuilder& builder_;
  const Graph& graph_;
  const GraphCatalog& catalog_;
  ObjectId object_;
  ObjectState* state_ = nullptr;
  std::span<const Value> inherited_;
  std::span<Value> values_;  // empty while the inherited values are shared
  std::vector<std::size_t> assigned_at_;
  Value previous_value_;  // the value before the operation being checked
};

}  // namespace

void evaluate_values(GraphBuilder& builder, std::span<const ObjectId> objects) {
  Evaluator evaluator{builder};
  for (const ObjectId object : objects) evaluator.run(object);
}

}  // namespace reliquary::evaluate
