#include "check.h"

void test_tooltip(rq_world* world, const rq_rules* rules) {
  const rq_entity monk = spawn_entity(world, "Monk");
  const rq_item relic = {.type = find_type(world, "Relic")};
  rq_world* copy = rq_world_new(rules, nullptr);
  rq_tooltip* tooltip = rq_tooltip_new(copy, spawn_entity(copy, "Monk"), relic, (rq_entity){});
  rq_world_free(copy);
  CHECK(text_equals(rq_tooltip_get_text(tooltip),
                    "+0.5 Gold a second. Disables Heal. Conflicts with Bible."));

  rq_tooltip_line lines[2];
  CHECK(rq_tooltip_get_lines(tooltip, lines, 2) == 3);
  CHECK(lines[1].kind == RQ_LINE_ABILITY && lines[1].is_active);
  CHECK(lines[1].source.id == find_type(world, "Heal").id);
  CHECK(text_equals(lines[1].text, "Disables Heal."));

  rq_tooltip_part parts[4];
  CHECK(rq_tooltip_get_parts(tooltip, 0, parts, 4) == 4);
  CHECK(parts[0].kind == RQ_PART_NUMBER && parts[0].number == RQ_ONE / 2);
  CHECK(parts[1].kind == RQ_PART_TEXT && parts[1].type.id == 0);
  CHECK(parts[2].kind == RQ_PART_NAME && parts[2].type.id == find_type(world, "Gold").id);
  CHECK(rq_tooltip_get_parts(tooltip, 3, parts, 4) == 0);
  rq_tooltip_free(tooltip);

  tooltip = rq_tooltip_new(world, monk, (rq_item){}, monk);
  CHECK(tooltip != nullptr && rq_tooltip_get_lines(tooltip, nullptr, 0) == 0);
  rq_tooltip_free(tooltip);
  CHECK(rq_tooltip_new(nullptr, monk, relic, monk) == nullptr);
  CHECK(rq_tooltip_get_text(nullptr).size == 0 && rq_tooltip_get_lines(nullptr, lines, 2) == 0);
}
