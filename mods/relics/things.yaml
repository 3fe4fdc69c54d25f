Gold: {is: Resource, name: Gold, icon: icons/gold.svg}
Health: {is: Pool, name: Health}

Shine: {is: Ability, doc: The game shows what shines through the fog of war.}

Relic:
  is: Item
  name: Holy relic
  description: Earns gold in a monastery.
  icon: icons/relic.svg
  value: 100
  abilities: [Shine]  # the pile's own: whoever carries a relic does not shine

Bible:
  is: Item
  name: Satanic bible
  description: No one can carry it together with a relic.
  icon: icons/bible.svg

Potion:
  is: Item
  name: Healing potion
  description: Heals by as much as its drinker can take.
  icon: icons/potion.svg
  stack_size: 20

RelicGold: {is: ResourceBonus, resource: Gold, per_second: 0.5}

Tithes:
  is: Tech
  name: Tithes
  description: Relics earn half as much again.
  patches:
    - MoreGold: {patch: RelicGold, per_second: {multiply: 1.5}}
