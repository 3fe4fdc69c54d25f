Hero:
  is: Unit
  name: Hero
  stats: {Level: 1, Attack: 2, Defense: 1, Knowledge: 1, Mana: 0}
  boni:
    - ManaFromKnowledge: {is: StatBonus, stat: Mana, add: 10 * Knowledge}
    - ArmyAttack: {is: StatBonus, stat: Attack, add: carrier.Attack, scope: Troops}
    - ArmyDefense: {is: StatBonus, stat: Defense, add: carrier.Defense, scope: Troops}
  abilities:
    - PickupItem
    - DropItem
    - TransferItem
    # An item enters the first inventory that admits it, so Backpack follows the body slots.
    - Head
    - Neck
    - Torso
    - MainHand
    - OffHand
    - Fingers
    - Feet
    - Backpack
    - Army
    - AssemblePanoply
    - DisassemblePanoply

LevelUp: {is: StatBonus, name: Level up, stat: Level, add: 1, doc: The game grants one per level.}

Equipped: {is: InventoryItem, abstract: true, equips: true, when: Level >= item.RequiredLevel}

Head: {is: Inventory, name: Head, slots: 1, allowed_items: [Worn: {is: Equipped, item: Helmet}]}
Neck: {is: Inventory, name: Neck, slots: 1, allowed_items: [Worn: {is: Equipped, item: Amulet}]}
Fingers: {is: Inventory, name: Fingers, slots: 2, allowed_items: [Worn: {is: Equipped, item: Ring}]}
Feet: {is: Inventory, name: Feet, slots: 1, allowed_items: [Worn: {is: Equipped, item: Boots}]}

Torso:
  is: Inventory
  name: Torso
  slots: 1
  allowed_items:
    - Worn: {is: Equipped, item: BodyArmor}
    - Combined: {is: Equipped, item: WardenPanoply, occupies: {Head: 1, OffHand: 1}}

MainHand:
  is: Inventory
  name: Main hand
  slots: 1
  allowed_items:
    - Wielded: {is: Equipped, item: Weapon, enable_abilities: [Engrave]}
    - TwoHanded: {is: Wielded, item: TwoHandedWeapon, occupies: {OffHand: 1}}

OffHand:
  is: Inventory
  name: Off hand
  slots: 1
  allowed_items:
    - Worn: {is: Equipped, item: Shield}

Backpack:
  is: Inventory
  name: Backpack
  slots: 16
  allowed_items:
    - Artifacts: {is: InventoryItem, item: Artifact}
    - Runes: {is: InventoryItem, item: FlameRune}
