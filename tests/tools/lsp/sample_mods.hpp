#pragma once

#include "client.hpp"

namespace reliquary::test {

// Returns two valid mods with YAML, nyan and a scenario. `big` requires `base`.
inline Files make_sample_mods() {
  return {{"base/mod.yaml", "name: base\nversion: 1.2\ndescription: Monks and relics\n"},
          {"base/items.yaml", R"(Relic: {is: Item, doc: A holy *thing*}
Coin: {is: Item}
Heal: {is: Ability}
Armor: {is: Stat}
Attack:
  is: Ability
  fields:
    damage: int
    range: {type: number, default: 1, min: 0, doc: Reach in tiles}
Staff: {is: Attack, damage: 3}
)"},
          {"base/monk.yaml", R"(Monk:
  is: Unit
  stats: {Armor: 1}
  abilities:
    - Heal
    - Hands:
        is: Inventory
        slots: 1
        allowed_items:
          - Held: {is: InventoryItem, item: Relic}
)"},
          {"base/carry.scenario", "spawn monk Monk\ngive monk Relic into=Monk.Hands\n"},
          {"big/mod.yaml", "name: big\nrequires: [base]\n"},
          {"big/more.yaml", R"(Roomy: {patch: base.Monk.Hands, slots: {add: 2}}
Abbot: {is: Monk}
Club: {is: Staff, damage: {multiply: 2}}
)"},
          {"big/extra.nyan", "Prior(Monk):\n    name = \"Prior\"\n\nDean(Prior):\n    pass\n"}};
}

}  // namespace reliquary::test
