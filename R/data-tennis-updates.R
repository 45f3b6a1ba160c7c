# A cached partial season is checked for later matches. Nothing shows whether the package or the
# user wrote a cached file, so a newer copy is saved beside it, never over it.

# Every commit that a release has pinned holds the earlier seasons in full.
first_partial_pinned_season <- 2024

#' The path to read for a cached season: its file, or a copy with later matches
#' @param file One row of `list_tennis_files()`.
#' @param may_download Whether a partial season may be checked against `source`.
#' @noRd
resolve_season_path <- function(source, file, may_download, call) {
  path <- build_cache_paths(source, file$name)
  update_path <- paste0(path, companion_suffixes[["update"]])
  select_path <- function() {
    use_update <- file.exists(update_path) &&
      compare_coverage(read_coverage(update_path, call), read_coverage(path, call)) > 0
    if (use_update) update_path else path
  }
  current_path <- select_path()
  written_at <- max(file.mtime(c(path, update_path)), na.rm = TRUE)
  if (!may_download || !is_partial_season(current_path, file$season, written_at, call)) {
    return(current_path)
  }
  is_due <- record_daily_check(path, written_at)
  if (is_due || is_directory_mirror(source)) {
    update_partial_season(source, file, current_path, update_path, report_failure = is_due, call)
  }
  select_path()
}

#' @param written_at When the season was last copied from a source.
#' @noRd
is_partial_season <- function(path, season, written_at, call) {
  written_on <- as.Date(written_at)
  was_written_in_season <- season %in% c(data.table::year(written_on), infer_season(written_on))
  # A pinned commit gives the same partial season however late it is downloaded.
  was_written_in_season || (
    season >= first_partial_pinned_season &&
      read_coverage(path, call)$last_date < as.Date(paste0(season, "-10-15"))
  )
}

#' Whether a day has passed since `written_at` and since the last check; if so, record a check
#' @noRd
record_daily_check <- function(path, written_at) {
  stamp_path <- paste0(path, companion_suffixes[["checked"]])
  checked_at <- max(written_at, file.mtime(stamp_path), na.rm = TRUE)
  # A read-only cache could not store the download either.
  difftime(Sys.time(), checked_at, units = "days") >= 1 &&
    file.create(stamp_path, showWarnings = FALSE)
}

#' Save the source's copy at `update_path`, unless it has less than `current_path`. Never fails.
#' @noRd
update_partial_season <- function(source, file, current_path, update_path, report_failure, call) {
  coverage <- read_coverage(current_path, call)
  verify_coverage <- function(path) {
    if (compare_coverage(read_coverage(path, call), coverage) < 0) {
      abort("The source has fewer matches than the cache.", "download", call = NULL)
    }
  }
  reasons <- if (is_pinned(source) && file$season > last_pinned_season) {
    paste0("The default ATP source ends in May ", last_pinned_season, ".")
  } else {
    download_from_origins(source, file$name, update_path, verify_coverage)
  }
  if (is.null(reasons)) {
    if (compare_coverage(read_coverage(update_path, call), coverage) > 0) {
      inform_download(source, "Downloaded later matches to {.file {update_path}}.")
    }
  } else if (report_failure) {
    inform(
      c(
        "Cannot update {.file {file$name}}, whose last tournament starts on {coverage$last_date}.",
        list_reasons(reasons),
        i = "The cached matches are used. Give a {.arg mirror} with later ones, or
             {.code refresh = FALSE} to skip this check."
      ),
      "download"
    )
  }
}

read_coverage <- function(path, call) {
  dates <- read_cached_file(path, read_tennis_columns, call)$tourney_date
  list(last_date = max(dates), row_count = length(dates))
}

#' Positive if `x` ends later than `y`, or on the same date with more rows; 0 if they are equal
#' @noRd
compare_coverage <- function(x, y) {
  day_difference <- as.double(x$last_date - y$last_date)
  if (day_difference == 0) x$row_count - y$row_count else day_difference
}
