MendingRing:
  is: Merchandise
  name: Ring of mending
  value: 200
  equip_stats: {HealthRegeneration: 2}
  equip_abilities: [RegenerateHealth]

RegenerateHealth:
  is: Trigger
  name: Regenerate health
  every: 1
  effects:
    - Heal: {is: ChangePool, pool: Health, amount: HealthRegeneration}

SageStone:
  is: Merchandise
  name: Sage's stone
  value: 200
  equip_stats: {ManaRegeneration: 1.5}
  equip_abilities: [RegenerateMana]

RegenerateMana:
  is: Trigger
  name: Regenerate mana
  every: 1
  effects:
    - Restore: {is: ChangePool, pool: Mana, amount: ManaRegeneration}

LeechMask:
  is: Merchandise
  name: Leech mask
  value: 450
  equip_stats: {Lifesteal: 15}
  equip_abilities: [StealLife]

StealLife:
  is: Trigger
  name: Steal life
  event: Hit
  when: not target.is(Building)
  effects:
    - Heal: {is: ChangePool, pool: Health, amount: Attack * Lifesteal / 100, scope: Self}

VenomOrb: {is: Merchandise, name: Venom orb, value: 350, equip_abilities: [Envenom]}

Envenom:
  is: Trigger
  name: Envenom
  event: Hit
  cooldown: VenomCooldown
  effects:
    - Poison: {is: GrantBonus, bonus: Poisoned, seconds: 4}

VenomCooldown: {is: Cooldown, name: Venom cooldown, seconds: 6}

PhoenixFeather: {is: Merchandise, name: Phoenix feather, value: 800, equip_abilities: [Reincarnate]}

Reincarnate:
  is: Trigger
  name: Reincarnate
  event: PoolEmptied
  pool: Health
  effects:
    - Heal: {is: ChangePool, pool: Health, amount: 0.5 * Health}
    - ConsumeFeather: {is: TakeItems, items: {PhoenixFeather: 1}}
