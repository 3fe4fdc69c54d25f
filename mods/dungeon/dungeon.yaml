Health: {is: Pool}

Potion: {is: Item, name: Healing potion, stack_size: 3}
Map: {is: Item, name: Dungeon map}

Reveal:
  is: Effect
  doc: The runtime hands this to the game, which uncovers the level.
  fields:
    radius: {type: int, min: 1, doc: In tiles}

Adventurer:
  is: Unit
  stats: {Health: 10}
  abilities:
    - PickupItem
    - Satchel:
        is: Inventory
        slots: 9
        allowed_items:
          - Anything: {is: InventoryItem, item: Item}
    - Drink:
        is: UseItem
        item: Potion
        always: true
        effects:
          - Mend: {is: ChangePool, pool: Health, amount: 6}
    - Read:
        is: UseItem
        item: Map
        effects:
          - WholeLevel: {is: Reveal, radius: inf}
