name: big_abbeys
version: 1.0.0
requires: {relics: "^1.0"}
description: Larger vaults and a chalice for them, without a change to the files of `relics`.
