RelicsPayForGear:
  patch: RelicGold
  resource: heroes.Gold

NameTheSet: {patch: Hero.KnightsSet, name: Knight's set}

Nearby: {is: Link, name: range, doc: The game links each unit to the player's units around it.}
Hit: {is: Signal, name: Hit, doc: The game sends it to a unit that reaches a hostile one.}

Charm: {is: Item, abstract: true}

WarDrum:
  is: Charm
  name: War drum
  icon: icons/drum.png
  equip_stats: {heroes.Armor: 1}
  equip_boni:
    - March: {is: StatBonus, name: March, stat: heroes.Speed, percent: 25, scope: Nearby}

Wand:
  is: Charm
  name: Spark wand
  icon: icons/wand.svg
  unique: true
  equip_abilities:
    - Spark:
        is: UseItem
        name: Spark
        item: Wand
        consumes: 0
        when: target.is(Wolf)
        cooldown: SparkCooldown
        price: {heroes.Gold: 5}
        effects: [Burn: {is: ChangePool, pool: heroes.Health, amount: -25}]

SparkCooldown: {is: Cooldown, name: Spark, seconds: 12}
TonicCooldown: {is: Cooldown, name: Tonic, seconds: 15}

Wolf:
  is: Unit
  name: Wolf
  icon: icons/wolf.svg
  stats: {heroes.Health: 50}
  abilities:
    - DropLoot:
        is: Trigger
        event: Destroyed
        effects: [Roll: {is: RandomEffect, weights: {EmberLoot: 1, TonicLoot: 1}}]

EmberLoot: {is: GiveItems, items: {Ember: 2}, on_ground: true}
TonicLoot: {is: GiveItems, items: {Tonic: 2}, on_ground: true}

Strike:
  is: Trigger
  event: Hit
  effects: [Wound: {is: ChangePool, pool: heroes.Health, amount: -15}]

HeroStrikes: {patch: Hero, abilities: {add: [Strike]}}
QuaffSlowly: {patch: Hero.Quaff, cooldown: TonicCooldown}
MonksMarch: {patch: Monk, stats: {with: {heroes.Speed: 90}}}

EquipCharms:
  patch: Gear
  allowed_items:
    add: [Charms: {is: InventoryItem, item: Charm, equips: true}]

IllustrateEmber: {patch: Ember, icon: icons/ember.svg}
