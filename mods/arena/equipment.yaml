Merchandise: {is: Item, abstract: true, doc: An item that a Champion carries and the Bazaar buys.}

Gauntlets: {is: Merchandise, name: Gauntlets, value: 150, equip_stats: {Strength: 3}}
Broadsword: {is: Merchandise, name: Broadsword, value: 400, equip_stats: {Attack: 10}}
ChainVest: {is: Merchandise, name: Chain vest, value: 300, equip_stats: {Armor: 4}}
VitalityGem: {is: Merchandise, name: Vitality gem, value: 350, equip_stats: {Health: 150}}

# Within the group only the highest rank counts, so a second pair of boots adds no Speed.
Footwear: {is: StatBonus, abstract: true, stat: Speed, group: Footwear, max_stacks: 1}

LightBoots:
  is: Merchandise
  name: Light boots
  value: 250
  equip_boni: [Stride: {is: Footwear, add: 40, rank: 1}]

BerserkerAxe:
  is: Merchandise
  name: Berserker's axe
  value: 500
  equip_boni:
    - Frenzy: {is: StatBonus, stat: Attack, percent: 50, when: amount(Health) < 0.4 * Health}

WarHorn:
  is: Merchandise
  name: War horn
  value: 600
  equip_boni:
    - Rally: {is: StatBonus, stat: Attack, add: 0.2 * base(Attack), scope: Nearby, max_stacks: 1}
