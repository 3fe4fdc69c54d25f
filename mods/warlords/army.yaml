Army:
  is: Inventory
  name: Army
  slots: 7
  allowed_items:
    - Enlisted: {is: InventoryItem, item: Creature, dies_with_holder: true}

Troops: {is: Contents, name: Troops, inventory: Army}

Creature: {is: [Unit, Item], abstract: true}
Dragon: {is: Creature, abstract: true, abilities: [Fly]}

Spearman: {is: Creature, name: Spearman, stats: {Attack: 4, Defense: 5, Speed: 4, Morale: 0}}
Paladin: {is: Creature, name: Paladin, stats: {Attack: 12, Defense: 12, Speed: 6, Morale: 1}}
AshDragon: {is: Dragon, name: Ash dragon, stats: {Attack: 20, Defense: 18, Speed: 11, Morale: 0}}
