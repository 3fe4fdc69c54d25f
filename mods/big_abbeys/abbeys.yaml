Chalice: {is: Item, name: Silver chalice, description: Earns a little gold in a monastery.}

RoomierVaults:
  patch: Monastery.Vault
  slots: {add: 5}
  allowed_items:
    add:
      - Chalice:
          is: InventoryItem
          item: Chalice
          boni:
            - Alms: {is: ResourceBonus, resource: Gold, per_second: 0.1}

ChaliceBearers:
  patch: Monk.Hands
  allowed_items:
    add:
      - Chalice: {is: InventoryItem, item: Chalice}

# A patch on a patch: Tithes now doubles relic gold.
HeavierTithes:
  patch: Tithes.MoreGold
  per_second: {add: 0.5}
