#ifdef ASSAY_WITH_PARQUET

#include <arrow/util/compression.h>
#include <doctest/doctest.h>

#include <optional>
#include <vector>

#include "assay/kernels/decode/snappy/snappy_decoder.hpp"
#include "assay/kernels/support/random.hpp"
#include "assay/tests/fuzz/rounds.hpp"

using namespace assay;
using namespace assay::testing;

namespace {

std::vector<std::uint8_t> repeated_pieces(Random& random) {
  std::vector<std::uint8_t> plain;
  for (Word pieces = random.below(1500); pieces > 0; --pieces) {
    const Word offset = random.below(std::min<Word>(plain.size(), 1U << random.below(14)) + 1);
    for (Word size = random.below(2U << random.below(8)); size > 0; --size)
      plain.push_back(offset != 0 ? plain[plain.size() - offset]
                                  : static_cast<std::uint8_t>(random.next()));
  }
  return plain;
}

// Of eight bytes each, after a few bytes of levels. Some are strays.
std::vector<std::uint8_t> small_numbers(Random& random) {
  std::vector<std::uint8_t> plain(random.below(10));
  const Word bound = Word{2} << random.below(36);
  const Word between_strays = Word{2} << random.below(10);
  for (Word count = random.below(9000); count > 0; --count) {
    const Word number = random.below(between_strays) == 0 ? random.next() : random.below(bound);
    for (unsigned shift = 0; shift < 64; shift += 8)
      plain.push_back(static_cast<std::uint8_t>(number >> shift));
  }
  return plain;
}

}  // namespace

// Arrow's Snappy is the reference, for damaged input too.
TEST_CASE("snappy") {
  const auto codec = arrow::util::Codec::Create(arrow::Compression::SNAPPY).ValueOrDie();
  Random random(fuzz_seconds().count());
  each_round([&](std::size_t round) {
    std::vector<std::uint8_t> plain =
        round % 4 < 2 ? repeated_pieces(random) : small_numbers(random);
    plain.push_back(1);
    std::vector<std::uint8_t> packed(codec->MaxCompressedLen(std::ssize(plain), nullptr));
    packed.resize(
        codec->Compress(std::ssize(plain), plain.data(), std::ssize(packed), packed.data())
            .ValueOrDie());
    packed.shrink_to_fit();
    for (Word changes = random.below(3); changes > 0; --changes)
      packed[random.below(packed.size())] = static_cast<std::uint8_t>(random.next());

    std::optional<std::vector<std::uint8_t>> ours;
    try {
      decode::SnappyDecoder decoder(packed, round % 2 == 0);
      std::vector<std::uint8_t> out(decoder.size() + decode::SnappyDecoder::overrun);
      for (std::size_t done = 0;
           (done = decoder.decompress(out.data(), done + 1 + random.below(9000))) <
           decoder.size();) {
      }
      ours.emplace(out.begin(), out.end() - decode::SnappyDecoder::overrun);
    } catch (const std::runtime_error&) {
      ours.reset();
    }
    std::vector<std::uint8_t> theirs(ours ? ours->size() : plain.size());
    const bool is_sound =
        codec->Decompress(std::ssize(packed), packed.data(), std::ssize(theirs), theirs.data())
            .ok();
    CAPTURE(round);
    REQUIRE(is_sound == ours.has_value());
    REQUIRE((!ours || *ours == theirs));
  });
}

#endif
