Gold: {is: Resource, name: Gold}

Level: {is: Stat, name: Level, min: 1}
Attack: {is: Stat, name: Attack, min: 0}
Defense: {is: Stat, name: Defense, min: 0}
Knowledge: {is: Stat, name: Knowledge, min: 0}
Mana: {is: Pool, name: Mana}
Speed: {is: Stat, name: Speed, min: 1}
Morale: {is: Stat, name: Morale, min: -3, max: 3}

RequiredLevel: {is: Stat, name: Required level, doc: The minimum Level to equip the item.}

Fly: {is: Ability, name: Fly, doc: The game lets the entity cross water and mountains.}

Battle: {is: Link, name: Battle, doc: The game links each hero to all creatures in the same battle.}
