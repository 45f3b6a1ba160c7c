# The sheets of a workbook as grids, with each cell written as a text file would have it.

check_sheets <- function(sheet, call) {
  if (!(is.character(sheet) || is.numeric(sheet)) || length(sheet) == 0 || anyDuplicated(sheet)) {
    abort_argument(sheet, "the names or numbers of different sheets", "sheet", call)
  }
}

read_sheet_grids <- function(path, sheet, decimal) {
  rlang::check_installed("readxl", "to read Excel files.")
  names <- with_warnings_as_errors(readxl::excel_sheets(path))
  requested <- if (is.numeric(sheet)) names[match(sheet, seq_along(names))] else sheet %||% names
  if (!all(requested %in% names)) {
    problem <- "There is no sheet {.val {sheet[!requested %in% names]}}."
    abort(c(problem, i = "The sheets are {.val {names}}."), "argument")
  }
  grids <- lapply(requested, read_sheet_grid, path = path, decimal = decimal)
  if (!is.null(sheet)) {
    return(grids)
  }
  has_table <- vapply(grids, function(grid) sum(count_filled_cells(grid$cells) > 1) > 1, logical(1))
  if (sum(has_table) > 1) {
    problem <- "Several sheets hold tables: {.val {names[has_table]}}."
    abort(c(problem, i = "Give {.arg sheet} the name of each one to read."), "sheet")
  }
  grids[which.max(has_table)]
}

read_sheet_grid <- function(sheet, path, decimal) {
  # Typing each cell, not each column, keeps the cells that differ from the rest of their column.
  cells <- with_warnings_as_errors(readxl::read_excel(path, sheet,
    range = readxl::cell_limits(c(1, 1), c(NA, NA)), col_names = FALSE, col_types = "list",
    progress = FALSE, .name_repair = "minimal"
  ))
  list(cells = unname(lapply(cells, format_sheet_cells, decimal)), kind = "workbook")
}

format_sheet_cells <- function(cells, decimal) {
  is_date <- vapply(cells, is.object, logical(1))
  is_number <- vapply(cells, is.double, logical(1)) & !is_date
  text <- character(length(cells))
  text[!is_date & !is_number] <- as.character(unlist(cells[!is_date & !is_number]))
  text[is_number] <- chartr(".", decimal, format_as_text(as.double(unlist(cells[is_number]))))
  seconds <- round(as.double(unlist(cells[is_date])))
  timestamps <- format(.POSIXct(seconds, "UTC"), "%Y-%m-%d %H:%M:%S")
  # Excel puts a bare time of day on the last day of 1899.
  text[is_date] <- sub("^1899-12-3[01] | 00:00:00$", "", timestamps)
  replace(text, is.na(text), "")
}
