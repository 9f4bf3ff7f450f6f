// Compiled after the visitor's file. Returns what is still wrong, or null.
extern "C" [[gnu::visibility("default")]] const char* assay_exercise() {
  using namespace assay;
  using namespace assay::hash::variants;
  constexpr std::array<std::uint8_t, 3> bytes{'a', 'b', 'c'};
  constexpr Word basis = 0xcbf29ce484222325;
  if (fnv1a(bytes, basis) == basis) return "fnv1a still ignores its bytes.";
  if (fnv1a(bytes, basis) != 0xe71fa2190541574b)
    return "fnv1a does not give FNV-1a's hash of abc. Xor first and multiply second, for every "
           "byte.";
  const MixedBits mixed = bytewise.about.claims.mixed;
  if (!mixed.high || !mixed.low) return "Keep the claim that both ends of the hash are mixed.";
  return nullptr;
}
