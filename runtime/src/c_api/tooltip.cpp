#include <memory>
#include <reliquary/tooltip.hpp>
#include <string>
#include <utility>
#include <vector>

#include "c_api/bridge.hpp"

using namespace reliquary;
using namespace reliquary::c_api;

// `lines` and `parts` have views of the other members.
struct rq_tooltip {
  Tooltip source;
  std::string text;
  std::vector<std::string> line_texts;
  std::vector<rq_tooltip_line> lines;
  std::vector<std::vector<rq_tooltip_part>> parts;
};

static_assert(RQ_LINE_RESTRICTION == std::to_underlying(TooltipLine::Kind::restriction) &&
              RQ_PART_FORMULA == std::to_underlying(TooltipPart::Kind::formula));

rq_tooltip* rq_tooltip_new(const rq_world* world, rq_entity holder, rq_item item,
                           rq_entity target) {
  return run_query(world, [&](const World& w) {
    const auto to_c_text = [](std::string_view text) { return convert_to<rq_text>(text); };
    const auto to_c_type = [&](ObjectId object) {
      return object ? convert_to<rq_type>(w.type(object)) : rq_type{};
    };
    auto result = std::make_unique<rq_tooltip>();
    result->source = make_tooltip(w, to_cpp(holder), to_cpp(item), to_cpp(target));
    result->text = to_text(result->source);
    result->line_texts.reserve(result->source.lines.size());  // so that the views stay valid
    for (const TooltipLine& line : result->source.lines) {
      result->lines.push_back({std::to_underlying(line.kind), line.is_active,
                               to_c_type(line.source),
                               to_c_text(result->line_texts.emplace_back(to_text(line)))});
      std::vector<rq_tooltip_part>& parts = result->parts.emplace_back();
      for (const TooltipPart& part : line.parts) {
        parts.push_back({std::to_underlying(part.kind), to_c_type(part.object),
                         part.number.millionths, to_c_text(part.text)});
      }
    }
    return result.release();
  });
}

void rq_tooltip_free(rq_tooltip* tooltip) { delete tooltip; }

rq_text rq_tooltip_get_text(const rq_tooltip* tooltip) {
  return convert_to<rq_text>(tooltip ? std::string_view{tooltip->text} : std::string_view{});
}

size_t rq_tooltip_get_lines(const rq_tooltip* tooltip, rq_tooltip_line* out, size_t capacity) {
  return tooltip ? write_list(tooltip->lines, out, capacity) : 0;
}

size_t rq_tooltip_get_parts(const rq_tooltip* tooltip, size_t line_index, rq_tooltip_part* out,
                            size_t capacity) {
  if (!tooltip || line_index >= tooltip->parts.size()) return 0;
  return write_list(tooltip->parts[line_index], out, capacity);
}
