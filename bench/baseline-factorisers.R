# Matrix factorisers, behind one interface. Each has a `grid` of settings, a function that will
# `train` for some iterations, and one that will `predict` the test rows. The peers' input is
# numbered, centred and put in their own format beforehand, off the clock; ours is not.

# `train` and `test` are scores, with the numbers `row` and `column` of competitor and event.
factorisers <- function(train, test, factors) {
  centre <- mean(train$score)
  spread <- stats::sd(train$score)
  penalties <- c(20, 40, 80, 160)
  triplets <- Matrix::sparseMatrix(train$row, train$column, x = train$score, repr = "T")
  incomplete <- softImpute::Incomplete(train$row, train$column, train$score - centre)
  standard <- (train$score - centre) / spread
  in_memory <- recosystem::data_memory(train$row, train$column, standard, index1 = TRUE)

  list(
    skillcast = list(
      grid = expand.grid(penalty = penalties),
      train = function(set, iterations) {
        model <- model_factors(factors,
          biases = FALSE, penalty = set$penalty, iterations = iterations, tolerance = 0
        )
        fit(model, train)
      },
      predict = function(fitted) predict(fitted, test)$score
    ),
    cmfrec = list(
      grid = expand.grid(penalty = penalties, steps = 2:4),
      train = function(set, iterations) {
        cmfrec::CMF(triplets,
          k = factors, lambda = set$penalty, niter = iterations, max_cg_steps = set$steps,
          user_bias = FALSE, item_bias = FALSE, finalize_chol = FALSE,
          precompute_for_predictions = FALSE, verbose = FALSE, nthreads = 1
        )
      },
      predict = function(fitted) predict(fitted, test$row, test$column)
    ),
    recosystem = list(
      grid = expand.grid(penalty = c(0.003, 0.01, 0.02), rate = c(0.2, 0.3, 0.45), bins = c(4, 20)),
      train = function(set, iterations) {
        model <- recosystem::Reco()
        model$train(in_memory, opts = list(
          dim = factors, costp_l2 = set$penalty, costq_l2 = set$penalty, lrate = set$rate,
          nbin = set$bins, niter = iterations, nthread = 1, verbose = FALSE
        ))
        model
      },
      predict = function(fitted) {
        wanted <- recosystem::data_memory(test$row, test$column, index1 = TRUE)
        centre + spread * fitted$predict(wanted, recosystem::out_memory())
      }
    ),
    softImpute = list(
      grid = expand.grid(penalty = penalties),
      train = function(set, iterations) {
        # It warns whenever it uses all its iterations.
        suppressWarnings(softImpute::softImpute(incomplete,
          rank.max = factors, lambda = set$penalty, maxit = iterations, thresh = 0
        ))
      },
      predict = function(fitted) centre + softImpute::impute(fitted, test$row, test$column)
    )
  )
}
