#include "compiler/resolve/name_resolver.hpp"

#include <format>
#include <ranges>

#include "graph/text.hpp"
#include "support/characters.hpp"

namespace reliquary::resolve {
namespace {

void collect_names(std::string_view text, std::unordered_set<std::string_view>& tokens) {
  for (std::size_t begin = 0; begin < text.size(); ++begin) {
    std::size_t end = begin;
    while (end < text.size() && support::is_name_character(text[end])) ++end;
    if (end > begin) tokens.insert(text.substr(begin, end - begin));
    begin = end;
  }
}

// Describes an object by its nearest built-in ancestor, or else by its parent.
std::string describe_kind(const GraphBuilder& builder, ObjectId object) {
  if (builder.catalog()[object].is_patch) return "a patch";
  const std::span<const ObjectId> ancestors = builder[object].linearization.subspan(1);
  if (builtin::is_builtin(object)) return "a built-in object of another kind";
  if (ancestors.empty()) return "an object without a parent";
  const auto built_in = std::ranges::find_if(
      ancestors, [](ObjectId id) { return builtin::is_builtin(id) && id != builtin::entity; });
  return add_article(builder.name(built_in == ancestors.end() ? ancestors[0] : *built_in));
}

}  // namespace

LookupQuery NameResolver::make_query(const NameReference& reference) const {
  return {.mod = catalog_[reference.from].mod,
          .inside = reference.from,
          .expected_type = reference.expected_type,
          .excluded = reference.excludes_self ? reference.from : ObjectId{}};
}

LookupResult NameResolver::look_up(const NameReference& reference) const {
  return look_up_name(builder_.data(), reference.name, make_query(reference));
}

bool NameResolver::is_any_object_type(const NameReference& reference) const {
  return reference.name == "Object" && catalog_.language(reference.from).has_any_object_type &&
         !look_up(reference).object;
}

ObjectId NameResolver::resolve(const NameReference& reference) {
  if (!builder_.try_consume_text_budget(reference.name, reference.from)) return {};
  // Each prefix of the name is tried as an alias.
  if (!catalog_.former_names.empty()) {
    const auto dots = static_cast<std::size_t>(std::ranges::count(reference.name, '.'));
    if (dots > 1 &&
        !builder_.try_consume_budget(std::min<std::size_t>(dots, 256) * dots, reference.from))
      return {};
  }
  LookupResult found = look_up(reference);
  if (!found.object && reference.excludes_self && !found.inaccessible_match &&
      !is_suppressed(catalog_[reference.from].mod, reference.name)) {
    found = look_up({reference.from, reference.name, reference.range});
  }
  if (!found.object || found.ambiguous_match) {
    report(reference, found);
    return {};
  }
  record({.span = catalog_.span(reference.from, reference.range),
          .from = reference.from,
          .object = found.object,
          .member = {},
          .through_alias = found.through_alias});
  return found.object;
}

bool NameResolver::is_suppressed(ModId mod, std::string_view name) {
  const auto incomplete = [&](ModId id) -> bool { return suppression_.incomplete_mods[id.index]; };
  if (incomplete(mod) || std::ranges::any_of(catalog_.mods[mod.index].required, incomplete)) {
    return true;
  }
  if (!skipped_names_) {
    skipped_names_.emplace();
    for (const FileInfo& file : catalog_.files) {
      const std::string_view text = file.parsed->source_text;

      for (const SourceRange part : file.parsed->skipped_ranges) {
        collect_names(text.substr(part.begin, part.end - part.begin), *skipped_names_);
      }
    }
  }
  return skipped_names_->contains(get_last_part(name));
}

void NameResolver::report(const NameReference& reference, LookupResult found) {
  const Graph& graph = builder_.graph();
  const ObjectInfo& from = catalog_[reference.from];
  const Span location = catalog_.span(reference.from, reference.range);
  if (found.ambiguous_match) {
    if (catalog_[found.object].mod != from.mod && found.ambiguous_match < found.object)
      std::swap(found.object, found.ambiguous_match);
    builder_
        .error("ambiguous-name", location,
               std::format("{} could mean {} or {}", quote_code(reference.name),
                           quote_code(graph.name(found.object)),
                           quote_code(graph.name(found.ambiguous_match))))
        .label("write the full name of the one that you mean")
        .fix(location, std::string{graph.name(found.object)}, false)
        .note(std::format("{} is declared here", quote_code(graph.name(found.object))),
              graph.span(found.object))
        .note(std::format("{} is declared here", quote_code(graph.name(found.ambiguous_match))),
              graph.span(found.ambiguous_match));
    return;
  }
  if (failed_imports_.contains({from.file, reference.name.substr(0, reference.name.find('.'))}))
    return;
  if (found.inaccessible_match && !suppression_.incomplete_mods[from.mod.index]) {
    report_not_required(location, reference.name, catalog_[found.inaccessible_match].mod, from.mod);
  } else if (is_suppressed(from.mod, reference.name)) {
    return;
  } else if (found.type_mismatch) {
    report_type_mismatch(reference, found.type_mismatch);
  } else {
    report_unknown(reference);
  }
}

void NameResolver::report_not_required(Span location, std::string_view name, ModId owner,
                                       ModId mod) {
  const std::string& needed = catalog_.mods[owner.index].name;
  builder_
      .error("mod-not-required", location,
             std::format("{} is in the mod `{}`, which `{}` does not require", quote_code(name),
                         needed, catalog_.mods[mod.index].name))
      .label(std::format("add `{}` to `requires` in this mod's `mod.yaml`", needed));
}

void NameResolver::report_type_mismatch(const NameReference& reference, ObjectId type_mismatch) {
  if (suppression_.duplicates.contains(type_mismatch)) return;
  const std::string expected_type = add_article(builder_.name(reference.expected_type));
  const DiagnosticBuilder diagnostic = builder_.error(
      "wrong-type", catalog_.span(reference.from, reference.range),
      std::format("`{}` needs {}, but {} is {}", reference.member, expected_type,
                  quote_code(reference.name), describe_kind(builder_, type_mismatch)));
  const bool is_inline =
      builder_.graph().span(type_mismatch) == catalog_.span(reference.from, reference.range);
  if (is_inline) {
    diagnostic.label(
        catalog_[type_mismatch].is_patch
            ? "move the patch to the top level, or into the `patches` of a Tech"
        : reference.expected_type == builtin::patch
            ? "write `patch:` and the object to change, instead of `is`"
            : std::format("make it inherit from {}", builder_.name(reference.expected_type)));
    return;
  }
  if (reference.expected_type == builtin::inventory_item &&
      builder_.data().is_a(type_mismatch, builtin::item)) {
    diagnostic.label(
        catalog_.language(reference.from).operators_in_values && reference.member == "allowed_items"
            ? std::format("an item needs an entry: write `{}: {{is: InventoryItem, item: {}}}`",
                          get_last_part(reference.name), reference.name)
            : std::format("name the entry (an InventoryItem) whose `item` is {}", reference.name));
  } else if (const ObjectId suggestion = suggest(reference)) {
    diagnostic.suggest(catalog_.span(reference.from, reference.range),
                       get_shortest_name(builder_.data(), suggestion, make_query(reference)),
                       false);
  } else if (const ObjectId example = find_example(reference)) {
    diagnostic.label(
        std::format("name {}, such as `{}`", expected_type,
                    get_shortest_name(builder_.data(), example, make_query(reference))));
  } else {
    diagnostic.label(std::format("name an object that inherits from {}",
                                 builder_.name(reference.expected_type)));
  }
  if (builtin::is_builtin(type_mismatch)) return;
  diagnostic.note(std::format("{} is declared here", builder_.name(type_mismatch)),
                  builder_.graph().span(type_mismatch));
}

void NameResolver::report_unknown(const NameReference& reference) {
  const Span location = catalog_.span(reference.from, reference.range);
  const ModId mod = catalog_[reference.from].mod;
  const Path name{reference.name};
  const bool is_within_budget = try_consume_comparisons(catalog_.mods.size());
  for (ModId other{1}; is_within_budget && other.index < catalog_.mods.size(); ++other.index) {
    const ObjectId candidate = find_in_scope(catalog_, catalog_.mod_paths[other.index], name);
    if (!candidate || is_visible(catalog_, other, mod)) continue;
    if (reference.expected_type && !builder_.data().is_a(candidate, reference.expected_type))
      continue;
    return report_not_required(location, reference.name, other, mod);
  }
  const DiagnosticBuilder diagnostic = builder_.error(
      "unknown-name", location,
      std::format("there is no {} named {}",
                  reference.expected_type ? builder_.name(reference.expected_type) : "object",
                  quote_code(reference.name)));
  const std::string_view first = reference.name.substr(0, reference.name.find('.'));
  const auto is_loaded = [&](const Path& path) { return path.text == first; };
  if (const ObjectId suggestion = suggest(reference)) {
    const std::string_view name_text =
        get_shortest_name(builder_.data(), suggestion, make_query(reference));
    diagnostic.suggest(location, name_text,
                       support::equal_ignoring_case(name_text, reference.name) &&
                           count_case_variants(reference) == 1);
  } else if (is_within_budget && first != reference.name &&
             first == support::to_lower_case(first) &&
             std::ranges::none_of(catalog_.mod_paths, is_loaded)) {
    diagnostic.label(
        std::format("if {} is a mod, add it to `requires` in `mod.yaml`", quote_code(first)));
  } else {
    diagnostic.label("check its spelling, or declare it");
  }
}

std::size_t NameResolver::count_case_variants(const NameReference& reference) {
  constexpr std::size_t max_combinations = 64;
  if (spellings_.empty()) {
    const auto add = [&](std::string_view part) {
      spellings_[support::to_lower_case(part)].insert(part);
    };
    for (const ObjectInfo& object : catalog_.objects) add(get_last_part(object.name));
    for (const FileInfo& file : catalog_.files) {
      for (const Path& scope : file.scopes) add(get_last_part(scope.text));
      for (const auto& import : file.imports) add(import.first);
    }
    for (const auto& alias : catalog_.former_names) {
      for (const auto part : std::views::split(alias.first, '.')) add(std::string_view{part});
    }
  }
  std::vector<std::string> variants{""};
  for (const auto part : std::views::split(reference.name, '.')) {
    const auto known = spellings_.find(support::to_lower_case(std::string_view{part}));
    if (known == spellings_.end()) return 0;
    if (variants.size() * known->second.size() > max_combinations) return 2;
    for (const std::string& prefix : std::exchange(variants, {})) {
      for (const std::string_view spelling : known->second) {
        variants.push_back(std::format("{}{}{}", prefix, prefix.empty() ? "" : ".", spelling));
      }
    }
  }
  ObjectId first;
  for (const std::string& variant : variants) {
    const LookupResult found = look_up_name(builder_.data(), variant, make_query(reference));
    if (found.ambiguous_match || (first && found.object && found.object != first)) return 2;
    if (found.object) first = found.object;
  }
  return first ? 1 : 0;
}

bool NameResolver::try_consume_comparisons(std::size_t comparisons) {
  constexpr std::size_t max_comparisons = 4'000'000;
  if (comparisons_ + comparisons > max_comparisons) return false;
  comparisons_ += comparisons;
  return true;
}

// Charges the budget for one search. Once it is exhausted, only built-in objects are candidates.
const NameSuggester& NameResolver::get_candidates(const NameReference& reference) {
  const LookupQuery query{.mod = catalog_[reference.from].mod,
                          .expected_type = reference.expected_type};
  const auto get_suggester = [&](bool all) -> const NameSuggester& {
    const std::size_t count = all ? catalog_.objects.size() : builtin::object_count;
    return suggestions_
        .try_emplace({query.mod, query.expected_type, all}, builder_.data(), query, count)
        .first->second;
  };
  const bool is_collected = suggestions_.contains({query.mod, query.expected_type, true}) ||
                            try_consume_comparisons(catalog_.objects.size() / 8);
  return get_suggester(is_collected && try_consume_comparisons(get_suggester(true).size()));
}

ObjectId NameResolver::suggest(const NameReference& reference) {
  const auto [known, is_new] = suggested_.try_emplace(
      {catalog_[reference.from].mod, reference.expected_type, reference.name});
  if (is_new) known->second = get_candidates(reference).find_closest(reference.name);
  const bool is_self = reference.excludes_self && known->second == reference.from;
  return is_self ? get_candidates(reference).find_closest(reference.name, reference.from)
                 : known->second;
}

ObjectId NameResolver::find_example(const NameReference& reference) {
  return get_candidates(reference).find_first_mod_object();
}

}  // namespace reliquary::resolve
