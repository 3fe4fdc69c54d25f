name: sanctuary
version: 1.0.0
requires: {relics: "^1.0"}
description: Monasteries heal their garrison, and a team wins by holding relics.
