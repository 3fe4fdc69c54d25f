#include "reports/site/html.hpp"

namespace reliquary::tools::reports::site {

Html::Html(std::string_view text) {
  markup_.reserve(text.size());
  for (const char c : text) {
    const bool is_control =
        static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t' && c != '\r';
    if (is_control) {
      markup_ += std::format("&#{};", 0x2400 + c);  // from the Control Pictures block
    } else if (c == '<' || c == '>' || c == '&' || c == '"' || c == '\'') {
      markup_ += std::format("&#{};", static_cast<int>(c));
    } else {
      markup_ += c;
    }
  }
}

Html render_section(std::string_view title, const Html& body) {
  return body.empty() ? body : Html::fill("<section><h2>{}</h2>\n{}</section>\n", title, body);
}

void Table::add_row(const std::vector<Html>& cells) {
  Html row = Html::fill(R"(<th scope="row">{}</th>)", cells[0]);
  for (std::size_t column = 1; column < cells.size(); ++column) {
    row += Html::fill(R"(<td data-heading="{}">{}</td>)", headings_[column], cells[column]);
  }
  rows_ += Html::fill("<tr>{}</tr>\n", row);
}

Html Table::render() const {
  if (rows_.empty()) return {};
  Html head;
  for (const std::string_view heading : headings_) head += Html::fill("<th>{}</th>", heading);
  return Html::fill("<table><thead><tr>{}</tr></thead><tbody>\n{}</tbody></table>\n", head, rows_);
}

std::string render_page(std::string_view title, std::string_view root, const Html& body) {
  return Html::fill(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; img-src 'self' data:; style-src 'self'; script-src 'self'">
<title>{0}</title>
<link rel="stylesheet" href="{1}style.css">
</head>
<body>
<header><a href="{1}index.html">All mods</a>
<form action="{1}index.html" role="search"><input id="query" type="search" name="q" placeholder="Search" aria-label="Search" autocomplete="off"></form>
</header>
<main>
{2}</main>
</body>
</html>
)",
                    title, root, body)
      .get_markup();
}

}  // namespace reliquary::tools::reports::site
