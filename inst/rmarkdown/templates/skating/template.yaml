name: Figure skating analysis
description: >
  Forecasts a World Championships from the season's scores, with factor models and a Gaussian
  process.
create_dir: false
check_params:
  discipline: ladies
  season: 2015
  factors: 3
  skaters: ["Mao, ASADA", "Gracie, GOLD"]
  first_season: 2014
  last_season: 2015
  both_disciplines: false
