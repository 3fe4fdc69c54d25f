name: arena
version: 1.0.0
description: Hero items with triggers, costs and cooldowns, a shop, and monsters that drop loot.
