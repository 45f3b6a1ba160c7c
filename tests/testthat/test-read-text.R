test_that("delimiters, titles, blank rows and line endings do not change the table", {
  semicolons <- chartr(",.", ";,", league_lines)
  forms <- list(
    clean = league_lines, semicolons = semicolons, tabs = chartr(",", "\t", league_lines),
    bars = chartr(",", "|", league_lines), spaced = gsub(",", " , ", league_lines),
    quoted = paste0("\"", gsub(",", "\",\"", league_lines), "\""),
    marked = c(paste0("\ufeff", league_lines[1]), league_lines[-1]),
    titled = c("Results, spring", "Exported, 2024-04-01", "", semicolons),
    declared = c("sep=;", semicolons), noted = c(league_lines, "", "Source: the club"),
    blank = c("", league_lines[1:2], "", ",,,,,", "  ", league_lines[3:4], "", ""),
    ragged = paste0(sub(",$", "", league_lines), c("", ",,,", ",", "")),
    joined = c(league_lines[1:2], league_lines[-2])
  )
  for (form in names(forms)) {
    expect_identical(muffle_messages(read_temp_file(forms[[form]])), league_table, info = form)
  }
  for (end in c("\r\n", "\r")) {
    expect_identical(read_results(write_temp_file(league_lines, end = end)), league_table)
  }
  unterminated_path <- write_temp_file(paste(league_lines, collapse = "\n"), end = "")
  expect_identical(read_results(unterminated_path), league_table)
})

test_that("UTF-16 and Windows encodings are read, and a guessed encoding is reported", {
  for (encoding in c("UTF-16LE", "UTF-16BE")) {
    path <- write_temp_file(c(paste0("\ufeff", league_lines[1]), league_lines[-1]), encoding)
    expect_identical(expect_silent(read_results(path)), league_table)
  }
  path <- write_temp_file(league_lines, "CP1252")
  expect_message(results <- read_results(path), class = "skillcast_message_encoding")
  expect_identical(results, league_table)
  expect_error(read_results(path, encoding = "UTF-8"), class = "skillcast_error_encoding")
  polish <- write_temp_file(c("winner,loser", "\u0141\u0105ka,Bo"), "CP1250")
  expect_identical(read_results(polish, encoding = "windows-1250")$winner, "\u0141\u0105ka")
})

test_that("no row is lost after a short or long row at any position", {
  lines <- c("id,a,b", paste0(1:30000, ",x,y"))
  lines[c(3, 20001, 25003)] <- c("2,x", "20000", "25002,x,y,,,,")
  results <- read_temp_file(lines)
  expect_identical(results$id, 1:30000)
  expect_identical(which(is.na(results$b)), c(2L, 20000L))
  lines[25003] <- "25002,Ash, Ana,y"
  expect_row_error(read_temp_file(lines), "file", 25003)
})

test_that("quoted cells and stray quotation marks are preserved", {
  results <- read_temp_file(c(
    "name,note,n", "\"Ash, Ana\",\"said \"\"no\"\"\",1", "Ron \"Ace\" Bell,5'11\",2",
    "Cy,\"two", "lines\",3", "Di,6'1\",4"
  ))
  expect_identical(results$name, c("Ash, Ana", "Ron \"Ace\" Bell", "Cy", "Di"))
  expect_identical(results$note, c("said \"no\"", "5'11\"", "two\nlines", "6'1\""))
})

test_that("an unclosed quotation mark never merges rows silently", {
  rows <- paste0("p", 1:300, ",q,", 1:300)
  for (opened in c(1, 150, 300)) {
    for (closed in c(NA, opened + 1, 299)) {
      lines <- replace(rows, opened, paste0("\"", rows[opened]))
      if (closed %in% 1:300) lines[closed] <- sub(",", "\",", lines[closed])
      results <- tryCatch(
        read_temp_file(c("a,b,n", lines)), skillcast_error_file = function(e) NULL
      )
      expect_true(is.null(results) || identical(results$n, 1:300))
    }
  }
})

test_that("a file with no table raises an error that names the file", {
  for (lines in list("", "a,b", c("a b", "1 2"))) {
    expect_error(read_temp_file(lines), "[.]csv", class = "skillcast_error_empty")
  }
  expect_identical(read_temp_file(c("a b", "1 2"), delimiter = " "), data.frame(a = 1L, b = 2L))
  oversized <- c(rep("a,b", 3e4), strrep(",", 3e4))
  expect_error(read_temp_file(oversized), "30001", class = "skillcast_error_too_large")
})

test_that("valid UTF-8 is read as UTF-8, and a final CP1252 byte is not", {
  inns <- c("The Red Lion", "The Rose and Crown", "The Coach and Horses", "The Station Inn")
  lines <- c("winner,loser", paste0(inns, ",", c("The Anchor", "The Caf\u00e9")))
  expect_identical(expect_silent(read_temp_file(lines))$loser[2], "The Caf\u00e9")
  unterminated_path <- write_temp_file("winner,loser\nAna,Jos\u00e9", "CP1252", end = "")
  expect_identical(muffle_messages(read_results(unterminated_path))$loser, "Jos\u00e9")
})

test_that("short rows and titles do not change the selected delimiter", {
  rows <- c("Ash, Ana;Bell, Bo;1,5", "Bell, Bo;Cole, Cy;2,5;wet", "Cole, Cy;Ash, Ana;3,5")
  for (delimiter in c(";", "\t")) {
    lines <- chartr(";", delimiter, c("Results, spring 2024", "winner;loser;odds;note", rows))
    expect_identical(muffle_messages(read_temp_file(lines))$odds, c(1.5, 2.5, 3.5))
  }
})

test_that("an unpaired quotation mark in a title does not change the selected delimiter", {
  lines <- c("Results, spring", "12\" Cup", "winner;loser;odds, mean", "Ana;Bo;1,5", "Bo;Cy;2,5")
  expect_identical(muffle_messages(read_temp_file(lines))[["odds, mean"]], c(1.5, 2.5))
})
