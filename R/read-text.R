# A text file as a grid: its `cells`, as a list of character columns; its `kind`, the delimiter; and
# the `widths` of its rows, in cells.

# ICU and R both store a string's length in 32 bits, and decoding can triple it.
max_text_bytes <- 6e8

read_text_grid <- function(path, delimiter, encoding) {
  text <- decode_file(path, encoding)
  delimiter <- delimiter %||% select_delimiter(text)
  widths <- count_line_cells(text, delimiter)
  if (max(widths) * as.double(length(widths)) > max_text_bytes) {
    problem <- "Line {which.max(widths)} has {max(widths)} cells, too many for a file this long."
    abort(c(problem, i = "Correct that line, or split the file."), "too_large")
  }
  cells <- tryCatch(
    with_warnings_as_errors(split_cells(text, delimiter, max(widths))),
    skillcast_error = function(error) abort_quotes(parent = error)
  )
  line_counts <- count_row_lines(cells, widths, delimiter)
  first_lines <- cumsum(line_counts) - line_counts + 1L
  list(
    cells = cells, kind = delimiter,
    widths = widths[first_lines] + (line_counts > 1) * length(cells)
  )
}

#' The file as one UTF-8 string, with line feeds between its lines
#' @noRd
decode_file <- function(path, encoding) {
  size <- file.size(path)
  if (size > max_text_bytes) {
    hint <- "Split it into several files, or read it with {.fn data.table::fread}."
    abort(c("The file is over {max_text_bytes / 1e6} MB.", i = hint), "too_large")
  }
  if (size == 0) abort("The file is empty.", "empty")
  bytes <- with_warnings_as_errors(readBin(path, "raw", size))
  is_detected <- is.null(encoding) && !stringi::stri_enc_isutf8(bytes)
  if (is_detected) encoding <- stringi::stri_enc_detect(utils::head(bytes, 16e6))[[1]]$Encoding[1]
  encoding <- encoding %||% "UTF-8"
  text <- tryCatch(
    with_warnings_as_errors(stringi::stri_encode(bytes, encoding, "UTF-8")),
    skillcast_error = function(error) {
      hint <- "Give its {.arg encoding}, such as {.val windows-1252}, or save it as CSV in UTF-8."
      abort(c("The file is not text in the encoding {.val {encoding}}.", i = hint), "encoding")
    }
  )
  if (is_detected && !startsWith(encoding, "UTF")) {
    hint <- "If accents look wrong, give its {.arg encoding}."
    inform(c("Read {.file {path}} as {.val {encoding}}.", i = hint), "encoding")
  }
  text <- gsub("\r\n?", "\n", text, perl = TRUE, useBytes = TRUE)
  text <- gsub("\ufeff", "", text, perl = TRUE, useBytes = TRUE)
  Encoding(text) <- "UTF-8"
  text
}

#' An upper bound on the number of cells in each line, as quoted delimiters count too
#' @noRd
count_line_cells <- function(text, delimiter) {
  bytes <- charToRaw(text)
  line_ends <- c(grepRaw("\n", bytes, fixed = TRUE, all = TRUE), length(bytes))
  diff(c(0L, findInterval(line_ends, grepRaw(delimiter, bytes, fixed = TRUE, all = TRUE)))) + 1L
}

#' @param column_count At least the number of cells in the widest row. Before data.table 1.16, the
#'   only way to give it to fread() is as a header.
#' @noRd
split_cells <- function(text, delimiter, column_count) {
  header <- paste0("V", seq_len(max(column_count, 2)), collapse = delimiter)
  # Without a quoted last row, fread() ignores an unclosed quotation mark and final blank lines.
  footer <- paste0("\"\"", delimiter, "\"\"\n")
  cells <- data.table::fread(
    text = stringi::stri_join(header, text, footer, sep = "\n"), sep = delimiter,
    dec = if (delimiter == ".") "," else ".", header = TRUE, skip = 0, fill = TRUE,
    colClasses = "character", na.strings = NULL, encoding = "UTF-8", data.table = FALSE,
    showProgress = FALSE, nThread = 1
  )
  lapply(unname(as.list(cells)), utils::head, -1)
}

#' The number of lines in each row; an error if a line is lost or a cell contains a whole row
#' @param widths The result of `count_line_cells()`.
#' @noRd
count_row_lines <- function(cells, widths, delimiter) {
  line_counts <- rep(1L, length(cells[[1]]))
  if (length(line_counts) == length(widths)) {
    return(line_counts)
  }
  delimiters_per_row <- stats::median(c(widths[widths > 1], 2)) - 1
  is_merged <- logical(length(line_counts))
  for (column in cells) {
    rows <- which(grepl("\n", column, fixed = TRUE, useBytes = TRUE))
    line_counts[rows] <- line_counts[rows] + stringi::stri_count_fixed(column[rows], "\n")
    delimiter_counts <- stringi::stri_count_fixed(column[rows], delimiter)
    is_merged[rows[delimiter_counts >= delimiters_per_row]] <- TRUE
  }
  if (any(is_merged)) abort_quotes(line = sum(line_counts[seq_len(which.max(is_merged) - 1)]) + 1)
  if (sum(line_counts) != length(widths)) abort_quotes()
  line_counts
}

abort_quotes <- function(line = NULL, parent = NULL) {
  abort(
    c(
      "The rows cannot be parsed, because a quotation mark is unclosed or misplaced.",
      x = if (!is.null(line)) "See line {line}.",
      i = "Put the whole cell in quotation marks, and double any that are inside it."
    ),
    "file",
    parent = parent
  )
}
