#include <algorithm>
#include <format>
#include <reliquary/keywords.hpp>

#include "support/characters.hpp"
#include "support/limits.hpp"
#include "support/type_keywords.hpp"
#include "syntax/yaml/declaration_builder.hpp"
#include "syntax/yaml/syntax_errors.hpp"

namespace reliquary::yaml {

using declarations::none;

// The range of a quoted scalar excludes the quotes, unless its value differs from its source text.
declarations::Token DeclarationBuilder::make_token(const Node& node) const {
  const IndexRange text{node.value_offset, node.value_length};
  if (text.count == 0 || text.first >= file_.source_text.size()) return {node.range, text};
  return {{text.first, text.first + text.count}, text};
}

bool DeclarationBuilder::check_name(const Node& key, std::string_view subject) {
  const std::string_view name = get_value(key);
  if (is_scalar(key) && support::is_name(name)) return true;
  if (name.empty()) {
    report_error(key, {"bad-name", std::format("{} needs a name before the colon, but this is {}",
                                               subject, describe_node(key))});
  } else if (key.style == Style::plain && has_unclosed_bracket(name)) {
    const SourceRange line = Lexer{tree_.text}.get_rest_of_line(key.range.begin);
    reporter_.error(line, make_pair_error(tree_.get_text(line)));
  } else {
    report_error(key, make_name_error(name, subject));
  }
  skip_range(key.range);
  return false;
}

bool DeclarationBuilder::is_object_body(const Node& node) {
  return has_key(node, "is") || has_key(node, "patch");
}

// Objects are CamelCase only by convention, so the body is tested too.
bool DeclarationBuilder::is_unindented_member(const Pair& pair) {
  const std::string_view key = get_value(pair.key);
  if (!is_scalar(pair.key) || !support::is_name(key) || support::is_upper(key[0])) return false;
  return !pair.value.is_invalid && !is_object_body(pair.value);
}

bool DeclarationBuilder::is_heading(const Pair& pair) {
  if (!is_mapping(pair.value) || pair.value.subtree_size == 1 || is_object_body(pair.value))
    return false;
  return std::ranges::all_of(get_pairs(pair.value), [&](const Pair& inner) {
    return support::is_name(get_value(inner.key)) && support::is_upper(get_value(inner.key)[0]) &&
           is_object_body(inner.value);
  });
}

void DeclarationBuilder::report_unindented_member(const Pair& pair, Index previous) {
  const std::string_view key = get_value(pair.key);
  support::DiagnosticMessage message{
      "indentation",
      std::format("`{}` is at the top level, where only objects belong",
                  support::truncate_text(key)),
      "put the name of an object above it, and indent it below that name"};
  const bool may_be_member = key == "description" || (key == "name" && previous != none);
  if (support::is_keyword(key, keywords::manifest_keys) && !may_be_member) {
    message.label = "what is about the mod as a whole belongs in `mod.yaml`";
  } else if (previous != none) {
    message.label =
        std::format("if it belongs to `{}`, indent it; an object of its own needs an `is`",
                    support::truncate_text(file_.text(file_.objects[previous].name)));
  }
  report_error(pair.key, std::move(message));
  if (previous != none) file_.objects[previous].has_skipped_members = true;
}

void DeclarationBuilder::lower_file() {
  std::vector<Pair> pairs;
  for (const Node* root : get_roots()) {
    if (is_mapping(*root)) {
      for (const Pair& pair : get_pairs(*root, true)) pairs.push_back(pair);
      continue;
    }
    skip_range(root->range);
    if (root->is_invalid) continue;
    if (is_scalar(*root) && root->style == Style::plain) {
      const SourceRange line = Lexer{tree_.text}.get_rest_of_line(root->range.begin);
      reporter_.error(line, make_pair_error(tree_.get_text(line)));
      continue;
    }
    reporter_.error(
        {root->range.begin, root->range.begin + 1},
        {"bad-object",
         std::format("a file maps names to objects, but this is {}", describe_node(*root)),
         "start each object with its name and a colon, with no `-` or `[` before it"});
  }
  lower_top_level_pairs(pairs);
}

void DeclarationBuilder::lower_top_level_pairs(Pairs pairs) {
  Index previous = none;
  while (!pairs.empty() && file_.objects.size() <= support::limits::objects) {
    const Pair& first = pairs[0];
    const auto end = std::find_if_not(pairs.begin() + 1, pairs.end(), [&](const Pair& pair) {
      return (is_omitted(first.value) || is_unindented_member(first)) && is_unindented_member(pair);
    });
    const Pairs group{pairs.begin(), end};
    pairs = {end, pairs.end()};
    if (is_heading(first)) {
      report_error(first.key, {"bad-object",
                               std::format("`{}` is a heading over objects, but a file has none",
                                           support::truncate_text(get_value(first.key))),
                               "make it a comment, and indent the objects less"});
      for (const Pair& pair : get_pairs(first.value)) previous = lower_object(pair, none);
      pairs = {group.begin() + 1, pairs.end()};
    } else if (is_unindented_member(first) && (previous != none || !is_mapping(first.value))) {
      report_unindented_member(first, previous);
      for (const Pair& pair : group) skip_range(pair.get_range());
    } else if (group.size() > 1 && is_omitted(first.value)) {
      previous = lower_unindented_object(first.key, group.subspan(1), none);
    } else {
      if (first.key.is_invalid && previous != none)
        file_.objects[previous].has_skipped_members = true;
      previous = lower_object(first, none);
      pairs = {group.begin() + 1, pairs.end()};
    }
  }
}

std::uint32_t DeclarationBuilder::lower_unindented_object(const Node& key, Pairs body,
                                                          Index enclosing) {
  if (!key.is_invalid) {
    reporter_.error(key.range, make_unindented_body_error(get_value(key)))
        .notes.push_back(
            {"this line starts in the same column", reporter_.locate(body[0].key.range)});
  }
  const Index index = lower_object(key, body, enclosing);
  if (index != none) file_.objects[index].has_skipped_members = true;
  return index;
}

std::uint32_t DeclarationBuilder::lower_object(const Pair& pair, Index enclosing) {
  const Node& body = pair.value;
  if (is_mapping(body)) return lower_object(pair.key, get_pairs(body), enclosing);
  const Index index = lower_object(pair.key, {}, enclosing);
  if (index == none) return none;
  file_.objects[index].has_skipped_members = true;
  const std::string name = support::truncate_text(get_value(pair.key));
  support::DiagnosticMessage message{
      "bad-object",
      std::format("`{}` must be an object, with an `is` and members, but it is {}", name,
                  describe_node(body)),
      std::format("write `is: …` on the next line, indented further than `{}`", name)};
  if (is_sequence(body)) {
    message.label = "members are written as `name: value`, without a `-` before them";
    skip_range(body.range);
  } else if (is_scalar(body) && support::is_dotted_name(get_value(body))) {
    message.replacement = std::format("{{is: {}}}", get_value(body));
    message.label = std::format("write `{}`", support::truncate_text(message.replacement));
  } else if (body.style == Style::plain && get_value(body).starts_with("is")) {
    message = make_pair_error(get_value(body));
  }
  report_error(body, std::move(message));
  return index;
}

std::uint32_t DeclarationBuilder::lower_object(const Node& key, Pairs body, Index enclosing) {
  if (file_.objects.size() > support::limits::objects) return none;
  if (!check_name(key, "an object")) {
    for (const Pair& pair : body) skip_range(pair.value.range);
    return none;
  }
  const auto index = static_cast<Index>(file_.objects.size());
  file_.objects.push_back({.name = make_token(key), .enclosing = enclosing});
  const std::size_t first_pending = pending_statements_.size();
  declarations::Details details;
  for (const Pair& pair : body) {
    if (!lower_object_key(pair, index, details)) file_.objects[index].has_skipped_members = true;
  }

  declarations::Object& lowered = file_.objects[index];
  lowered.statements = {Index(file_.statements.size()),
                        Index(pending_statements_.size() - first_pending)};
  file_.statements.insert(file_.statements.end(),
                          pending_statements_.begin() + std::ptrdiff_t(first_pending),
                          pending_statements_.end());
  pending_statements_.resize(first_pending);
  if (details.target.text.count != 0) {
    details.added_parents = {Index(file_.added_parents.size()), lowered.parents.count};
    for (const Token& parent : get_slice(file_.tokens, lowered.parents))
      file_.added_parents.push_back({parent});
    lowered.parents = {};
  }
  if (details.target.text.count + details.fields.count + details.aliases.count +
          details.doc.count !=
      0) {
    lowered.details = static_cast<Index>(file_.details.size());
    file_.details.push_back(details);
  }
  return index;
}

bool DeclarationBuilder::lower_object_key(const Pair& pair, Index object,
                                          declarations::Details& details) {
  const std::string_view key = is_scalar(pair.key) ? get_value(pair.key) : "";
  if (key == "abstract") return lower_abstract(pair, object);
  if (key == "fields") return lower_fields(pair, object, details);
  if (key == "doc") {
    details.doc = lower_doc(pair);
    return true;
  }
  if (key != "is" && key != "aliases" && key != "patch") return lower_member(pair, object);
  const std::optional<IndexRange> name_range = lower_names(pair);
  if (!name_range) return false;
  if (key == "is") file_.objects[object].parents = *name_range;
  if (key == "aliases") details.aliases = *name_range;
  if (key != "patch") return true;
  if (name_range->count == 1) {
    details.target = file_.tokens[name_range->first];
    return true;
  }
  report_error(pair.value,
               {"bad-object", "a patch changes exactly one object", "write one patch for each"});
  return false;
}

bool DeclarationBuilder::lower_member(const Pair& pair, Index object) {
  const std::string_view key = get_value(pair.key);
  if (!(is_scalar(pair.key) && support::is_dotted_name(key)) && !check_name(pair.key, "a member")) {
    if (!is_scalar(pair.value)) skip_range(pair.value.range);
    return false;
  }
  if (support::is_upper(key[0]) && is_object_body(pair.value)) {
    report_error(
        pair.key,
        {"indentation",
         std::format("`{}` is an object, but it is indented like a member of `{}`",
                     support::truncate_text(key),
                     support::truncate_text(file_.text(file_.objects[object].name))),
         "move it to the top level, or put it with a `-` into a list such as `abilities`"});
    skip_range(pair.get_range());
    return false;
  }
  const Index value_index = add_value(pair.value, object);
  pending_statements_.push_back({.member = make_token(pair.key), .value = value_index});
  return true;
}

// Lowers one name or a list of names to tokens. Returns nullopt if one is invalid.
std::optional<IndexRange> DeclarationBuilder::lower_names(const Pair& pair) {
  IndexRange range{static_cast<Index>(file_.tokens.size()), 0};
  bool is_valid = true;
  const auto add = [&](const Node& node) {
    const std::string_view name = get_value(node);
    if (!node.is_invalid && support::is_dotted_name(name)) {
      file_.tokens.push_back(make_token(node));
      ++range.count;
      return;
    }
    is_valid = false;
    report_error(node, make_reference_error(get_value(pair.key), is_scalar(node) ? name : "",
                                            describe_node(node), &node != &pair.value));
  };
  if (!is_sequence(pair.value)) {
    add(pair.value);
  } else {
    for (const Node* element : get_elements(pair.value)) add(*element);
  }
  return is_valid ? std::optional{range} : std::nullopt;
}

bool DeclarationBuilder::lower_abstract(const Pair& pair, Index object) {
  const std::string flag =
      is_scalar(pair.value) ? support::to_lower_case(get_value(pair.value)) : "";
  const bool is_abstract = flag == "true" || flag == "yes" || flag == "on";
  file_.objects[object].abstract = is_abstract;
  if (is_abstract || flag == "false" || flag == "no" || flag == "off") return true;
  constexpr std::string_view flags[] = {"true", "false"};
  report_error(pair.value,
               support::add_suggestion(
                   {"bad-object",
                    std::format("`abstract` is a bool, `true` or `false`, but this is {}",
                                describe_node(pair.value)),
                    "write `abstract: true`, or leave it out"},
                   flag, flags));
  return false;
}

IndexRange DeclarationBuilder::lower_doc(const Pair& pair) {
  if (is_scalar(pair.value)) return make_token(pair.value).text;
  report_error(pair.value, {"bad-object",
                            std::format("`doc` is text, but this is {}", describe_node(pair.value)),
                            "write the text in quotes"});
  return {};
}

}  // namespace reliquary::yaml
