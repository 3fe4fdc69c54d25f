Health: {is: Pool}

Potion: {is: Item, name: Health potion}
Pebble: {is: Item, name: Pebble, description: It has no use.}

Rogue:
  is: Unit
  stats: {Health: 30}
  abilities:
    - PickupItem
    - DropItem
    - Pack:
        is: Inventory
        slots: 26
        allowed_items:
          - Anything: {is: InventoryItem, item: Item}
    - Drink:
        is: UseItem
        item: Potion
        effects:
          - Mend: {is: ChangePool, pool: Health, amount: 4}
