#include <doctest/doctest.h>
#include <fmt/ranges.h>

#include <filesystem>

#include "assay/tests/memory/squeezed.hpp"

using namespace assay;
using namespace assay::testing;

namespace {

constexpr std::string_view every_aggregate =
    "count(*), count(x), sum(x), avg(x), sum(n), avg(n), min(n), max(x), min(note), max(name), "
    "median(x), quantile_cont(n, 0.3), var_samp(x), stddev_pop(n), covar_pop(x, n), corr(x, n), "
    "sum(x) FILTER (WHERE n > 0)";

// The same table with and without a limit.
class Twins {
 public:
  Twins(std::size_t rows, std::size_t keys, std::size_t free = 12'000'000)
      : tight_(rows, keys, free) {
    add_mixed_table(roomy_, rows, keys);
  }

  // Gives the details of the last run's stages.
  std::string check(const std::string& sql, std::initializer_list<unsigned> threads,
                    std::span<const std::string> uses = {}) {
    std::string& expected = expected_[sql];
    if (expected.empty()) expected = csv_of(roomy_, roomy_.query(sql));
    std::string details;
    for (const unsigned count : threads) {
      QueryOptions options{.threads = count, .time_stages = true, .takes_slices = true};
      options.choices.use("memory=shelves:poison=1");
      for (const std::string& use : uses) options.choices.use(use);
      INFO(sql, " on ", count, " threads, with ", fmt::format("{}", fmt::join(uses, " ")));
      const Result result = tight_.session.query(sql, options);
      CHECK(result.spilled_bytes > 0);
      CHECK((csv_of(tight_.session, result) == expected));
      CHECK(std::filesystem::is_empty(tight_.folder.path()));
      details.clear();
      for (const StageReport& stage : result.stages) details += stage.detail + '\n';
    }
    return details;
  }

 private:
  Session roomy_;
  Squeezed tight_;
  std::map<std::string, std::string> expected_;
};

}  // namespace

TEST_CASE("every aggregate has the same bits after a spill") {
  Twins twins(90'000, 30'000);
  for (const std::string_view keys : {"dense", "sparse", "name, dense"}) {
    const std::string details = twins.check(
        fmt::format("SELECT {0}, {1} FROM t GROUP BY {0} ORDER BY {0}", keys, every_aggregate),
        {2, 1});
    CHECK_SAYS(details, "and spilled");
    CHECK_SAYS(details, "split again");
  }
}

TEST_CASE("groups come back whole from many spills, under every way of grouping") {
  Twins twins(900'000, 300'000, 24'000'000);
  const auto counts = [](std::string_view key) {
    return fmt::format(
        "SELECT c, count(*), count(DISTINCT k), sum(s) FROM (SELECT {0} AS k, count(*) AS c, "
        "sum(i) AS s FROM t GROUP BY {0}) GROUP BY c",
        key);
  };
  twins.check(counts("sparse"), {1, 2, 7});
  twins.check(counts("name"), {2});
  for (const char* const family : {"strategy", "parts", "scatter"}) {
    for (const Catalogue::Entry& variant : builtin_catalogue().find(family).variants) {
      const bool needs_direct = variant.about->name == "ranged" || variant.about->name == "paged";
      twins.check(needs_direct ? "SELECT dense, count(*), sum(i) FROM t GROUP BY 1 ORDER BY 1"
                               : counts("sparse"),
                  {2}, std::array{fmt::format("{}={}", family, variant.about->name)});
    }
  }
}

TEST_CASE("one huge group spills its values") {
  Twins twins(600'000, 3);
  twins.check("SELECT median(x), quantile_cont(x, 1), quantile_cont(n, 0.9), median(dense) FROM t",
              {1, 7});
  twins.check("SELECT sparse, median(i), count(DISTINCT i) FROM t GROUP BY 1 ORDER BY 1", {1, 2});
}

TEST_CASE("sorts, windows, limits and results spill, and keep their order") {
  Twins twins(200'000, 5000);
  CHECK_SAYS(twins.check("SELECT * FROM t ORDER BY n DESC, name", {1, 7}), "runs");
  twins.check("SELECT i, note FROM t ORDER BY x LIMIT 150000 OFFSET 1234", {2});
  twins.check("SELECT * FROM t WHERE n <> 5 LIMIT 120000 OFFSET 50000", {1, 7});
  twins.check("SELECT i, row_number() OVER (PARTITION BY name ORDER BY n) FROM t ORDER BY i", {2});
  twins.check(
      "SELECT * FROM (SELECT i, row_number() OVER (PARTITION BY i % 90000 ORDER BY x) AS r FROM t) "
      "WHERE r <= 2 ORDER BY i",
      {2});
}

TEST_CASE("a spilled sort is merged in ranges, and stays stable") {
  Session roomy;
  add_mixed_table(roomy, 400'000, 5000);
  Squeezed tight(400'000, 5000, 48'000'000);
  for (const char* const keys : {"n DESC, name", "i", "i DESC", "dense % 2", "note"}) {
    const std::string sql = fmt::format("SELECT i, name, note FROM t ORDER BY {}", keys);
    INFO(sql);
    const Result result =
        tight.session.query(sql, {.threads = 3, .time_stages = true, .takes_slices = true});
    const auto tells = [](const StageReport& stage) {
      return stage.detail.find(" ranges") != std::string::npos;
    };
    CHECK(std::ranges::any_of(result.stages, tells));
    CHECK((csv_of(tight.session, result) == csv_of(roomy, roomy.query(sql))));
  }
}

TEST_CASE("many lanes share their direct keys, however few or skewed those are") {
  Session session({.threads = 32});
  add_mixed_table(session, 500'000, 150'000);
  for (const char* const key :
       {"dense", "dense / 50000 * 50000", "CASE WHEN i % 4 = 0 THEN dense ELSE 7 END"}) {
    const std::string sql =
        fmt::format("SELECT {}, sum(x), min(n), count(*) FROM t GROUP BY 1 ORDER BY 1", key);
    INFO(sql);
    CHECK((csv_of(session, session.query(sql)) ==
           csv_of(session, session.query(sql, {.threads = 1}))));
  }
}

TEST_CASE("lanes that code many texts agree on one dictionary") {
  Session coded({.threads = 5});
  Session plain({.threads = 1, .dictionaries = false});
  for (Session* const session : {&coded, &plain}) add_mixed_table(*session, 300'000, 15'000);
  const char* const sql = "SELECT name, sum(i) FROM t GROUP BY 1 ORDER BY 1";
  QueryOptions by_codes;
  by_codes.choices.use("key=dictionary");
  CHECK((csv_of(coded, coded.query(sql, by_codes)) == csv_of(plain, plain.query(sql))));
}

TEST_CASE("a file larger than the limit is read piece by piece, and written likewise") {
  Session whole;
  add_mixed_table(whole, 200'000, 70'000);
  const std::string sql = fmt::format(
      "SELECT name, {} FROM t WHERE i % 7 <> 0 GROUP BY name ORDER BY name", every_aggregate);
  const std::string expected = csv_of(whole, whole.query(sql));
  const std::string all = csv_of(whole, whole.query("SELECT * FROM t"));

  const Folder folder;
  for (const std::string extension : {".csv", ".parquet"}) {
    if (extension == ".parquet" && !has_parquet) continue;
    const std::string path = folder.path("t" + extension);
    write_file(whole.query("SELECT * FROM t").table, format_for_path(path), path,
               whole.scheduler());
    Session tight({.threads = 2, .memory_limit = 16'000'000, .temp_dir = folder.path()});
    tight.add_file("t", path);
    const Result grouped = tight.query(sql, {.time_stages = true, .takes_slices = true});
    CHECK_SAYS(grouped.stages.back().detail, "piece by piece");
    CHECK((csv_of(tight, grouped) == expected));

    const std::string copy = folder.path("copy" + extension);
    const Result rows = tight.query("SELECT * FROM t", {.takes_slices = true});
    REQUIRE(rows.spooled);
    write_file(rows.slices(), format_for_path(copy), copy, tight.scheduler());
    CHECK((csv_of(whole, whole.query(fmt::format("SELECT * FROM '{}'", copy))) == all));
  }
}

TEST_CASE("a streamed CSV column's type is judged on the whole file") {
  const Folder folder;
  folder.put("t.csv", "v\n" + repeated("2\n", 600'000) + "0.25\n");
  Session tight({.memory_limit = 16'000'000});
  tight.add_file("t", folder.path("t.csv"));
  const Result result = tight.query("SELECT sum(v) FROM t", {.time_stages = true});
  CHECK_SAYS(result.stages.back().detail, "piece by piece");
  CHECK(cell<double>(result, 0, 0) == 1200000.25);
}

TEST_CASE("a folder that cannot take a spill is named") {
  Squeezed tight(300'000, 300'000, 4'000'000);
  std::filesystem::remove(tight.folder.path());
  CHECK_THROWS_WITH_AS(tight.session.query("SELECT count(DISTINCT sparse) FROM t", {.threads = 1}),
                       doctest::Contains(tight.folder.path().c_str()), Error);
}
