# Knits the installed package's R Markdown templates on the real data in SKILLCAST_DATA.
#
#   Rscript tools/knit-templates.R vignettes [NAME...]   write vignettes/NAME.Rmd and its figures
#   Rscript tools/knit-templates.R check [NAME...]       knit with template.yaml's `check_params`
#
# The real data cannot ship, so a vignette is a template's knitted text, with no code left to run.

templates <- system.file("rmarkdown", "templates", package = "skillcast")

draft <- function(name) {
  rmarkdown::draft(tempfile(name, fileext = ".Rmd"), name, "skillcast", edit = FALSE)
}

default_params <- function(path) lapply(knitr::knit_params(readLines(path)), `[[`, "value")

# A reader should meet no warning, but knitr would print one in the report and go on.
refuse_warnings <- function() {
  knitr::opts_chunk$set(error = FALSE)
  knitr::knit_hooks$set(evaluate = function(...) {
    results <- evaluate::evaluate(...)
    for (warning in Filter(evaluate::is.warning, results)) stop(conditionMessage(warning))
    results
  })
}

vignette_header <- function(name, title) {
  c(
    "---",
    paste("# Written by `make vignettes`. Edit", file.path("inst/rmarkdown/templates", name)),
    trimws(yaml::as.yaml(list(title = title))),
    "output:", "  rmarkdown::html_vignette:", "    toc: true", "    math_method: mathml",
    "vignette: >",
    sprintf("  %%\\VignetteIndexEntry{%s}", title),
    "  %\\VignetteEngine{knitr::rmarkdown}", "  %\\VignetteEncoding{UTF-8}",
    "---"
  )
}

vignette_footer <- function(name, params) {
  settings <- paste0("`", names(params), " = ", vapply(params, deparse1, "", control = NULL), "`")
  c(
    "", "## Run it yourself", "",
    paste0("This page was knitted from a template, whose `params` were ", toString(settings), "."),
    "To change them, choose File, New File, R Markdown, From Template in RStudio. Or:", "",
    "```r", sprintf('rmarkdown::draft("%1$s.Rmd", "%1$s", package = "skillcast")', name), "```"
  )
}

write_vignette <- function(name) {
  source <- draft(name)
  knitr::render_markdown()
  refuse_warnings()
  # Paths are relative, and the old vignette stays whole unless the knit succeeds.
  directory <- dirname(source)
  figures <- file.path("figures", name)
  knitr::opts_chunk$set(
    fig.path = paste0(figures, "/"), dev = "png", dpi = 144, out.width = "98%", fig.cap = ""
  )
  params <- default_params(source)
  envir <- list2env(list(params = params), parent = globalenv())
  knitted <- withr::with_dir(
    directory, knitr::knit(source, "knitted.md", quiet = TRUE, envir = envir)
  )
  lines <- readLines(file.path(directory, knitted), encoding = "UTF-8")
  body <- lines[-seq_len(which(lines == "---")[2])]

  images <- list.files(file.path(directory, figures), full.names = TRUE)
  for (image in images) {
    failed <- system2("pngquant", c("--force --ext .png --nofs 128", shQuote(image))) != 0
    if (failed) stop("pngquant could not shrink ", image, call. = FALSE)
  }
  unlink(file.path("vignettes", figures), recursive = TRUE)
  dir.create(file.path("vignettes", figures), recursive = TRUE)
  file.copy(images, file.path("vignettes", figures))
  header <- vignette_header(name, rmarkdown::yaml_front_matter(source)$title)
  text <- paste(c(header, body, vignette_footer(name, params)), collapse = "\n")
  writeLines(gsub("\n{3,}", "\n\n", text), file.path("vignettes", paste0(name, ".Rmd")))
  cat(sprintf("Wrote %s, with %.0f kB of figures.\n", name, sum(file.size(images)) / 1000))
}

check_template <- function(name) {
  source <- draft(name)
  params <- yaml::read_yaml(file.path(templates, name, "template.yaml"))$check_params
  if (length(params) == 0 || isTRUE(all.equal(params, default_params(source)[names(params)]))) {
    stop(name, " needs `check_params` that differ from its defaults.", call. = FALSE)
  }
  refuse_warnings()
  rmarkdown::render(source, params = params, envir = new.env(parent = globalenv()), quiet = TRUE)
  cat(sprintf("Knitted %s with other %s.\n", name, toString(names(params))))
}

arguments <- commandArgs(trailingOnly = TRUE)
task <- match.arg(arguments[1], c("vignettes", "check"))
chosen <- if (length(arguments) > 1) arguments[-1] else list.files(templates)
if (!all(chosen %in% list.files(templates))) {
  stop("The templates are ", toString(list.files(templates)), ".", call. = FALSE)
}

if (!dir.exists(Sys.getenv("SKILLCAST_DATA"))) {
  if (task == "vignettes") stop("Set SKILLCAST_DATA to a directory of real results.", call. = FALSE)
  cat("There is no real data in SKILLCAST_DATA, so the templates were not knitted.\n")
} else if (length(chosen) == 1) {
  if (task == "vignettes") write_vignette(chosen) else check_template(chosen)
} else {
  # Each has a process of its own, so that none leans on what another set or attached.
  for (name in chosen) callr::rscript("tools/knit-templates.R", c(task, name))
}
