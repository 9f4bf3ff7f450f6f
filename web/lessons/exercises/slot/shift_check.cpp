// Compiled after the visitor's file. Returns what is still wrong, or null.
extern "C" [[gnu::visibility("default")]] const char* assay_exercise() {
  using namespace assay;
  using namespace assay::slot::variants;
  if (shift.kernel.round(100) != 128 || shift.kernel.round(64) != 64)
    return "round must give the next power of two: 128 for 100, and 64 for 64.";
  constexpr std::array<Word, 2> hashes{0xab000000000000cd, 0x01ffffffffffffff};
  std::array<std::uint32_t, 2> homes{};
  shift.kernel.locate(hashes, 256, homes.data());
  if (homes != std::array<std::uint32_t, 2>{0xab, 0x01})
    return "With 256 slots, the home of the hash 0xab000000000000cd must be its top byte, 0xab.";
  if (!shift.about.prefers.high || shift.about.prefers.low)
    return "The descriptor's .prefers must name the end of the hash that home reads, and no other.";
  return nullptr;
}
