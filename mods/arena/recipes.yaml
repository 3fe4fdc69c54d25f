Recipe: {is: Exchange, abstract: true}

CombineItems:
  is: Trigger
  name: Combine items
  event: ItemAdded
  effects:
    - ApplyRecipes: {is: ApplyExchange, exchange: Recipe}

MakeWarBoots: {is: Recipe, takes: {LightBoots: 1, Gauntlets: 1}, gives: {WarBoots: 1}}
MakeColossusGreaves: {is: Recipe, takes: {WarBoots: 1, ChainVest: 1}, gives: {ColossusGreaves: 1}}
MakeBloodBlade: {is: Recipe, takes: {Broadsword: 1, LeechMask: 1}, gives: {BloodBlade: 1}}
MakeTrollHeart: {is: Recipe, takes: {VitalityGem: 1, MendingRing: 2}, gives: {TrollHeart: 1}}

WarBoots:
  is: Merchandise
  name: War boots
  value: 400
  equip_stats: {Strength: 4}
  equip_boni: [Stride: {is: Footwear, add: 55, rank: 2}]

ColossusGreaves:
  is: Merchandise
  name: Colossus greaves
  value: 700
  equip_stats: {Strength: 5, Armor: 5}
  equip_boni: [Stride: {is: Footwear, add: 70, rank: 3}]

BloodBlade:
  is: Merchandise
  name: Blood blade
  value: 850
  equip_stats: {Attack: 15, Lifesteal: 20}
  equip_abilities: [StealLife]

TrollHeart:
  is: Merchandise
  name: Troll heart
  value: 750
  equip_stats: {Health: 200}
  equip_boni: [Regrowth: {is: StatBonus, stat: HealthRegeneration, add: 0.01 * Health}]
  equip_abilities: [RegenerateHealth]
