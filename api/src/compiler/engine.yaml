# The built-in objects. The build generates <reliquary/builtin.hpp> from this file, with one id for
# each top-level key and each key indented by four spaces, so write objects and `fields` in block
# style. `Item` gives `builtin::item`, and its `value` gives `builtin::member::item_value`. A comment
# `# prefix: NAME` after an object's key replaces the first part of its members' constants.

Entity:
  abstract: true
  doc: The base of every built-in object.
  fields:
    name: {type: text, default: "", doc: The name that players see.}
    description: {type: text, default: "", doc: The text that players see with the name.}
    icon: {type: optional file, default: null, doc: A picture in the mod.}

GameEntity:
  is: Entity
  abstract: true
  doc: Something that can exist in a world.
  fields:
    abilities: {type: set of Ability, default: [], doc: What it can do. Inventories go here too.}
    boni: {type: set of Bonus, default: [], doc: The boni that it always has.}
    stats: {type: map of Stat to number, default: {}, doc: The base value of each stat that it has.}

Unit:
  is: GameEntity
  abstract: true
  doc: A soldier, worker, ship or animal.

Building:
  is: GameEntity
  abstract: true
  doc: A house, tower or other structure.

Ambient:
  is: GameEntity
  abstract: true
  doc: A part of the scenery, such as a tree or a chest.

Item:
  is: GameEntity
  abstract: true
  doc: Something that lies on the ground or is carried in an inventory.
  fields:
    value: {type: int, default: 1, doc: What it is worth. Formulas and the game read this.}
    stack_size:
      type: int
      default: 1
      min: 1
      max: 1000000000
      doc: How many fit in one pile, and in one slot unless the entry says otherwise.
    durability: {type: optional int, default: null, min: 1, doc: How much wear breaks it.}
    unique: {type: bool, default: false, doc: Whether each copy keeps its identity while carried.}
    equip_stats:
      type: map of Stat to number
      default: {}
      doc: What each equipped item adds to the stats of its holder.
    equip_boni:
      type: set of Bonus
      default: []
      doc: The holder gets one stack of these for each equipped item.
    equip_abilities:
      type: set of Ability
      default: []
      doc: Abilities that the holder gains while the item is equipped. None may be an Inventory.

InventoryItem:  # prefix: entry
  is: Entity
  abstract: true
  doc: An entry of an inventory. It admits items, and says what holding them does.
  fields:
    item: {type: abstract Item, doc: The item or the kind of items that it admits.}
    items_per_slot:
      type: optional int
      default: null
      min: 1
      max: 1000000000
      doc: How many fit in one slot. Null means the item's stack_size.
    conflicts:
      type: set of abstract Item
      default: []
      doc: Items that cannot be in the same inventory as these.
    boni: {type: set of Bonus, default: [], doc: The holder gets one stack of these for each item.}
    enable_abilities: {type: set of Ability, default: [], doc: Abilities that the holder gains.}
    disable_abilities:
      type: set of abstract Ability
      default: []
      doc: Kinds of abilities that the holder loses.
    priority: {type: int, default: 0, doc: An entry disables what entries of lower priority enable.}
    locked: {type: bool, default: false, doc: Whether using the item is the only order that removes it.}
    dies_with_holder:
      type: bool
      default: false
      doc: Whether the item is destroyed with its holder instead of falling to the ground.
    equips:
      type: bool
      default: false
      doc: Whether the item's equip_stats, equip_boni and equip_abilities apply.
    occupies:
      type: map of abstract Inventory to int
      default: {}
      min: 0
      max: 4096
      doc: The slots that each item reserves in the holder's first active inventory of each kind.
    when: {type: formula, default: true, doc: An order brings an item in only if this holds.}

Ability:
  is: Entity
  abstract: true
  doc: Something that an entity can do.

Inventory:
  is: Ability
  abstract: true
  doc: The ability to hold items.
  fields:
    slots: {type: int, min: 0, max: 4096, doc: How many stacks it holds.}
    allowed_items: {type: set of InventoryItem, aliases: [items], doc: The entries that admit items.}
    capacity:
      type: map of Stat to number
      default: {}
      doc: The maximum sum of a stat of the held items, such as their weight.
    starts_with:
      type: map of Item to int
      default: {}
      min: 0
      doc: The items that it holds when its entity is made.

PickupItem:  # prefix: pickup
  is: Ability
  doc: The ability to pick items up from the ground.
  fields:
    item: {type: abstract Item, default: Item, doc: The kind of items that it works on.}

DropItem:  # prefix: drop
  is: Ability
  doc: The ability to put items on the ground.
  fields:
    item: {type: abstract Item, default: Item, doc: The kind of items that it works on.}

TransferItem:  # prefix: transfer
  is: Ability
  doc: The ability to move items between inventories.
  fields:
    item: {type: abstract Item, default: Item, doc: The kind of items that it works on.}

UseItem:  # prefix: use
  is: Ability
  abstract: true
  doc: The ability to use an item for its effects.
  fields:
    item: {type: abstract Item, doc: The kind of items that it works on.}
    effects: {type: set of Effect, default: [], doc: What happens to the target in this order.}
    consumes:
      type: int
      default: 1
      min: 0
      doc: What a use takes off the item's durability, or else off its count.
    always: {type: bool, default: false, doc: Whether a use that changes nothing is allowed.}
    when: {type: formula, default: true, doc: A use is allowed only if this holds.}
    cooldown:
      type: optional Cooldown
      default: null
      doc: A use takes one charge of it from the user and from a unique item.
    cost: {type: map of Pool to formula, default: {}, min: 0, doc: What the user pays.}
    price: {type: map of Resource to formula, default: {}, doc: What the user's owner pays.}

Exchange:
  is: Ability
  abstract: true
  doc: An offer of a shop, or a recipe.
  fields:
    takes:
      type: map of abstract Item to int
      default: {}
      min: 0
      doc: The items that the customer loses. Only an abstract key matches its descendants.
    gives: {type: map of Item to int, default: {}, min: 0, doc: The items that the customer gains.}
    price:
      type: map of Resource to formula
      default: {}
      doc: What the customer's owner pays. A negative price pays the customer.
    limit: {type: optional int, default: null, min: 0, doc: How often each vendor offers it.}
    when: {type: formula, default: true, doc: The exchange is allowed only if this holds.}
    cooldown:
      type: optional Cooldown
      default: null
      doc: An exchange takes one charge of it from the vendor.

Bonus:
  is: Entity
  abstract: true
  doc: A lasting advantage or handicap, which counts in stacks.
  fields:
    max_stacks:
      type: optional int
      default: null
      min: 1
      doc: The most stacks that count on one entity.
    requires:
      type: set of abstract InventoryItem
      default: []
      doc: It counts only while the entity holds an item through an entry of each of these kinds.
    player_wide:
      type: set of abstract GameEntity
      default: []
      doc: If not empty, it lands only on entities of these kinds, and its default scope is Owned.
    group:
      type: optional abstract Bonus
      default: null
      doc: Of the boni of one group, only that of the highest rank counts.
    rank: {type: int, default: 0, doc: Its rank in its group.}
    when: {type: formula, default: true, doc: It counts only on an entity for which this holds.}
    scope: {type: Scope, default: Self, doc: The entities that it lands on.}

StatBonus:
  is: Bonus
  abstract: true
  doc: A bonus that changes a stat.
  fields:
    stat: {type: Stat, doc: The stat that it changes.}
    add: {type: formula, default: 0, doc: What each stack adds to the base value.}
    percent: {type: formula, default: 0, doc: The percentage that each stack adds after that.}
    multiply: {type: formula, default: 1, min: 0, doc: What each stack multiplies the result by.}
    at_least:
      type: optional formula
      default: null
      doc: A lower bound of the stat after the multipliers.
    at_most:
      type: optional formula
      default: null
      doc: An upper bound of the stat after the multipliers. It overrides at_least.

ResourceBonus:
  is: Bonus
  abstract: true
  doc: A bonus that pays the entity's owner.
  fields:
    resource: {type: Resource, doc: What it pays.}
    per_second: {type: formula, doc: How much each stack pays in a second.}

Effect:
  is: Entity
  abstract: true
  doc: Something that happens once, when an item is used or a trigger fires.
  fields:
    when: {type: formula, default: true, doc: It applies only to a recipient for which this holds.}
    scope: {type: Scope, default: Target, doc: The entities that receive it.}

ChangePool:
  is: Effect
  abstract: true
  doc: An effect that fills or drains a pool of the recipient.
  fields:
    pool: {type: Pool, doc: The pool that it changes.}
    amount: {type: formula, doc: What it adds. A negative amount drains.}

ChangeResource:
  is: Effect
  abstract: true
  doc: An effect that changes a stockpile of the recipient's owner.
  fields:
    resource: {type: Resource, doc: The resource that it changes.}
    amount: {type: formula, doc: What it adds. A negative amount takes away.}

GrantBonus:  # prefix: grant
  is: Effect
  abstract: true
  doc: An effect that gives the recipient one stack of a bonus.
  fields:
    bonus: {type: Bonus, doc: The bonus that it grants.}
    seconds:
      type: optional formula
      default: null
      min: 0.001
      doc: How long the stack lasts. Null means that it never expires.

Stat:
  is: Entity
  abstract: true
  doc: A number that entities have and boni change, such as armour or speed.
  fields:
    min: {type: optional number, default: null, doc: The lowest value that it can have.}
    max: {type: optional number, default: null, doc: The highest value that it can have.}

Pool:
  is: Stat
  abstract: true
  doc: A stat that is also the maximum of a current amount, such as health or mana.

Resource:
  is: Entity
  abstract: true
  doc: Something that players stockpile, such as gold.

Tech:
  is: Entity
  abstract: true
  doc: Changes to the rules that one player can research.
  fields:
    patches: {type: set of Patch, doc: The patches that research applies in this order.}

Patch:
  is: Entity
  abstract: true
  doc: A change to another object. Every patch is one.

Scope:
  is: Entity
  abstract: true
  doc: A set of entities, relative to the one that has a bonus or runs an effect.

Self:
  is: Scope
  doc: The entity itself.

Target:
  is: Scope
  doc: The target of the order or signal. Only effects take it.

UsedItem:
  is: Scope
  doc: The used item, if that is an entity. Only effects take it.

Carrier:
  is: Scope
  doc: The holder of the entity. A bonus reaches it only through an entry that equips.

Contents:
  is: Scope
  doc: The unique items that the entity holds directly.
  fields:
    inventory: {type: abstract Inventory, default: Inventory, doc: The kind of inventories that count.}

Owned:
  is: Scope
  doc: All entities of the owner.

Allied:
  is: Scope
  doc: All entities of the owner's team, which includes the owner.

Hostile:
  is: Scope
  doc: All entities of other teams, except those of player 0.

Link:
  is: Scope
  abstract: true
  doc: The entities that the game has linked to the entity, such as those in range of an aura.

RevokeBonus:
  is: Effect
  abstract: true
  doc: An effect that ends the recipient's granted stacks of a bonus, timed or not.
  fields:
    bonus: {type: abstract Bonus, doc: The bonus or the kind of boni that it ends.}

ChangeDurability:
  is: Effect
  abstract: true
  doc: An effect that repairs or wears the recipient.
  fields:
    amount: {type: formula, doc: What it adds. A negative amount wears.}

GiveItems:
  is: Effect
  abstract: true
  doc: An effect that creates items for the recipient. What does not fit falls to the ground.
  fields:
    items: {type: map of Item to formula, min: 0, doc: The count of each item.}
    on_ground: {type: bool, default: false, doc: Whether all of them fall to the ground.}

TakeItems:
  is: Effect
  abstract: true
  doc: An effect that destroys items that the recipient holds.
  fields:
    items: {type: map of abstract Item to formula, min: 0, doc: The maximum count of each kind.}

DropItems:
  is: Effect
  doc: An effect that puts the recipient's items on the ground, even locked ones.
  fields:
    item: {type: abstract Item, default: Item, doc: The kind of items that it drops.}

ApplyExchange:
  is: Effect
  abstract: true
  doc: An effect that makes once each of the recipient's own active Exchanges that would succeed.
  fields:
    exchange: {type: abstract Exchange, doc: The kind of exchanges that it makes.}

TransformEntity:
  is: Effect
  abstract: true
  doc: An effect that changes the type of the recipient.
  fields:
    into: {type: GameEntity, doc: The new type.}

DestroyEntity:
  is: Effect
  doc: An effect that destroys the recipient.

EffectList:
  is: Effect
  abstract: true
  doc: An effect that runs other effects with the recipient as their target.
  fields:
    effects: {type: set of Effect, default: [], doc: The effects that it runs in this order.}

RandomEffect:
  is: Effect
  abstract: true
  doc: An effect that runs one of several effects with the recipient as its target.
  fields:
    weights:
      type: map of Effect to formula
      min: 0
      doc: The relative chance of each effect. If none is positive, no effect runs.

Trigger:
  is: Ability
  abstract: true
  doc: An ability that runs effects on a signal or periodically. It sets either event or every.
  fields:
    event: {type: optional abstract Signal, default: null, doc: The kind of signals that fire it.}
    every:
      type: optional number
      default: null
      min: 0.001
      doc: The seconds between firings, counted from when it becomes active.
    item: {type: abstract Item, default: Item, doc: The kind that a signal's item must be of.}
    pool: {type: abstract Pool, default: Pool, doc: The kind that a signal's pool must be of.}
    when: {type: formula, default: true, doc: It fires only if this holds.}
    cooldown: {type: optional Cooldown, default: null, doc: A firing takes one charge of it.}
    effects: {type: set of Effect, default: [], doc: The effects that it runs in this order.}

Signal:
  is: Entity
  abstract: true
  doc: An occurrence that fires an entity's triggers. The game sends those that mods declare.

Spawned:
  is: Signal
  doc: The entity was created.

Destroyed:
  is: Signal
  doc: The entity is being destroyed, and still holds its items.

ItemAdded:
  is: Signal
  doc: The entity received items of one type.

ItemRemoved:
  is: Signal
  doc: The entity lost items of one type.

ItemUsed:
  is: Signal
  doc: The entity used an item.

PoolChanged:
  is: Signal
  doc: The amount of one of the entity's pools changed.

PoolEmptied:
  is: Signal
  doc: The amount of one of the entity's pools reached 0.

Cooldown:
  is: Entity
  abstract: true
  doc: Charges that return one at a time. The abilities that name one Cooldown share it.
  fields:
    seconds: {type: formula, min: 0, doc: How long one charge takes to return.}
    charges:
      type: int
      default: 1
      min: 1
      max: 1000000
      doc: How many charges an entity starts with and can have.
