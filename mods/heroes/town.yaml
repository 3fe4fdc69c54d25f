Shop:
  is: Building
  name: Shop
  icon: icons/shop.svg
  abilities:
    - BuySword: {is: Exchange, name: Buy a sword, gives: {Sword: 1}, price: {Gold: 100}}
    - BuyShield: {is: Exchange, name: Buy a shield, gives: {Shield: 1}, price: {Gold: 100}}
    - BuyHelm: {is: Exchange, name: Buy the helm, gives: {IronHelm: 1}, price: {Gold: 80}, limit: 1}
    - BuyEmber: {is: Exchange, name: Buy an ember, gives: {Ember: 1}, price: {Gold: 40}}
    - BuyTonic: {is: Exchange, name: Buy a tonic, gives: {Tonic: 1}, price: {Gold: 15}}
    - SellSword: {is: Exchange, name: Sell a sword, takes: {Sword: 1}, price: {Gold: -50}}

Ship:
  is: Unit
  name: Transport ship
  abilities:
    - PickupItem
    - DropItem
    - Deck:
        is: Inventory
        slots: 2
        allowed_items:
          - Passenger: {is: InventoryItem, item: Hero, dies_with_holder: true}
