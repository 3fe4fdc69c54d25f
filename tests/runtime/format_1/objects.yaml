Health: {is: Pool}
Gold: {is: Resource}
Potion: {is: Item, stack_size: 10}
Relic: {is: Item}
Sword: {is: Item, durability: 9}
Tough: {is: StatBonus, stat: Health, add: 10}
Tithe: {is: ResourceBonus, resource: Gold, per_second: 0.333333}
Buy: {is: Exchange, gives: {Potion: 1}, limit: 3}
Bag:
  is: Item
  abilities:
    - Inside: {is: Inventory, slots: 2, allowed_items: [{Any: {is: InventoryItem, item: Item}}]}
Monk:
  is: Unit
  stats: {Health: 30}
  abilities:
    - Buy
    - TransferItem
    - Drink:
        is: UseItem
        item: Potion
        effects: [{Brace: {is: GrantBonus, bonus: Tough, seconds: 10}}]
    - Hands:
        is: Inventory
        slots: 4
        allowed_items:
          - Any: {is: InventoryItem, item: Item}
          - Relics: {is: InventoryItem, item: Relic, boni: [Tithe]}
Tithes: {is: Tech, patches: [{More: {patch: Tithe, per_second: {multiply: 2}}}]}
