# A covariate that differs by side is a pair of columns, such as `first_age` and `second_age`.

get_side_prefixes <- function(side_count) if (side_count == 2) c("first_", "second_") else ""

#' One side's view of a table: `first_x` or `second_x` is `x`, and shared columns stay as they are
#' @noRd
get_side_view <- function(data, side) {
  columns <- as.list(data)
  paired <- list_paired_columns(data)
  columns[paired] <- columns[paste0(side, "_", paired, recycle0 = TRUE)]
  columns
}

#' Every side also has its `.size`, and a `.level` of 1, for the intercept of scores
#' @noRd
get_side_views <- function(data, side_count = 2) {
  views <- list(as.list(data))
  if (side_count == 2) views <- lapply(match_sides, get_side_view, data = data)
  ones <- rep(1, NROW(data[[1]]))
  Map(function(view, side) {
    has_partners <- length(list_member_columns(data, side)) > 1
    c(view, list(.level = ones, .size = if (has_partners) count_members(data, side) else ones))
  }, views, select_side_names(entries = side_count == 1))
}

list_paired_columns <- function(data) {
  stems <- substring(names(data)[startsWith(names(data), "first_")], nchar("first_") + 1)
  stems[paste0("second_", stems, recycle0 = TRUE) %in% names(data)]
}

#' The number of members of a side, in each row
#' @noRd
count_members <- function(data, side) {
  partners <- as.list(data)[list_member_columns(data, side)[-1]]
  Reduce(function(count, names) count + !is.na(names), partners, rep(1, NROW(data[[1]])))
}

#' Whether some match has sides of different sizes, or some race has entries of different sizes
#' @noRd
has_uneven_sides <- function(data) {
  sides <- get_side_names(data)
  if (length(list_competitor_columns(data)) == length(sides)) {
    return(FALSE)
  }
  sizes <- count_members(data, sides[1])
  others <- if (length(sides) == 2) count_members(data, "second")
  any(sizes != others %||% sizes[match_values(data$event, data$event)])
}

has_home <- function(data) {
  "home" %in% list_paired_columns(data) &&
    !identical(as.vector(data[["first_home"]]), as.vector(data[["second_home"]]))
}

#' One name for each side, which is the same in any order of its members
#' @noRd
label_sides <- function(data, side = "competitor") {
  members <- as.list(data)[list_member_columns(data, side)]
  if (length(members) == 1) {
    return(members[[1]])
  }
  build_label <- function(...) {
    paste(sort(c(...), method = "radix"), collapse = team_label_separator)
  }
  as.character(do.call(Map, c(build_label, unname(members))))
}

# The separator of a team's members in the output of a simulation.
team_label_separator <- " / "
