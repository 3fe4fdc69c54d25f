FlameRune: {is: Item, name: Flame rune, description: Enchants the wielded weapon., stack_size: 5}

Flaming: {is: StatBonus, name: Flaming, stat: Attack, add: 2, scope: Carrier}
WieldedWeapon: {is: Contents, name: Wielded weapon, inventory: MainHand}

Engrave:
  is: UseItem
  name: Engrave
  item: FlameRune
  effects:
    - Enchant: {is: GrantBonus, bonus: Flaming, scope: WieldedWeapon}
