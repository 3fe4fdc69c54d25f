name: village
description: Joins the mods relics and heroes for the example game.
requires: [relics, heroes]
