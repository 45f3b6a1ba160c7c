#include "core/inference/dense_prior.h"
#include "core/inference/markov_prior.h"

namespace skillcast {

std::unique_ptr<Prior> make_prior(const Kernel& kernel, const LatentPoints& latent_points) {
  if (kernel.get_state_size() > 0) return std::make_unique<MarkovPrior>(kernel, latent_points);
  return std::make_unique<DensePrior>(kernel, latent_points);
}

}  // namespace skillcast
