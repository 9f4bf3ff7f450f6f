#pragma once

#include <cfenv>
#include <cstdint>
#include <optional>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace assay::platform {

// While it lives, this thread rounds to nearest, keeps subnormal numbers and traps nothing. Exact
// sums rely on that, and a host may have changed it: linking with -ffast-math is enough.
class DefaultFloatMode {
 public:
  DefaultFloatMode() {
    if (is_known_to_be_default()) return;
    std::fegetenv(&saved_.emplace());
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultFloatMode(const DefaultFloatMode&) = delete;
  DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;
  ~DefaultFloatMode() {
    if (saved_) std::fesetenv(&*saved_);
  }

 private:
  // Reading one register costs far less than switching modes, and this runs once a batch.
  static bool is_known_to_be_default() {
#ifdef __wasm__
    return true;  // it has no other mode
#elif defined(__SSE2__)
    return (_mm_getcsr() & ~_MM_EXCEPT_MASK) == _MM_MASK_MASK;
#elif defined(__aarch64__)
    std::uint64_t control = 0;
    asm volatile("mrs %0, fpcr" : "=r"(control));
    return control == 0;
#else
    return false;
#endif
  }

  std::optional<std::fenv_t> saved_;
};

}  // namespace assay::platform
