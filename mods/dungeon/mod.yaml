name: dungeon
version: 1.0.0
description: A potion that is always spent, a map that the game acts on, and a party's lights.
