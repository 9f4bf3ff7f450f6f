#include "assay/engine/column/statistics_collector.hpp"

#include <algorithm>
#include <cmath>

#include "assay/engine/column/outliers.hpp"
#include "assay/kernels/exact/window.hpp"
#include "assay/kernels/platform/vectorise.hpp"
#include "assay/kernels/support/random.hpp"

namespace assay {
namespace {

constexpr std::size_t sample_size = 4096;

// A value's fingerprint in the sample: a float's bits, an integer's low word or a text's hash.
template <class T>
Word fingerprint_of(const T& value) {
  if constexpr (TextStorage<T>) {
    Word fingerprint = value.size();
    for (const char byte : value.text())
      fingerprint = fingerprint * golden_ratio + static_cast<std::uint8_t>(byte);
    return fingerprint;
  } else if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<Word>(double{value});
  } else {
    return static_cast<Word>(value);
  }
}

// Chao's estimator: the more values a sample meets once and the fewer twice, the more it missed.
double estimate_distinct(std::span<const Word> sample) {
  const std::size_t slots = std::bit_ceil(4 * sample.size());
  std::vector<std::uint32_t> firsts(slots);  // a value's first place in the sample, from 1
  std::vector<std::uint32_t> counts(sample.size());
  for (std::uint32_t i = 0; i < sample.size(); ++i) {
    auto slot = static_cast<std::size_t>(scramble(sample[i])) & (slots - 1);
    while (firsts[slot] != 0 && sample[firsts[slot] - 1] != sample[i])
      slot = (slot + 1) & (slots - 1);
    if (firsts[slot] == 0) firsts[slot] = i + 1;
    ++counts[firsts[slot] - 1];
  }
  const auto met = static_cast<double>(std::ssize(counts) - std::ranges::count(counts, 0U));
  const auto once = static_cast<double>(std::ranges::count(counts, 1U));
  const auto twice = static_cast<double>(std::ranges::count(counts, 2U));
  if (once == met && met > 0) return HUGE_VAL;  // no repeats in the sample, so no upper bound
  return met + once * (once - 1) / (2 * (twice + 1));
}

}  // namespace

// Bounds and bit masks for each of a TextView's 16 bytes. For a long text, bytes 4 to 11 of the
// text replace the pointer.
struct BytePlaces {
  using Bytes [[gnu::vector_size(16)]] = std::uint8_t;
  using Words [[gnu::vector_size(16)]] = Word;

  void add(const TextView& view) {
    const Word rest = view.is_inline() ? view.tail() : load_unaligned<Word>(view.text().data() + 4);
    const auto bytes = std::bit_cast<Bytes>(Words{view.head(), rest});
    merge({bytes, bytes, bytes, bytes});
  }

  void merge(const BytePlaces& other) {
    least = other.least < least ? other.least : least;
    greatest = other.greatest > greatest ? other.greatest : greatest;
    always &= other.always;
    ever |= other.ever;
  }

  void describe(Statistics& statistics, Int128 shortest) const {
    std::array<char, TextView::inline_size> prefix{};
    std::size_t common = 0;
    for (std::size_t i = 0; i < prefix.size(); ++i) {
      statistics.least_bytes.at(i) = least[4 + i];
      statistics.greatest_bytes.at(i) = greatest[4 + i];
      if (common == i && i < shortest && least[4 + i] == greatest[4 + i])
        prefix.at(common++) = static_cast<char>(least[4 + i]);
    }
    statistics.common_prefix = TextView(std::string_view(prefix.data(), common));
    statistics.fixed_bits = std::bit_cast<UInt128>(always) >> 32;
    statistics.varying_bits = std::bit_cast<UInt128>(ever ^ always) >> 32;
  }

  Bytes least = ~Bytes{};
  Bytes greatest{};
  Bytes always = ~Bytes{};
  Bytes ever{};
};

struct alignas(cache_line) StatisticsCollector::Tally {
  void cover(Statistics::Range more) {
    range = range ? Statistics::Range{std::min(range->least, more.least),
                                      std::max(range->greatest, more.greatest)}
                  : more;
  }

  // Widens the bounds to cover `values`, which must be non-empty and free of NULLs.
  template <class T>
  void bound(std::span<const T> values) {
    const auto cover_all = [&](auto measure_of) {
      platform::vectorise([this, values, measure_of] {
        auto least = measure_of(values[0]);
        auto greatest = least;
        for (const T& value : values) {
          least = std::min(least, measure_of(value));
          greatest = std::max(greatest, measure_of(value));
        }
        cover({least, greatest});
      });
    };
    if constexpr (TextStorage<T>) {
      cover_all([](const T& text) { return text.size(); });
      BytePlaces more;
      for (const T& text : values) more.add(text);
      places.merge(more);
    } else if constexpr (IntegerStorage<T>) {
      cover_all([](T value) { return value; });
    } else {
      double most = largest;
      for (const double value : values) {
        if (std::abs(value) > most && std::isfinite(value)) most = std::abs(value);
      }
      largest = most;
    }
  }

  template <class T>
  void bound(const Vector& vector, std::size_t rows) {
    std::array<T, batch_rows / 4> present;
    for (std::size_t first = 0; first < rows; first += present.size()) {
      const std::size_t end = std::min(rows, first + present.size());
      std::span<const T> values(vector.values<T>() + first, end - first);
      if (vector.valid != nullptr && std::memchr(vector.valid + first, 0, end - first) != nullptr) {
        has_null = true;
        std::size_t count = 0;
        for (std::size_t row = first; row < end; count += vector.valid[row++])
          present[count] = vector.values<T>()[row];
        values = {present.data(), count};
      }
      if (!values.empty()) bound(values);
    }
  }

  void merge(const Tally& other) {
    has_null |= other.has_null;
    if (other.range) cover(*other.range);
    largest = std::max(largest, other.largest);
    places.merge(other.places);
    sample.insert(sample.end(), other.sample.begin(), other.sample.end());
    texts.insert(texts.end(), other.texts.begin(), other.texts.end());
    repeats += other.repeats;
    longest_dictionary = std::max(longest_dictionary, other.longest_dictionary);
  }

  bool has_null = false;
  std::optional<Statistics::Range> range;
  double largest = 0;
  BytePlaces places;
  std::vector<Word> sample;
  std::vector<TextView> texts;  // the sampled ones. The bytes of a long one may be gone
  std::size_t repeats = 0;      // sampled values that equal the next row's
  std::size_t longest_dictionary = 0;
};

StatisticsCollector::StatisticsCollector(Type type, std::size_t rows, Lane lanes)
    : type_(type), rows_(rows), lanes_(lanes) {}
StatisticsCollector::StatisticsCollector(StatisticsCollector&&) noexcept = default;
StatisticsCollector& StatisticsCollector::operator=(StatisticsCollector&&) noexcept = default;
StatisticsCollector::~StatisticsCollector() = default;

void StatisticsCollector::add(Lane lane, const Vector& values, Morsel rows) {
  Tally& tally = lanes_[lane];
  visit_storage(type_, [&]<class T>(T) {
    tally.bound<T>(values, rows.size());
    if (rows_ == 0) return;
    // A value from each stretch of the column, at a random offset to avoid aliasing with periodic
    // data.
    const std::size_t stretch = divide_up(rows_, sample_size);
    for (std::size_t first = rows.begin / stretch * stretch; first < rows.end; first += stretch) {
      const std::size_t row =
          first + (stretch == 1 ? 0 : Random(first).below(stretch)) - rows.begin;
      if (row >= rows.size() || values.is_null(row)) continue;
      const Word fingerprint = tally.sample.emplace_back(fingerprint_of(values.values<T>()[row]));
      if (row + 1 < rows.size() && fingerprint_of(values.values<T>()[row + 1]) == fingerprint)
        ++tally.repeats;
      if constexpr (TextStorage<T>) tally.texts.push_back(values.values<T>()[row]);
    }
  });
}

void StatisticsCollector::add_dictionary(Lane lane, const Vector& values, std::size_t count,
                                         bool may_be_null) {
  Tally& tally = lanes_[lane];
  visit_storage(type_, [&]<class T>(T) { tally.bound<T>(values, count); });
  tally.has_null |= may_be_null;
  tally.longest_dictionary = std::max(tally.longest_dictionary, count);
}

Statistics StatisticsCollector::finish() const {
  Tally total;
  for (const Tally& lane : lanes_) total.merge(lane);
  if (!total.range && !type_.is_float()) {
    total.range = Statistics::Range();
    total.places.add({});
  }

  Statistics statistics{.may_be_null = total.has_null, .range = total.range};
  if (type_.is_float()) {
    std::ranges::sort(total.sample);
    for (const Word bits : total.sample) statistics.sample.push_back(std::bit_cast<double>(bits));
    statistics.sample = thinned(statistics.sample);
    statistics.sample.shrink_to_fit();
    statistics.largest = total.largest;
    return statistics;
  }
  if (type_.is_text()) total.places.describe(statistics, total.range->least);
  statistics.repeats =
      static_cast<double>(total.repeats) / static_cast<double>(total.sample.size() + 1);
  // Cap the estimate at the number of runs: the sample is too sparse to hit a run twice, so it
  // overestimates clustered columns.
  const double runs = std::ceil(static_cast<double>(rows_) * (1 - statistics.repeats));
  statistics.distinct = std::max(std::min(runs, estimate_distinct(total.sample)),
                                 static_cast<double>(total.longest_dictionary));
  find_inliers(total, statistics);
  return statistics;
}

Statistics StatisticsCollector::extrapolate(Statistics known, std::size_t rows) const {
  const Tally& seen = lanes_.front();
  known.repeats = static_cast<double>(seen.repeats) / static_cast<double>(seen.sample.size() + 1);
  // A run counts once, or a clustered column would seem to have only the sample's values.
  std::vector<Word> heads;
  std::ranges::unique_copy(seen.sample, std::back_inserter(heads));
  const double runs = std::ceil(static_cast<double>(rows) * (1 - known.repeats));
  known.distinct = std::min(runs, estimate_distinct(heads));
  if (known.range) find_inliers(seen, known);
  return known;
}

void StatisticsCollector::find_inliers(const Tally& total, Statistics& statistics) const {
  visit_storage(type_, [&]<class T>(T) {
    if constexpr (TextStorage<T>) {
      statistics.usual_size = usual_size(total.texts);
      statistics.inliers = text_inliers(total.texts, statistics);
    } else if constexpr (IntegerStorage<T> && sizeof(T) <= sizeof(Word)) {
      std::vector<Int128> values;
      values.reserve(total.sample.size());
      for (const Word bits : total.sample) values.push_back(static_cast<T>(bits));
      statistics.inliers = integer_inliers(values, statistics);
    }
  });
}

}  // namespace assay
