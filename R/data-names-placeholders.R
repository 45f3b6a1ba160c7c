# Placeholders for a name that is absent or not yet known. Rated as a competitor, one would link
# all its opponents.

placeholder_pattern <- paste0(
  "^[[(<*-]* ?(",
  "(bye|tb[acd]|t[.]b[.][acd][.]?)( ?#?[0-9]+)?|to be (confirmed|decided|determined|announced)|",
  "[?]+|-+|\u2013|\u2014|#?n/a|unknown|walkover|w/o|forfeit|no opponent|draw|drawn|tie|tied|",
  "(winner|loser) (of .+|(match|game|qf|sf|group) ?[0-9a-h]{1,3})",
  ") ?[])>*-]*$"
)

find_placeholders <- function(names) {
  names[grepl(placeholder_pattern, names, ignore.case = TRUE, perl = TRUE)]
}

check_no_placeholders <- function(table, competitors, call) {
  members <- as.list(table)[list_competitor_columns(table)]
  competitors <- competitors %||% unlist(lapply(members, list_distinct), use.names = FALSE)
  placeholders <- find_placeholders(list_distinct(competitors))
  if (length(placeholders) > 0) {
    check_rows(
      Reduce(`|`, lapply(members, `%in%`, placeholders)),
      "{.val {utils::head(placeholders, 5)}} would be rated as {?a competitor/competitors}.",
      "placeholder",
      hint = paste(
        "Drop those rows, or fill in the names.",
        format_allow_hint("the names are real", "placeholder", get_data_kind(table))
      ),
      call = call
    )
  }
}

#' @param unseen The names in a forecast that are not in the fit.
#' @noRd
check_no_unseen_placeholders <- function(unseen, call) {
  placeholders <- find_placeholders(unseen)
  if (length(placeholders) > 0) {
    abort(
      c(
        "{.val {utils::head(placeholders, 5)}} {?is not a competitor/are not competitors}.",
        i = "Drop those rows, or fill in the names. A real newcomer has the same forecast under
             any other new name."
      ),
      "placeholder", call
    )
  }
}
