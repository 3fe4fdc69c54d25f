Collectable: {is: Item, abstract: true}
Coin: {is: Collectable, name: Coin}
Picnic: {is: Collectable, name: Picnic}
Key: {is: Collectable, name: Key}

Bench: {is: Item, name: Bench, description: It is bolted down.}

Traveller:
  is: Unit
  abilities:
    - Collect: {is: PickupItem, item: Collectable}
    - Pockets:
        is: Inventory
        slots: 4
        allowed_items:
          - Anything: {is: InventoryItem, item: Collectable}

Machine:
  is: Building
  name: Vending machine
  abilities:
    - Vend: {is: Exchange, takes: {Coin: 1}, gives: {Picnic: 1}, limit: 1}

Guard:
  is: Unit
  name: Hungry guard
  abilities:
    - Bribe: {is: Exchange, takes: {Picnic: 1}, gives: {Key: 1}}
