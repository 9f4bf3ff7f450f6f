// Compiled after the visitor's file. Returns what is still wrong, or null.
namespace {

// An empty table that notes how it is asked to search.
struct Spy final : assay::table::Table {
  using Lookups = assay::table::Lookups;
  using Lookahead = assay::table::Lookahead;

  void search(const Lookups&, Lookahead ahead) override { asked = ahead; }
  void search(const Lookups&, std::span<const std::uint32_t>) override {}
  std::size_t glance(const Lookups&, Lookahead ahead, std::uint32_t*) const override {
    asked = ahead;
    return 0;
  }
  void fetch(std::span<const std::uint32_t>) const override {}
  void reset(std::size_t) override {}
  assay::Keys keys() const override { return {}; }
  std::uint32_t capacity() const override { return 0; }
  std::size_t bytes() const override { return 0; }
  std::vector<assay::table::Placement> seats() const override { return {}; }

  mutable Lookahead asked;
};

}  // namespace

extern "C" [[gnu::visibility("default")]] const char* assay_exercise() {
  using namespace assay;
  using namespace assay::probe::variants;
  Settings settings(eager.about.parameters);
  if (settings.parameters().empty() || settings.parameters()[0].name != "distance")
    return "Keep the parameter that is called distance.";
  settings.set("distance", 7);
  Spy spy;
  eager.kernel.probe(spy, {}, settings);
  using Kind = table::Lookahead::Kind;
  if (spy.asked.kind == Kind::none) return "In a small table, it still fetches nothing ahead.";
  if (spy.asked.kind == Kind::prefetch) return "WebAssembly has no prefetch, so that does nothing.";
  if (spy.asked.distance != 7) return "With distance=7, it must fetch seven rows ahead.";
  return nullptr;
}
