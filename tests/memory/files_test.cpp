// Files that are larger than the memory, or change under a query.
#include <csignal>
#include <filesystem>
#include <fstream>

#include "assay/tests/sql/helpers.hpp"

using namespace assay;
using namespace assay::testing;

namespace {

void put_query(const std::string& path, const std::string& sql, std::size_t rows) {
  Session session;
  add_numbers(session, "numbers", rows);
  write_file(session.query(sql).table, format_for_path(path), path, session.scheduler());
}

std::vector<std::string> file_names() {
  return has_parquet ? std::vector<std::string>{"t.csv", "t.parquet"}
                     : std::vector<std::string>{"t.csv"};
}

}  // namespace

TEST_CASE("a file that is cut short or written to while it is read is an error") {
  const Folder folder;
  for (const std::string& name : file_names()) {
    for (const bool streams : {false, true}) {
      for (const bool truncates : {false, true}) {
        INFO(name, streams ? " streamed" : " loaded", truncates ? " truncated" : " appended to");
        const std::string path = folder.path(name);
        put_query(path, "SELECT i, i * 7919 % 1000003 AS n FROM numbers", 400'000);
        Session session({.threads = 2});
        session.add_file("t", path);
        bool has_changed = false;
        session.on_progress([&](Session::Progress) {
          if (!std::exchange(has_changed, true))
            std::ofstream(path, truncates ? std::ios::trunc : std::ios::app)
                << (truncates ? "" : "1,2\n");
        });
        CHECK(answer(session, "SELECT sum(i), max(n) FROM t", {.reads_once = streams}) ==
              "error: \"" + path + "\" changed while it was read.\n");
        CHECK(answer(session, "SELECT 1 AS one") == "one\n1\n");
      }
    }
  }
}

TEST_CASE("a host's own handler of SIGBUS is called during a query, and is in place after it") {
  static volatile std::sig_atomic_t calls = 0;
  void (*const handler)(int) = [](int) { calls = 1; };
  struct sigaction own{};
  struct sigaction before{};
  own.sa_handler = handler;
  sigaction(SIGBUS, &own, &before);
  Session session;
  add_numbers(session, "t", 10);
  session.on_progress([](Session::Progress) { std::raise(SIGBUS); });
  session.query("FROM t");
  sigaction(SIGBUS, &before, &own);
  CHECK(calls == 1);
  CHECK((own.sa_handler == handler));
}

TEST_CASE("a file that is replaced whole is still read as it was") {
  const Folder folder;
  folder.put("t.csv", "n\n1\n");
  Session session;
  session.add_file("t", folder.path("t.csv"));
  session.on_progress([&](Session::Progress) {
    folder.put("new.csv", "n\n2\n3\n");
    std::filesystem::rename(folder.path("new.csv"), folder.path("t.csv"));
  });
  CHECK(answer(session, "FROM t") == "n\n1\n");
}

TEST_CASE("with no limit, a query spills rather than pass the machine's memory") {
  const Folder folder;
  put_query(folder.path("t.csv"), "SELECT i * 1000003 AS k FROM numbers", 3'000'000);
  const std::string sql =
      "SELECT count(*) AS n, sum(c) AS s FROM (SELECT k, count(*) AS c, sum(k) FROM t GROUP BY k)";
  for (const bool streams : {false, true}) {
    Session session({.threads = 2, .memory_ceiling = 24'000'000});
    session.add_file("t", folder.path("t.csv"));
    const Result result = session.query(sql, {.reads_once = streams});
    CHECK(written(result.table, FileFormat::csv) == "n,s\n3000000,3000000\n");
    CHECK(result.spilled_bytes > 0);
    CHECK(result.restarts.size() == 1);
    CHECK(session.memory().limit() == Shelves::unlimited);
    CHECK_SAYS(answer(session, "SELECT k, k + 1 FROM t"), "--memory-limit");
  }
}

TEST_CASE("a table above a streamed join is not sized for all the pairs that it might give") {
  const Folder folder;
  put_query(folder.path("t.csv"), "SELECT i / 2 AS k, i * 1000003 AS v FROM numbers", 60'000);
  Session session({.threads = 2});
  session.add_file("t", folder.path("t.csv"));
  const Result result =
      session.query("SELECT DISTINCT a.v, b.v FROM t a JOIN t b USING (k)", {.reads_once = true});
  CHECK(result.peak_bytes < 50'000'000);
}

TEST_CASE("ten times the rows in the same groups take no more memory") {
  const Folder folder;
  for (const std::string& name : file_names()) {
    const auto peak_for = [&](std::size_t rows) {
      put_query(folder.path(name), "SELECT i * 7919 % 1009 * 1000003 AS k, i % 7 AS v FROM numbers",
                rows);
      Session session({.threads = 1});
      session.add_file("t", folder.path(name));
      return session.query("SELECT k, sum(v) FROM t GROUP BY k", {.reads_once = true}).peak_bytes;
    };
    CHECK(peak_for(3'000'000) < peak_for(300'000) * 11 / 10);
  }
}
