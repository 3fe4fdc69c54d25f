# A unit that is also an Item can enter an inventory.
GarrisonedMonks: {patch: Monk, is: Item}
GarrisonedPorters: {patch: Porter, is: Item}

MonasteryGarrison:
  patch: Monastery
  abilities:
    add:
      - Garrison
      - HealGarrison
      - AdmitMonk: {is: PickupItem, item: Monk}
      - AdmitPorter: {is: PickupItem, item: Porter}
      - ReleaseMonk: {is: DropItem, item: Monk}
      - ReleasePorter: {is: DropItem, item: Porter}

Garrison:
  is: Inventory
  name: Garrison
  slots: 5
  allowed_items:
    - Monks: {is: InventoryItem, item: Monk}
    - Porters: {is: InventoryItem, item: Porter}

Garrisoned: {is: Contents, name: Garrisoned units, inventory: Garrison}

HealGarrison:
  is: Trigger
  name: Heal the garrison
  every: 2
  effects:
    - Restore: {is: ChangePool, pool: Health, amount: 1 + count(Relic), scope: Garrisoned}
