TeamRelics: {is: Stat, name: Relics of the team}
RequiredRelics: {is: Stat, name: Relics required for victory}
Countdown: {is: Pool, name: Seconds until victory}

Victory: {is: Effect, name: Victory, doc: The game ends the match in favor of the recipient's team.}

CountRelics:
  patch: Monastery.Vault.Relic
  boni:
    add:
      - TeamRelic: {is: StatBonus, stat: TeamRelics, add: 1, scope: Allied}

Throne:
  is: Building
  name: Throne
  doc: The game spawns one for each player.
  stats: {TeamRelics: 0, RequiredRelics: 5, Countdown: 200}
  abilities:
    - UpdateCountdown: {is: Trigger, every: 1, effects: [DecrementCountdown, ResetCountdown]}
    - DeclareVictory: {is: Trigger, event: PoolEmptied, pool: Countdown, effects: [Victory]}

DecrementCountdown:
  is: ChangePool
  pool: Countdown
  amount: -1
  when: TeamRelics >= RequiredRelics

ResetCountdown:
  is: ChangePool
  pool: Countdown
  amount: target.Countdown
  when: target.TeamRelics < target.RequiredRelics

# Resets Countdown even if the relic returns before the next firing of UpdateCountdown.
ResetOnRelicLoss:
  patch: Monastery
  abilities:
    add:
      - RelicRemoved:
          is: Trigger
          event: ItemRemoved
          item: Relic
          effects: [ResetTeam: {is: ResetCountdown, scope: Allied}]
