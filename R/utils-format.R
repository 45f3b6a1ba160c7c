# Models and fits print as lines of text, most of which start with a label ten characters wide.

#' Write `lines`, wrapping those wider than the console with a hanging indent
#' @noRd
print_lines <- function(x, lines) {
  width <- getOption("width")
  wrap_line <- function(line) {
    if (nchar(line, "width") <= width) {
      return(line)
    }
    indent <- max(attr(regexpr("^(\\w+:)? +", line), "match.length"), 0)
    strwrap(substring(line, indent + 1), width - indent,
      initial = substr(line, 1, indent), prefix = strrep(" ", indent)
    )
  }
  writeLines(as.character(unlist(lapply(lines, wrap_line))))
  invisible(x)
}

format_period <- function(time_range) {
  if (!is.null(time_range)) paste("Period:  ", paste(trimws(format(time_range)), collapse = " to "))
}

format_count <- function(count, singular, plural = paste0(singular, "s")) {
  paste(format(count, big.mark = ",", scientific = FALSE), if (count == 1) singular else plural)
}

format_number <- function(x) trimws(formatC(x, digits = 3, format = "fg"))
