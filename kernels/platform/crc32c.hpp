// The processor's CRC32C instruction, which Highway does not wrap.
#pragma once

#include <cstdint>

#if defined(__aarch64__) && defined(__linux__)
#include <asm/hwcap.h>
#include <sys/auxv.h>
#endif

namespace assay::platform {

#ifdef __x86_64__

inline bool has_crc32c() { return __builtin_cpu_supports("sse4.2") != 0; }

// In assembly, so that it inlines into code that is not compiled for SSE 4.2.
inline std::uint32_t crc32c(std::uint32_t crc, std::uint64_t word) {
  std::uint64_t wide = crc;  // NOLINT(misc-const-correctness): the instruction writes it
  asm("crc32q %1, %0" : "+r"(wide) : "rm"(word));
  return static_cast<std::uint32_t>(wide);
}

#elif defined(__aarch64__)

#ifdef __linux__
inline bool has_crc32c() { return (getauxval(AT_HWCAP) & HWCAP_CRC32) != 0; }
#else
inline bool has_crc32c() { return true; }  // all of Apple's processors have it
#endif

// In assembly too, so that it needs no compiler option.
inline std::uint32_t crc32c(std::uint32_t crc, std::uint64_t word) {
  asm(".arch_extension crc\n\tcrc32cx %w0, %w0, %x1" : "+r"(crc) : "r"(word));
  return crc;
}

#else

inline bool has_crc32c() { return false; }
inline std::uint32_t crc32c(std::uint32_t /*crc*/, std::uint64_t /*word*/) { __builtin_trap(); }

#endif

}  // namespace assay::platform
