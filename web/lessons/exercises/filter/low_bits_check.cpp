// Compiled after the visitor's file. Returns what is still wrong, or null.
extern "C" [[gnu::visibility("default")]] const char* assay_exercise() {
  using namespace assay;
  using namespace assay::filter::variants;
  constexpr Word lap = 1 << 20;
  constexpr std::array<Word, 3> built{1, 69, lap + 9};
  constexpr std::array<Word, 6> probed{1, 5, 69, 9, lap / 2 + 1, lap + 1};
  const join::Build build{.keys = {built.data(), built.size(), {}},
                          .memory = *std::pmr::new_delete_resource()};
  std::vector<std::uint32_t> rows(batch_rows);
  rows.resize(LowBits(build).select({probed.data(), probed.size(), {}}, {}, rows.data()));
  if (rows.size() == probed.size()) return "It still drops no row.";
  if (rows != std::vector<std::uint32_t>{0, 2, 3, 5})
    return "A key must pass exactly if some build key has the same low 20 bits.";
  return nullptr;
}
