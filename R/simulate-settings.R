# Settings are the covariates that a simulation takes through `...`, which apply to every entrant.

#' Check the covariates given through `...`
#' @param round_count A length that is allowed besides 1.
#' @noRd
check_settings <- function(settings, fit, call, round_count = 1) {
  is_unknown <- !rlang::names2(settings) %in% list_required_columns(fit)
  do.call(check_no_dots, c(settings[is_unknown], call = call))
  check_neutral(settings[["home"]], fit, call)
  for (name in names(settings)) {
    value <- settings[[name]]
    if (!is.atomic(value) || !length(value) %in% c(1, round_count) || anyNA(value)) {
      per_round_text <- if (round_count > 1) paste(", or one for each of", round_count, "rounds")
      abort_argument(value, paste0("one value", per_round_text), name, call)
    }
  }
  for (input in describe_inputs(fit)$inputs) {
    check_known_levels(settings[[input$column]], input, call)
  }
  settings
}

check_neutral <- function(home, fit, call) {
  if ("home" %in% describe_inputs(fit)$by_side && !isTRUE(all(home == 0))) {
    abort(
      c(
        "{.arg home} would apply to both sides of every match, so it can only be 0.",
        i = "Give the entrants a column {.field home}, or fixtures {.field first_home} and
             {.field second_home}."
      ),
      "argument", call
    )
  }
}

#' An argument has no rows for the error to point to
#' @noRd
check_known_levels <- function(values, input, call) {
  if (input$type == "level" && !is.null(values)) {
    with_source_rows(integer(), encode_levels(values, input, call))
  }
}

#' Entrants have no sides, so the error suggests passing a missing category as an argument
#' @noRd
check_levels_present <- function(fit, column_names, call) {
  for (input in describe_inputs(fit)$inputs) {
    if (input$type == "level" && !input$column %in% c(column_names, names(fit$model$fill))) {
      abort(
        c(
          "The model needs {.field {input$column}}, which is missing.",
          i = "Give it as an argument, such as
               {.code {input$column} = {dQuote(input$levels[1], FALSE)}}."
        ),
        "column", call
      )
    }
  }
}
