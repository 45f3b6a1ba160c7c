#' The probability of reaching each round of a knockout
#'
#' Simulates the draw `n` times. A single match has the probabilities that
#' [predict()][predict.skillcast_fit] gives, and a drawn one is decided by a coin toss. Nobody is
#' at home, unless `draw` has a column `home` that says so. After the first round, everyone has the
#' median `.rest` of the training data.
#'
#' `played` fixes who went through, and changes no rating. To learn from those results too,
#' [update()][update.skillcast_fit] the fit first.
#'
#' @inheritSection simulate_event How skills are drawn
#' @inheritParams simulate_event
#' @param fit A fit of [model_gp()], [model_elo()], [model_glicko()] or [model_glicko2()].
#' @param draw The names in bracket order: the first plays the second, their winner plays the winner
#'   of the next two, and so on. Its length is a power of two, with `NA` or `"bye"` for each bye. It
#'   can also be a data frame with `competitor`, any partners, and each entrant's own covariates.
#' @param ... Values of covariates that all share, such as `surface = "clay"`: one value, or one for
#'   each round, such as `best_of = c(3, 3, 5)`.
#' @param at One time, of the same kind as the data's. By default, the `time` in `draw`, or else the
#'   end of the data.
#' @param played `NULL`, or this draw's matches so far, in any order: a data frame with `winner` and
#'   `loser`, or with `first`, `second` and `result`. Whoever played in a round got through the
#'   earlier ones.
#' @param replays A whole number, up to 100: how often a drawn match is replayed before the coin
#'   toss.
#' @returns A data frame, most probable winner first, with each `competitor`; a column for each
#'   round, with the probability of advancing from it; and whether they are `unseen`. The rounds'
#'   columns are named for what they lead to, and end with `last_16`, `quarter_final`, `semi_final`,
#'   `final` and `win`. If kept, its attribute `draws` is a (runs, entrants) matrix of the number of
#'   rounds that each advanced, byes included.
#' @seealso [head_to_head()] for single matches.
#' @examples
#' fitted <- fit(model_gp(kernel_matern32() * kernel_levels("surface")), sim_tennis)
#' draw <- c("Player 01", NA, paste("Player", 11:15), NA)
#' set.seed(1)
#' simulate_bracket(fitted, draw, surface = "clay")
#'
#' played <- data.frame(winner = "Player 12", loser = "Player 11")
#' simulate_bracket(fitted, draw, surface = "clay", played = played)
#' @export
simulate_bracket <- function(fit, draw, ..., at = NULL, played = NULL, replays = 0, n = 10000,
                             keep_draws = FALSE) {
  call <- rlang::current_env()
  fit <- as_timed_fit(fit, call)
  if (missing(draw)) abort("{.arg draw} must give the entrants, in bracket order.", "argument")
  check_count(replays, min = 0)
  if (replays > 100) abort_argument(replays, "at most 100", "replays", call)
  draw <- as_entrant_table(draw, "draw", call)
  position <- find_filled_positions(draw$competitor, fit$index$competitors, call)
  entrant_count <- length(position)
  round_count <- as.integer(round(log2(nrow(draw))))
  settings <- check_settings(list(...), fit, call, round_count)
  check_runs(entrant_count, n, keep_draws, call)
  entrants <- take_rows(draw, position)
  entrant_set <- with_source_rows(position, read_entrants(fit, entrants, at, "draw", call))
  fit <- entrant_set$fit
  check_rest_has_time(fit, entrant_set$has_time, "Give a time as {.arg at}.", call)

  # Each entrant is a side once for each distinct setting of the rounds.
  settings <- lapply(settings, rep, length.out = round_count)
  has_typical_rest <- uses_rest(fit) & seq_len(round_count) > 1
  stage <- compute_group_ids(c(list(has_typical_rest), unname(settings)))
  stage_round <- rep(match(seq_len(max(stage)), stage), each = entrant_count)
  entrant <- rep(seq_len(entrant_count), max(stage))
  fixtures <- pair_entrants(
    fit, entrant_set$entries, entrant, rep(1L, length(entrant)),
    lapply(settings, `[`, stage_round)
  )
  time <- rep(entrant_set$time, length(entrant))
  fixtures <- add_fixture_rest(fit, fixtures, time, call)
  fixtures <- add_typical_rest(fit, fixtures, has_typical_rest[stage_round])
  match_model <- with_source_rows(
    position[entrant], prepare_match_simulation(fit, fixtures, time, 1, call)
  )
  bracket <- list(
    entrants = entrant_count, draw = match(seq_len(nrow(draw)), position, 0L),
    winners = find_settled_matches(fit, played, entrant_set$names, position, round_count, call),
    offset = entrant_count * (stage - 1L), replays = replays
  )
  simulate_runs <- function(runs) list(outcomes = sample_brackets(match_model, bracket, runs))
  runs <- count_outcomes(
    entrant_set$names, 0:round_count, match_model$sampler, n, keep_draws, simulate_runs
  )
  new_bracket(entrant_set, runs, round_count)
}

#' The positions of a draw that are not byes
#' @noRd
find_filled_positions <- function(draw, known_names, call) {
  names <- as_competitor(draw, "draw", call, optional = TRUE)
  filled_positions <- which(!is.na(names) & (tolower(names) != "bye" | names %in% known_names))
  if (length(filled_positions) < 2) abort("{.arg draw} needs at least two entrants.", "empty", call)
  size <- 2^ceiling(log2(length(names)))
  if (length(names) != size) {
    abort(
      c(
        "{.arg draw} has {length(names)} positions, which is not a power of two.",
        i = "Fill it out to {size}, with `NA` next to each entrant who has a bye."
      ),
      "argument", call
    )
  }
  filled_positions
}

#' The entrant who won each match of a bracket, round by round; 0 if it is still to play
#' @noRd
find_settled_matches <- function(fit, played, names, position, round_count, call) {
  winners <- integer(2^round_count - 1)
  played <- read_played(fit, played, call)
  if (is.null(played)) {
    return(winners)
  }
  sides <- index_played_entrants(played, names, "draw", call)
  winner <- ifelse(played$result == 0, sides$second, sides$first)
  loser <- ifelse(played$result == 0, sides$first, sides$second)
  # Two positions meet in the round of the highest bit in which they differ.
  meeting_round <- floor(log2(bitwXor(position[winner] - 1L, position[loser] - 1L))) + 1
  get_match_index <- function(entrant, round) {
    2^round_count - 2^(round_count - round + 1) + (position[entrant] - 1) %/% 2^round + 1
  }

  is_drawn <- played$result == 0.5
  rounds_won <- c(meeting_round - is_drawn, meeting_round - 1)
  entrant <- rep(c(winner, loser), rounds_won)
  match <- get_match_index(entrant, sequence(rounds_won))
  winners[match] <- entrant
  rows <- seq_along(meeting_round)
  check_rows(
    rows %in% rep(c(rows, rows), rounds_won)[match %in% match[winners[match] != entrant]],
    "{.arg played} is inconsistent with {.arg draw}: it has two winners of one match.", "played",
    hint = "Give only this draw's matches, and check that {.arg draw} is in bracket order.",
    call = call
  )
  check_rows(
    is_drawn & winners[get_match_index(winner, meeting_round)] == 0,
    "{.arg played} has a drawn match, and does not say who went through.", "played",
    hint = "Give it as a win for that side, or leave it out.", call = call
  )
  winners
}
