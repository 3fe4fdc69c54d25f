Sight: {is: Stat}

Torch: {is: Item, name: Torch}
Lantern: {is: Item, name: Lantern}
Belt: {is: Item, name: Potion belt}

Light:
  is: StatBonus
  abstract: true
  doc: The brightest light in the party counts, for every scout.
  stat: Sight
  player_wide: [Scout]
  group: Light
  max_stacks: 1

Scout:
  is: Unit
  stats: {Sight: 1}
  abilities:
    - DropItem
    - Kit:
        is: Inventory
        slots: 3
        starts_with: {Torch: 1}
        allowed_items:
          - Torch: {is: InventoryItem, item: Torch, boni: [Flicker: {is: Light, add: 2, rank: 1}]}
          - Lantern: {is: InventoryItem, item: Lantern, boni: [Beam: {is: Light, add: 5, rank: 2}]}
          - Belt: {is: InventoryItem, item: Belt, enable_abilities: [Loops]}

Loops:
  is: Inventory
  slots: 2
  allowed_items:
    - Potion: {is: InventoryItem, item: Potion}
