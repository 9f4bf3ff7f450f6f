#include "assay/engine/pool/shelves.hpp"

#include <fmt/format.h>
#include <hwy/base.h>

#include <bit>
#include <new>

#include "assay/engine/platform/pages.hpp"
#include "assay/engine/pool/size.hpp"
#include "assay/kernels/support/error.hpp"

namespace assay {
namespace {

// AddressSanitizer sees overruns and stale pointers only in exact, unshared blocks from the heap.
constexpr bool sanitizing = HWY_IS_ASAN != 0;

std::size_t shelf_size(std::size_t bytes) {
  if (sanitizing) return bytes;
  const std::size_t step = std::max(cache_line, std::bit_floor(bytes) / 4);
  return std::max(step, static_cast<std::size_t>(divide_up(bytes, step)) * step);
}

// Large arrays are mapped directly. The heap retains freed memory, which would push the process's
// resident size past the limit.
constexpr std::size_t least_mapped = std::size_t{256} << 10;

bool is_mapped(std::size_t size) { return !sanitizing && size >= least_mapped; }

void free_to_system(void* array, std::size_t size) {
  if (is_mapped(size)) {
    platform::unmap_pages(array, size);
  } else {
    ::operator delete(array, std::align_val_t{cache_line});
  }
}

}  // namespace

Shelves::~Shelves() {
  sweeper_.reset();
  shrink_to(0);
}

Shelves::Usage Shelves::usage() const {
  const std::scoped_lock lock(mutex_);
  return usage_;
}

void Shelves::reset_peak() {
  const std::scoped_lock lock(mutex_);
  usage_.peak = usage_.held;
}

void Shelves::set_ceiling(std::uint64_t bytes) {
  const std::scoped_lock lock(mutex_);
  ceiling_ = bytes;
}

void Shelves::set_limit(std::uint64_t bytes) {
  const std::scoped_lock lock(mutex_);
  limit_ = bytes;
}

void Shelves::release() {
  const std::scoped_lock lock(mutex_);
  shrink_to(0);
}

void Shelves::follow(const Policy& policy) {
  const std::scoped_lock lock(mutex_);
  policy_ = policy;
  is_idle_ = false;
}

void Shelves::rest() noexcept {
  const std::scoped_lock lock(mutex_);
  // A result that is still held will be shelved later.
  if (!platform::gives_pages_back || usage_.peak + usage_.shelved <= policy_.spare_bytes) return;
  is_idle_ = true;
  try {
    if (!sweeper_) sweeper_.emplace([this] { sweep_if_idle(); });
    sweeper_->call_after(policy_.patience);
  } catch (const std::exception&) {
    shrink_to(policy_.spare_bytes);  // no timer thread is available, so shrink now
  }
}

void Shelves::sweep_if_idle() {
  const std::scoped_lock lock(mutex_);
  if (is_idle_) shrink_to(policy_.spare_bytes);
}

// The standard's pool resources ask for more than a cache line's alignment. Such an array lies
// inside a larger one, whose address is stored just before it.
void* Shelves::allocate_overaligned(std::size_t bytes, std::size_t alignment) {
  auto* const outer = static_cast<std::byte*>(allocate(bytes + alignment, cache_line));
  std::byte* const array = outer + alignment - reinterpret_cast<std::uintptr_t>(outer) % alignment;
  reinterpret_cast<void**>(array)[-1] = outer;
  return array;
}

void* Shelves::do_allocate(std::size_t bytes, std::size_t alignment) {
  if (alignment > cache_line) return allocate_overaligned(bytes, alignment);
  const std::size_t size = shelf_size(bytes);
  const std::scoped_lock lock(mutex_);
  Shelved* const shelved = sanitizing || !policy_.keeps ? nullptr : newest_of(size);
  void* const array = shelved != nullptr ? take(shelved) : take_fresh(size);
  ++usage_.arrays;
  usage_.held += size;
  usage_.peak = std::max(usage_.peak, usage_.held);
  most_held_ = std::max(most_held_, usage_.held);
  return array;
}

void Shelves::do_deallocate(void* array, std::size_t bytes, std::size_t alignment) {
  if (alignment > cache_line)
    return deallocate(static_cast<void**>(array)[-1], bytes + alignment, cache_line);
  const std::size_t size = shelf_size(bytes);
  const std::scoped_lock lock(mutex_);
  usage_.held -= size;
  if (policy_.poisons) std::fill_n(static_cast<std::byte*>(array), size, poison);
  if (sanitizing || !policy_.keeps) return free_to_system(array, size);

  Shelved*& newest = newest_of(size);
  auto* const shelved = new (array) Shelved{.since = ++clock_, .size = size};
  shelved->older = newest != nullptr ? newest : shelved;
  shelved->newer = newest != nullptr ? newest->newer : shelved;
  newest = shelved->older->newer = shelved->newer->older = shelved;
  usage_.shelved += size;
}

Shelves::Shelved*& Shelves::newest_of(std::size_t size) {
  const std::size_t log2_size = std::bit_width(size) - 1;
  return newest_.at(4 * log2_size + (size >> (log2_size - 2)) % 4);
}

void* Shelves::take(Shelved* shelved) {
  Shelved*& newest = newest_of(shelved->size);
  shelved->older->newer = shelved->newer;
  shelved->newer->older = shelved->older;
  if (newest == shelved) newest = shelved->older != shelved ? shelved->older : nullptr;
  usage_.shelved -= shelved->size;
  return shelved;
}

void* Shelves::take_fresh(std::size_t size) {
  const std::uint64_t limit = std::min(limit_, ceiling_);
  if (size > limit - std::min(limit, usage_.held)) {
    throw Error(fmt::format("the memory limit of {} is too small: {} is in use and {} more is "
                            "needed. Raise --memory-limit.",
                            format_size(limit), format_size(usage_.held), format_size(size)),
                Error::Kind::memory);
  }
  const std::uint64_t needed = usage_.held + size;
  const std::uint64_t room = std::max(most_held_, needed) + policy_.spare_bytes;
  shrink_to((policy_.keeps ? std::min(limit, room) : limit) - needed);
  void* const array = is_mapped(size)
                          ? platform::map_pages(size)
                          : ::operator new(size, std::align_val_t{cache_line}, std::nothrow);
  if (array == nullptr) {
    throw Error(fmt::format("out of memory: {} is in use and the system refused {} more. With a "
                            "lower --memory-limit, the query would spill to disk.",
                            format_size(usage_.held), format_size(size)),
                Error::Kind::memory);
  }
  usage_.fresh += size;
  return array;
}

void Shelves::shrink_to(std::uint64_t shelved) {
  while (usage_.shelved > shelved) {
    const auto age = [](const Shelved* newest) {
      return newest != nullptr ? newest->newer->since : UINT64_MAX;
    };
    Shelved* const oldest = std::ranges::min(newest_, {}, age)->newer;
    const std::size_t size = oldest->size;
    free_to_system(take(oldest), size);
  }
}

}  // namespace assay
