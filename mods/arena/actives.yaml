Potion: {is: Merchandise, abstract: true, stack_size: 3}
HealthPotion: {is: Potion, name: Health potion, value: 100}
ManaPotion: {is: Potion, name: Mana potion, value: 80}

PotionCooldown: {is: Cooldown, name: Potion cooldown, seconds: 15}

DrinkHealthPotion:
  is: UseItem
  name: Drink
  item: HealthPotion
  cooldown: PotionCooldown
  effects: [Heal: {is: ChangePool, pool: Health, amount: 200, scope: Self}]

DrinkManaPotion:
  is: UseItem
  name: Drink
  item: ManaPotion
  cooldown: PotionCooldown
  effects: [Restore: {is: ChangePool, pool: Mana, amount: 100, scope: Self}]

SparkWand: {is: Merchandise, name: Spark wand, value: 400, durability: 4}
SparkCooldown: {is: Cooldown, name: Spark cooldown, seconds: 8}

CastSpark:
  is: UseItem
  name: Cast spark
  item: SparkWand
  cost: {Mana: 75}
  cooldown: SparkCooldown
  effects: [Damage: {is: ChangePool, pool: Health, amount: -90}]

HasteScroll: {is: Merchandise, name: Scroll of haste, value: 60, stack_size: 3}
Hasted: {is: StatBonus, name: Hasted, stat: Speed, percent: 30}

ReadHasteScroll:
  is: UseItem
  name: Read
  item: HasteScroll
  effects: [Hasten: {is: GrantBonus, bonus: Hasted, seconds: 10, scope: Nearby}]

Debuff: {is: StatBonus, abstract: true, name: Debuff}
Poisoned: {is: Debuff, name: Poisoned, stat: Speed, percent: -25}
Ensnared: {is: Debuff, name: Ensnared, stat: Speed, at_most: 0}

HuntingNet: {is: Merchandise, name: Hunting net, value: 120, stack_size: 3}

ThrowNet:
  is: UseItem
  name: Throw
  item: HuntingNet
  when: target.is(Unit)
  effects: [Ensnare: {is: GrantBonus, bonus: Ensnared, seconds: 3}]

CleansingSalt: {is: Merchandise, name: Cleansing salt, value: 90, stack_size: 3}

ScatterSalt:
  is: UseItem
  name: Scatter
  item: CleansingSalt
  when: target.stacks(Debuff) > 0
  effects: [Dispel: {is: RevokeBonus, bonus: Debuff}]
