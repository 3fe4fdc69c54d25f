Combatant: {is: Unit, abstract: true, abilities: [DealDamage, Die]}

DealDamage:
  is: Trigger
  name: Deal damage
  event: Hit
  effects:
    - Damage: {is: ChangePool, pool: Health, amount: "-max(1, Attack - target.Armor)"}

Die:
  is: Trigger
  name: Die
  event: PoolEmptied
  pool: Health
  when: not has(Reincarnate)
  effects: [DestroyEntity]

Champion:
  is: Combatant
  name: Champion
  stats:
    Health: 300
    Mana: 200
    Strength: 10
    Attack: 20
    Armor: 2
    Speed: 300
    HealthRegeneration: 0
    ManaRegeneration: 0
    Lifesteal: 0
  boni:
    - HealthFromStrength: {is: StatBonus, stat: Health, add: 20 * Strength}
  abilities:
    add:
      - PickupItem
      - DropItem
      - TransferItem
      - Belt
      - DrinkHealthPotion
      - DrinkManaPotion
      - ReadHasteScroll
      - ScatterSalt
      - ThrowNet
      - CastSpark
      - ReadTome
      - OpenPurse
      - CombineItems
      - MakeWarBoots
      - MakeColossusGreaves
      - MakeBloodBlade
      - MakeTrollHeart

Belt:
  is: Inventory
  name: Belt
  slots: 6
  allowed_items:
    - Equipped: {is: InventoryItem, item: Merchandise, equips: true}
