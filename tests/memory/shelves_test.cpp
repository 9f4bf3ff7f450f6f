#include "assay/engine/pool/shelves.hpp"

#include <doctest/doctest.h>
#include <hwy/base.h>

#include "assay/engine/pool/size.hpp"
#include "assay/kernels/support/error.hpp"
#include "assay/kernels/support/random.hpp"

#include <thread>

using namespace assay;

TEST_CASE("an array given back serves the next request of its size" * doctest::skip(HWY_IS_ASAN)) {
  Shelves shelves;
  {
    const Array<char> first(shelves, 5'000'000);
  }
  const auto fresh = shelves.usage().fresh;
  const Array<char> second(shelves, 4'900'000);
  CHECK(shelves.usage().fresh == fresh);
  CHECK(shelves.usage().held >= 4'900'000);
}

TEST_CASE("shelved arrays yield to a request, and arrays in use do not") {
  Shelves shelves(10'000'000);
  {
    const Array<char> shelved(shelves, 8'000'000);
  }
  const Array<char> held(shelves, 6'000'000);
  CHECK_THROWS_WITH_AS(Array<char>(shelves, 6'000'000), doctest::Contains("limit of 10 MB"), Error);
  CHECK(Array<char>(shelves, 1'000'000).size() == 1'000'000);
}

TEST_CASE("an array has the alignment that was asked for") {
  Shelves shelves;
  for (std::size_t alignment = 1; alignment <= 1 << 14; alignment *= 2) {
    for (const std::size_t bytes : {1, 1000, 300'000}) {
      void* const array = shelves.allocate(bytes, alignment);
      CHECK(reinterpret_cast<std::uintptr_t>(array) % alignment == 0);
      std::fill_n(static_cast<char*>(array), bytes, 1);
      shelves.deallocate(array, bytes, alignment);
    }
  }
  CHECK(shelves.usage().held == 0);
}

TEST_CASE("an array that is given back can be poisoned" * doctest::skip(HWY_IS_ASAN)) {
  Shelves shelves;
  shelves.follow({.poisons = true});
  Array<std::byte>(shelves).assign(4096, std::byte{1});
  const Array<std::byte> again(shelves, 4096);
  // Its first line has held its place on the shelf.
  CHECK(std::count(again.begin() + cache_line, again.end(), Shelves::poison) == 4096 - cache_line);
}

TEST_CASE("shelves at rest shrink, the longest unused first" * doctest::skip(HWY_IS_ASAN)) {
  Shelves shelves;
  shelves.follow({.spare_bytes = 3 << 20, .patience = std::chrono::milliseconds(1)});
  {
    const Array<char> newer(shelves, 2 << 20);
    const Array<char> older(shelves, 3 << 20);
  }
  CHECK(shelves.usage().shelved == 5 << 20);
  shelves.rest();
  while (shelves.usage().shelved == 5 << 20) std::this_thread::yield();
  CHECK(shelves.usage().shelved == 2 << 20);
}

TEST_CASE("threads that share the shelves never pass the limit, nor get the same array") {
  constexpr std::uint64_t limit = 3 << 20;
  Shelves shelves(limit);
  std::atomic<unsigned> faults = 0;
  const auto work = [&](std::uint8_t mark) {
    Random random(mark);
    std::array<Array<std::uint8_t>, 4> arrays;
    for (int round = 0; round < 2000; ++round) {
      Array<std::uint8_t>& array = arrays.at(random.below(arrays.size()));
      faults += !array.empty() && (array[0] != mark || array[array.size() - 1] != mark) ? 1 : 0;
      try {
        array = Array<std::uint8_t>(shelves, std::size_t{64} << random.below(15));
        array[0] = array[array.size() - 1] = mark;
      } catch (const Error& error) {
        faults += error.kind() != Error::Kind::memory ? 1 : 0;
      }
    }
  };
  std::vector<std::thread> threads;
  for (std::uint8_t mark = 1; mark <= 6; ++mark) threads.emplace_back(work, mark);
  for (std::thread& thread : threads) thread.join();
  shelves.release();
  const Shelves::Usage usage = shelves.usage();
  CHECK(faults == 0);
  CHECK((usage.peak > limit / 2 && usage.peak <= limit));
  CHECK(usage.held + usage.shelved == 0);
}

TEST_CASE("sizes are read and written") {
  CHECK(parse_size("256MB") == 256'000'000);
  CHECK(parse_size("2GiB") == std::uint64_t{2} << 30);
  CHECK(parse_size("1.5 kb") == 1500);
  CHECK(parse_size("77") == 77);
  for (const char* bad : {"", "MB", "-1GB", "0", "12 apples", "nan", "1e30"}) {
    CHECK_THROWS_AS(parse_size(bad), Error);
  }
  CHECK(format_size(312) == "312 B");
  CHECK(format_size(999'999) == "1 MB");
  CHECK(format_size(1'250'000) == "1.25 MB");
}
