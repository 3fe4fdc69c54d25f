name: m
description: The mod that world.save was made with. Neither may ever change.
