RuneBlade:
  is: Merchandise
  name: Rune blade
  description: Each blade has one random enchantment.
  value: 600
  unique: true
  equip_stats: {Attack: 8}
  abilities:
    - EnchantOnSpawn:
        is: Trigger
        event: Spawned
        effects:
          - Roll: {is: RandomEffect, weights: {GrantKeen: 3, GrantSturdy: 2, GrantMighty: 1}}

Enchantment: {is: StatBonus, abstract: true, scope: Carrier}
Keen: {is: Enchantment, name: Keen, stat: Attack, add: 4}
Sturdy: {is: Enchantment, name: Sturdy, stat: Armor, add: 3}
Mighty: {is: Enchantment, name: Mighty, stat: Strength, add: 5}

GrantKeen: {is: GrantBonus, bonus: Keen}
GrantSturdy: {is: GrantBonus, bonus: Sturdy}
GrantMighty: {is: GrantBonus, bonus: Mighty}
