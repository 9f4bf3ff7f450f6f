// Slots come in buckets of twelve, a cache line each. A bucket begins with a tag for each of its
// slots, seven bits of the key's hash, and one vector comparison tries them all:
//
//   | 12 tags, 4 spare bytes | 12 tickets |      a tag of zero is an empty slot
//
// A search hardly ever leaves its bucket, even in a table that is nearly full. It always reads the
// key from elsewhere, though.
#include <hwy/highway.h>

#include "assay/kernels/platform/mask_bits.hpp"
#include "assay/kernels/table/family.hpp"

namespace assay::table::variants {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::uint32_t bucket_slots = 12;

struct Bucket {
  // A bit for each slot that has this tag.
  [[nodiscard]] unsigned matches(std::uint8_t tag) const {
    const hn::CappedTag<std::uint8_t, sizeof tags> bytes;
    Word bits = 0;
    for (std::size_t i = 0; i < bucket_slots; i += hn::Lanes(bytes)) {
      platform::MaskBits<hn::MaxLanes(decltype(bytes)())> some;
      hn::StoreMaskBits(bytes, hn::Eq(hn::LoadU(bytes, &tags[i]), hn::Set(bytes, tag)),
                        some.bytes.data());
      bits |= some.word() << i;
    }
    return static_cast<unsigned>(bits & low_bits(bucket_slots));
  }

  std::array<std::uint8_t, 16> tags;
  std::array<Ticket, bucket_slots> tickets;
};

template <class Shape>
struct Swiss {
  // From the middle of the hash; slots are chosen by its ends.
  static std::uint8_t tag_of(Word hash) { return static_cast<std::uint8_t>(hash >> 32) | 0x80; }

  static std::uint64_t bytes(std::uint32_t capacity, Shape /*shape*/) {
    return divide_up(capacity, bucket_slots) * sizeof(Bucket);
  }

  [[nodiscard]] Bucket* address(std::uint32_t slot) const {
    return block.template as<Bucket>() + slot / bucket_slots;
  }

  [[nodiscard]] Bucket* after(Bucket* bucket) const {
    return bucket == address(block.capacity - 1) ? address(0) : bucket + 1;
  }

  [[nodiscard]] std::uint32_t first_slot(const Bucket* bucket) const {
    return static_cast<std::uint32_t>(bucket - address(0)) * bucket_slots;
  }

  // The last bucket may reach past the capacity.
  [[nodiscard]] Word empty_slots(const Bucket* bucket) const {
    return bucket->matches(0) &
           low_bits(std::min(bucket_slots, block.capacity - first_slot(bucket)));
  }

  [[nodiscard]] Ticket glance(ProbeKey probe) const { return find_in(*address(probe.home), probe); }

  [[nodiscard]] Ticket find_in(const Bucket& bucket, ProbeKey probe) const {
    for (unsigned bits = bucket.matches(tag_of(probe.hash)); bits != 0; bits &= bits - 1) {
      const Ticket ticket = bucket.tickets[std::countr_zero(bits)];
      if (block.holds(ticket, probe.key)) return ticket;
    }
    return 0;
  }

  Ticket find_or_open(ProbeKey probe, auto open) const {
    for (Bucket* bucket = address(probe.home);; bucket = after(bucket)) {
      if (const Ticket ticket = find_in(*bucket, probe); ticket != 0) return ticket;
      const Word empty = empty_slots(bucket);
      if (empty == 0) continue;
      bucket->tags[std::countr_zero(empty)] = tag_of(probe.hash);
      return bucket->tickets[std::countr_zero(empty)] = open().first;
    }
  }

  // In buckets.
  [[nodiscard]] std::uint32_t probe_length(std::uint32_t home, Ticket ticket) const {
    std::uint32_t length = 1;
    for (Bucket* at = address(home); std::ranges::count(at->tickets, ticket) == 0; at = after(at))
      ++length;
    return length;
  }

  [[nodiscard]] std::uint32_t slot_of(std::uint32_t home, Ticket ticket) const {
    Bucket* at = address(home);
    while (std::ranges::count(at->tickets, ticket) == 0) at = after(at);
    const auto place = std::ranges::find(at->tickets, ticket) - at->tickets.begin();
    return first_slot(at) + static_cast<std::uint32_t>(place);
  }

  Block<Shape> block;
};

}  // namespace

extern constinit const Variant<Kernel> swiss{
    .about = {.name = "swiss",
              .summary = "Buckets of a cache line, whose tags are compared in one vector",
              .citation = "Abseil, Swiss Tables Design Notes",
              .parameters = load_parameters},
    .kernel = kernel_of<Swiss>,
};

}  // namespace assay::table::variants
