WardenHelm: {is: Helmet, name: Warden's helm, equip_stats: {Defense: 1, Knowledge: 1}}
WardenMail: {is: BodyArmor, name: Warden's mail, equip_stats: {Defense: 3}}
WardenShield: {is: Shield, name: Warden's shield, equip_stats: {Defense: 2}}

WardenPanoply:
  is: BodyArmor
  name: Warden's panoply
  description: Occupies the slots of all three parts.
  equip_stats: {Attack: 2, Defense: 9, Knowledge: 1}

AssemblePanoply:
  is: Exchange
  name: Assemble the panoply
  takes: {WardenHelm: 1, WardenMail: 1, WardenShield: 1}
  gives: {WardenPanoply: 1}

DisassemblePanoply:
  is: Exchange
  name: Disassemble the panoply
  takes: {WardenPanoply: 1}
  gives: {WardenHelm: 1, WardenMail: 1, WardenShield: 1}
