#pragma once
#include <functional>

#include "core/support/types.h"

namespace skillcast {

/// A matrix F for which F B F' is near the identity, where B = I + W K W'. It offers the whole
/// product, since the passes that apply F can multiply by K on their way (Eisenstat, 1981).
/// Several threads may use one at once.
class Preconditioner {
 public:
  /// Adds M z to its second argument, for a symmetric M that is to be part of B.
  using Addend = std::function<void(const Vector& z, Vector& sum)>;

  virtual ~Preconditioner() = default;

  /// Fits F to W as it now is. B always follows W, so a stale F is valid.
  virtual void refresh() = 0;

  /// x = F x.
  virtual void whiten(Vector& x) const = 0;

  /// z = F' y, and result = F (B + M) z. All three have one size.
  virtual void multiply(const Vector& y, const Addend& addend, Vector& z, Vector& result) const = 0;
};

}  // namespace skillcast
