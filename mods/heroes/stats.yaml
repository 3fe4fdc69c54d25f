Gold: {is: Resource, name: Gold}

Health: {is: Pool, name: Health}
Armor: {is: Stat, name: Armor, min: 0}
Speed: {is: Stat, name: Speed, min: 0, max: 500}

Attack:
  is: Ability
  doc: The runtime switches attacks on and off; the game reads their damage.
  fields:
    damage: {type: int, min: 0, doc: Health taken by one blow}

Punch: {is: Attack, name: Punch, damage: 2}
Slash: {is: Attack, name: Slash, damage: 12}
Scorch: {is: Attack, name: Scorch, damage: 25}
