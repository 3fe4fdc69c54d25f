#include <cctype>
#include <format>
#include <map>
#include <nlohmann/json.hpp>
#include <ostream>
#include <reliquary/keywords.hpp>
#include <set>

#include "common/text.hpp"
#include "common/value_trace.hpp"
#include "reports/assets.hpp"
#include "reports/commands.hpp"
#include "reports/objects.hpp"

// The part that no mod changes is in objects.schema.json. This adds the members.
namespace reliquary::tools::reports {
namespace {

using Json = nlohmann::json;
using Names = std::set<std::string_view>;
using Kind = ScalarType::Kind;

Json make_reference(std::string_view name) {
  return {{"$ref", std::format("#/definitions/{}", name)}};
}
Json make_any_of(std::initializer_list<Json> choices) {
  return {{"anyOf", Json::array_t(choices)}};
}
Json make_nullable(const Json& schema) { return make_any_of({schema, Json{{"type", "null"}}}); }
Json make_map(const Json& value) { return {{"type", "object"}, {"additionalProperties", value}}; }
Json make_list(const Json& element) {
  return make_any_of({Json{{"type", "array"}, {"items", element}}, element});
}

// Returns a schema for either the `plain` value or a mapping of operators.
Json allow_operators(const Json& plain, std::initializer_list<std::pair<Operator, Json>> others) {
  Json operators{{"type", "object"}, {"minProperties", 1}, {"additionalProperties", false}};
  operators["properties"]["set"] = plain;
  for (const auto& [op, operand] : others) {
    operators["properties"][std::string{get_operator_name(op)}] = operand;
  }
  return make_any_of({plain, operators});
}

// Draft 7 ignores the siblings of a `$ref`.
void add_descriptions(Json& properties, std::span<const keywords::Keyword> keys) {
  for (const auto& [key, doc] : keys) {
    Json& property = properties[std::string{key}];
    property = {{"description", doc}, {"allOf", Json::array({property})}};
  }
}

class SchemaWriter {
 public:
  explicit SchemaWriter(const Graph& graph)
      : graph_{graph}, schema_(Json::parse(get_objects_schema())) {}

  Json write() && {
    Json object = std::move(get_definition("object"));
    object["properties"]["is"] =
        make_list(make_name_schema({.kind = Kind::object, .abstract = true}));
    add_descriptions(object["properties"], keywords::object_keys);
    add_descriptions(get_definition("field")["properties"], keywords::field_keys);
    add_members(object);
    object["allOf"] = make_parent_rules();
    get_definition("object") = std::move(object);
    return std::move(schema_);
  }

 private:
  Json& get_definition(const std::string& name) { return schema_["definitions"][name]; }

  // Any name is valid, since the mod will gain objects. The known names serve completion.
  Json make_name_schema(const ScalarType& type) {
    const std::string title = std::format("{} {}", type.abstract ? "any" : "concrete",
                                          type.object ? graph_.name(type.object) : "object");
    std::string key = title;
    // A nyan file's name is part of it, and a `$ref` is a URI.
    std::ranges::replace_if(
        key, [](unsigned char c) { return !std::isalnum(c) && c != '.' && c != '_'; }, '-');
    if (!schema_["definitions"].contains(key)) {
      constexpr std::size_t max_examples = 1000;
      Names known_names;
      for (ObjectId object{0};
           object.index < graph_.object_count() && known_names.size() < max_examples;
           ++object.index) {
        if ((!type.object || graph_.is_a(object, type.object)) && !graph_.patch_target(object) &&
            (type.abstract || !graph_.is_abstract(object))) {
          known_names.insert(graph_.short_name(object));
        }
      }
      get_definition(key) = {{"allOf", Json::array({make_reference("name")})},
                             {"examples", known_names}};
    }
    return make_reference(key);
  }

  Json make_scalar_schema(const ScalarType& type) {
    const Json plain = type.kind == Kind::object    ? make_name_schema(type)
                       : type.kind == Kind::integer ? make_reference("int")
                       : type.kind == Kind::number  ? make_reference("number")
                       : type.kind == Kind::boolean ? make_reference("bool")
                       : type.kind == Kind::formula
                           ? Json{{"type", {"number", "string", "boolean"}}}
                           : make_reference("text");
    return type.optional ? make_nullable(plain) : plain;
  }

  // An object can be declared in place of its name.
  Json make_value_schema(const ScalarType& type) {
    const Json plain = make_scalar_schema(type);
    return type.kind == Kind::object ? make_any_of({plain, make_reference("nested")}) : plain;
  }

  Json make_scalar_with_operators(const ScalarType& type) {
    const Json plain = make_value_schema(type);
    if (type.kind == Kind::text) return allow_operators(plain, {{Operator::add, plain}});
    if (!supports_operator({.element = type}, Operator::multiply))
      return allow_operators(plain, {});
    const Json factor = type.kind == Kind::formula ? plain : make_reference("number");
    return allow_operators(plain, {{Operator::add, plain},
                                   {Operator::subtract, plain},
                                   {Operator::multiply, factor},
                                   {Operator::divide, factor}});
  }

  Json make_member_schema(MemberType type) {
    if (type.shape == MemberType::Shape::scalar) {
      type.element.optional |= type.optional;
      return make_scalar_with_operators(type.element);
    }
    const auto apply_optional = [&](const Json& plain) {
      return type.optional ? make_nullable(plain) : plain;
    };
    if (type.shape == MemberType::Shape::map) {
      const Json keys = make_list(make_scalar_schema(type.key));
      return allow_operators(apply_optional(make_map(make_value_schema(type.element))),
                             {{Operator::with, make_map(make_scalar_with_operators(type.element))},
                              {Operator::remove, keys},
                              {Operator::keep, keys}});
    }
    const Json list = make_list(make_value_schema(type.element));
    return allow_operators(
        apply_optional(list),
        {{Operator::add, list}, {Operator::remove, list}, {Operator::keep, list}});
  }

  static Names list_spellings(const Field& field) {
    Names names{field.aliases.begin(), field.aliases.end()};
    names.insert(field.name);
    return names;
  }

  // Unrelated types may declare one name, and a value of any of their types then passes.
  void add_members(Json& object) {
    std::map<std::string_view, std::map<std::string, const Field*>> by_name_and_type;
    for (MemberId member{0}; member.index < graph_.member_count(); ++member.index) {
      const Field& field = graph_.field(member);
      for (const std::string_view name : list_spellings(field)) {
        by_name_and_type[name].emplace(graph_.to_text(field.type), &field);
      }
    }
    Names names;
    for (const auto& [name, by_type] : by_name_and_type) {
      names.insert(name);
      Json& property = object["properties"][std::string{name}];
      if (!property.is_null()) continue;  // a nyan member that YAML cannot set
      std::vector<std::string> lines;
      for (const auto& [type, field] : by_type) {
        property["anyOf"].push_back(make_member_schema(field->type));
        lines.push_back(std::format("{}.{}: {}{}{}", graph_.short_name(field->owner), field->name,
                                    type, field->doc.empty() ? "" : "\n", field->doc));
      }
      property["description"] = join_text(lines, "\n\n");
    }
    object["patternProperties"][std::format("\\.({})$", join_text(names, "|"))] = true;
  }

  // Maps each spelling of an object's name to the ancestors that declare its fields.
  [[nodiscard]] std::map<std::string_view, std::set<ObjectId>> collect_owners_by_spelling() const {
    std::vector<bool> declares_field(graph_.object_count());
    for (MemberId member{0}; member.index < graph_.member_count(); ++member.index) {
      declares_field[graph_.field(member).owner.index] = true;
    }
    std::map<std::string_view, std::set<ObjectId>> owners_by_spelling;
    for (const ObjectId object : list_objects(graph_)) {
      for (std::string_view name = graph_.name(object);; name.remove_prefix(name.find('.') + 1)) {
        auto& owners = owners_by_spelling[name];
        for (const ObjectId base : graph_.linearization(object)) {
          if (declares_field[base.index]) owners.insert(base);
        }
        if (!name.contains('.')) break;
      }
    }
    return owners_by_spelling;
  }

  // An object with one known parent and no fields of its own can have only that parent's members.
  [[nodiscard]] Json make_parent_rules() const {
    std::map<std::set<ObjectId>, Names> parents_by_owners;
    for (const auto& [name, owners] : collect_owners_by_spelling())
      parents_by_owners[owners].insert(name);

    Json rules = Json::array();
    for (const auto& [owners, parents] : parents_by_owners) {
      Names keys;
      for (const keywords::Keyword& key : keywords::object_keys) keys.insert(key.text);
      for (const ObjectId owner : owners) {
        for (const MemberId member : graph_.members(owner))
          keys.merge(list_spellings(graph_.field(member)));
      }
      Json rule;
      rule["if"]["required"] = Json::array({"is"});
      rule["if"]["properties"] = {{"is", {{"enum", parents}}}, {"patch", false}, {"fields", false}};
      rule["then"]["propertyNames"] = make_any_of({Json{{"enum", keys}}, Json{{"pattern", "\\."}}});
      rules.push_back(std::move(rule));
    }
    return rules;
  }

  const Graph& graph_;
  Json schema_;
};

}  // namespace

int run_schema(const SchemaOptions& options, Console& console) {
  Json schema;
  if (options.manifest) {
    schema = Json::parse(get_manifest_schema());
    add_descriptions(schema["properties"], keywords::manifest_keys);
  } else {
    const LoadResult loaded = load_mods(options.mods, console);
    if (!loaded) return report_errors(loaded.diagnostics(), console);
    schema = SchemaWriter{loaded.graph()}.write();
  }
  // Pure ASCII, so that a mod's `doc` cannot steer the terminal.
  console.out << schema.dump(1, ' ', true, Json::error_handler_t::replace) << '\n';
  return exit_success;
}

}  // namespace reliquary::tools::reports
