#include "compiler/resolve/formula_reader.hpp"

#include <algorithm>
#include <format>
#include <reliquary/formula_syntax.hpp>
#include <vector>

#include "graph/formula_compiler.hpp"
#include "graph/text.hpp"
#include "support/characters.hpp"
#include "support/type_keywords.hpp"
#include "syntax/formula/lexer.hpp"

namespace reliquary::resolve {
namespace {

// Returns the closest of the keywords that are complete operands, or an empty view.
std::string_view suggest_operand_keyword(std::string_view name) {
  constexpr std::string_view words[] = {"true",   "false",      "value",
                                        "unique", "durability", "max_durability"};
  return find_closest_match(name, words);
}

// Returns advice for the unknown Stat `name` if it is a keyword that lacks its other parts.
std::string describe_incomplete_keyword(std::string_view name) {
  if (support::is_keyword(name, keywords::formula_subjects)) {
    return std::format("`{0}` is a subject: write a term after it, as in `{0}.value`", name);
  }
  if (support::is_keyword(name, keywords::formula_functions) || formula::find_term_keyword(name)) {
    return std::format("`{}` needs arguments in parentheses", name);
  }
  const bool has_subject =
      support::is_keyword(name.substr(0, name.find('.')), keywords::formula_subjects);
  return has_subject ? "a term has only one subject" : "";
}

}  // namespace

FormulaReader::FormulaReader(GraphBuilder& builder, NameResolver& names, ObjectId declaring_object,
                             MemberId member, const Node& scalar)
    : builder_{builder},
      names_{names},
      declaring_object_{declaring_object},
      member_{member},
      scalar_{scalar},
      file_{builder.catalog().parsed(declaring_object)},
      text_{file_.text(scalar.content)},
      is_within_budget_{builder.try_consume_budget(
          std::min(text_.size(), formula::max_length) * formula_character_cost, declaring_object)} {
  if (is_within_budget_) expression_ = formula::parse(text_);
}

std::string_view FormulaReader::get_text(SourceRange range) const {
  return text_.substr(range.begin, range.end - range.begin);
}

SourceRange FormulaReader::get_source_range(SourceRange range) {
  const std::uint32_t first = scalar_.content.first;
  if (first < file_.source_text.size()) return {first + range.begin, first + range.end};
  // Mapping an offset through escapes and folded lines takes linear time.
  if (!builder_.try_consume_budget((scalar_.range.end - scalar_.range.begin) / 4,
                                   declaring_object_))
    return scalar_.range;
  return {file_.get_source_offset(scalar_, range.begin),
          file_.get_source_offset(scalar_, range.end)};
}

Span FormulaReader::get_span(SourceRange range) {
  return builder_.catalog().span(declaring_object_, get_source_range(range));
}

NameReference FormulaReader::make_reference(SourceRange range, ObjectId expected_type) {
  return {declaring_object_, get_text(range), get_source_range(range), expected_type,
          builder_.catalog()[member_].field.name};
}

bool FormulaReader::has_formula_tokens() const {
  const std::string_view text =
      text_.substr(0, std::min({text_.find('#'), text_.find("//"), formula::max_length}));
  if (text.find_first_of("+-*()<>=", 1) != std::string_view::npos) return true;
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    if (!support::is_name_start(text[offset])) continue;
    const formula::Token name = formula::read_token(text, offset);
    if (formula::find_term_keyword(name.text) ||
        names_.look_up({declaring_object_, name.text, {}, builtin::stat}).object)
      return true;
    offset = name.range.end;
  }
  return false;
}

bool FormulaReader::is_unknown_word() {
  const std::string_view word = support::trim_whitespace(text_);
  if (is_malformed() || expression_.terms.size() != 1 || !support::is_name(word) ||
      formula::find_term_keyword(word)) {
    return false;
  }
  const NameReference reference = make_reference(expression_.terms[0].object, builtin::stat);
  const LookupResult found = names_.look_up(reference);
  // By convention an object's name starts with a capital.
  return !found.object && !found.type_mismatch && !found.inaccessible_match &&
         !support::is_upper(word[0]) && !names_.suggest(reference) &&
         suggest_operand_keyword(word).empty() && describe_incomplete_keyword(word).empty();
}

Value FormulaReader::read() {
  if (!is_within_budget_) return Value::error();
  if (expression_.error) {
    const auto& [range, message] = *expression_.error;
    const DiagnosticBuilder diagnostic =
        builder_
            .error(message.code, get_span(range),
                   std::format("for `{}`, {}", builder_.catalog()[member_].field.name,
                               message.message))
            .label(message.label);
    if (!message.replacement.empty()) diagnostic.fix(get_span(range), message.replacement, false);
    return Value::error();
  }
  std::vector<FormulaTerm> terms;
  for (const formula::Term& written : expression_.terms) {
    if (const std::optional<FormulaTerm> term = resolve_term(written)) terms.push_back(*term);
  }
  if (terms.size() < expression_.terms.size()) return Value::error();
  return compile_formula(builder_.arena(), text_, expression_, terms);
}

std::optional<FormulaTerm> FormulaReader::resolve_term(const formula::Term& term) {
  bool is_valid = check_context(term);
  FormulaTerm resolved{term.kind, term.subject};
  if (!get_text(term.object).empty()) {
    resolved.object =
        term.kind == FormulaTerm::Kind::stat ? resolve_stat(term) : resolve_argument(term);
    is_valid &= static_cast<bool>(resolved.object);
  }
  if (!get_text(term.inventory).empty()) {
    NameReference reference = make_reference(term.inventory, builtin::inventory);
    reference.member = get_text(term.keyword);
    resolved.inventory = names_.resolve(reference);
    is_valid &= static_cast<bool>(resolved.inventory);
  }
  return is_valid ? std::optional{resolved} : std::nullopt;
}

bool FormulaReader::check_context(const formula::Term& term) {
  const Graph& graph = builder_.graph();
  if (!is_subject_allowed(graph, member_, term.subject)) {
    const bool is_in_entry = member_ == builtin::member::entry_when;
    builder_
        .error("bad-formula", get_span(term.subject_range),
               std::format("{} has no `{}`",
                           is_in_entry ? "the `when` of an entry" : "a formula of a Bonus",
                           get_text(term.subject_range)))
        .label(is_in_entry
                   ? "it can read the holder (`self`), `carrier` and `item`"
                   : "it can read the entity that the bonus lands on (`self`) and `carrier`");
    return false;
  }
  if (is_term_allowed(graph, member_, term.kind)) return true;
  builder_
      .error("bad-formula", get_span(term.keyword), "a formula of a Bonus cannot read `resource`")
      .label("income changes a stockpile continuously; read it in a Trigger or an effect");
  return false;
}

ObjectId FormulaReader::resolve_stat(const formula::Term& term) {
  const NameReference reference = make_reference(term.object, builtin::stat);
  const LookupResult found = names_.look_up(reference);
  if (found.object || found.inaccessible_match ||
      names_.is_suppressed(builder_.catalog()[declaring_object_].mod, reference.name)) {
    return names_.resolve(reference);
  }
  if (found.type_mismatch) {
    const auto keyword =
        std::ranges::find_if(keywords::formula_terms, [&](const keywords::TermKeyword& candidate) {
          return candidate.parameter_type &&
                 builder_.data().is_a(found.type_mismatch, candidate.parameter_type);
        });
    if (keyword == keywords::formula_terms.end()) return names_.resolve(reference);
    builder_
        .error(
            "wrong-type", get_span(term.object),
            std::format("only a Stat is a term by itself, but {} is {}", quote_code(reference.name),
                        add_article(builder_.name(keyword->parameter_type))))
        .suggest(get_span(term.object), std::format("{}({})", keyword->text, reference.name),
                 false);
    return {};
  }
  const auto report_unknown = [&] {
    return builder_.error(
        "unknown-name", get_span(term.object),
        std::format("there is no `Stat` or term named {}", quote_code(reference.name)));
  };
  const std::string_view first_part = reference.name.substr(0, reference.name.find('.'));
  const std::string_view subject =
      first_part == reference.name
          ? ""
          : find_closest_match(first_part, support::get_keyword_texts(keywords::formula_subjects));
  if (std::string advice = describe_incomplete_keyword(reference.name); !advice.empty()) {
    report_unknown().label(std::move(advice));
  } else if (!subject.empty()) {
    report_unknown().suggest(get_span(term.object),
                             std::format("{}{}", subject, reference.name.substr(first_part.size())),
                             false);
  } else if (const std::string_view keyword = suggest_operand_keyword(reference.name);
             !keyword.empty() && !names_.suggest(reference)) {
    report_unknown().suggest(get_span(term.object), keyword, false);
  } else {
    return names_.resolve(reference);
  }
  return {};
}

ObjectId FormulaReader::resolve_argument(const formula::Term& term) {
  NameReference reference =
      make_reference(term.object, formula::find_term_keyword(term.kind)->parameter_type);
  reference.member = get_text(term.keyword);
  if (term.kind == FormulaTerm::Kind::is) {
    // An entity can also inherit from a mixin, which has no built-in ancestor but Entity.
    const LookupResult found = names_.look_up(reference);
    if (!found.object && found.type_mismatch &&
        builder_[found.type_mismatch].builtin_ancestors.count() <= 1) {
      reference.expected_type = found.type_mismatch;
    }
  }
  return names_.resolve(reference);
}

}  // namespace reliquary::resolve
