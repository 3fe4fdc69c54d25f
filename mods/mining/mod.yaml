name: mining
version: 1.0.0
description: Ores with a value, stacks that top up, a pickaxe that wears out, and a cart.
