#pragma once

#include <concepts>
#include <format>
#include <string>
#include <string_view>
#include <vector>

namespace reliquary::tools::reports::site {

// Markup. Text becomes Html only by being escaped, so nothing of a mod can turn into a tag.
class Html {
 public:
  Html() = default;
  explicit Html(std::string_view text);

  // Fills each `{}` of a literal with an argument. Any that is not Html already is escaped.
  template <std::size_t Size, class... Parts>
  static Html fill(const char (&markup)[Size], const Parts&... parts) {
    Html result;
    result.markup_ = [markup](const auto&... arguments) {
      return std::vformat(markup, std::make_format_args(arguments...));
    }(to_markup(parts)...);
    return result;
  }

  Html& operator+=(const Html& other) {
    markup_ += other.markup_;
    return *this;
  }
  [[nodiscard]] bool empty() const { return markup_.empty(); }
  [[nodiscard]] const std::string& get_markup() const { return markup_; }

 private:
  static std::string_view to_markup(const Html& html) { return html.markup_; }
  static std::string to_markup(std::string_view text) { return Html{text}.markup_; }
  static std::string to_markup(std::integral auto number) { return std::to_string(number); }

  std::string markup_;
};

// Returns the first `max_count` elements, separated by commas, and the count of the rest.
template <class Range, class Render>
Html render_list(const Range& elements, std::size_t max_count, Render render) {
  Html list;
  std::size_t count = 0;
  for (const auto& element : elements) {
    if (count == max_count) return list += Html::fill(" and {} more", elements.size() - max_count);
    if (count++ > 0) list += Html{", "};
    list += render(element);
  }
  return list;
}

// Returns empty markup if `body` is empty.
Html render_section(std::string_view title, const Html& body);

// On a narrow screen each row becomes a card, whose cells show their heading.
class Table {
 public:
  explicit Table(std::vector<std::string_view> headings) : headings_{std::move(headings)} {}

  void add_row(const std::vector<Html>& cells);
  // Returns empty markup if there are no rows.
  [[nodiscard]] Html render() const;

 private:
  std::vector<std::string_view> headings_;
  Html rows_;
};

// Returns a complete page. `root` is the relative path from it to the site's root.
std::string render_page(std::string_view title, std::string_view root, const Html& body);

}  // namespace reliquary::tools::reports::site
