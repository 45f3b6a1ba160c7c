# Downloads into the cache, from a data set's default URL or from a user's mirror.

# The commit is pinned so that results are reproducible.
build_github_url <- function(repository, commit) {
  paste("https://raw.githubusercontent.com", repository, commit, sep = "/")
}

#' `source`, with its entry of the argument `mirror`, if it has one
#' @noRd
with_mirror <- function(source, mirror, call) {
  if (is.null(mirror)) {
    return(source)
  }
  is_named <- !is.null(names(mirror))
  has_valid_names <- all(names(mirror) %in% dataset_names) && !anyDuplicated(names(mirror))
  if (!is.vector(mirror) || !has_valid_names || (!is_named && length(mirror) != 1)) {
    expected <- "one string, or strings named {.or {.val {dataset_names}}}"
    abort_argument(mirror, expected, "mirror", call)
  }
  for (location in mirror) check_string(location, "mirror", call)
  source$mirror <- if (is_named) as.list(mirror)[[source$name]] else mirror[[1]]
  source
}

is_url <- function(location) grepl("://", location, fixed = TRUE)

is_directory_mirror <- function(source) !is.null(source$mirror) && !is_url(source$mirror)

#' The URLs or directories to try. A mirror is a copy of a whole cache, or of the one data set.
#' @noRd
list_download_origins <- function(source, mirror = source$mirror) {
  if (is.null(mirror)) {
    return(source$url)
  }
  mirror <- sub("/+$", "", mirror)
  c(paste(mirror, source$directory, sep = "/"), mirror)
}

download_files <- function(source, files, call) {
  if (is.null(list_download_origins(source))) {
    abort_download(source, files, describe_no_url(source), call)
  }
  paths <- build_cache_paths(source, files)
  inform_download(source, "Downloading {length(files)} file{?s} to {.file {dirname(paths[1])}}.")
  # R's 60-second timeout covers the whole transfer, which is too short on a slow connection.
  rlang::local_options(timeout = max(600, getOption("timeout")))
  cli::cli_progress_bar("Downloading", total = length(files))
  for (i in seq_along(files)) {
    reasons <- download_from_origins(source, files[i], paths[i])
    if (!is.null(reasons)) abort_download(source, files[i:length(files)], reasons, call)
    unlink(paste0(paths[i], companion_suffixes), expand = FALSE)
    cli::cli_progress_update()
  }
}

#' Download `file` to `path` from the first origin that has a valid copy
#' @returns `NULL` on success; otherwise why each origin failed.
#' @noRd
download_from_origins <- function(source, file, path, verify = source$verify) {
  reasons <- character()
  for (origin in list_download_origins(source)) {
    reason <- tryCatch(
      download_atomically(paste(origin, file, sep = "/"), path, verify),
      error = function(error) rlang::cnd_header(error)[1]
    )
    if (is.null(reason)) {
      return(NULL)
    }
    reasons <- c(reasons, reason)
  }
  if (length(reasons) == 0) describe_no_url(source) else unique(reasons)
}

#' Download beside `path` and rename, so that a failure or an interrupt leaves `path` as it was
#' @noRd
download_atomically <- function(location, path, verify) {
  if (!is_url(location) && !file.exists(location)) {
    abort("There is no file {.file {location}}.", "file", call = NULL)
  }
  dir.create(dirname(path), recursive = TRUE, showWarnings = FALSE)
  temporary_path <- tempfile(basename(path), dirname(path), ".part")
  on.exit(unlink(temporary_path, expand = FALSE))
  with_warnings_as_errors(file.create(temporary_path))
  if (is_url(location)) {
    with_warnings_as_errors(
      utils::download.file(location, temporary_path, mode = "wb", quiet = TRUE)
    )
  } else {
    with_warnings_as_errors(
      file.copy(location, temporary_path, overwrite = TRUE, copy.mode = FALSE)
    )
    # An incomplete season is recognised by its age, which copying it must not reset.
    Sys.setFileTime(temporary_path, file.mtime(location))
  }
  verify(temporary_path)
  with_warnings_as_errors(file.rename(temporary_path, path))
  NULL
}

describe_no_url <- function(source) {
  paste("The", toupper(source$name), "files have no default source: no public copy is verified.")
}

#' @param message A cli template, evaluated in the caller.
#' @noRd
inform_download <- function(source, message, envir = parent.frame()) {
  bullets <- c(message, i = "Data: {source$credit}.", i = "Licence: {source$licence}.")
  inform(bullets, "download", envir = rlang::env(envir, source = source))
}

#' cli bullets that refer to the caller's `reasons`, so that their text is not interpolated
#' @noRd
list_reasons <- function(reasons) {
  rlang::set_names(paste0("{reasons[", seq_along(reasons), "]}"), "x")
}

abort_download <- function(source, files, reasons, call) {
  directory <- file.path(get_cache_directory(), source$directory)
  abort(
    c(
      "Cannot download {.file {files[1]}}.",
      list_reasons(reasons),
      i = "Give a directory or a mirror's URL that holds {.file {files}}, as
           {.code mirror = c({source$name} = \"path/or/url\")} or
           {.code options(skillcast.mirror = c({source$name} = \"path/or/url\"))}.",
      i = "Or put {cli::qty(files)}{?it/them} in {.file {directory}}, or set
           {.envvar SKILLCAST_DATA} to another cache directory."
    ),
    "download", call,
    files = files, folder = directory
  )
}
