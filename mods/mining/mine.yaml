Weight: {is: Stat}

Dirt: {is: Item, name: Dirt, stack_size: 10, stats: {Weight: 1}}
Copper: {is: Item, name: Copper ore, value: 5, stack_size: 10, stats: {Weight: 3}}
Diamond: {is: Item, name: Diamond, value: 200, stack_size: 3}

Pickaxe: {is: Item, name: Pickaxe, value: 40, durability: 3}

Dig: {is: Effect, doc: The game removes the block in front of the miner.}

Miner:
  is: Unit
  abilities:
    - PickupItem
    - DropItem
    - Swing: {is: UseItem, item: Pickaxe, effects: [Dig]}
    - Sack:
        is: Inventory
        slots: 3
        allowed_items:
          - Anything: {is: InventoryItem, item: Item}

Cart:
  is: Unit
  abilities:
    - Bed:
        is: Inventory
        slots: 8
        capacity: {Weight: 50}
        allowed_items:
          - Anything: {is: InventoryItem, item: Item}
