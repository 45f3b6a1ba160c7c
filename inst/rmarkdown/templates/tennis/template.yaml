name: Tennis analysis
description: >
  Rates a tennis tour with Gaussian processes, and tests the forecasts of one season against Elo,
  Glicko and a bookmaker.
create_dir: false
check_params:
  season: 2013
  first_season: 2010
  players: ["David Ferrer", "John Isner"]
  followed: Tommy Haas
  evaluations: 12
  challengers: false
