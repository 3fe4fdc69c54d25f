Pack:
  is: Inventory
  abstract: true
  doc: Takes 30 potions, or six relics.
  slots: 6
  allowed_items:
    - Relic: {is: InventoryItem, item: Relic, conflicts: [Bible]}
    - Bible: {is: InventoryItem, item: Bible}

PackedPotion: {is: InventoryItem, abstract: true, item: Potion, items_per_slot: 5}

Porter: {is: Unit, abstract: true, abilities: [PickupItem, DropItem, TransferItem]}

# What a potion does is written on the entry, so it differs from holder to holder.
Villager:
  is: Porter
  name: Villager
  stats: {Health: 50}
  abilities:
    add:
      - Basket:
          is: Pack
          allowed_items:
            add:
              - Potion: {is: PackedPotion, enable_abilities: [Sip]}

Warrior:
  is: Porter
  name: Warrior
  stats: {Health: 200}
  abilities:
    add:
      - Knapsack:
          is: Pack
          allowed_items:
            add:
              - Potion: {is: PackedPotion, enable_abilities: [Gulp]}

Sip:
  is: UseItem
  item: Potion
  effects:
    - Mend: {is: ChangePool, pool: Health, amount: 20}

Gulp:
  is: UseItem
  item: Potion
  effects:
    - Mend: {is: ChangePool, pool: Health, amount: 100}
