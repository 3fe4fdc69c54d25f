#include <compare>
#include <format>
#include <reliquary/keywords.hpp>

#include "compiler/evaluate/error_locator.hpp"
#include "compiler/resolve/stages.hpp"
#include "graph/arithmetic.hpp"
#include "graph/members.hpp"
#include "graph/text.hpp"
#include "support/characters.hpp"
#include "support/type_keywords.hpp"

namespace reliquary::resolve {
namespace {

class FieldResolver {
 public:
  FieldResolver(GraphCatalog& catalog, GraphBuilder& builder, NameResolver& names,
                OperandReader& operands)
      : catalog_{catalog}, builder_{builder}, names_{names}, operands_{operands} {}

  void resolve(MemberId id) {
    member_ = &catalog_.members[id.index];
    owner_ = member_->field.owner;
    const ParsedFile& file = catalog_.parsed(owner_);
    const declarations::Field& declared = catalog_.declaration(id);
    if (!member_->is_invalid) {
      member_->field.type = {.shape = declared.shape,
                             .optional = declared.optional,
                             .element = resolve_scalar_type(declared.element),
                             .key = resolve_scalar_type(declared.key)};
    }
    if (!member_->is_invalid) check_formula_type(declared);
    if (!member_->is_invalid) read_range(id, declared);
    if (file.language->fields_may_shadow ||
        !builder_.try_consume_text_budget(file.text(declared.name), owner_))
      return;
    check_not_inherited(declared.name, declared.has_invalid_type);
    for (const declarations::Token& alias : get_slice(file.tokens, declared.aliases)) {
      if (!builder_.try_consume_text_budget(file.text(alias), owner_)) return;
      check_alias(alias);
      check_not_inherited(alias, false);
    }
  }

 private:
  ScalarType resolve_scalar_type(const declarations::ScalarType& declared) {
    ScalarType type{.kind = declared.kind,
                    .abstract = declared.abstract,
                    .children = declared.children,
                    .optional = declared.optional};
    if (type.kind != ScalarType::Kind::object) return type;
    const NameReference reference = names_.make_reference(owner_, declared.object);
    if (names_.is_any_object_type(reference)) return type;
    // No reserved word, because a mod may have an object of that name.
    if (reference.name == "formula" && !names_.look_up(reference).object) {
      type.kind = ScalarType::Kind::formula;
      return type;
    }
    if (!report_misspelt_type(reference)) type.object = names_.resolve(reference);
    member_->is_invalid |= !type.object;
    return type;
  }

  void check_formula_type(const declarations::Field& declared) {
    const MemberType& type = member_->field.type;
    const bool is_key = type.key.kind == ScalarType::Kind::formula;
    if (!is_key && type.element.kind != ScalarType::Kind::formula) return;
    const bool is_element = is_key || type.shape == MemberType::Shape::set;
    if (!is_element && !type.element.abstract && !type.element.children) return;
    member_->is_invalid = true;
    builder_.error("bad-type",
                   catalog_.span(owner_, (is_key ? declared.key : declared.element).object.range),
                   is_element ? "a formula cannot be an element of a set or a key of a map"
                              : std::format("only an object can be `{}`, and `formula` is none",
                                            type.element.abstract ? "abstract" : "children"));
  }

  bool report_misspelt_type(const NameReference& reference) {
    const std::string_view number = catalog_.language(owner_).number_type;
    const std::array<std::string_view, 6> plain{"int", number, "bool", "text", "file", "formula"};
    std::string_view suggestion =
        support::suggest_type_keyword(support::to_lower_case(reference.name), number);
    if (suggestion.empty()) suggestion = find_closest_match(reference.name, plain);
    if (suggestion.empty() || names_.look_up(reference).object) return false;
    const Span location = catalog_.span(owner_, reference.range);
    builder_
        .error("bad-type", location, std::format("there is no type {}", quote_code(reference.name)))
        .suggest(location, suggestion,
                 support::equal_ignoring_case(suggestion, reference.name) &&
                     names_.count_case_variants(reference) == 0);
    return true;
  }

  void read_range(MemberId id, const declarations::Field& declared) {
    Field& field = member_->field;
    const auto span = [&](std::uint32_t node) {
      return catalog_.span(owner_, catalog_.parsed(owner_).nodes[node].range);
    };
    const auto read_bound = [&](std::uint32_t node) -> Value {
      if (node == declarations::none) return {};
      if (!is_numeric(field.type.element)) {
        builder_
            .error("bad-field", span(node),
                   std::format("only numbers take a `min` or `max`, but `{}` is of the type `{}`",
                               field.name, builder_.format_type(field.type)))
            .label("leave it out");
        return {};
      }
      operands_.start(owner_, id);
      const bool is_integer = field.type.element.kind == ScalarType::Kind::integer;
      const Value value = operands_.scalar(
          node, {.kind = is_integer ? ScalarType::Kind::integer : ScalarType::Kind::number});
      return value.has_value() ? value : Value{};
    };
    field.min = read_bound(declared.min);
    field.max = read_bound(declared.max);
    if (!field.min.has_value() || !field.max.has_value() ||
        std::is_lteq(compare_numeric(field.min, field.max)))
      return;
    builder_
        .error("bad-field", span(declared.min),
               std::format("the `min` of `{}`, {}, exceeds its `max`, {}", field.name,
                           format_scalar(field.min), format_scalar(field.max)))
        .label("no value is within that range");
    field.min = field.max = {};
  }

  void check_alias(const declarations::Token& alias) {
    const std::string_view name = catalog_.parsed(owner_).text(alias);
    if (support::is_name(name) && !support::is_keyword(name, keywords::object_keys)) return;
    builder_
        .error("bad-field", catalog_.span(owner_, alias.range),
               std::format("{} cannot be an alias of a field", quote_code(name)))
        .label(support::is_name(name) ? "it is reserved as a key of every object"
                                      : "an alias has no dots");
  }

  void check_not_inherited(const declarations::Token& token, bool is_reported) {
    const std::string_view name = catalog_.parsed(owner_).text(token);
    const std::uint64_t hash = hash_text(name);
    for (const Layout* layout = builder_[owner_].layout; layout; layout = layout->base) {
      // A field hides a built-in member, which the lint `hidden-member` reports.
      if (layout->owner == owner_ || builtin::is_builtin(layout->owner)) continue;
      const MemberId inherited = find_declared_member(catalog_, layout->owner, name, hash);
      if (!inherited) continue;
      member_->is_invalid = true;
      builder_.edit(owner_).mark_invalid();
      if (catalog_[owner_].is_patch || is_reported) return;
      ErrorLocator locator{builder_, owner_};
      locator.set_fallback(catalog_.span(owner_, token.range));
      const bool by_patch = !is_written_ancestor(builder_.data(), owner_, layout->owner);
      locator.add_inheritance_path(owner_, layout->owner);
      locator
          .report("bad-field", std::format("{} cannot declare {}, which it inherits from {}",
                                           builder_.name(owner_), quote_code(name),
                                           builder_.name(layout->owner)))
          .label(by_patch ? "give the field of the added parent another name"
                          : "choose another name, or set the inherited member outside `fields`")
          .note(std::format("it is `{}` of {}", catalog_[inherited].field.name,
                            builder_.name(layout->owner)),
                catalog_[inherited].field.span);
      return;
    }
  }

  GraphCatalog& catalog_;
  GraphBuilder& builder_;
  NameResolver& names_;
  OperandReader& operands_;
  MemberInfo* member_ = nullptr;
  ObjectId owner_;
};

}  // namespace

void resolve_fields(GraphCatalog& catalog, GraphBuilder& builder, NameResolver& names,
                    OperandReader& operands) {
  FieldResolver resolver{catalog, builder, names, operands};
  for (MemberId id{0}; id.index < catalog.members.size(); ++id.index) resolver.resolve(id);
}

}  // namespace reliquary::resolve
