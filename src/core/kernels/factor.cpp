#include "core/kernels/factor.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace skillcast {
namespace {

class Constant final : public Factor {
 public:
  [[nodiscard]] double evaluate(const double* /*x*/, const double* /*y*/) const override {
    return 1;
  }
  [[nodiscard]] int get_state_size() const override { return 1; }
};

/// exp(-u) (c0 + c1 u + c2 u^2 / 2), with u = sqrt(2 order - 1) |x - y| / lengthscale.
class Matern final : public Factor {
 public:
  Matern(const FactorSpec& spec, int order)
      : input_(spec.inputs.at(0)),
        order_(order),
        follows_time_(spec.follows_time),
        lengthscale_(spec.parameters[0]),
        rate_(std::sqrt(2.0 * order - 1) / lengthscale_),
        c_{1, order > 1 ? 1.0 : 0.0, order > 2 ? 2.0 / 3 : 0.0} {}

  [[nodiscard]] double evaluate(const double* x, const double* y) const override {
    const double u = compute_distance(x, y);
    return std::exp(-u) * evaluate_polynomial(u);
  }
  void add_gradient(const double* x, const double* y, double weight,
                    double* gradient) const override {
    const double u = compute_distance(x, y);
    add_rate_gradient(weight * u * std::exp(-u) * (c_[1] + c_[2] * u - evaluate_polynomial(u)),
                      gradient);
  }

  [[nodiscard]] int get_state_size() const override { return follows_time_ ? order_ : 0; }
  [[nodiscard]] double get_loading(const double* /*x*/, int state) const override {
    return state == 0 ? 1 : 0;
  }
  [[nodiscard]] double get_cross_covariance(const double* /*x*/, int state) const override {
    return c_[state];
  }
  [[nodiscard]] double get_rate() const override { return rate_; }
  void add_rate_gradient(double weight, double* gradient) const override {
    gradient[0] -= weight / lengthscale_;
  }

 private:
  [[nodiscard]] double compute_distance(const double* x, const double* y) const {
    return rate_ * std::abs(x[input_] - y[input_]);
  }
  [[nodiscard]] double evaluate_polynomial(double u) const {
    return c_[0] + u * (c_[1] + u * c_[2] / 2);
  }

  int input_;
  int order_;
  bool follows_time_;
  double lengthscale_;
  double rate_;
  std::array<double, 3> c_;
};

/// exp(-sum((x - y)^2 / lengthscale^2) / 2), with a lengthscale for each input.
class Rbf final : public Factor {
 public:
  explicit Rbf(const FactorSpec& spec) : inputs_(spec.inputs), lengthscale_(spec.parameters) {}

  [[nodiscard]] double evaluate(const double* x, const double* y) const override {
    double total = 0;
    for (Index k = 0; k < lengthscale_.size(); ++k) total += compute_squared_distance(x, y, k);
    return std::exp(-total / 2);
  }
  void add_gradient(const double* x, const double* y, double weight,
                    double* gradient) const override {
    weight *= evaluate(x, y);
    for (Index k = 0; k < lengthscale_.size(); ++k) {
      gradient[k] += weight * compute_squared_distance(x, y, k) / lengthscale_[k];
    }
  }

 private:
  [[nodiscard]] double compute_squared_distance(const double* x, const double* y, Index k) const {
    const double distance = (x[inputs_[k]] - y[inputs_[k]]) / lengthscale_[k];
    return distance * distance;
  }

  std::vector<int> inputs_;
  Vector lengthscale_;
};

/// exp(-2 sin^2(pi (x - y) / period) / lengthscale^2).
class Periodic final : public Factor {
 public:
  explicit Periodic(const FactorSpec& spec)
      : input_(spec.inputs.at(0)), lengthscale_(spec.parameters[0]), period_(spec.parameters[1]) {}

  [[nodiscard]] double evaluate(const double* x, const double* y) const override {
    const double distance = std::sin(compute_angle(x, y)) / lengthscale_;
    return std::exp(-2 * distance * distance);
  }
  void add_gradient(const double* x, const double* y, double weight,
                    double* gradient) const override {
    const double phase = compute_angle(x, y);
    weight *= 4 * evaluate(x, y) * std::sin(phase) / (lengthscale_ * lengthscale_);
    gradient[0] += weight * std::sin(phase) / lengthscale_;
    gradient[1] += weight * std::cos(phase) * phase / period_;
  }

 private:
  [[nodiscard]] double compute_angle(const double* x, const double* y) const {
    return static_cast<double>(EIGEN_PI) * (x[input_] - y[input_]) / period_;
  }

  int input_;
  double lengthscale_;
  double period_;
};

/// min(x, y), for inputs of at least 0.
class Brownian final : public Factor {
 public:
  explicit Brownian(const FactorSpec& spec)
      : input_(spec.inputs.at(0)), follows_time_(spec.follows_time) {}

  [[nodiscard]] double evaluate(const double* x, const double* y) const override {
    return std::min(x[input_], y[input_]);
  }
  [[nodiscard]] int get_state_size() const override { return follows_time_ ? 1 : 0; }
  [[nodiscard]] double get_cross_covariance(const double* x, int /*state*/) const override {
    return x[input_];
  }

 private:
  int input_;
  bool follows_time_;
};

/// The dot product of the inputs.
class Linear final : public Factor {
 public:
  explicit Linear(const FactorSpec& spec) : inputs_(spec.inputs) {}

  [[nodiscard]] double evaluate(const double* x, const double* y) const override {
    double total = 0;
    for (const int input : inputs_) total += x[input] * y[input];
    return total;
  }
  [[nodiscard]] int get_state_size() const override { return static_cast<int>(inputs_.size()); }
  [[nodiscard]] double get_loading(const double* x, int state) const override {
    return x[inputs_[state]];
  }
  [[nodiscard]] double get_cross_covariance(const double* x, int state) const override {
    return get_loading(x, state);
  }

 private:
  std::vector<int> inputs_;
};

/// A covariance matrix between the levels of a category, which are coded from 0.
///
/// The parameters are the matrix, then a proportion for each level. One code past the last level
/// stands for the average of the levels at those proportions; it may be queried, but not observed.
class Table final : public Factor {
 public:
  explicit Table(const FactorSpec& spec)
      : input_(spec.inputs.at(0)),
        levels_(static_cast<int>(std::sqrt(static_cast<double>(spec.parameters.size())))),
        proportions_(spec.parameters.tail(levels_)),
        covariance_(levels_ + 1, levels_ + 1) {
    const MatrixMap level_covariance(spec.parameters.data(), levels_, levels_);
    const Vector with_average = level_covariance.lazyProduct(proportions_);
    covariance_ << level_covariance, with_average, with_average.transpose(),
        proportions_.dot(with_average);
  }

  [[nodiscard]] double evaluate(const double* x, const double* y) const override {
    return get_cross_covariance(x, get_level(y));
  }
  void add_gradient(const double* x, const double* y, double weight,
                    double* gradient) const override {
    add_cross_covariance_gradient(x, get_level(y), weight, gradient);
  }

  [[nodiscard]] int get_state_size() const override { return levels_; }
  [[nodiscard]] double get_loading(const double* x, int state) const override {
    if (get_level(x) == levels_) return proportions_[state];
    return get_level(x) == state ? 1 : 0;
  }
  [[nodiscard]] double get_cross_covariance(const double* x, int state) const override {
    return covariance_(state, get_level(x));
  }
  void add_cross_covariance_gradient(const double* x, int state, double weight,
                                     double* gradient) const override {
    gradient[state + levels_ * get_level(x)] += weight;
  }

 private:
  [[nodiscard]] int get_level(const double* x) const { return static_cast<int>(x[input_]); }

  int input_;
  int levels_;
  Vector proportions_;
  Matrix covariance_;
};

/// A scale for each process type, such as competitor or event. All of a process's latent points
/// have one type.
class ProcessTypeScale final : public Factor {
 public:
  explicit ProcessTypeScale(const FactorSpec& spec)
      : input_(spec.inputs.at(0)), scales_(spec.parameters) {}

  [[nodiscard]] double evaluate(const double* x, const double* /*y*/) const override {
    return get_cross_covariance(x, 0);
  }
  void add_gradient(const double* x, const double* /*y*/, double weight,
                    double* gradient) const override {
    add_cross_covariance_gradient(x, 0, weight, gradient);
  }

  [[nodiscard]] int get_state_size() const override { return 1; }
  [[nodiscard]] double get_cross_covariance(const double* x, int /*state*/) const override {
    return scales_[get_process_type(x)] * scales_[get_process_type(x)];
  }
  void add_cross_covariance_gradient(const double* x, int /*state*/, double weight,
                                     double* gradient) const override {
    gradient[get_process_type(x)] += 2 * weight * scales_[get_process_type(x)];
  }

 private:
  [[nodiscard]] int get_process_type(const double* x) const { return static_cast<int>(x[input_]); }

  int input_;
  Vector scales_;
};

}  // namespace

std::unique_ptr<Factor> make_factor(const FactorSpec& spec) {
  if (spec.kind == "constant") return std::make_unique<Constant>();
  if (spec.kind == "matern12") return std::make_unique<Matern>(spec, 1);
  if (spec.kind == "matern32") return std::make_unique<Matern>(spec, 2);
  if (spec.kind == "matern52") return std::make_unique<Matern>(spec, 3);
  if (spec.kind == "rbf") return std::make_unique<Rbf>(spec);
  if (spec.kind == "periodic") return std::make_unique<Periodic>(spec);
  if (spec.kind == "brownian") return std::make_unique<Brownian>(spec);
  if (spec.kind == "linear") return std::make_unique<Linear>(spec);
  if (spec.kind == "process_type") return std::make_unique<ProcessTypeScale>(spec);
  if (spec.kind == "table") return std::make_unique<Table>(spec);
  throw std::invalid_argument("Unknown kind of kernel: " + spec.kind);
}

}  // namespace skillcast
