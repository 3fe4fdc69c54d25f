Convert: {is: Ability, name: Convert}
Heal: {is: Ability, name: Heal}

Monk:
  is: Unit
  name: Monk
  icon: icons/monk.svg
  stats: {Health: 30}
  abilities:
    - Convert
    - Heal
    - PickupItem
    - DropItem
    - TransferItem
    - Hands:
        is: Inventory
        slots: 1
        allowed_items:
          - Relic:
              is: InventoryItem
              item: Relic
              conflicts: [Bible]
              disable_abilities: [Convert, Heal]
          - Bible: {is: InventoryItem, item: Bible}

Monastery:
  is: Building
  name: Monastery
  icon: icons/monastery.svg
  abilities:
    - Vault:
        is: Inventory
        slots: 10
        allowed_items:
          - Relic: {is: InventoryItem, item: Relic, boni: [RelicGold]}
