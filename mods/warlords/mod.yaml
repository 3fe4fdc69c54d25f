name: warlords
version: 1.0.0
description: Heroes who wear artifacts and lead armies.
