Gold:
  is: Resource
Health:
  is: Pool
Armor:
  is: Stat
  min: 0
Attack:
  is: Ability
  fields:
    damage: int
    range:
      type: number
      default: 0.5
      min: 0
    sound:
      type: optional text
      default: null
  name: Attack
Heal:
  is: Ability
Relic:
  is: Item
  name: Holy relic
  durability: 10
  stats:
    Armor: 1
  value: 3
Monk:
  is: Unit
  stats:
    Health: 30
    Armor: 1
  abilities:
    - Heal
    - PickupItem
    - Punch:
        is: Attack
        damage: 1
    - Hands:
        is: Inventory
        slots: 1
        allowed_items:
          - Held:
              is: InventoryItem
              item: Relic
              disable_abilities:
                - Heal
                - Attack
              boni:
                - Tithe:
                    is: ResourceBonus
                    resource: Gold
                    per_second: 0.5
                    max_stacks: 2
              priority: 2
        starts_with:
          Relic: 1
    - DropItem
  name: Monk
Abbot:
  is: Monk
  abilities:
    remove:
      - Heal
    add:
      - TransferItem
  stats:
    with:
      Health:
        multiply: 1.5
      Armor: 3
  description: Old
Training:
  is: Tech
  patches:
    - Grip:
        patch: Monk.Hands
        slots:
          add: 1
    - Tough:
        patch: Monk
        stats:
          with:
            Health:
              add: 5
Dearer:
  patch: Relic
  value:
    multiply: 2
Sword: {is: Item, value: 5, stats: {Armor: 2, Health: 1}, name: "Sword"}
Knight: {is: Unit, abilities: [Heal, Slash: {is: Attack, damage: 4}], stats: {Health: 9}}
Squire: {is: Knight, abilities: {remove: [Heal], add: [DropItem]}, stats: {with: {Health: {add: 1}}}}
