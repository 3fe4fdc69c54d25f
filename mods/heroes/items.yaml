Helmet: {is: Item, abstract: true, description: One helmet at a time., icon: icons/helmet.svg}
LeatherCap: {is: Helmet, name: Leather cap, value: 20}
IronHelm: {is: Helmet, name: Iron helm, value: 80}

Sword:
  is: Item
  name: Sword
  description: With the shield, it makes the knight's set.
  icon: icons/sword.svg
  value: 100

Shield:
  is: Item
  name: Shield
  description: With the sword, it makes the knight's set.
  icon: icons/shield.svg
  value: 100

Ember: {is: Item, name: Ember, description: Two of them set a sword alight., stack_size: 5}
FireSword: {is: Item, name: Fire sword, icon: icons/fire_sword.svg, value: 250}

Tonic:
  is: Item
  name: Tonic
  description: Half as fast again, for ten seconds.
  icon: icons/tonic.svg
  stack_size: 5

CursedRing:
  is: Item
  name: Cursed ring
  description: It slows its bearer, and does not come off.
  icon: icons/ring.svg

# An item with an inventory is unique: it keeps its contents wherever it goes.
Bag:
  is: Item
  name: Bag
  description: Four more slots. What is inside does nothing for its carrier.
  abilities:
    - Inside:
        is: Inventory
        slots: 4
        allowed_items:
          - Helmet: {is: InventoryItem, item: Helmet}
          - Ember: {is: InventoryItem, item: Ember}
          - Tonic: {is: InventoryItem, item: Tonic}
