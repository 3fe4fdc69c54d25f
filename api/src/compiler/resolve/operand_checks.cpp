#include <format>
#include <reliquary/formula.hpp>

#include "compiler/resolve/stages.hpp"
#include "graph/members.hpp"

namespace reliquary::resolve {
namespace {

void report_abstract(GraphBuilder& builder, const Operation& operation, ObjectId used, Value key) {
  const GraphCatalog& catalog = builder.catalog();
  const Graph& graph = builder.graph();
  const DiagnosticBuilder diagnostic =
      builder
          .error("abstract-object",
                 builder.find_key_span(operation, key).value_or(catalog.operand_span(operation)),
                 std::format("`{}` needs a concrete object, but {} is abstract",
                             catalog[operation.member].field.name, builder.name(used)))
          .label(operation.op == Operator::remove || operation.op == Operator::keep
                     ? "this does not go by kind: name each object that inherits from it"
                     : "it is only a base for others: name an object that inherits from it");
  if (builtin::is_builtin(used)) return;
  if (catalog.declaration(used).abstract) {
    diagnostic.note(std::format("{} has `abstract: true`", builder.name(used)), graph.span(used));
    return;
  }
  const std::vector<MemberId> unset_members = find_unset_members(builder[used], 1);
  if (unset_members.empty()) {
    if (graph.is_a(used, builtin::trigger)) {
      diagnostic.note(std::format("{} is abstract because it sets neither `event` nor `every`",
                                  builder.name(used)),
                      graph.span(used));
    }
    return;
  }
  diagnostic.note(std::format("{} is abstract because it has no value for `{}`", builder.name(used),
                              graph.field(unset_members[0]).name),
                  graph.span(used));
}

// A stat or a resource has a value only if it is concrete.
void check_terms(GraphBuilder& builder, const Operation& operation, const Formula& formula,
                 Value key) {
  using enum FormulaTerm::Kind;
  constexpr FormulaTerm::Kind concrete_kinds[] = {stat, base, amount, total, resource};
  for (const FormulaTerm& term : formula.terms()) {
    if (!std::ranges::contains(concrete_kinds, term.kind) || !builder[term.object].abstract)
      continue;
    builder
        .error(
            "abstract-object",
            builder.find_key_span(operation, key)
                .value_or(builder.catalog().operand_span(operation)),
            std::format("the formula of `{}` reads {}, which is abstract",
                        builder.catalog()[operation.member].field.name, builder.name(term.object)))
        .label("it is only a base for others: name an object that inherits from it");
  }
}

void check_concrete(GraphBuilder& builder, const Operation& operation) {
  const MemberType& type = builder.catalog()[operation.member].field.type;
  const bool lists_keys =
      type.shape == MemberType::Shape::map && operation.operand.kind() == Value::Kind::set;
  Value key;
  for_each_scalar(operation.operand, [&](Value part, bool is_key) {
    if (is_key || operation.operand.kind() != Value::Kind::map) key = part;
    if (const Formula* formula = part.as_formula()) check_terms(builder, operation, *formula, key);
    const ObjectId used = part.as_object();
    if (!used || !builder[used].abstract || builder.catalog()[used].is_patch) return;
    if (!(is_key || lists_keys ? type.key : type.element).abstract) {
      report_abstract(builder, operation, used, key);
    }
  });
}

// Checks an operation of a patch that changes its target's operand.
void check_change(GraphBuilder& builder, ObjectId patch, const Operation& change) {
  const GraphCatalog& catalog = builder.catalog();
  const ObjectId target = catalog[patch].target;
  if (!target || catalog[target].is_patch || !change.operand.has_value()) return;
  const ObjectState& state = builder[target];
  const Field& field = catalog[change.member].field;
  const Value present = builder.data().value(target, change.member);
  const bool adds_parents = catalog.details(patch).added_parents.count > 0;
  if (!present.has_value() && !present.is_error() && !state.has_unresolved_parents &&
      !state.has_skipped_members && !adds_parents) {
    builder
        .error("bad-patch", catalog.span(change),
               std::format("{} has no value for `{}`, and a patch cannot give it its first",
                           builder.name(target), field.name))
        .label(std::format("give it a value in {} itself", builder.name(target)));
  }
}

// Checks a parent that a deferred patch adds, whose members could make names in the target
// ambiguous.
void check_member_conflicts(GraphBuilder& builder, ObjectId patch, const Operation& addition) {
  const GraphCatalog& catalog = builder.catalog();
  const ObjectId target = catalog[patch].target;
  const ObjectId parent = addition.operand.as_object();
  if (!target ||
      !builder.try_consume_budget(
          count_slots(builder[parent].layout) * builder[target].linearization.size(), patch))
    return;
  for (const MemberId member : builder.graph().members(parent)) {
    const Field& field = catalog[member].field;
    if (find_slot(builder[target].layout, member) != no_slot) continue;
    const MemberId same_named = find_member_by_name(builder.data(), target, field.name).member;
    if (!same_named || get_precedence(catalog, member) == MemberPrecedence::extension ||
        get_precedence(catalog, same_named) == MemberPrecedence::extension)
      continue;
    builder
        .error("bad-patch", catalog.span(addition),
               std::format("{} cannot be added as a parent of {}: each has its own member `{}`",
                           builder.name(parent), builder.name(target), field.name))
        .label("rename one of the two members")
        .note("one is declared here", field.span)
        .note("the other is declared here", catalog[same_named].field.span);
    return;
  }
}

}  // namespace

void check_operands(GraphBuilder& builder) {
  const GraphCatalog& catalog = builder.catalog();
  for (ObjectId id{0}; id.index < catalog.objects.size(); ++id.index) {
    const bool is_data = catalog[id].is_patch && catalog.language(id).patches_are_data;
    for (const Operation& present : builder[id].operations) {
      const Operation* written = &present.get_declared();
      if (written->declaring_object != id) continue;
      if (written->member) check_concrete(builder, *written);
      if (is_data) (written->member ? check_change : check_member_conflicts)(builder, id, *written);
    }
  }
}

}  // namespace reliquary::resolve
