#' Read results from CSV, TSV or Excel files
#'
#' Reads a table as people save it, and gives it typed columns for [as_matches()], [as_scores()] or
#' [as_races()]. Where a file can be read in two ways, the error names the argument that decides.
#'
#' @section Rows:
#' Every row below the header is kept, except blank ones and repeats of the header. A short row is
#' filled with `NA`. A title above the header, and notes of one cell below the table, are omitted
#' with a message. A row of text with more cells than the header is an error, because its cells may
#' have shifted; so is an unclosed quotation mark that merges rows, and a second table with
#' other column names below the first.
#'
#' @section Columns:
#' A column is numbers, `TRUE` and `FALSE`, or dates if all its cells are. A blank is `NA`, and in
#' such columns so are `NA`, `N/A`, `NULL`, `-` and errors such as `#N/A`. Any other column is text,
#' as written, less spaces at either end. Accents and no-break spaces are as in [as_matches()].
#'
#' So the name `NA` is kept, as are ids such as `007` and those of over
#' 15 digits, and ids such as `1.10` in a column such as `winner`, `player` or `id`.
#' In a column such as `date`, `20180115` and Excel's day number `43115` are dates,
#' and `13.1`, which lacks its year, is text.
#'
#' A column with no name is called `column_3` and so on, or dropped if it is empty. Several files
#' or sheets are joined by column name, whatever its case and spacing, with `NA` where one lacks a
#' column.
#'
#' @section From a file to a ranking:
#' It takes four calls: read, convert, fit and rank. These convert some well-known sources.
#'
#' | Source | Conversion |
#' |---|---|
#' | football-data.co.uk | `as_matches(results)` |
#' | International football, with `home_team` and `neutral` | `as_matches(results)` |
#' | Chess games, with `white`, `black` and `result` | `as_matches(results)` |
#' | FiveThirtyEight's NBA games | `as_matches(results, home = "first")` |
#' | tennis-data.co.uk | `as_tennis_matches(results)` |
#' | Ergast's Formula 1 results, joined into one table | `as_races(results)` |
#'
#' @param path A character vector: one file or several. Those ending in `.xlsx`, `.xlsm` or `.xls`
#'   are workbooks, which need the readxl package. The rest are text, of up to 600 MB each.
#' @param ... Must be empty: name every argument after `path`.
#' @param sheet `NULL`, or the names or numbers of the sheets to read. It is needed if several
#'   sheets contain tables.
#' @param skip `NULL`, or a whole number: how many rows are above the header.
#' @param delimiter `NULL`, or the one character between cells. Commas, semicolons, tabs and `|`
#'   need no argument.
#' @param decimal `NULL`, `"."` or `","`: the decimal mark. It is needed if no number shows whether
#'   `1,234` is above a thousand or below two.
#' @param encoding `NULL`, or a string such as `"windows-1250"`. With `NULL`, valid UTF-8 is read
#'   as such. Otherwise ICU detects it from the first 16 MB, with a message unless it finds Unicode.
#' @param time_format `NULL`, or a string: the order of dates (`"dmy"`, `"mdy"` or `"ymd"`), or a
#'   [strptime()] format. It is needed if the dates fit several orders.
#' @param text `NULL`, or a character vector of columns to keep as written, such as ids like `1.10`.
#' @returns A data frame.
#' @seealso [diagnose_results()], to check what was read.
#' @examples
#' path <- tempfile(fileext = ".csv")
#' writeLines(con = path, c(
#'   "Sunday league, spring 2024",
#'   "Date;Home team;Away team;Home goals;Away goals;Odds",
#'   "10.03.2024;Leeds;York;2;0;1,75",
#'   "17.03.2024;York;Hull;1;1;2,4",
#'   "24.03.2024;Hull;Leeds;1;3"
#' ))
#'
#' results <- read_results(path)
#' matches <- as_matches(results)
#' fitted <- fit(model_gp(), matches)
#' rank_competitors(fitted)
#' @export
read_results <- function(path, ..., sheet = NULL, skip = NULL, delimiter = NULL, decimal = NULL,
                         encoding = NULL, time_format = NULL, text = NULL) {
  call <- rlang::current_env()
  check_no_dots(...)
  check_paths(path, call)
  is_workbook <- grepl("[.]xls[xm]?$", path, ignore.case = TRUE)
  check_file_options(is_workbook, sheet, delimiter, encoding, call)
  if (!is.null(skip)) check_count(skip, min = 0)
  if (!is.null(decimal)) check_choice(decimal, c(".", ","))
  if (!is.null(time_format)) check_time_format(time_format, call)
  if (!is.null(text)) check_strings(text)

  read_file <- function(path, is_workbook) {
    grids <- if (is_workbook) {
      read_sheet_grids(path, sheet, decimal %||% ".")
    } else {
      list(read_text_grid(path, delimiter, encoding))
    }
    lapply(grids, function(grid) {
      raw <- extract_columns(grid, skip, path)
      typed <- parse_columns(raw[!names(raw) %in% text], grid$kind, decimal, time_format)
      list(raw = raw, typed = typed)
    })
  }
  tables <- Map(function(path, is_workbook) {
    with_file_context(path, read_file(path, is_workbook), call)
  }, path, is_workbook)
  results <- join_tables(unlist(unname(tables), recursive = FALSE))
  check_columns(results, text, "path", call)
  results
}

check_paths <- function(path, call) {
  if (!is.character(path) || length(path) == 0 || anyNA(path)) {
    abort_argument(path, "the paths of one or more files", "path", call)
  }
  missing_paths <- path[!utils::file_test("-f", path)]
  if (length(missing_paths) > 0) abort("There is no file {.file {missing_paths[1]}}.", "file", call)
  duplicate_paths <- path[duplicated(normalizePath(path))]
  if (length(duplicate_paths) > 0) {
    abort("{.arg path} lists {.file {duplicate_paths[1]}} twice.", "argument", call)
  }
}

check_file_options <- function(is_workbook, sheet, delimiter, encoding, call) {
  if (!is.null(sheet)) check_sheets(sheet, call)
  if (!is.null(encoding)) check_string(encoding, call = call)
  if (!is.null(delimiter) && !(rlang::is_string(delimiter) && grepl("^[\t -!#-~]$", delimiter))) {
    abort_argument(delimiter, "one character", "delimiter", call)
  }
  is_supplied <- lengths(list(sheet = sheet, delimiter = delimiter, encoding = encoding)) > 0
  is_unused <- is_supplied & c(!any(is_workbook), all(is_workbook), all(is_workbook))
  if (any(is_unused)) {
    problem <- "{.arg {names(which(is_unused))}} cannot be used with this kind of file."
    abort(problem, "argument", call)
  }
}

#' Add `path` to an error's message, keeping its class
#' @noRd
with_file_context <- function(path, code, call) {
  tryCatch(code, skillcast_error = function(error) {
    error$body <- c(error$body, i = cli::format_inline("The file is {.file {path}}."))
    error$call <- rlang::frame_call(call)
    rlang::cnd_signal(error)
  })
}

#' @param tables Each table's columns, as `raw` text and `typed`.
#' @noRd
join_tables <- function(tables) {
  if (length(tables) > 1) tables <- merge_column_names(tables)
  row_counts <- vapply(tables, function(table) length(table$raw[[1]]), integer(1))
  column_names <- unique(unlist(lapply(tables, function(table) names(table$raw))))
  columns <- lapply(rlang::set_names(column_names), function(name) {
    raw <- lapply(tables, function(table) table$raw[[name]])
    typed <- Map(`%||%`, lapply(tables, function(table) table$typed[[name]]), raw)
    join_column(typed, raw, row_counts)
  })
  new_table(columns, sum(row_counts))
}

#' Give `Home team` and `HomeTeam` the first file's spelling, unless one file has both
#' @noRd
merge_column_names <- function(tables) {
  compute_keys <- function(names) gsub("_", "", compute_level_keys(names), fixed = TRUE)
  names <- lapply(tables, function(table) names(table$raw))
  ambiguous_keys <- unlist(
    lapply(lapply(names, compute_keys), function(keys) keys[duplicated(keys)])
  )
  spellings <- unlist(names)
  rename_columns <- function(columns) {
    keys <- compute_keys(names(columns))
    unified <- spellings[match(keys, compute_keys(spellings))]
    rlang::set_names(columns, ifelse(keys %in% ambiguous_keys, names(columns), unified))
  }
  lapply(tables, lapply, rename_columns)
}

#' One column from its values in each table: as text, unless they agree on its type
#' @noRd
join_column <- function(typed, raw, row_counts) {
  if (length(typed) == 1) {
    return(typed[[1]])
  }
  has_values <- !vapply(typed, function(x) all(is.na(x)), logical(1))
  is_every_column <- function(predicate) all(vapply(typed[has_values], predicate, logical(1)))
  if (is_every_column(lubridate::is.instant) && !is_every_column(lubridate::is.Date)) {
    typed[has_values] <- lapply(typed[has_values], lubridate::as_datetime)
  }
  if (!is_every_column(is.numeric) && !is_every_column(is.logical) &&
    !is_every_column(lubridate::is.instant)) {
    typed <- raw
    has_values <- lengths(raw) > 0
  }
  missing_value <- c(typed[has_values], NA)[[1]][NA_integer_]
  typed[!has_values] <- lapply(row_counts[!has_values], rep, x = missing_value)
  do.call(c, typed)
}
