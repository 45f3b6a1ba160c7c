# Every exported verb, for every model, kernel family and outcome, on three sizes of tour and five
# odd shapes. CASES is a regular expression that picks among names such as "large elo predict":
#
#   make bench ONLY=verbs CASES='^(medium|large) elo'

for (part in c("data", "cases", "timing")) source(paste0("bench/verbs-", part, ".R"), local = TRUE)

cap_seconds <- sized(40, 10)

list_cases <- function(shape, name) {
  subject <- subjects[[name]]
  chosen <- is.null(subject$only) || shape %in% subject$only
  if (!chosen || !subject$kind %in% shapes[[shape]]$kinds) {
    return(NULL)
  }
  verbs <- subject$verbs
  own <- subject$own
  if (quick && shape != "small") {
    verbs <- if (subject$thorough) main_verbs
    own <- NULL
  } else if (!subject$thorough && !shape %in% c("small", "medium")) {
    verbs <- verbs[names(verbs) %in% names(main_verbs)]
  }
  code <- c(verbs, own)
  if (length(code) == 0) {
    return(NULL)
  }
  data.frame(
    shape, rows = shapes[[shape]]$rows, subject = name, verb = names(code),
    shared = seq_along(code) <= length(verbs), code = I(unname(code))
  )
}

check_every_export_is_timed <- function() {
  code <- unlist(lapply(subjects, function(one) c(one$inputs["model"], one$verbs, one$own)))
  named <- unlist(lapply(code, all.names))
  absent <- setdiff(getNamespaceExports("skillcast"), named)
  if (length(absent) > 0) {
    stop("bench/verbs-cases.R does not time ", toString(sort(absent)), ".", call. = FALSE)
  }
}

as_met <- function(x) factor(x, unique(x))

print_row <- function(label, cells) {
  cat(formatC(label, width = -26), formatC(cells, width = 8), "\n")
}

# One row of a table whose `columns` are values of `by`.
print_times <- function(label, times, by, columns) {
  cells <- ifelse(times$status == "timed", sprintf("%.0f", 1000 * times$seconds), times$status)
  row <- match(columns, times[[by]])
  if (nrow(times) > 0) print_row(label, ifelse(is.na(row), "", cells[row]))
}

print_cases <- function(title, times, columns) {
  cat("\n", title, if (nrow(times) == 0) ": none", "\n", sep = "")
  shown <- times[c("shape", "subject", "verb", columns)]
  if (nrow(times) > 0) print(shown, digits = 3, row.names = FALSE, right = FALSE)
}

# The time for each row, over that of the same verb on the next smaller tour, or for an odd shape on
# the large tour. Times too short to measure, or to matter, are raised to a floor.
growth <- function(times) {
  against <- c(small = NA, medium = "small", large = "medium")[times$shape]
  against[!times$shape %in% names(tours)] <- "large"
  key <- function(shape) paste(shape, times$subject, times$verb)
  pace <- pmax(times$seconds, 0.005) / times$rows
  ifelse(times$seconds > 0.5, pace / pace[match(key(against), key(times$shape))], NA)
}

print_gaps <- function(times) {
  times$growth <- growth(times)
  worst <- function(by, count) utils::head(times[order(-by, na.last = NA), ], count)
  print_cases(
    "Cost for each row at least 3 times that on the tour it is compared with",
    worst(replace(times$growth, times$growth < 3, NA), 25), c("seconds", "growth")
  )
  print_cases("The slowest", worst(times$seconds, 15), c("rows", "seconds"))
  broken <- times$status %in% c("failed", "too slow")
  print_cases(
    paste("Failed, unconverged, or stopped after", cap_seconds, "s"),
    times[broken | times$note == "did not converge", ], c("status", "note")
  )
  record_limit("Cases that failed or were stopped", sum(broken), at_most = 0)
}

# Each shape has a process of its own, so that its data does not slow another's.
time_shape <- function(cases) {
  on.exit(run_state$child$close())
  verbs <- unique(cases$verb[cases$shared])
  cat("\n")
  print_row(paste0(cases$shape[1], ", ", with_commas(cases$rows[1]), " rows"), verbs)
  do.call(rbind, lapply(split(cases, as_met(cases$subject)), function(own) {
    times <- time_cases(own, cap_seconds)
    print_times(own$subject[1], times[times$shared, ], "verb", verbs)
    times
  }))
}

print_own_verbs <- function(times) {
  columns <- unique(times$shape)
  cat("\n")
  print_row("Other verbs", columns)
  groups <- split(times, as_met(paste(times$subject, times$verb)))
  for (name in names(groups)) print_times(name, groups[[name]], "shape", columns)
}

check_every_export_is_timed()
pairs <- expand.grid(name = names(subjects), shape = names(shapes), stringsAsFactors = FALSE)
cases <- do.call(rbind, unname(Map(list_cases, pairs$shape, pairs$name)))
cases <- cases[grepl(Sys.getenv("CASES"), paste(cases$shape, cases$subject, cases$verb)), ]
if (nrow(cases) == 0) stop("CASES matches no case.", call. = FALSE)

cat("Processor time in ms, on one thread.\n")
times <- do.call(rbind, lapply(split(cases, as_met(cases$shape)), time_shape))
print_own_verbs(times[!times$shared, ])
print_gaps(times)
