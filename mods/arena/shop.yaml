Purchase: {is: Exchange, abstract: true, price: {Gold: item.value}}

PotionStock: {is: Cooldown, name: Potion stock, seconds: 30, charges: 3}
FeatherStock: {is: Cooldown, name: Feather stock, seconds: 300}

Bazaar:
  is: Building
  name: Bazaar
  abilities:
    - BuyHealthPotion: {is: Purchase, gives: {HealthPotion: 1}, cooldown: PotionStock}
    - BuyManaPotion: {is: Purchase, gives: {ManaPotion: 1}, cooldown: PotionStock}
    - BuyPhoenixFeather: {is: Purchase, gives: {PhoenixFeather: 1}, cooldown: FeatherStock}
    - BuyHasteScroll: {is: Purchase, gives: {HasteScroll: 1}}
    - BuyHuntingNet: {is: Purchase, gives: {HuntingNet: 1}}
    - BuyCleansingSalt: {is: Purchase, gives: {CleansingSalt: 1}}
    - BuySparkWand: {is: Purchase, gives: {SparkWand: 1}}
    - BuyGauntlets: {is: Purchase, gives: {Gauntlets: 1}}
    - BuyBroadsword: {is: Purchase, gives: {Broadsword: 1}}
    - BuyChainVest: {is: Purchase, gives: {ChainVest: 1}}
    - BuyVitalityGem: {is: Purchase, gives: {VitalityGem: 1}}
    - BuyLightBoots: {is: Purchase, gives: {LightBoots: 1}}
    - BuyBerserkerAxe: {is: Purchase, gives: {BerserkerAxe: 1}}
    - BuyWarHorn: {is: Purchase, gives: {WarHorn: 1}}
    - BuyMendingRing: {is: Purchase, gives: {MendingRing: 1}}
    - BuySageStone: {is: Purchase, gives: {SageStone: 1}}
    - BuyLeechMask: {is: Purchase, gives: {LeechMask: 1}}
    - BuyVenomOrb: {is: Purchase, gives: {VenomOrb: 1}}
    - Sell:
        is: Exchange
        takes: {Merchandise: 1}
        price:
          Gold: -item.value / 2 * if(item.max_durability, item.durability / item.max_durability, 1)
