// Compiled after the visitor's file. Returns what is still wrong, or null.
extern "C" [[gnu::visibility("default")]] const char* assay_exercise() {
  using namespace assay;
  using namespace assay::parts::variants;
  const auto part_of = [](std::initializer_list<Word> key, unsigned texts) {
    Word scratch = 0;
    std::uint32_t part = 0;
    Golden(256).assign({key.begin(), 1, {static_cast<unsigned>(key.size()), texts}}, &scratch,
                       &part);
    return part;
  };
  for (const Word key : {1, 2, 1000}) {
    if (part_of({key}, 0) != (key * golden_ratio) >> 56)
      return "Of 256 parts, a key of one word must get the top byte of key * golden_ratio.";
  }
  if (part_of({1, 2}, 0) == part_of({1, 3}, 0) || part_of({2, 1}, 0) == part_of({3, 1}, 0))
    return "Keys of two words that differ in one of them still share a part.";
  static constexpr std::string_view twice = "a text of some length, a text of some length";
  const TextView one(twice.substr(0, 21));
  const TextView other(twice.substr(23));
  if (part_of({one.head(), one.tail()}, 1) != part_of({other.head(), other.tail()}, 1))
    return "Two equal long texts at different addresses get different parts.";
  return nullptr;
}
