// Every way in which lanes meet, at seven threads. `./run test threads` runs it under
// ThreadSanitizer.
#include <doctest/doctest.h>

#include "assay/bench/workloads/workload.hpp"
#include "assay/tests/memory/squeezed.hpp"

using namespace assay;
using namespace assay::testing;

namespace {

void check_agrees(Session& session, const std::string& sql, const std::string& use) {
  INFO(sql, " with ", use);
  QueryOptions options{.threads = 7, .takes_slices = true};
  options.choices.use(use);
  const std::string many = csv_of(session, session.query(sql, options));
  CHECK((many == csv_of(session, session.query(sql, {.threads = 1, .takes_slices = true}))));
}

}  // namespace

TEST_CASE("seven lanes group, sort and spill as one does") {
  Squeezed tight(8 * morsel_rows, 50'000, 24'000'000);
  Session roomy;
  add_mixed_table(roomy, 8 * morsel_rows, 50'000);
  const std::string grouped =
      "SELECT name, sum(x), median(n), var_pop(x), max(note) FROM t GROUP BY 1 ORDER BY 1";
  for (const Catalogue::Entry& variant : builtin_catalogue().find("strategy").variants)
    check_agrees(roomy, grouped, fmt::format("strategy={}", variant.about->name));
  for (const char* const use :
       {"key=tuple", "key=numbered", "scatter=combining", "strategy=cached:burst_kb=64"})
    check_agrees(roomy, grouped, use);
  for (Session* const session : {&roomy, &tight.session}) {
    check_agrees(*session, grouped, "strategy=shared");
    check_agrees(*session, "SELECT dense, count(DISTINCT n) FROM t GROUP BY 1 ORDER BY 1",
                 "key=auto");
    check_agrees(*session,
                 "SELECT i, row_number() OVER (PARTITION BY dense ORDER BY x) FROM t ORDER BY 1",
                 "key=auto");
  }
}

TEST_CASE("seven lanes join as one does") {
  Squeezed tight(8 * morsel_rows, 50'000, 24'000'000);
  Session roomy;
  add_mixed_table(roomy, 8 * morsel_rows, 50'000);
  const std::string joined =
      "SELECT count(*), sum(b.x), max(b.note) FROM t a RIGHT JOIN t b ON a.i = b.dense "
      "WHERE b.i IN (SELECT 3 * i FROM t)";
  for (const char* const use :
       {"join=direct", "join=salted", "join=chained", "join=unchained", "join=radix:part_kb=512",
        "filter=bloom", "filter=bitmap", "arena=concat"})
    check_agrees(roomy, joined, use);
  check_agrees(tight.session, joined, "join=auto");
}

TEST_CASE("seven lanes read files as one does") {
  Session whole;
  add_mixed_table(whole, 8 * morsel_rows, 1000);
  const Folder folder;
  for (const std::string name : {"t.csv", has_parquet ? "t.parquet" : "t.tsv"}) {
    const std::string path = folder.path(name);
    write_file(whole.query("SELECT * FROM t").table, format_for_path(path), path,
               whole.scheduler());
    for (const std::uint64_t limit : {Shelves::unlimited, std::uint64_t{56'000'000}}) {
      Session session({.memory_limit = limit});
      session.add_file("t", path);
      check_agrees(session, "SELECT name, sum(x), sum(i), min(note) FROM t GROUP BY 1 ORDER BY 1",
                   "key=auto");
    }
  }
}
