// Keys to parts by the golden ratio. As it stands, every key goes to part 0.
#include "assay/engine/group/partition/parts/rules.hpp"

namespace assay::parts::variants {
namespace {

class Golden final : public Rule {
 public:
  explicit Golden(std::size_t parts) : parts_(parts) {}

  [[nodiscard]] std::size_t parts() const override { return parts_; }

  void assign(const Keys& keys, Word* /*hashes*/, std::uint32_t* parts) const override {
    for (std::size_t row = 0; row < keys.count; ++row) {
      // The key is keys[row][0] to keys[row][keys.shape.words - 1]. It begins with keys.shape.texts
      // texts of two words each, of which the second may be an address.
      parts[row] = 0;
    }
  }

 private:
  std::size_t parts_;
};

std::unique_ptr<Rule> make_golden(const group::Grouping& /*grouping*/, std::size_t parts) {
  return std::make_unique<Golden>(parts);
}

}  // namespace

extern constinit const Variant<Kernel> golden{
    .about = {.name = "golden",
              .summary = "By the high bits of the key times the golden ratio",
              .citation = "Knuth, The Art of Computer Programming, vol. 3, section 6.4",
              .parameters = parameters},
    .kernel = {make_golden},
};

}  // namespace assay::parts::variants
