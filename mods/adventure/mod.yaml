name: adventure
version: 1.0.0
description: A coin buys a picnic, and the picnic a key.
