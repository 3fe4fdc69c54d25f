# No inventory admits a power-up. A Champion uses the pile, which needs no free slot.
StrengthTome: {is: Item, name: Tome of strength}
TomeStrength: {is: StatBonus, name: Tome of strength, stat: Strength, add: 1}

ReadTome:
  is: UseItem
  name: Read
  item: StrengthTome
  effects: [Learn: {is: GrantBonus, bonus: TomeStrength, scope: Self}]

CoinPurse: {is: Item, name: Coin purse, value: 50}

OpenPurse:
  is: UseItem
  name: Open
  item: CoinPurse
  effects: [Collect: {is: ChangeResource, resource: Gold, amount: item.value, scope: Self}]
