// `assay ab --why` and `assay query --trace`. Nothing here depends on how long anything takes.
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <set>

#include "assay/engine/platform/subprocess.hpp"
#include "assay/tests/support/fixtures.hpp"
#include "process.hpp"

namespace assay::testing {
namespace {

// While it lives, the command finds only those of the named tools that this machine has.
class OnlyTools {
 public:
  explicit OnlyTools(const std::vector<std::string>& names) {
    if (const char* const path = std::getenv("PATH")) outer_ = path;
    for (const std::string& name : names) {
      const std::optional<std::string> tool = platform::find_program(name);
      if (!tool) continue;
      // A tool may be a script that needs the usual PATH.
      add(name, "PATH='" + outer_ + "' exec '" + *tool + "' \"$@\"");
    }
    setenv("PATH", folder_.path().c_str(), 1);
  }
  OnlyTools(const OnlyTools&) = delete;
  OnlyTools& operator=(const OnlyTools&) = delete;
  ~OnlyTools() { setenv("PATH", outer_.c_str(), 1); }

  void add(const std::string& name, const std::string& script) const {
    folder_.put(name, "#!/bin/sh\n" + script + "\n");
    std::filesystem::permissions(folder_.path(name), std::filesystem::perms::owner_all);
  }

 private:
  Folder folder_;
  std::string outer_;
};

std::string explained(Arguments arguments) {
  arguments.insert(arguments.begin(), {"ab", "--why", "--repeat", "8", "--rows", "4000"});
  return output_of(arguments);
}

// Valgrind cannot run a program that has a sanitizer.
bool can_simulate() {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  return false;
#else
  return platform::find_program("valgrind") && platform::find_program("objdump");
#endif
}

}  // namespace

TEST_CASE("--why with no tools times the stages, and says what to install") {
  const OnlyTools none({});
  const Folder folder;
  const std::string text =
      explained({"--workload", "q1", "--b", "hash=crc32c", "-o", folder.path()});
  CHECK(text.find("A's time") < text.find("Stage times"));
  CHECK_SAYS(text, "perf is not on the PATH. Install it");
  CHECK_SAYS(text, "valgrind is not on the PATH. Install it");
  CHECK_SAYS(folder.get("report.md"), "| hash |");

  const auto why = nlohmann::json::parse(folder.get("result.json")).at("why");
  CHECK(why.at("functions").is_null());
  REQUIRE(!why.at("stages").empty());
  for (const auto& stage : why.at("stages"))
    CHECK(stage.at("difference_ms").at("low").get<double>() <=
          stage.at("difference_ms").at("high").get<double>());
}

TEST_CASE("--why outlives tools that fail") {
  const OnlyTools tools({});
  for (const char* name : {"perf", "valgrind"}) tools.add(name, "echo not permitted; exit 3");
  const std::string text = explained({"--micro", "hash"});
  CHECK_SAYS(text, "exit status 3: \"not permitted\"");
  CHECK_SAYS(text, "No simulation: ");
}

TEST_CASE("--why simulates the timed run alone" * doctest::skip(!can_simulate())) {
  const OnlyTools tools({"valgrind", "objdump"});
  const auto why = nlohmann::json::parse(explained({"--json", "--micro", "slot", "--a", "slot=mask",
                                                    "--b", "slot=modulo"}))
                       .at("why");
  CHECK(why.at("counters").at("rows") == 4000);
  CHECK(why.at("functions").at("source") == "simulated");
  for (const char* side : {"a", "b"}) {
    // Start-up alone would add thousands a row.
    CHECK(why.at("counters").at(side).at("instructions") > 0.1);
    CHECK(why.at("counters").at(side).at("instructions") < 1000);
    CHECK(!why.at("functions").at(side).at(0).at("disassembly").empty());
  }
  CHECK_SAYS(why.at("functions").at("b").dump(), "Modulo");
  CHECK(why.at("functions").at("a").dump().find("Modulo") == std::string::npos);
}

TEST_CASE("--trace writes tasks and stages, and adds the serial share to --timings") {
  const Folder folder;
  folder.put("t.csv", "k\n" + repeated("1\n2\n", 100'000));
  Arguments query{"query",     "SELECT k, count(*) FROM '" + folder.path("t.csv") + "' GROUP BY k",
                  "--threads", "2",
                  "--repeat",  "2",
                  "--timings", folder.path("timings.json")};
  output_of(query);
  CHECK(!nlohmann::json::parse(folder.get("timings.json")).contains("serial_share"));

  query.insert(query.end(), {"--trace", folder.path("trace.json")});
  output_of(query);
  const double share = nlohmann::json::parse(folder.get("timings.json")).at("serial_share");
  CHECK((share > 0 && share < 1));
  const auto predicted = nlohmann::json::parse(folder.get("timings.json")).at("predicted_speedup");
  CHECK((predicted.at("16") > 1 && predicted.at("64") <= 1 / share));
  const auto trace = nlohmann::json::parse(folder.get("trace.json"));
  std::set<std::string> names;
  for (const auto& event : trace.at("traceEvents"))
    names.insert(event.at("name").get<std::string>());
  for (const char* name : {"thread_name", "serial", "task", "fold"}) CHECK(names.contains(name));

  query.back() = folder.path("missing/trace.json");
  check_refused(query, 1, "missing/trace.json");
}

}  // namespace assay::testing
