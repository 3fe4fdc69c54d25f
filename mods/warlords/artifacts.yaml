Artifact: {is: Item, abstract: true}
Helmet: {is: Artifact, abstract: true}
Amulet: {is: Artifact, abstract: true}
BodyArmor: {is: Artifact, abstract: true}
Shield: {is: Artifact, abstract: true}
Ring: {is: Artifact, abstract: true}
Boots: {is: Artifact, abstract: true}
Weapon: {is: Artifact, abstract: true, unique: true}  # unique, so that it keeps its enchantments
TwoHandedWeapon: {is: Weapon, abstract: true}

Longsword: {is: Weapon, name: Longsword, equip_stats: {Attack: 3}}
Greataxe: {is: TwoHandedWeapon, name: Greataxe, equip_stats: {Attack: 8}, stats: {RequiredLevel: 3}}
ScholarCap: {is: Helmet, name: Scholar's cap, equip_stats: {Knowledge: 2}}
WingedBoots: {is: Boots, name: Winged boots, equip_abilities: [Fly]}

ValorRing:
  is: Ring
  name: Ring of valor
  equip_boni:
    - Valor: {is: StatBonus, stat: Morale, add: 1, scope: Troops}

TreasurerRing:
  is: Ring
  name: Treasurer's ring
  equip_boni:
    - Taxes: {is: ResourceBonus, resource: Gold, per_second: 0.5 * Level}

AllianceSignet:
  is: Ring
  name: Signet of the alliance
  equip_boni:
    - Solidarity:
        is: StatBonus
        stat: Defense
        add: 1
        scope: Allied
        player_wide: [Hero]
        max_stacks: 1

WyrmTooth:
  is: Amulet
  name: Wyrm's tooth
  equip_boni:
    - WyrmFury: {is: StatBonus, stat: Attack, add: 5, scope: Troops, when: is(Dragon)}

DespairPendant:
  is: Amulet
  name: Pendant of despair
  description: No creature on either side of a battle has positive morale.
  equip_boni:
    - Despair: {is: StatBonus, stat: Morale, at_most: 0, scope: Battle}
