// A probe that always fetches ahead. As it stands, it never does.
#include "assay/kernels/probe/passes.hpp"

namespace assay::probe::variants {
namespace {

constexpr std::array<Parameter, 1> parameters{{
    {"distance", "How many rows ahead a slot is fetched", 16, 1, 512},
}};

void schedule(Table& table, const Lookups& batch, const Settings& settings) {
  table.search(batch, Lookahead{.kind = Lookahead::Kind::none, .distance = 0});
}

}  // namespace

extern constinit const Variant<Kernel> eager{
    .about = {.name = "eager",
              .summary = "Prefetches in a table of any size",
              .citation = "Chen, Ailamaki, Gibbons and Mowry, Improving Hash Join Performance "
                          "through Prefetching (2004)",
              .parameters = parameters},
    .kernel = {schedule},
};

}  // namespace assay::probe::variants
