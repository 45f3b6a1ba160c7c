#' Figure skating scores
#'
#' Loads the total scores of the Grand Prix series, the European and Four Continents Championships,
#' the Olympics and the World Championships, in the seasons that end in 2005 to 2019. The file is
#' read from the cache that [tennis_matches()] describes, where it is in `skate_predict/scores`,
#' and is downloaded once if it is not there.
#'
#' @section Source:
#' These are results of the International Skating Union, as collected for a series of articles on
#' forecasting them at <https://github.com/dknguyengit/skate_predict>. No licence is stated.
#' That address was not tried for this release.
#'
#' @section Cleaning:
#' With `clean = TRUE`, four skaters who are spelt in two ways get one name each, and one score is
#' repaired:
#'
#' | In the file | Becomes |
#' |---|---|
#' | `Jinseo, KIM` | `Jin Seo, KIM` |
#' | `Jun Hwan, CHA` | `Junhwan, CHA` |
#' | `Moris, KVITELASHVILI` | `Morisi, KVITELASHVILI` |
#' | `Yulia, LIPNITSKAYA` | `Julia, LIPNITSKAIA` |
#' | A score of 5530 at the ladies' 2018 Worlds | 55.30, which is a short programme alone |
#'
#' @section Dates:
#' The file has no dates. `time` is each event's usual day, model-labelled from general knowledge.
#' It can be weeks out, and the true order of the Grand Prix events varies by year.
#'
#' | `code` | Event | Days from 1 January |
#' |---|---|---|
#' | `US`, `CA` | Skate America, Skate Canada | -69, -62 |
#' | `CN`, `FI` | Cup of China, Grand Prix of Helsinki | -55 |
#' | `FR`, `RU`, `JP` | The French, Russian and Japanese Grand Prix | -46, -43, -36 |
#' | `FN` | Grand Prix Final | -21 |
#' | `EU`, `4C` | European and Four Continents Championships | 25, 41 |
#' | `OL` | Olympics | 49 |
#' | `WR` | World Championships | 84 |
#'
#' @param discipline A string: `"men"` or `"ladies"`.
#' @param ... Must be empty.
#' @param clean `TRUE` or `FALSE`. `FALSE` leaves names and scores as the file has them.
#' @inheritParams tennis_matches
#' @param refresh `TRUE` or `FALSE`. `TRUE` downloads the file again and overwrites the cached one,
#'   which is kept if the download fails.
#' @returns A table of scores, as from [as_scores()], in the order of the file: `time`,
#'   `competitor`, `event` (such as `"2017 WR"`), `score`, `season` (the year in which it ends),
#'   `code`, and `qualifying`. That marks the Worlds of 2005 and 2006, whose totals run higher;
#'   `model_gp(effects = ~ qualifying)` allows for it.
#' @seealso [sim_skating], which needs no download.
#' @examples
#' \dontrun{
#' men <- skating_scores("men")
#' before_worlds <- men[men$season == 2017 & men$code != "WR", ]
#' rank_competitors(fit(model_additive(), before_worlds))
#' }
#' @export
skating_scores <- function(discipline = "men", ..., clean = TRUE,
                           mirror = getOption("skillcast.mirror"), refresh = FALSE) {
  call <- rlang::current_env()
  check_no_dots(...)
  check_choice(discipline, names(skating_files))
  check_flag(clean)
  check_flag(refresh)
  source <- with_mirror(get_skating_source(), mirror, call)
  path <- fetch_cached_files(source, skating_files[[discipline]], refresh, call)
  scores <- read_cached_file(path, read_skating, call)
  if (clean) {
    scores$competitor <- apply_aliases(scores$competitor, skating_aliases)
    scores$score[scores$event == "2018 WR" & scores$score == 5530] <- 55.3
  }
  scores$qualifying <- scores$code == "WR" & scores$season <= 2006
  scores
}

skating_files <- c(men = "scores/trimmed_male.csv", ladies = "scores/trimmed_female.csv")

skating_aliases <- c(
  "Jinseo, KIM" = "Jin Seo, KIM", "Jun Hwan, CHA" = "Junhwan, CHA",
  "Moris, KVITELASHVILI" = "Morisi, KVITELASHVILI", "Yulia, LIPNITSKAYA" = "Julia, LIPNITSKAIA"
)

skating_days <- c(
  US = -69, CA = -62, CN = -55, FI = -55, FR = -46, RU = -43, JP = -36, FN = -21,
  EU = 25, "4C" = 41, OL = 49, WR = 84
)

get_skating_source <- function() {
  new_data_source(
    "skating", "skate_predict", read_skating,
    url = build_github_url("dknguyengit/skate_predict", "1d01d6f91d279f3fddaeee5193ad96b2d61f3110"),
    credit = "ISU results, collected at https://github.com/dknguyengit/skate_predict",
    licence = "none stated"
  )
}

#' The file as scores; an error unless every row is valid
#' @noRd
read_skating <- function(path) {
  rows <- with_warnings_as_errors(data.table::fread(
    file = path, select = c("name", "year", "event", "score"), header = TRUE, encoding = "UTF-8",
    blank.lines.skip = TRUE, data.table = FALSE, showProgress = FALSE, nThread = 1
  ))
  check_has_rows(rows, call = NULL)
  check_rows(
    !rows$year %in% 1900:2100, "Column {.val year} has invalid years.", "time", call = NULL
  )
  check_rows(!rows$event %in% names(skating_days), "Some events are unknown.", "event", call = NULL)
  season <- as.integer(rows$year)
  columns <- list(
    time = as.Date(paste0(season, "-01-01")) + unname(skating_days[rows$event]),
    competitor = as_competitor(rows$name, "name", call = NULL), event = paste(season, rows$event),
    score = as_score(rows$score, "score", call = NULL), season = season, code = rows$event
  )
  new_scores(columns, lower_is_better = FALSE)
}
