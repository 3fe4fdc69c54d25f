#include <utf8.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <format>
#include <reliquary/diagnostic.hpp>

namespace reliquary {
namespace {

struct WidthRange {
  char32_t first;
  char32_t last;
  std::size_t cell_count;
};

// Combining marks, East Asian scripts and emoji, in order. `wcwidth` would depend on the locale.
constexpr auto width_ranges = std::to_array<WidthRange>(
    {{0x0300, 0x036f, 0},  {0x0483, 0x0489, 0},   {0x0591, 0x05bd, 0},   {0x064b, 0x065f, 0},
     {0x0e31, 0x0e31, 0},  {0x0e34, 0x0e3a, 0},   {0x0e47, 0x0e4e, 0},   {0x1100, 0x115f, 2},
     {0x1160, 0x11ff, 0},  {0x1ab0, 0x1aff, 0},   {0x1dc0, 0x1dff, 0},   {0x200b, 0x200d, 0},
     {0x2060, 0x2064, 0},  {0x20d0, 0x20ff, 0},   {0x2e80, 0x3098, 2},   {0x3099, 0x309a, 0},
     {0x309b, 0xa4cf, 2},  {0xac00, 0xd7a3, 2},   {0xf900, 0xfaff, 2},   {0xfe00, 0xfe0f, 0},
     {0xfe20, 0xfe2f, 0},  {0xfe30, 0xfe6f, 2},   {0xfeff, 0xfeff, 0},   {0xff01, 0xff60, 2},
     {0xffe0, 0xffe6, 2},  {0x1f300, 0x1f64f, 2}, {0x1f680, 0x1f6ff, 2}, {0x1f900, 0x1faff, 2},
     {0x20000, 0x3fffd, 2}});

std::size_t count_cells(std::string_view valid) {
  std::size_t total = 0;
  for (auto at = valid.begin(); at != valid.end();) {
    const char32_t c = utf8::unchecked::next(at);
    const auto width = std::ranges::find_if(
        width_ranges, [c](const WidthRange& range) { return c <= range.last; });
    total += width != width_ranges.end() && c >= width->first ? width->cell_count : 1;
  }
  return total;
}

// Removes `characters` code points from the front of `line`, and returns them escaped for display.
std::string consume_characters(std::string_view& line, std::size_t characters) {
  auto end = line.begin();
  for (; characters > 0 && end != line.end(); --characters) {
    end = std::find_if(end + 1, line.end(), [](char byte) { return (byte & 0xc0) != 0x80; });
  }
  std::string spaced;
  for (const char c : std::string_view{line.begin(), end})
    spaced.append(c == '\t' ? 4 : 1, c == '\t' ? ' ' : c);
  line = {end, line.end()};
  return escape_control_characters(spaced);
}

class Renderer {
 public:
  Renderer(const Diagnostic& diagnostic, bool colour) : diagnostic_{diagnostic}, colour_{colour} {
    std::uint32_t last_line = diagnostic.location.line;
    for (const Note& note : diagnostic.notes) {
      if (note.location) last_line = std::max(last_line, note.location->line);
    }
    margin_.assign(std::formatted_size("{}", last_line), ' ');
  }

  std::string render() && {
    const bool error = diagnostic_.severity == Severity::error;
    const std::string_view style = error ? red : yellow;
    out_ += apply_style(
        style, (error ? "error[" : "warning[") + escape_control_characters(diagnostic_.code) + "]");
    out_ += apply_style(bold, ": " + escape_control_characters(diagnostic_.message)) + '\n';
    const bool labelled = append_excerpt(diagnostic_.location, style, '^', diagnostic_.label);
    if (!labelled && !diagnostic_.label.empty()) append_footnote("help", diagnostic_.label);
    for (const Note& note : diagnostic_.notes) {
      append_footnote("note", note.message);
      if (note.location) append_excerpt(*note.location, blue, '-', "");
    }
    return std::move(out_);
  }

 private:
  static constexpr std::string_view bold = "1", red = "1;31", yellow = "1;33", blue = "1;34";

  [[nodiscard]] std::string apply_style(std::string_view style, std::string text) const {
    if (!colour_) return text;
    return std::format("\x1b[{}m{}\x1b[0m", style, text);
  }

  void append_footnote(std::string_view kind, std::string_view text) {
    out_ += std::format("{} {} {}: {}\n", margin_, apply_style(blue, "="), kind,
                        escape_control_characters(text));
  }

  // Returns whether there was an excerpt, and so whether `label` was printed.
  bool append_excerpt(const Location& at, std::string_view style, char mark,
                      std::string_view label) {
    if (at.file.empty()) return false;
    out_ += std::format("{}{} {}:{}:{}\n", margin_, apply_style(blue, "-->"),
                        escape_control_characters(at.file), at.line, at.column);
    if (at.excerpt.empty()) return false;
    std::string_view rest = at.excerpt;
    const std::string before =
        (at.excerpt_column > 1 ? "..." : "") +
        consume_characters(rest, at.column - std::min(at.column, at.excerpt_column));
    const std::string marked = consume_characters(
        rest,
        at.end_line > at.line ? rest.size() : at.end_column - std::min(at.column, at.end_column));
    const std::string after = consume_characters(rest, rest.size());
    std::string marks(std::max<std::size_t>(count_cells(marked), 1), mark);
    if (!label.empty()) marks += ' ' + escape_control_characters(label);
    const std::string bar = apply_style(blue, margin_ + " |");
    const std::string number = apply_style(blue, std::format("{:>{}} |", at.line, margin_.size()));
    out_ += std::format("{0}\n{1} {2}{3}{4}\n{0} {5}{6}\n", bar, number, before, marked, after,
                        std::string(count_cells(before), ' '), apply_style(style, marks));
    return true;
  }

  const Diagnostic& diagnostic_;
  bool colour_;
  std::string margin_;
  std::string out_;
};

}  // namespace

bool has_errors(std::span<const Diagnostic> diagnostics) {
  return std::any_of(diagnostics.begin(), diagnostics.end(),
                     [](const Diagnostic& each) { return each.severity == Severity::error; });
}

std::string to_text(const Diagnostic& diagnostic, bool colour) {
  return Renderer{diagnostic, colour}.render();
}

int print(std::span<const Diagnostic> diagnostics) {
  for (const Diagnostic& each : diagnostics) std::fputs((to_text(each) + '\n').c_str(), stderr);
  return has_errors(diagnostics) ? 1 : 0;
}

}  // namespace reliquary
