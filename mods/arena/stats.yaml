Gold: {is: Resource, name: Gold}

Health: {is: Pool, name: Health}
Mana: {is: Pool, name: Mana}
Strength: {is: Stat, name: Strength, min: 0}
Attack: {is: Stat, name: Attack, min: 0}
Armor: {is: Stat, name: Armor, min: 0}
Speed: {is: Stat, name: Speed, min: 0}
HealthRegeneration: {is: Stat, name: Health regeneration, doc: Health per second.}
ManaRegeneration: {is: Stat, name: Mana regeneration, doc: Mana per second.}
Lifesteal: {is: Stat, name: Lifesteal, doc: The percentage of Attack that a hit restores as Health.}

Hit: {is: Signal, name: Hit, doc: The game sends it to an attacker. Its target is the victim.}
Nearby: {is: Link, name: Nearby allies, doc: The game links a hero to itself and allies in range.}
