# A dense implementation of the equations of Ingram (2019). It shares no code with the package.

stack_oracle_sides <- function(data) {
  get_side <- function(prefix) {
    side_columns <- data[startsWith(names(data), paste0(prefix, "_"))]
    names(side_columns) <- sub("^[a-z]+_", "", names(side_columns))
    cbind(as.data.frame(data), side_columns, who = data[[prefix]])
  }
  rbind(get_side("first"), get_side("second"))
}

# `covariance(a, b)` is the kernel between two data frames, row by row.
compute_oracle_covariance <- function(covariance, a, b) {
  i <- rep(seq_len(nrow(a)), nrow(b))
  j <- rep(seq_len(nrow(b)), each = nrow(a))
  values <- covariance(lapply(a, `[`, i), lapply(b, `[`, j))
  matrix(values * (a$who[i] == b$who[j]), nrow(a))
}

# Newton's method on all 2n skills (equation 14), and the marginal likelihood (equation 28).
# Same-day matches make K singular, so inv(H) is written as K inv(I + W K).
fit_oracle <- function(covariance, data) {
  points <- stack_oracle_sides(data)
  first_times <- tapply(points$time, points$who, min)
  with_elapsed <- function(x) {
    x$elapsed <- pmax(x$time - as.vector(first_times[x$who]), 0, na.rm = TRUE)
    x
  }
  points <- with_elapsed(points)
  n <- nrow(data)
  prior <- compute_oracle_covariance(covariance, points, points)
  design <- cbind(diag(n), -diag(n))
  skill <- numeric(2 * n)
  for (step in 1:25) {
    p <- plogis(drop(design %*% skill))
    negative_hessian <- crossprod(design, p * (1 - p) * design)
    system <- diag(2 * n) + negative_hessian %*% prior
    weights <- drop(solve(system, negative_hessian %*% skill + crossprod(design, data$result - p)))
    skill <- drop(prior %*% weights)
  }
  list(
    log_marginal_likelihood = sum(dbinom(data$result, 1, p, log = TRUE)) - sum(
      weights * skill
    ) / 2 -
      determinant(system)$modulus[[1]] / 2,
    # Equations 26 and 27, jointly for all the rows of `queries`.
    posterior = function(queries) {
      queries <- with_elapsed(queries)
      cross <- compute_oracle_covariance(covariance, points, queries)
      list(
        mean = drop(crossprod(cross, weights)),
        covariance = compute_oracle_covariance(covariance, queries, queries) -
          crossprod(cross, solve(system, negative_hessian %*% cross))
      )
    }
  )
}

integrate_probability <- function(mean, variance, link = plogis) {
  integrate_link <- function(m, s) {
    integrate(function(z) link(m + s * z) * dnorm(z), -Inf, Inf, rel.tol = 1e-11)$value
  }
  unlist(Map(integrate_link, mean, sqrt(pmax(variance, 0))))
}

surfaces <- c("clay", "grass", "hard")

# Each makes a random kernel of one kind, and its formula at an sd of 1. `set` turns each
# hyperparameter into the setting that the kernel gets.
kernel_makers <- list(
  matern12 = function(sd, set, l = runif(1, 5, 80)) {
    list(kernel_matern12(sd = sd, lengthscale = set(l)), function(a, b) {
      exp(-abs(a$time - b$time) / l)
    })
  },
  matern32 = function(sd, set, l = runif(1, 5, 80)) {
    list(kernel_matern32(sd = sd, lengthscale = set(l)), function(a, b) {
      u <- sqrt(3) * abs(a$time - b$time) / l
      (1 + u) * exp(-u)
    })
  },
  matern52 = function(sd, set, l = runif(1, 5, 80)) {
    list(kernel_matern52(sd = sd, lengthscale = set(l)), function(a, b) {
      r <- abs(a$time - b$time) / l
      (1 + sqrt(5) * r + 5 * r^2 / 3) * exp(-sqrt(5) * r)
    })
  },
  constant = function(sd, set) list(kernel_constant(sd = sd), function(a, b) 1),
  brownian = function(sd, set) {
    list(kernel_brownian(sd = sd), function(a, b) pmin(a$elapsed, b$elapsed))
  },
  linear = function(sd, set) {
    list(kernel_linear(c("wind", "form"), sd = sd), function(a, b) {
      a$wind * b$wind + a$form * b$form
    })
  },
  trend = function(sd, set) list(kernel_linear(sd = sd), function(a, b) a$elapsed * b$elapsed),
  category = function(sd, set, l = setNames(runif(3, 0.7, 3), surfaces)) {
    list(kernel_rbf("surface", sd = sd, lengthscale = lapply(l, set)), function(a, b) {
      encode_one_hot <- function(x) sweep(outer(x$surface, surfaces, "=="), 2, l, "/")
      exp(-rowSums((encode_one_hot(a) - encode_one_hot(b))^2) / 2)
    })
  },
  levels = function(sd, set) {
    between <- cov2cor(crossprod(matrix(runif(12), 4, dimnames = list(NULL, surfaces))))
    correlation <- if (is.numeric(set(1))) between
    list(kernel_levels("surface", sd = sd, correlation = correlation), function(a, b) {
      between[cbind(a$surface, b$surface)]
    })
  },
  rbf = function(sd, set, l = runif(1, 5, 80)) {
    list(kernel_rbf(sd = sd, lengthscale = set(l)), function(a, b) {
      exp(-(a$time - b$time)^2 / (2 * l^2))
    })
  },
  ard = function(sd, set, l = c(wind = runif(1, 0.5, 2), form = runif(1, 0.5, 2))) {
    list(kernel_rbf(c("form", "wind"), sd = sd, lengthscale = lapply(l, set)), function(a, b) {
      exp(-((a$wind - b$wind) / l[["wind"]])^2 / 2 - ((a$form - b$form) / l[["form"]])^2 / 2)
    })
  },
  periodic = function(sd, set, l = runif(1, 0.5, 2), p = runif(1, 10, 40)) {
    list(kernel_periodic(sd = sd, lengthscale = set(l), period = set(p)), function(a, b) {
      exp(-2 * sin(pi * (a$time - b$time) / p)^2 / l^2)
    })
  },
  windy = function(sd, set, l = runif(1, 0.5, 2)) {
    list(kernel_matern52("wind", sd = sd, lengthscale = set(l)), function(a, b) {
      u <- sqrt(5) * abs(a$wind - b$wind) / l
      (1 + u + u^2 / 3) * exp(-u)
    })
  }
)

# A random kernel of a given shape, such as `quote(matern32 * levels + constant)`.
sample_test_kernel <- function(shape, set = identity) {
  if (is.name(shape)) {
    kind <- as.character(shape)
    sd <- runif(1, 0.5, 1.3) * switch(kind, brownian = 0.2, trend = 0.03, 1)
    result <- kernel_makers[[kind]](set(sd), set)
    return(list(kernel = result[[1]], covariance = function(a, b) sd^2 * result[[2]](a, b)))
  }
  parts <- lapply(shape[-1], sample_test_kernel, set)
  if (length(parts) == 1) {
    return(parts[[1]])
  }
  combine <- match.fun(shape[[1]])
  list(
    kernel = combine(parts[[1]]$kernel, parts[[2]]$kernel),
    covariance = function(a, b) combine(parts[[1]]$covariance(a, b), parts[[2]]$covariance(a, b))
  )
}

kernel_shapes <- c(
  lapply(names(kernel_makers), as.name),
  expression(
    matern32 + matern12, constant + brownian, matern32 * category, levels * matern52,
    (matern32 + constant) * levels + matern12, brownian * matern32 * linear,
    (constant + trend) * (category + linear), matern12 * matern32, rbf * category + brownian,
    periodic * matern12 + constant * levels
  )
)

# Competitors come and go, and many matches share a day.
sample_schedule <- function(matches = sample(30:90, 1), competitors = sample(3:14, 1)) {
  time <- sample(0:60, matches, replace = TRUE)
  peak <- runif(competitors, 0, 60)
  pairs <- vapply(time, function(t) sample(competitors, 2, prob = dnorm(peak, t, 15)), integer(2))
  as_matches(data.frame(
    time = as.double(time), first = paste0("p", pairs[1, ]), second = paste0("p", pairs[2, ]),
    result = rbinom(matches, 1, plogis((pairs[1, ] - pairs[2, ]) / 3)),
    surface = sample(rep(surfaces, length.out = matches)), wind = rnorm(matches),
    first_form = rnorm(matches), second_form = rnorm(matches)
  ))
}
