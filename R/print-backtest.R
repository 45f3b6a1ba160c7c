#' @export
print.skillcast_backtest <- function(x, ...) {
  print_table(x[order(names(x) == "row")], ...)
  excluded_count <- length(unique(attr(x, "excluded")$row))
  print_lines(x, c(
    if (excluded_count > 0) {
      paste0("Left out ", format_count(excluded_count, "row"), ': attr(x, "excluded") says why.')
    },
    "Next: summary() scores the models, and autoplot() draws them."
  ))
}
