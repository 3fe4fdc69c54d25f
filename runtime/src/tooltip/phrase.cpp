#include "tooltip/phrase.hpp"

#include <reliquary/builtin.hpp>
#include <string>

namespace reliquary::tooltip {

Phrase::Phrase(const char* text) {
  if (*text != '\0') parts_.push_back({.text = text});
}

Phrase& Phrase::operator+=(const Phrase& other) {
  for (const TooltipPart& part : other.parts_) {
    if (part.kind == TooltipPart::Kind::text && !empty() && parts_.back().kind == part.kind) {
      parts_.back().text += part.text;
    } else {
      parts_.push_back(part);
    }
  }
  return *this;
}

std::vector<TooltipPart> Phrase::to_sentence() && {
  *this += ".";
  char& first = parts_.front().text.front();
  if (parts_.front().kind == TooltipPart::Kind::text && first >= 'a' && first <= 'z') {
    first = static_cast<char>(first - 'a' + 'A');
  }
  return std::move(parts_);
}

Phrase make_name(const Graph& graph, ObjectId object) {
  std::string_view name = graph.value(object, builtin::member::entity_name).as_text();
  if (name.empty()) name = graph.name(object).substr(graph.name(object).rfind('.') + 1);
  return Phrase{TooltipPart{TooltipPart::Kind::name, std::string{name}, object}};
}

Phrase make_number(Number number, bool is_signed) {
  const char* sign = is_signed && number >= Number{} ? "+" : "";
  return Phrase{TooltipPart{TooltipPart::Kind::number, sign + to_string(number), {}, number}};
}

Phrase make_count(std::int64_t count) {
  return Phrase{TooltipPart{
      TooltipPart::Kind::number, std::to_string(count), {}, Number::from_integer(count)}};
}

Phrase make_formula(std::string_view text) {
  return Phrase{TooltipPart{TooltipPart::Kind::formula, std::string{text}}};
}

Phrase join_phrases(std::span<const Phrase> phrases, const char* separator) {
  Phrase result;
  for (const Phrase& phrase : phrases) {
    if (!result.empty() && !phrase.empty()) result += separator;
    result += phrase;
  }
  return result;
}

Phrase make_name_list(const Graph& graph, std::span<const ObjectId> objects,
                      const char* separator) {
  return make_list(objects, separator, [&](ObjectId object) { return make_name(graph, object); });
}

}  // namespace reliquary::tooltip
