#pragma once

#include <chrono>
#include <cstdlib>
#include <functional>
#include <string>

namespace assay::testing {

inline std::chrono::seconds fuzz_seconds() {
  const char* const asked = std::getenv("ASSAY_FUZZ_SECONDS");
  return std::chrono::seconds(asked != nullptr ? std::stoi(asked) : 0);
}

// Returns how many rounds there were.
inline std::size_t each_round(const std::function<void(std::size_t)>& play) {
  constexpr std::size_t least_rounds = 3000;
  const auto end = std::chrono::steady_clock::now() + fuzz_seconds();
  std::size_t rounds = 0;
  while (rounds < least_rounds || std::chrono::steady_clock::now() < end) play(rounds++);
  return rounds;
}

}  // namespace assay::testing
