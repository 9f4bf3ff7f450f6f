// A runtime filter of 2^20 bits. As it stands, it sets none, and lets every row pass.
#include "assay/kernels/filter/family.hpp"

namespace assay::filter::variants {
namespace {

class LowBits final : public Filter {
 public:
  explicit LowBits(const join::Build& build) : words_(build.memory) {
    words_.assign(bits / 64, 0);
    for (std::size_t row = 0; row < build.keys.count; ++row) {
      // The key is *build.keys[row], unless build.has(row) is false: then it is NULL.
    }
  }

  std::size_t select(const Keys& keys, const Readahead& readahead,
                     std::uint32_t* rows) const override {
    return select_rows(keys.count, readahead, rows, [&](std::size_t row) {
      return true;  // whether *keys[row] may have a match
    });
  }

  [[nodiscard]] std::size_t bytes() const override { return words_.bytes(); }
  [[nodiscard]] std::string_view name() const override { return "low-bits"; }

 private:
  static constexpr std::size_t bits = 1 << 20;

  Array<Word> words_;
};

std::unique_ptr<Filter> make_low_bits(const join::Build& build, std::uint64_t /*most_probe_rows*/,
                                      const Settings& /*settings*/) {
  return build.keys.shape.words == 1 ? std::make_unique<LowBits>(build) : nullptr;
}

}  // namespace

extern constinit const Variant<Kernel> low_bits{
    .about = {.name = "low-bits",
              .summary = "A bit for each value of the low 20 bits",
              .citation =
                  "Bloom, Space/Time Trade-offs in Hash Coding with Allowable Errors (1970)"},
    .kernel = {make_low_bits},
};

}  // namespace assay::filter::variants
