#include "mods/manifest.hpp"

#include <format>
#include <map>
#include <reliquary/keywords.hpp>

#include "support/characters.hpp"
#include "support/encoding.hpp"
#include "support/type_keywords.hpp"
#include "syntax/yaml/parser.hpp"
#include "syntax/yaml/tree_reader.hpp"

namespace reliquary::mods {
namespace {

using syntax::Node;
using yaml::is_mapping;
using yaml::is_null;
using yaml::is_scalar;
using yaml::is_sequence;
using yaml::Pair;

bool is_mod_name(std::string_view name) {
  return support::is_name(name) && name[0] != '_' && name == support::to_lower_case(name);
}

class ManifestReader : yaml::TreeReader {
 public:
  ManifestReader(Manifest& manifest, syntax::Tree& tree, support::Reporter& reporter)
      : TreeReader{tree, reporter}, manifest_{manifest} {}

  void read() {
    manifest_.incomplete = !tree_.skipped_ranges.empty();
    for (const Node* root : get_roots()) {
      if (!is_mapping(*root)) {
        report_error(*root,
                     {"manifest", "a manifest holds `key: value` pairs, such as `name: my_mod`"});
        manifest_.incomplete = true;
        continue;
      }
      for (const Pair& pair : get_pairs(*root, true)) read_pair(pair);
    }
    if (!key_ranges_.contains("name") && !manifest_.incomplete) {
      manifest_.incomplete = key_ranges_.empty();
      reporter_.error({}, {"manifest", "this manifest does not give the mod a `name`",
                           std::format("add the line `name: {}`", manifest_.name)});
    }
  }

 private:
  void read_pair(const Pair& pair) {
    const std::string_view key = get_value(pair.key);
    const Node& value = pair.value;
    if (!support::is_keyword(key, keywords::manifest_keys)) {
      manifest_.incomplete = true;
      report_error(
          pair.key,
          support::add_suggestion(
              {"manifest", std::format("a manifest has no key {}", describe_node(pair.key)),
               "its keys are `name`, `version`, `requires`, `after`, `incompatible` and "
               "`description`; objects go in other files"},
              key, support::get_keyword_texts(keywords::manifest_keys)));
    } else if (const auto [earlier, is_new] = key_ranges_.emplace(key, pair.key.range); !is_new) {
      manifest_.incomplete = true;
      reporter_.report_duplicate_key(pair.key.range, earlier->second, key);
    } else if (key == "name") {
      read_name(value);
    } else if (key == "version") {
      read_version(value);
    } else if (key == "description") {
      manifest_.description = get_value(value);
      if (!is_scalar(value) && !is_null(value)) {
        report_error(value, {"manifest", "the `description` is text", "write it in quotes"});
      }
    } else if (!is_null(value)) {
      read_dependencies(value, key == "requires" ? manifest_.required
                               : key == "after"  ? manifest_.after
                                                 : manifest_.incompatible);
    }
  }

  bool check_name(const Node& node, bool may_be_several) {
    const std::string_view name = get_value(node);
    if (is_mod_name(name)) return true;
    support::DiagnosticMessage message{
        "manifest",
        std::format("the name of a mod has only lower-case letters, digits and `_`, and starts "
                    "with a letter, but this is {}",
                    describe_node(node))};
    if (name.find_first_of("<>=^") != std::string_view::npos) {
      message.label = "a version goes after a colon, in quotes: `requires: {base: \">=1.0\"}`";
    } else if (may_be_several && name.contains(", ")) {
      message.label = "several mods go in `[` and `]`";
    } else if (is_mod_name(to_mod_name(name))) {
      message.replacement = to_mod_name(name);
      message.label = std::format(
          "write `{}`{}", support::truncate_text(message.replacement),
          may_be_several && name.contains(' ') ? ", or put a comma between two names" : "");
    }
    report_error(node, std::move(message));
    return false;
  }

  void read_name(const Node& node) {
    const std::string_view name = get_value(node);
    manifest_.name_range = yaml::get_marked_range(node);
    if (name == "engine") {
      report_error(node, {"manifest", "the name `engine` is reserved for the built-in objects",
                          "choose another name"});
    } else if (check_name(node, false) || is_mod_name(to_mod_name(name))) {
      manifest_.name = to_mod_name(name);
    }
  }

  void read_version(const Node& node) {
    manifest_.version = parse_version(get_value(node));
    manifest_.version_range = yaml::get_marked_range(node);
    if (manifest_.version) return;
    const std::string_view text = get_value(node);
    const bool has_prefix =
        !text.empty() && support::to_lower(text[0]) == 'v' && parse_version(text.substr(1));
    report_error(
        node,
        support::add_suggestion(
            {"manifest",
             std::format("a `version` is one to three numbers, such as `1.2.0`, but this is {}",
                         describe_node(node)),
             "write only digits and dots"},
            has_prefix ? text.substr(1) : ""));
  }

  void read_dependencies(const Node& node, std::vector<Dependency>& dependencies) {
    if (is_sequence(node)) {
      for (const Node* element : get_elements(node)) read_dependencies(*element, dependencies);
    } else if (!is_mapping(node)) {
      read_dependency(node, dependencies);
    } else if (&dependencies != &manifest_.required) {
      report_error(node, {"manifest", "only `requires` takes versions",
                          "write a list of names, such as `[base]`"});
    } else {
      for (const Pair& pair : get_pairs(node)) {
        if (read_dependency(pair.key, dependencies) && !is_null(pair.value))
          read_constraint(pair.value, dependencies.back());
      }
    }
  }

  bool read_dependency(const Node& node, std::vector<Dependency>& dependencies) {
    if (check_name(node, true)) {
      dependencies.push_back({std::string{get_value(node)}, node.range});
      return true;
    }
    manifest_.incomplete |= &dependencies == &manifest_.required;
    return false;
  }

  void read_constraint(const Node& node, Dependency& dependency) {
    dependency.constraint_range = yaml::get_marked_range(node);
    const std::string_view text = get_value(node);
    const Expected<Constraint> read = parse_constraint(text);
    if (read) {
      dependency.constraint = *read;
    } else if (parse_version(text)) {
      report_error(
          node,
          {"manifest", read.error(),
           std::format("write `\">={0}\"` for {0} or later, or `\"={0}\"` for no other", text),
           std::format("\">={}\"", text)});
    } else {
      report_error(node, {"manifest", read.error(), "write it like `\">=1.2, <2\"`"});
    }
  }

  Manifest& manifest_;
  std::map<std::string_view, SourceRange> key_ranges_;
};

}  // namespace

std::string to_mod_name(std::string_view name) {
  std::string result;
  for (const char c : name) {
    if (!support::is_utf8_continuation(c))
      result += support::is_name_character(c) ? support::to_lower(c) : '_';
  }
  return result;
}

Manifest read_manifest(std::shared_ptr<const support::Source> source, std::string fallback_name) {
  Manifest manifest{.source = std::move(source), .name = std::move(fallback_name)};
  support::Reporter reporter{*manifest.source, manifest.diagnostics};
  if (support::check_encoding(reporter)) {
    syntax::Tree tree = yaml::parse_tree(reporter, 1);
    ManifestReader{manifest, tree, reporter}.read();
  } else {
    manifest.incomplete = true;
  }
  if (manifest.incomplete && manifest.version_range.end == 0) manifest.version.reset();
  return manifest;
}

}  // namespace reliquary::mods
