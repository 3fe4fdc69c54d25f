Gold: {is: Resource}
Health: {is: Pool}
Armor: {is: Stat}
Heal:
  is: Ability
  fields:
    range: {type: number, default: 2.5}
    loud: {type: bool, default: true}
    reach: {type: int, default: -inf}
    power: {type: formula, default: 2 * Armor}

Relic: {is: Item, name: Holy relic, icon: camp.yaml}
Bible: {is: Item}
Potion: {is: Item, stack_size: 5}
Shield: {is: Item, durability: 10}

Tithe: {is: ResourceBonus, resource: Gold, per_second: 0.5}
Guarded: {is: StatBonus, stat: Armor, add: 2, percent: 50, multiply: 2}
Mend: {is: ChangePool, pool: Health, amount: 10}
Harden: {is: GrantBonus, bonus: Guarded, seconds: 3}
Bargain: {is: Exchange, gives: {Bible: 1}, price: {Gold: 5}}

Monk:
  is: Unit
  stats: {Health: 30, Armor: 1}
  abilities:
    - Heal
    - PickupItem
    - DropItem
    - TransferItem
    - Drink: {is: UseItem, item: Potion, effects: [Mend, Harden]}
    - Hands:
        is: Inventory
        slots: 3
        allowed_items:
          - Anything: {is: InventoryItem, item: Item}
          - Defence: {is: InventoryItem, item: Shield, boni: [Guarded]}
          - Holy:
              is: InventoryItem
              item: Relic
              conflicts: [Bible]
              boni: [Tithe]
              disable_abilities: [Heal]

Abbot: {is: Monk}
Shop: {is: Building, abilities: [Bargain]}

Faith:
  is: Tech
  patches:
    - Richer: {patch: Tithe, per_second: {multiply: 2}}
