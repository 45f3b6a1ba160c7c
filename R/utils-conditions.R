#' Errors, warnings and messages
#'
#' Every error has the class `skillcast_error`, and one that gives its kind, such as
#' `skillcast_error_time`. Warnings and messages are classed in the same way. Code should rely on
#' these classes, since the wording may change. An error about rows has their indexes in `rows`.
#'
#' @section Errors:
#' | Kind | Cause |
#' |---|---|
#' | `argument` | An argument is invalid, unknown or unused |
#' | `column`, `empty` | A column is absent or of the wrong type; no rows remain |
#' | `competitor`, `time`, `result`, `score`, `place`, `event` | A missing or invalid value |
#' | `covariate`, `level`, `weights`, `forecast` | The same, for what a model or a metric reads |
#' | `self_match`, `repeated_entry`, `duplicate` | The rows record impossible results |
#' | `placeholder`, `recurring_event`, `time_outlier`, `time_restart` | See [skillcast_allow] |
#' | `time_format`, `decimal`, `encoding`, `header`, `sheet` | The input is ambiguous |
#' | `column_order`, `seasons` | Odds seem exchanged; a backtest would combine seasons |
#' | `aliases`, `direction`, `overlap`, `played` | Tables or names contradict each other |
#' | `file`, `download` | A file cannot be read or fetched |
#' | `draw`, `effect`, `unsupported`, `incomparable` | The model does not support the request |
#' | `numerical`, `divergence`, `search` | The computation failed |
#' | `too_large`, `format` | Over a [limit][skillcast_limits]; a fit that is corrupt, or too new |
#'
#' @section Warnings:
#' | Kind | Cause |
#' |---|---|
#' | `convergence` | A fit or a search did not converge |
#' | `flat` | The data does not identify the hyperparameters |
#' | `round` | A tennis file has an unknown round |
#'
#' @section Messages:
#' | Kind | Reports |
#' |---|---|
#' | `download`, `cache`, `encoding`, `left_out` | How a file was fetched and read |
#' | `columns`, `renamed`, `aliases` | How a table was converted |
#' | `unplayed`, `duplicates`, `non_starters` | Which rows were excluded or merged |
#' | `pools`, `seasons`, `initial`, `trend` | Caveats about a fit |
#' | `update`, `level`, `defaults` | What [update()][update.skillcast_fit] changed |
#' | `unseen`, `filled`, `earlier` | A forecast's new competitors, and the values and results used |
#' | `incomplete`, `infinite_loss` | Which rows a backtest omitted, or gave no probability |
#' | `played`, `tie_breaks` | What a league table starts from, and what it lacks |
#' | `solver` | That fits were compared under one solver |
#'
#' @examples
#' ladder <- data.frame(winner = c("Ana", "Bo", "Cy"), loser = c("Bo", "Bo", "Ana"))
#' tryCatch(as_matches(ladder), skillcast_error_self_match = function(error) ladder[error$rows, ])
#'
#' suppressMessages(as_matches(ladder[-2, ]), classes = "skillcast_message_columns")
#' @name skillcast_conditions
NULL

# Messages are cli templates. Users' text enters them only as a value, such as `{.val {name}}`,
# never by pasting, so that a name that contains `{` is not interpolated.

#' Raise an error of class `skillcast_error_<kind>` and `skillcast_error`
#' @noRd
abort <- function(message, kind, call = rlang::caller_env(), ..., envir = parent.frame()) {
  class <- c(paste0("skillcast_error_", kind), "skillcast_error")
  cli::cli_abort(message, class = class, call = call, ..., .envir = envir)
}

#' Warn with class `skillcast_warning_<kind>` and `skillcast_warning`
#' @noRd
warn <- function(message, kind, envir = parent.frame()) {
  class <- c(paste0("skillcast_warning_", kind), "skillcast_warning")
  cli::cli_warn(message, class = class, .envir = envir)
}

#' Send a message of class `skillcast_message_<kind>` and `skillcast_message`
#' @noRd
inform <- function(message, kind, envir = parent.frame()) {
  class <- c(paste0("skillcast_message_", kind), "skillcast_message")
  cli::cli_inform(message, class = class, .envir = envir)
}

#' Raise an error that lists the rows where `is_invalid` is TRUE, if there are any
#'
#' The condition's `rows` field has every index; the message shows the first few.
#' @noRd
check_rows <- function(is_invalid, problem, kind, hint = NULL, call = rlang::caller_env(),
                       envir = parent.frame()) {
  if (!any(is_invalid)) {
    return(invisible())
  }
  rows <- which(is_invalid)
  abort(c(problem, x = format_row_list(rows), i = hint), kind, call, rows = rows, envir = envir)
}

#' Map the `rows` of an error in `code` to the user's row indexes, through `source_rows`
#' @noRd
with_source_rows <- function(source_rows, code) {
  tryCatch(code, skillcast_error = function(error) {
    if (!is.null(error$rows)) {
      error$rows <- sort(source_rows[error$rows])
      error$body[["x"]] <- format_row_list(error$rows)
      if (length(error$rows) == 0) error$body <- error$body[names(error$body) != "x"]
    }
    rlang::cnd_signal(error)
  })
}

format_row_list <- function(rows) {
  paste0("See row", if (length(rows) > 1) "s", " ", format_first_items(rows), ".")
}

quote_text <- function(text) dQuote(text, FALSE)

format_first_items <- function(x, max_count = 5) {
  listing <- paste(utils::head(x, max_count), collapse = ", ")
  if (length(x) > max_count) paste(listing, "and", length(x) - max_count, "more") else listing
}

#' Evaluate `code`, and raise its first warning as an error
#'
#' `download.file()` and `fread()` report lost bytes and lost rows only by a warning. They run to
#' completion, so that they close their files.
#' @noRd
with_warnings_as_errors <- function(code) {
  warnings <- character()
  value <- withCallingHandlers(try(code, silent = TRUE), warning = function(warning) {
    warnings <<- c(warnings, conditionMessage(warning))
    invokeRestart("muffleWarning")
  })
  failure <- if (inherits(value, "try-error")) conditionMessage(attr(value, "condition"))
  reasons <- c(warnings, failure)
  if (length(reasons) > 0) abort("{reasons[1]}", "file", call = NULL)
  value
}

#' A function that advances a progress bar by one step. The bar closes when `envir` exits.
#' @noRd
new_progress <- function(name, total, envir = parent.frame()) {
  # A knitted report would keep every frame of the bar.
  if (isTRUE(getOption("knitr.in.progress"))) {
    return(function() NULL)
  }
  id <- cli::cli_progress_bar(name, total = total, .envir = envir)
  function() cli::cli_progress_update(id = id, .envir = envir)
}
