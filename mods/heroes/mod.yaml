name: heroes
version: 1.0.0
description: A hero with six slots, his gear, a shop and a ship.
