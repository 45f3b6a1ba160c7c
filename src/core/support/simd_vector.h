#pragma once
#include <utility>

#include "core/support/simd.h"

namespace skillcast {

template <class Body, int... kIndex>
SKILLCAST_SIMD_INLINE inline void unroll(const Body& body, std::integer_sequence<int, kIndex...>) {
  (body(std::integral_constant<int, kIndex>()), ...);
}

/// Calls `body` with each of 0 to `kCount` - 1, as a constant.
template <int kCount, class Body>
SKILLCAST_SIMD_INLINE inline void unroll(const Body& body) {
  unroll(body, std::make_integer_sequence<int, kCount>());
}

/// A short vector that lives in registers of `kWidth` doubles. It has as much of Eigen's interface
/// as the passes over a state space use, and can be laid over any doubles.
template <int kSize, int kWidth>
class __attribute__((may_alias)) SimdVector {
 public:
  SimdVector() = default;
  // With this, no instruction set returns one in registers, so they all agree on how to.
  SimdVector(const SimdVector& other) { *this = other; }
  SimdVector& operator=(const SimdVector& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    unroll<kCount>([&](auto k) { registers_[k] = other.registers_[k]; });
    return *this;
  }

  /// The doubles from `x` on.
  static SimdVector& at(double* x) { return *reinterpret_cast<SimdVector*>(x); }
  static const SimdVector& at(const double* x) { return *reinterpret_cast<const SimdVector*>(x); }
  static SimdVector load_floats(const float* x) {
    return build([&](auto k, SimdVector& z) {
      z.convert_floats<k>(x + k * kWidth, std::make_integer_sequence<int, kWidth>());
    });
  }

  double operator[](int i) const {
    if constexpr (kWidth == 1) {
      return registers_[i];
    } else {
      return registers_[i / kWidth][i % kWidth];
    }
  }

  SimdVector& operator+=(const SimdVector& x) { return *this = *this + x; }
  friend SimdVector operator+(const SimdVector& x, const SimdVector& y) {
    return build(
        [&](auto k, SimdVector& z) { z.registers_[k] = x.registers_[k] + y.registers_[k]; });
  }
  friend SimdVector operator-(const SimdVector& x, const SimdVector& y) {
    return build(
        [&](auto k, SimdVector& z) { z.registers_[k] = x.registers_[k] - y.registers_[k]; });
  }
  friend SimdVector operator*(double scale, const SimdVector& x) {
    return build([&](auto k, SimdVector& z) { z.registers_[k] = scale * x.registers_[k]; });
  }
  [[nodiscard]] SimdVector cwiseProduct(const SimdVector& x) const {  // NOLINT: Eigen's name.
    return build([&](auto k, SimdVector& z) { z.registers_[k] = registers_[k] * x.registers_[k]; });
  }

  [[nodiscard]] double dot(const SimdVector& x) const {
    SimdRegister<kWidth> sum = registers_[0] * x.registers_[0];
    unroll<kCount - 1>([&](auto k) { sum += registers_[k + 1] * x.registers_[k + 1]; });
    if constexpr (kWidth == 1) {
      return sum;
    } else if constexpr (kWidth == 2) {
      return sum[0] + sum[1];
    } else {
      const SimdRegister<2> half =
          SimdRegister<2>{sum[0], sum[1]} + SimdRegister<2>{sum[2], sum[3]};
      return half[0] + half[1];
    }
  }

  /// Entry i of the result is entry i + `kOffset`, or 0 past either end.
  template <int kOffset>
  [[nodiscard]] SimdVector shift_lanes() const {
    constexpr int kLane = (kOffset + 2 * kWidth) % kWidth;
    return build([&](auto k, SimdVector& z) {
      z.splice<k, k + (kOffset - kLane) / kWidth, kLane>(*this,
                                                         std::make_integer_sequence<int, kWidth>());
    });
  }

 private:
  static constexpr int kCount = kSize / kWidth;

  template <class Fill>
  static SimdVector build(const Fill& fill) {
    SimdVector result;
    unroll<kCount>([&](auto k) { fill(k, result); });
    return result;
  }

  template <int kRegister, int... kLane>
  void convert_floats(const float* x, std::integer_sequence<int, kLane...> /*lanes*/) {
    registers_[kRegister] = SimdRegister<kWidth>{x[kLane]...};
  }

  /// Sets a register to the lanes of `x` that start at lane `kFirst` of register `kLow`.
  template <int kRegister, int kLow, int kFirst, int... kLane>
  void splice(const SimdVector& x, std::integer_sequence<int, kLane...> /*lanes*/) {
    SimdRegister<kWidth> low{};
    SimdRegister<kWidth> high{};
    if constexpr (kLow >= 0 && kLow < kCount) low = x.registers_[kLow];
    if constexpr (kLow >= -1 && kLow + 1 < kCount) high = x.registers_[kLow + 1];
#ifdef __clang__
    registers_[kRegister] = __builtin_shufflevector(low, high, (kFirst + kLane)...);
#else
    registers_[kRegister] = __builtin_shuffle(low, high, decltype(low < high){(kFirst + kLane)...});
#endif
  }

  SimdRegister<kWidth> registers_[kCount];  // NOLINT: std::array would drop the lowered alignment.
};

}  // namespace skillcast
