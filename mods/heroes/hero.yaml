Hero:
  is: [Unit, Item]  # an Item too, so that a ship can carry him
  name: Hero
  icon: icons/hero.svg
  stats: {Health: 100, Armor: 0, Speed: 100}
  boni:
    - KnightsSet: {is: StatBonus, stat: Armor, add: 5, requires: [Gear.Sword, Gear.Shield]}
  abilities:
    - Punch
    - PickupItem
    - DropItem
    - TransferItem
    - Gear
    - Forge: {is: Exchange, name: Forge, takes: {Sword: 1, Ember: 2}, gives: {FireSword: 1}}
    - Quaff:
        is: UseItem
        name: Quaff
        item: Tonic
        effects:
          - Rush: {is: GrantBonus, bonus: Haste, seconds: 10}

Haste: {is: StatBonus, name: Haste, stat: Speed, percent: 50}

Gear:
  is: Inventory
  name: Gear
  slots: 6
  allowed_items:
    - Helmet: {is: InventoryItem, item: Helmet, conflicts: [Helmet]}
    - LeatherCap:
        is: InventoryItem
        item: LeatherCap
        boni: [Padding: {is: StatBonus, stat: Armor, add: 1}]
    - IronHelm:
        is: InventoryItem
        item: IronHelm
        boni: [Plating: {is: StatBonus, stat: Armor, add: 3}]
    - Shield:
        is: InventoryItem
        item: Shield
        boni: [Block: {is: StatBonus, stat: Armor, add: 2, max_stacks: 1}]
    - Sword:
        is: InventoryItem
        item: Sword
        disable_abilities: [Attack]
        enable_abilities: [Slash]
    - FireSword:
        is: InventoryItem
        item: FireSword
        priority: 1
        disable_abilities: [Attack]
        enable_abilities: [Scorch]
    - CursedRing:
        is: InventoryItem
        item: CursedRing
        locked: true
        boni: [Burden: {is: StatBonus, stat: Speed, percent: -30}]
    - Ember: {is: InventoryItem, item: Ember}
    - Tonic: {is: InventoryItem, item: Tonic}
    - Bag: {is: InventoryItem, item: Bag}
