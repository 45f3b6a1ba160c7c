#pragma once
#include <cstddef>
#include <cstdlib>
#include <type_traits>

// Loops over several doubles at once, written once and compiled twice: two wide for any processor,
// and four wide for AVX2. They take raw pointers, since Eigen must not be compiled for two
// instruction sets.

/// Marks each function and lambda that a `SimdDispatcher` should compile for both.
#define SKILLCAST_SIMD_INLINE __attribute__((always_inline))

namespace skillcast {

template <int kWidth>
struct SimdRegisterTraits;

// Clang ignores a lowered alignment in an alias declaration.
// NOLINTBEGIN(modernize-use-using)
template <>
struct SimdRegisterTraits<1> {
  typedef double Type;
};

template <>
struct SimdRegisterTraits<2> {
  typedef double Type __attribute__((vector_size(16), aligned(8), may_alias));
};

template <>
struct SimdRegisterTraits<4> {
  typedef double Type __attribute__((vector_size(32), aligned(8), may_alias));
};
// NOLINTEND(modernize-use-using)

template <int kWidth>
using SimdRegister = typename SimdRegisterTraits<kWidth>::Type;

/// The doubles from `x` on, `kWidth` at a time. Never hold the result in `auto`, which drops its
/// lowered alignment.
template <int kWidth>
SKILLCAST_SIMD_INLINE inline SimdRegister<kWidth>* as_registers(double* x) {
  return reinterpret_cast<SimdRegister<kWidth>*>(x);
}

constexpr std::ptrdiff_t kMaxLanes = 4;

/// `size`, rounded up to suit either width.
constexpr std::ptrdiff_t pad_size(std::ptrdiff_t size) {
  return (size + kMaxLanes - 1) / kMaxLanes * kMaxLanes;
}

// MinGW misaligns AVX registers on the stack.
#if defined(__x86_64__) && !defined(_WIN32)
#define SKILLCAST_AVX2

template <class Body>
__attribute__((target("avx2,fma"), flatten)) auto run_with_avx2(const Body& body) {
  return body(std::integral_constant<int, 4>());
}
#endif

/// Inlining everything keeps small vectors in registers.
template <int kWidth, class Body>
__attribute__((flatten)) auto run_portably(const Body& body) {
  return body(std::integral_constant<int, kWidth>());
}

/// Runs loops at the widest width that the processor has.
class SimdDispatcher {
 public:
  /// Calls `body` with the width as a `std::integral_constant`.
  template <class Body>
  auto operator()(const Body& body) const {
#ifdef SKILLCAST_AVX2
    if (avx2_) return run_with_avx2(body);
#endif
    return run_portably<2>(body);
  }

#ifdef SKILLCAST_AVX2
 private:
  // The environment variable lets the portable code be tested on any machine.
  bool avx2_ = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
               std::getenv("SKILLCAST_NO_AVX2") == nullptr;
#endif
};

}  // namespace skillcast
