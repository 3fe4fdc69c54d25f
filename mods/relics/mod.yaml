name: relics
version: 1.0.0
description: Monks carry relics to monasteries, where they earn gold.
