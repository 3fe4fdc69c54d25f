name: roguelike
version: 1.0.0
description: A pack with a slot for each letter, and potions that are never wasted.
