# Fails unless _pkgdown.yml lists each help page once, and each page has an example that runs.
# R CMD check runs the examples.

pages <- tools::Rd_db(dir = ".")
names(pages) <- sub("[.]Rd$", "", basename(names(pages)))
# That page only points to other packages' help.
pages$reexports <- NULL
downloading <- c("tennis_matches", "skating_scores")

has_running_example <- function(page) {
  code <- tempfile()
  tools::Rd2ex(page, code, commentDonttest = TRUE)
  file.exists(code) && length(parse(code)) > 0
}

listed <- unlist(lapply(yaml::read_yaml("_pkgdown.yml")$reference, `[[`, "contents"))
listed <- unlist(lapply(listed, function(entry) {
  prefix <- sub('^starts_with\\("(.*)"\\)$', "\\1", entry)
  if (prefix == entry) entry else names(pages)[startsWith(names(pages), prefix)]
}))
faults <- Filter(length, list(
  "Not in _pkgdown.yml" = setdiff(names(pages), listed),
  "In _pkgdown.yml, but no help page" = setdiff(listed, names(pages)),
  "Twice in _pkgdown.yml" = listed[duplicated(listed)],
  "No example that runs" = setdiff(names(Filter(Negate(has_running_example), pages)), downloading)
))
if (length(faults) > 0) {
  stop(paste0(names(faults), ": ", vapply(faults, toString, ""), collapse = "\n"), call. = FALSE)
}
