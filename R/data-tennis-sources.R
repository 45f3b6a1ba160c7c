# Which files hold each tour's seasons, and where they come from.

get_tennis_source <- function(tour) {
  directory <- paste0("tennis_", tour)
  # Sackmann's repositories are reported withdrawn, and no copy of the WTA's is verified.
  urls <- list(
    atp = build_github_url("Kadantte/tennis_atp", "50556f555d80b35cb388fc877b95692bfcb01845")
  )
  new_data_source(tour, directory, read_tennis_columns,
    url = urls[[tour]],
    credit = paste0("Jeff Sackmann / Tennis Abstract, https://github.com/JeffSackmann/", directory),
    licence = "CC BY-NC-SA 4.0 (give credit, no commercial use, share alike)"
  )
}

# The last season at the default ATP address, which holds it up to May.
last_pinned_season <- 2026

tennis_seasons <- 1968:2100

tennis_series <- data.frame(
  tour = c("atp", "atp", "atp", "wta", "wta"),
  level = c("tour", "challenger", "futures", "tour", "challenger"),
  infix = c("", "qual_chall_", "futures_", "", "qual_itf_"),
  from = c(1968, 1978, 1991, 1968, 1968)
)

#' The files that hold these seasons, highest level first and then newest first
#' @noRd
list_tennis_files <- function(years, tour, levels, call) {
  series <- tennis_series[tennis_series$tour == tour, ]
  requested <- series[series$level %in% levels, ]
  seasons <- sort(unique(as.integer(years)), decreasing = TRUE)
  files <- requested[rep(seq_len(nrow(requested)), each = length(seasons)), ]
  files$season <- rep(seasons, nrow(requested))
  files <- files[files$season >= files$from, ]
  if (nrow(files) == 0) {
    abort(
      c(
        "There are no {toupper(tour)} results for these {.arg years} and {.arg levels}.",
        i = "There is {paste(quote_text(series$level), 'from', series$from)}."
      ),
      "argument", call
    )
  }
  files$name <- paste0(tour, "_matches_", files$infix, files$season, ".csv")
  files
}

#' The path to read for each of `files`, after any downloads
#' @param files A result of `list_tennis_files()`.
#' @noRd
fetch_tennis_files <- function(source, files, refresh, call) {
  is_needed <- isTRUE(refresh) | !file.exists(build_cache_paths(source, files$name))
  check_seasons_available(source, files[is_needed, ], call)
  paths <- fetch_cached_files(source, files$name, isTRUE(refresh), call)
  for (index in which(!is_needed)) {
    paths[index] <- resolve_season_path(source, files[index, ], is.null(refresh), call)
  }
  paths
}

#' Raise an error, before any download, for a season that `source` cannot have
#' @noRd
check_seasons_available <- function(source, files, call) {
  last_season <- if (is_pinned(source)) last_pinned_season else infer_season(Sys.Date())
  is_late <- files$season > last_season
  if (!any(is_late)) {
    return(invisible())
  }
  problem <- if (is_pinned(source)) {
    "The default ATP source ends in May {last_season}, but {.arg years} has {max(files$season)}."
  } else {
    "The latest season is {last_season}, but {.arg years} has {max(files$season)}."
  }
  abort_download(source, files$name[is_late], cli::format_inline(problem), call)
}

is_pinned <- function(source) is.null(source$mirror) && !is.null(source$url)
