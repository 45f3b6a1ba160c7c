# The path of a temporary file that holds `lines`.
write_temp_file <- function(lines, encoding = "UTF-8", end = "\n", envir = parent.frame()) {
  path <- withr::local_tempfile(fileext = ".csv", .local_envir = envir)
  text <- enc2utf8(paste0(lines, end, collapse = ""))
  writeBin(iconv(text, "UTF-8", encoding, toRaw = TRUE)[[1]], path)
  path
}

read_temp_file <- function(lines, ...) read_results(write_temp_file(lines), ...)

read_temp_matches <- function(lines, ...) muffle_messages(as_matches(read_temp_file(lines), ...))

# The path of a temporary workbook. `...` goes to `openxlsx::write.xlsx()`.
write_temp_workbook <- function(sheets, ..., envir = parent.frame()) {
  testthat::skip_if_not_installed("openxlsx")
  testthat::skip_if_not_installed("readxl")
  path <- withr::local_tempfile(fileext = ".xlsx", .local_envir = envir)
  openxlsx::write.xlsx(sheets, path, ...)
  path
}

league_lines <- c(
  "date,home,away,home_goals,away_goals,odds",
  "2024-03-02,K\u00f6ln,M\u00e1laga,2,0,1.75",
  "2024-03-16,M\u00e1laga,NA,1,1,2.4",
  "2024-03-23,007,K\u00f6ln,0,3,"
)

league_table <- data.frame(
  date = as.Date(c("2024-03-02", "2024-03-16", "2024-03-23")),
  home = c("K\u00f6ln", "M\u00e1laga", "007"), away = c("M\u00e1laga", "NA", "K\u00f6ln"),
  home_goals = c(2L, 1L, 0L), away_goals = c(0L, 1L, 3L), odds = c(1.75, 2.4, NA)
)
