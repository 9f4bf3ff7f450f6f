// Compiled after the visitor's file. Returns what is still wrong, or null.
extern "C" [[gnu::visibility("default")]] const char* assay_exercise() {
  using namespace assay;
  using namespace assay::predicate::variants;
  // A branch-free loop gives itself away: it also writes the last row, which fails here.
  const auto is_branch_free = [](std::size_t period) {
    std::array<std::uint8_t, 512> values{};
    for (std::size_t row = 0; row < values.size(); ++row) values[row] = (row + 2) % period != 0;
    std::vector<std::uint32_t> out(batch_rows);
    const std::size_t kept = adaptive.kernel.select({values.data(), 1}, {}, {512}, out.data());
    return kept < batch_rows && out[kept] == 511;
  };
  if (!is_branch_free(2)) return "Where half of the rows pass, it still branches.";
  if (is_branch_free(1000)) return "Where no row passes, it should branch, and so write nothing.";
  return nullptr;
}
