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

void raise_to(std::atomic<std::uint64_t>& greatest, std::uint64_t value) {
  for (std::uint64_t seen = greatest;
       seen < value && !greatest.compare_exchange_weak(seen, value);) {
  }
}

}  // namespace

Shelves::~Shelves() {
  sweeper_.reset();
  shrink_to(0);
}

Shelves::Usage Shelves::usage() const { return {held_, peak_, fresh_, shelved_, arrays_}; }

void Shelves::reset_peak() { raise_to(most_held_, peak_.exchange(held_)); }

void Shelves::set_ceiling(std::uint64_t bytes) { ceiling_ = bytes; }

void Shelves::set_limit(std::uint64_t bytes) { limit_ = bytes; }

void Shelves::release() { shrink_to(0); }

void Shelves::follow(const Policy& policy) {
  const std::scoped_lock lock(idle_mutex_);
  keeps_ = policy.keeps;
  poisons_ = policy.poisons;
  spare_bytes_ = policy.spare_bytes;
  patience_ = policy.patience;
  is_idle_ = false;
}

void Shelves::rest() noexcept {
  const std::scoped_lock lock(idle_mutex_);
  // A result that is still held will be shelved later.
  if (!platform::gives_pages_back || peak_ + shelved_ <= spare_bytes_) return;
  is_idle_ = true;
  try {
    if (!sweeper_) sweeper_.emplace([this] { sweep_if_idle(); });
    sweeper_->call_after(patience_);
  } catch (const std::exception&) {
    shrink_to(spare_bytes_);  // no timer thread is available, so shrink now
  }
}

void Shelves::sweep_if_idle() {
  const std::scoped_lock lock(idle_mutex_);
  if (is_idle_) shrink_to(spare_bytes_);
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
  const std::uint64_t held = hold(size);
  void* array = sanitizing || !keeps_ ? nullptr : shelf_for(size).take_newest();
  if (array != nullptr) {
    shelved_ -= size;
  } else {
    array = take_fresh(size, held);
  }
  ++arrays_;
  raise_to(peak_, held);
  return array;
}

void Shelves::do_deallocate(void* array, std::size_t bytes, std::size_t alignment) {
  if (alignment > cache_line)
    return deallocate(static_cast<void**>(array)[-1], bytes + alignment, cache_line);
  const std::size_t size = shelf_size(bytes);
  if (poisons_) std::fill_n(static_cast<std::byte*>(array), size, poison);
  if (sanitizing || !keeps_) {
    free_to_system(array, size);
  } else {
    shelved_ += size;
    shelf_for(size).put(array, size, ++clock_);
  }
  held_ -= size;
}

Shelves::Shelf& Shelves::shelf_for(std::size_t size) {
  const std::size_t log2_size = std::bit_width(size) - 1;
  return shelves_.at(4 * log2_size + (size >> (log2_size - 2)) % 4);
}

// Counts the bytes before they are taken, so that lanes cannot pass the limit together. Returns the
// new total.
std::uint64_t Shelves::hold(std::size_t size) {
  const std::uint64_t limit = bound();
  std::uint64_t held = held_;
  do {
    if (size <= limit - std::min(limit, held)) continue;
    throw Error(fmt::format("the memory limit of {} is too small: {} is in use and {} more is "
                            "needed. Raise --memory-limit.",
                            format_size(limit), format_size(held), format_size(size)),
                Error::Kind::memory);
  } while (!held_.compare_exchange_weak(held, held + size));
  return held + size;
}

void* Shelves::take_fresh(std::size_t size, std::uint64_t held) {
  const std::uint64_t wanted = std::max({most_held_.load(), peak_.load(), held}) + spare_bytes_;
  const std::uint64_t room = keeps_ ? std::min(bound(), wanted) : bound();
  shrink_to(room - std::min(room, held));
  void* const array = is_mapped(size)
                          ? platform::map_pages(size)
                          : ::operator new(size, std::align_val_t{cache_line}, std::nothrow);
  if (array == nullptr) {
    throw Error(fmt::format("out of memory: {} is in use and the system refused {} more. With a "
                            "lower --memory-limit, the query would spill to disk.",
                            format_size(held_ -= size), format_size(size)),
                Error::Kind::memory);
  }
  fresh_ += size;
  return array;
}

void Shelves::shrink_to(std::uint64_t shelved) {
  const auto age = [](const Shelf& shelf) { return shelf.oldest_since.load(); };
  while (shelved_ > shelved) {
    Shelf& shelf = *std::ranges::min_element(shelves_, {}, age);
    if (age(shelf) == UINT64_MAX) return;  // the rest is on its way to or from a shelf
    if (Shelved* const oldest = shelf.take_oldest()) {
      const std::size_t size = oldest->size;
      shelved_ -= size;
      free_to_system(oldest, size);
    }
  }
}

void Shelves::Shelf::put(void* array, std::size_t size, std::uint64_t now) {
  auto* const shelved = new (array) Shelved{.since = now, .size = size};
  const std::scoped_lock lock(mutex);
  shelved->older = newest != nullptr ? newest : shelved;
  shelved->newer = newest != nullptr ? newest->newer : shelved;
  newest = shelved->older->newer = shelved->newer->older = shelved;
  oldest_since.store(newest->newer->since, std::memory_order_relaxed);
}

Shelves::Shelved* Shelves::Shelf::take_newest() {
  const std::scoped_lock lock(mutex);
  return newest != nullptr ? unlink(newest) : nullptr;
}

Shelves::Shelved* Shelves::Shelf::take_oldest() {
  const std::scoped_lock lock(mutex);
  return newest != nullptr ? unlink(newest->newer) : nullptr;
}

Shelves::Shelved* Shelves::Shelf::unlink(Shelved* shelved) {
  shelved->older->newer = shelved->newer;
  shelved->newer->older = shelved->older;
  if (newest == shelved) newest = shelved->older != shelved ? shelved->older : nullptr;
  oldest_since.store(newest != nullptr ? newest->newer->since : UINT64_MAX,
                     std::memory_order_relaxed);
  return shelved;
}

}  // namespace assay
