#' The kind of error for each class of C++ exception. Any other is invalid input, of kind `format`.
#' @noRd
core_error_kinds <- c(
  `skillcast::TooLarge` = "too_large", `std::bad_alloc` = "too_large",
  `std::length_error` = "too_large", `skillcast::NumericalFailure` = "numerical",
  `skillcast::Divergence` = "divergence"
)

#' Raise a C++ exception again as a `skillcast_error`
#'
#' It keeps its C++ class, which `with_core_errors()` and `try_objective()` handle.
#' @noRd
abort_core_error <- function(error) {
  call <- find_entry_frame()
  check_threads_option(call)
  cpp_class <- class(error)[1]
  if (!cpp_class %in% names(core_error_kinds)) {
    abort(
      c(
        "The C++ core received an invalid value.", x = "{conditionMessage(error)}",
        i = "If the fit or model was edited, create it again. If not, a value may have overflowed."
      ),
      "format", call
    )
  }
  class <- c(paste0("skillcast_error_", core_error_kinds[cpp_class]), "skillcast_error", cpp_class)
  stop(errorCondition(conditionMessage(error), class = class, call = rlang::error_call(call)))
}

#' The frame of the outermost call of a function of this package
#' @noRd
find_entry_frame <- function() {
  namespace <- environment(find_entry_frame)
  is_in_package <- function(index) identical(environment(sys.function(index)), namespace)
  sys.frame(Position(is_in_package, seq_len(sys.nframe())))
}

add_core_error_handler <- function(wrapper) {
  body(wrapper) <- bquote(withCallingHandlers(.(body(wrapper)), `C++Error` = abort_core_error))
  wrapper
}

# Every generated wrapper gets the handler when the package is built, so no caller can omit it.
# Files are collated in the C locale, so RcppExports.R has already defined them.
list2env(
  lapply(mget(ls(pattern = "^cpp_"), environment()), add_core_error_handler), environment()
)

check_threads_option <- function(call) {
  threads <- getOption("skillcast.threads")
  if (!is.null(threads)) check_count(threads, arg = "options(skillcast.threads)", call = call)
}

#' Add the user's call and a hint to the core's errors
#'
#' @param hints What to do about each kind of error, as cli templates.
#' @noRd
with_core_errors <- function(code, call = rlang::caller_env(), hints = gp_hints) {
  check_threads_option(call)
  make_handler <- function(kind, problem) {
    function(error) abort(c(problem, i = hints[[kind]]), kind, call)
  }
  tryCatch(
    code,
    `skillcast::TooLarge` =
      make_handler("too_large", "This is too large to compute. {conditionMessage(error)}"),
    `skillcast::NumericalFailure` =
      make_handler("numerical", "The computation failed. {conditionMessage(error)}"),
    `skillcast::Divergence` =
      make_handler("divergence", "Gradient descent diverged: the error grew.")
  )
}

gp_hints <- list(
  too_large = "{.code gp_control(solver = \"propagation\")} with a Matern, Brownian or constant
               kernel on time needs memory in proportion to the number of matches.",
  numerical = "Skills are in log-odds, so a kernel's {.arg sd} is usually between 0.1 and 3."
)

score_hints <- list(
  too_large = "Use fewer {.arg factors}.", numerical = "Rescale the scores, or raise the penalty.",
  divergence = "Lower {.arg rate}, or use {.code optimiser = \"als\"}, which needs none."
)
