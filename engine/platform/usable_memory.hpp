#pragma once

#include <cstdint>

namespace assay::platform {

// The least of the machine's memory, its control groups' limits and what `ulimit` leaves.
std::uint64_t usable_memory();

}  // namespace assay::platform
