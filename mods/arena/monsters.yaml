Loot: {is: GiveItems, abstract: true, on_ground: true}
PurseLoot: {is: Loot, items: {CoinPurse: 1}}
PotionLoot: {is: Loot, items: {HealthPotion: 2}}
TomeLoot: {is: Loot, items: {StrengthTome: 1}}
BladeLoot: {is: Loot, items: {RuneBlade: 1}}
FeatherLoot: {is: Loot, items: {PhoenixFeather: 1}}
NoLoot: {is: EffectList}

CommonTable: {is: RandomEffect, weights: {PurseLoot: 5, PotionLoot: 3, NoLoot: 2}}
RareTable: {is: RandomEffect, weights: {BladeLoot: 3, FeatherLoot: 1}}

Goblin:
  is: Combatant
  name: Goblin
  stats: {Health: 80, Attack: 12, Armor: 0, Speed: 280}
  abilities:
    add:
      - DropLoot: {is: Trigger, event: Destroyed, effects: [CommonTable]}

CaveTroll:
  is: Combatant
  name: Cave troll
  stats: {Health: 900, Attack: 60, Armor: 5, Speed: 200}
  abilities:
    add:
      - DropLoot: {is: Trigger, event: Destroyed, effects: [TomeLoot, RareTable]}
