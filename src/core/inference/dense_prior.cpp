#include "core/inference/dense_prior.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/support/threads.h"

namespace skillcast {
namespace {

void scatter_elements(const Vector& x, const std::vector<Index>& members, Vector& result) {
  for (Index i = 0; i < x.size(); ++i) result[members[i]] = x[i];
}

/// F is the identity.
class IdentityPreconditioner final : public Preconditioner {
 public:
  IdentityPreconditioner(const Prior& prior, const BlockDiagonal& whitened)
      : prior_(prior), whitened_(whitened) {}

  void refresh() override {}
  void whiten(Vector& /*x*/) const override {}
  void multiply(const Vector& y, const Addend& addend, Vector& z, Vector& result) const override {
    z = y;
    whitened_.multiply(prior_.multiply(whitened_.multiply_transposed_by(z)), result);
    result += z;
    addend(z, result);
  }

 private:
  const Prior& prior_;
  const BlockDiagonal& whitened_;
};

}  // namespace

Vector gather_elements(const VectorView& x, const std::vector<Index>& members) {
  Vector result(members.size());
  for (Index i = 0; i < result.size(); ++i) result[i] = x[members[i]];
  return result;
}

DensePrior::DensePrior(const Kernel& kernel, const LatentPoints& latent_points)
    : Prior(kernel, latent_points) {
  std::vector<std::vector<Index>> process_points = latent_points.group_by_process();
  double total = 0;
  double largest = 0;
  for (const std::vector<Index>& members : process_points) {
    const double area = std::pow(members.size(), 2);
    total += area;
    largest = std::max(largest, area);
  }
  check_memory_limit(total + 3 * largest);
  is_parallel_ = total > 4 * kLightChunk;
  for (std::vector<Index>& members : process_points) blocks_.push_back({std::move(members), {}});
  for_each_block([&](Index k) {
    blocks_[k].covariance = {kernel, latent_points, blocks_[k].members};
  });
}

void DensePrior::for_each_block(const std::function<void(Index)>& visit) const {
  constexpr Index kMinPointsToPoll = 100;
  run_tasks(static_cast<Index>(blocks_.size()), is_parallel_, [&](Index k) {
    if (blocks_[k].members.size() > kMinPointsToPoll || k % 1024 == 0) poll_interrupt();
    visit(k);
  });
}

Vector DensePrior::multiply(const VectorView& x) const {
  Vector result(x.size());
  for_each_block([&](Index k) {
    const Block& block = blocks_[k];
    scatter_elements(block.covariance.multiply_by(gather_elements(x, block.members)), block.members,
                     result);
  });
  return result;
}

std::unique_ptr<Preconditioner> DensePrior::make_preconditioner(
    const BlockDiagonal& whitened) const {
  return std::make_unique<IdentityPreconditioner>(*this, whitened);
}

void DensePrior::smooth(const VectorView& sites, SmootherResult& result) const {
  result.resize(sites.size());
  for_each_block([&](Index k) {
    const Block& block = blocks_[k];
    const ProcessPosterior posterior(block.covariance, gather_elements(sites, block.members));
    scatter_elements(posterior.compute_cavity_variances(), block.members, result.cavity);
    scatter_elements(posterior.get_pivots(), block.members, result.pivot);
  });
}

Vector DensePrior::differentiate_trace(const std::function<Matrix(const Block&)>& weights) const {
  Matrix parts(get_kernel().count_parameters(), blocks_.size());
  for_each_block([&](Index k) {
    const Block& block = blocks_[k];
    Vector gradient = Vector::Zero(parts.rows());
    const Matrix weight = weights(block);
    for (Index j = 0; j < weight.cols(); ++j) {
      for (Index i = j; i < weight.rows(); ++i) {
        get_kernel().add_gradient(get_points().get_inputs(block.members[i]),
                                  get_points().get_inputs(block.members[j]),
                                  (i == j ? 1 : 2) * weight(i, j), gradient);
      }
    }
    parts.col(k) = gradient;
  });
  return parts.rowwise().sum();
}

Vector DensePrior::differentiate_bilinear_form(const MatrixView& left,
                                               const MatrixView& right) const {
  return differentiate_trace([&](const Block& block) -> Matrix {
    const auto size = static_cast<Index>(block.members.size());
    Matrix outer = Matrix::Zero(size, size);
    for (Index k = 0; k < left.cols(); ++k) {
      outer.noalias() += gather_elements(left.col(k), block.members) *
                         gather_elements(right.col(k), block.members).transpose();
    }
    return (outer + outer.transpose()) / 2;
  });
}

Vector DensePrior::differentiate_site_determinant(const VectorView& sites) const {
  return differentiate_trace([&](const Block& block) -> Matrix {
    return ProcessPosterior(block.covariance, gather_elements(sites, block.members))
        .compute_information();
  });
}

Vector DensePrior::draw_skills(const VectorView& normals) const {
  Vector skills(normals.size());
  for_each_block([&](Index k) {
    const Block& block = blocks_[k];
    scatter_elements(block.covariance.draw_skills(gather_elements(normals, block.members)),
                     block.members, skills);
  });
  return skills;
}

}  // namespace skillcast
