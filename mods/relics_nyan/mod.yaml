name: relics_nyan
version: 1.0.0
description: The mod `relics`, written in nyan.
