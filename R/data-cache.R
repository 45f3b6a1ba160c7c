# The public data sets are read from a cache directory, and downloaded into it when it lacks them.

dataset_names <- c("atp", "wta", "skating")

# The files that the package writes beside a cached file: a later copy, and the time of a check.
companion_suffixes <- c(update = ".update", checked = ".checked")

get_cache_directory <- function() {
  directory <- Sys.getenv("SKILLCAST_DATA")
  if (nzchar(directory)) path.expand(directory) else tools::R_user_dir("skillcast", "cache")
}

#' A public data set
#' @param name One of `dataset_names`.
#' @param directory Its directory within the cache.
#' @param verify A function of a path that raises an error unless the file is valid.
#' @param url Its default URL, or `NULL` if it has none.
#' @param credit,licence Shown with any download.
#' @noRd
new_data_source <- function(name, directory, verify, url, credit, licence) {
  list(
    name = name, directory = directory, verify = verify, url = url, credit = credit,
    licence = licence
  )
}

build_cache_paths <- function(source, files) {
  file.path(get_cache_directory(), source$directory, files)
}

#' The paths of `files` in the cache, after downloading those that it lacks, or all if `refresh`
#' @noRd
fetch_cached_files <- function(source, files, refresh, call) {
  paths <- build_cache_paths(source, files)
  is_needed <- refresh | !file.exists(paths)
  if (any(is_needed)) download_files(source, files[is_needed], call)
  paths
}

#' `read(path)`, with any error rethrown to name the cached file
#' @noRd
read_cached_file <- function(path, read, call) {
  tryCatch(read(path), skillcast_error = function(error) {
    hint <- "Correct it, or download it again with {.code refresh = TRUE}."
    abort(c("Cannot read {.file {path}}.", i = hint), "file", call, parent = error)
  })
}

#' Delete cached data sets
#'
#' Deletes the files of [tennis_matches()] and [skating_scores()] from the cache. To replace files
#' without the risk of losing them, give those functions `refresh = TRUE` instead.
#'
#' Only files with the names that those functions download are deleted, such as
#' `tennis_atp/atp_matches_2018.csv`, even if you put them there yourself. Every other file, and
#' every directory, is kept. WTA files have no default source, so keep a copy of them elsewhere.
#'
#' @param datasets A character vector with any of `"atp"`, `"wta"` and `"skating"`.
#' @returns The paths of the deleted files, invisibly.
#' @examplesIf requireNamespace("withr", quietly = TRUE)
#' # On a temporary cache, so that this example deletes none of your files.
#' withr::with_envvar(c(SKILLCAST_DATA = tempfile()), clear_cache("atp"))
#' @export
clear_cache <- function(datasets = c("atp", "wta", "skating")) {
  call <- rlang::current_env()
  if (!is.character(datasets) || length(datasets) == 0) {
    abort_argument(datasets, "one or more strings", "datasets", call)
  }
  for (name in datasets) check_choice(name, dataset_names, "datasets", call)

  paths <- unlist(lapply(unique(datasets), list_cached_files))
  is_deleted <- suppressWarnings(file.remove(paths))
  if (!all(is_deleted)) abort("Cannot delete {.file {paths[!is_deleted]}}.", "file", call)
  inform("Deleted {length(paths)} file{?s} from {.file {get_cache_directory()}}.", "cache")
  invisible(paths)
}

#' The cached files of a data set, with their companion files and any interrupted downloads
#' @noRd
list_cached_files <- function(name) {
  dataset_paths <- if (name == "skating") {
    build_cache_paths(get_skating_source(), skating_files)
  } else {
    files <- list_tennis_files(tennis_seasons, name, tennis_series$level, call = NULL)
    build_cache_paths(get_tennis_source(name), files$name)
  }
  file_names <- outer(basename(dataset_paths), c("", companion_suffixes), paste0)
  paths <- list.files(dirname(dataset_paths[1]), full.names = TRUE)
  target_names <- sub("(csv|update)[0-9a-f]+[.]part$", "\\1", basename(paths))
  paths[target_names %in% file_names & !dir.exists(paths)]
}
