# "Clay" and "clay " as two levels would split the data of one. They raise an error only in
# columns that the model reads.

#' Keys that are equal for levels that differ only in case or spacing
#' @noRd
compute_level_keys <- function(levels) {
  stringi::stri_replace_all_regex(stringi::stri_trans_tolower(clean_text(levels)), "\\s", "")
}

#' Raise an error for levels that differ only in case or spacing
#'
#' @param data A table of results, with all the rows that the model will read.
#' @param columns The covariates that the model reads. A by-side pair is one covariate, and any that
#'   is absent or is not text is skipped.
#' @noRd
check_level_spellings <- function(data, columns, call) {
  if ("level_spelling" %in% get_allowed(data)) {
    return(invisible())
  }
  for (column in setdiff(columns, list_competitor_columns(data))) {
    names <- intersect(paste0(c("", get_side_prefixes(2)), column), names(data))
    values <- Filter(is_text, as.list(data)[names])
    levels <- list_distinct(as.character(unlist(lapply(values, list_distinct_text))))
    levels <- levels[!is.na(levels) & validEnc(levels)]
    keys <- compute_level_keys(levels)
    if (!anyDuplicated(keys)) next
    check_rows(
      Reduce(`|`, lapply(values, `%in%`, levels[duplicated(keys)])),
      "{.field {column}} has levels that differ only in case or spacing:
       {.val {levels[keys == keys[anyDuplicated(keys)]]}}.",
      "level",
      hint = paste(
        "Give each level one spelling.",
        format_allow_hint("they are different levels", "level_spelling", get_data_kind(data))
      ),
      call = call
    )
  }
}
