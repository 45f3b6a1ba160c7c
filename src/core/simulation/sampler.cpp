#include "core/simulation/sampler.h"

#include <algorithm>

#include "core/linalg/dense.h"

namespace skillcast {

void Sampler::for_each_run(Index runs, const Run& play) const {
  Vector sampled_predictors(mean.size());
  for (Index done = 0; done < runs; done += kBatch) {
    poll_interrupt();
    Matrix x(sources, std::min(kBatch, runs - done));
    std::generate_n(x.data(), x.size(), draw_normal);
    if (matrix_sqrt.size() > 0) {
      x.topRows(matrix_sqrt.rows()) =
          dense::multiply_matrices(matrix_sqrt, x.topRows(matrix_sqrt.rows()));
    }
    for (Index run = 0; run < x.cols(); ++run) {
      sampled_predictors = mean;
      for (Index k = 0; k < weight.size(); ++k) {
        sampled_predictors[predictor_index[k]] += weight[k] * x(source_index[k], run);
      }
      play(done + run, sampled_predictors);
    }
  }
}

}  // namespace skillcast
