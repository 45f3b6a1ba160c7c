# Finding the table in a grid of cells: its header, and the rows that are results.

#' The delimiter under which the start of `text` splits into the longest table
#'
#' A table is consecutive rows of several cells, so titles and decimal commas do not affect it.
#' fread() and vroom() guess from equal cell counts, which titles and short rows make unreliable.
#' @noRd
select_delimiter <- function(text) {
  lines <- stringi::stri_split_fixed(text, "\n", n = 1000, tokens_only = TRUE)[[1]]
  lines <- lines[stringi::stri_detect_regex(lines, "[^ ]")]
  # An unpaired quotation mark, as in 5'11", would merge the rows after it.
  quote <- if (sum(stringi::stri_count_fixed(lines, "\"")) %% 2 == 0) "\"" else ""
  count_table_rows <- function(delimiter) {
    connection <- textConnection(lines, encoding = "bytes")
    on.exit(close(connection))
    cell_counts <- utils::count.fields(connection, delimiter, quote, comment.char = "")
    runs <- rle(cell_counts[!is.na(cell_counts)] > 1)
    max(runs$lengths[runs$values], 0)
  }
  delimiters <- c("\t", ";", ",", "|")
  delimiters[which.max(vapply(delimiters, count_table_rows, double(1)))]
}

#' The table's columns as text, named by its header, with `NA` for a blank
#' @noRd
extract_columns <- function(grid, skip, path) {
  cells <- lapply(grid$cells, clean_cells, is_quoted = grid$kind != "workbook")
  cell_counts <- count_filled_cells(cells)
  header <- if (is.null(skip)) find_header(cells, cell_counts) else skip + 1
  header_cells <- get_row_cells(cells, header)
  is_data <- seq_along(cell_counts) > header & cell_counts > 0
  is_data[find_equal_rows(cells, header_cells)] <- FALSE
  footer_rows <- find_footer_rows(cells, cell_counts, is_data, cell_counts[header])
  is_data[footer_rows] <- FALSE
  if (!any(is_data)) abort("There are no rows below the header.", "empty")
  check_one_table(cells, cell_counts, is_data, header_cells)
  if (!is.null(grid$widths)) {
    extra_counts <- count_filled_cells(cells[-seq_len(grid$widths[header])])
    check_rows(is_data & extra_counts > 0, "Some rows have more cells than the header.", "file",
      hint = "Quote each cell that contains {.val {grid$kind}}, or add a column name."
    )
  }
  title_rows <- if (is.null(skip)) which(cell_counts[seq_len(header - 1)] > 0)
  inform_omitted_rows(cells, c(title_rows, footer_rows), path)

  rows <- which(is_data)
  columns <- lapply(cells, function(column) {
    column <- column[rows]
    column[!nzchar(column)] <- NA
    column
  })
  names(columns) <- make_column_names(header_cells, path)
  is_kept <- nzchar(header_cells)
  is_kept[!is_kept] <- !vapply(columns[!is_kept], function(column) all(is.na(column)), logical(1))
  columns[is_kept]
}

make_column_names <- function(header_cells, path) {
  is_unnamed <- !nzchar(header_cells)
  header_cells[is_unnamed] <- paste0("column_", which(is_unnamed))
  names <- make.unique(header_cells, "_")
  if (anyDuplicated(header_cells)) {
    problem <- "Column names repeat in {.file {path}}, so some are now
                {.val {names[names != header_cells]}}."
    hint <- "If those are a second table of results, move its rows below the first's."
    inform(c(problem, i = hint), "renamed")
  }
  names
}

#' @param is_quoted Whether quotation marks are still doubled, as fread() leaves them.
#' @noRd
clean_cells <- function(cells, is_quoted) {
  raw_values <- list_distinct(cells)
  text <- clean_text(raw_values)
  if (is_quoted) text <- gsub("\"\"", "\"", text, fixed = TRUE)
  if (identical(text, raw_values)) cells else text[match_values(cells, raw_values)]
}

count_filled_cells <- function(cells) Reduce(`+`, lapply(cells, nzchar), 0L)

get_row_cells <- function(cells, row) vapply(cells, `[`, character(1), row)

find_equal_rows <- function(cells, values) {
  rows <- seq_along(cells[[1]])
  for (j in seq_along(cells)) rows <- rows[which(cells[[j]][rows] == values[j])]
  rows
}

is_word <- function(text) grepl("\\p{L}", text, perl = TRUE) & !is_date_text(text)

is_numeric_text <- function(text) grepl("[0-9]", text) & !is_word(text)

#' The header is the first row with as many words as a row of the table has cells, or nearest that
#'
#' A title with commas can be as wide, so a row of standard column names takes priority.
#' @noRd
find_header <- function(cells, cell_counts) {
  rows <- utils::head(which(cell_counts > 1), 100)
  if (length(rows) == 0) {
    hint <- "If another character is between the cells, give it as {.arg delimiter}."
    abort(c("There is no table: no row has two cells.", i = hint), "empty")
  }
  top_cells <- lapply(cells, `[`, rows)
  median_count <- sort(cell_counts[rows])[length(rows) %/% 2 + 1]
  word_counts <- Reduce(`+`, lapply(top_cells, is_word))
  has_key <- function(key) {
    Reduce(`|`, lapply(top_cells, function(text) normalise_names(text) == key))
  }
  is_standard <- has_key("date") | (has_key("winner") & has_key("loser"))
  header <- rows[which.max(pmin(word_counts, median_count) + is_standard / 2)]
  # Wider standings further down must not turn the results above them into titles.
  is_earlier_header <- is_standard & word_counts == cell_counts[rows] &
    (rows + 1) %in% rows[rows < header]
  header <- min(header, rows[is_earlier_header])
  header_cells <- get_row_cells(cells, header)
  other_rows <- setdiff(rows, find_equal_rows(cells, header_cells))
  other_cells <- lapply(cells, `[`, other_rows)
  is_recurring <- as.logical(Map(`%in%`, header_cells, other_cells))[nzchar(header_cells)]
  is_data_like <- any(is_date_text(header_cells)) || max(word_counts) == 0 ||
    mean(is_recurring) >= 0.5
  is_alternative <- rows < header & cell_counts[rows] >= median_count & !is_standard[rows == header]
  if (is_data_like || any(is_alternative)) {
    abort(
      c(
        "The header is ambiguous. The most likely is row {header}: {.val {header_cells}}.",
        i = "Give the number of rows above the header as {.arg skip}, or add one if there is none."
      ),
      "header"
    )
  }
  header
}

#' Rows of one cell, such as a source or a rule, after the last row of a table of three columns
#' @noRd
find_footer_rows <- function(cells, cell_counts, is_data, width) {
  rows <- which(is_data & seq_along(is_data) > max(which(cell_counts > 1), 0))
  text <- do.call(paste0, lapply(cells, `[`, rows))
  if (isTRUE(width > 2) && !any(is_numeric_text(text))) rows else integer()
}

inform_omitted_rows <- function(cells, rows, path) {
  if (length(rows) > 0) {
    inform(
      c(
        "Omitted {length(rows)} row{?s} of titles or notes in {.file {path}}.",
        i = "Row {rows[1]} is {.val {Filter(nzchar, get_row_cells(cells, rows[1]))}}."
      ),
      "left_out"
    )
  }
}
