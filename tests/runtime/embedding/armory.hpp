#pragma once

namespace reliquary::test {

// A mod with each kind of order, for the tests of the embedding interface.
inline constexpr const char* armory_mod = R"(
Gold: {is: Resource}
Health: {is: Pool}
Mana: {is: Pool}
Armor: {is: Stat}
Attack: {is: Ability, abstract: true}
Punch: {is: Attack}
Slash: {is: Attack}

Helm: {is: Item, name: Iron helm}
Sword: {is: Item, durability: 5}
Potion: {is: Item, stack_size: 5}
Bag: {is: Item, abilities: [Pouch]}
Pouch: {is: Inventory, slots: 2, allowed_items: [Loose: {is: InventoryItem, item: Potion}]}
Recruit: {is: [Unit, Item]}

Guarded: {is: StatBonus, stat: Armor, add: 2}
Vigor: {is: StatBonus, stat: Health, add: 10}
Banner: {is: StatBonus, stat: Armor, add: 1, player_wide: [Knight]}
Mend: {is: ChangePool, pool: Health, amount: 10}
Harden: {is: GrantBonus, bonus: Guarded, seconds: 3}
Buy: {is: Exchange, gives: {Potion: 1}, price: {Gold: 5}}

Knight:
  is: Unit
  stats: {Health: 30, Armor: 1}
  abilities:
    - Punch
    - PickupItem
    - DropItem
    - TransferItem
    - Drink: {is: UseItem, item: Potion, effects: [Mend, Harden]}
    - Pack:
        is: Inventory
        slots: 4
        allowed_items:
          - Anything: {is: InventoryItem, item: Item}
          - Head: {is: InventoryItem, item: Helm, boni: [Guarded, Vigor], conflicts: [Helm]}
          - Blade:
              is: InventoryItem
              item: Sword
              boni: [Banner]
              enable_abilities: [Slash]
              disable_abilities: [Attack]
Paladin: {is: Knight, stats: {with: {Mana: 7}}}
Shop: {is: Building, abilities: [Buy]}

Forging:
  is: Tech
  patches:
    - Rename: {patch: Helm, name: {add: " of the master smith"}}
    - Thicken: {patch: Guarded, add: {add: 1}}
)";

}  // namespace reliquary::test
