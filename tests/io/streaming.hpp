// Compares streamed answers with those from loaded columns, which need no guess.
#pragma once

#include "assay/tests/sql/helpers.hpp"

namespace assay::testing {

struct Streamed {
  std::string answer;
  std::vector<std::string> notes;
  std::size_t restarts = 0;
  std::uint64_t scanned_rows = 0;
  bool has_streamed = false;
};

// Runs a query on the table `t`, in a session of its own.
inline Streamed run_on(const Opener& open, const std::string& sql, QueryOptions options) {
  Session session({.threads = options.threads});
  options.time_stages = true;
  try {
    session.add_source("t", open());
    const Result result = session.query(sql, options);
    return {written(result.table, FileFormat::csv, 1), result.notes, result.restarts.size(),
            result.stages.back().rows,
            result.stages.back().detail.find("piece by piece") != std::string::npos};
  } catch (const Error& error) {
    return {std::string("error: ") + error.what()};
  }
}

inline QueryOptions streaming(unsigned threads, const std::vector<std::string>& uses = {}) {
  QueryOptions options{.threads = threads, .reads_once = true};
  for (const std::string& use : uses) options.choices.use(use);
  return options;
}

// Returns the last streamed run.
inline Streamed check_as_loaded(const Opener& open, const std::string& sql,
                                const std::vector<std::string>& uses = {}) {
  INFO(sql);
  QueryOptions loading = streaming(2, uses);
  loading.reads_once = false;
  const Streamed loaded = run_on(open, sql, loading);
  Streamed streamed;
  for (const unsigned threads : {1, 2, 7}) {
    CAPTURE(threads);
    streamed = run_on(open, sql, streaming(threads, uses));
    CHECK_MESSAGE((streamed.answer == loaded.answer), streamed.answer.substr(0, 300), " is not ",
                  loaded.answer.substr(0, 300));
  }
  return streamed;
}

inline Opener opener_of_file(const std::string& name, std::string bytes,
                             const ReadOptions& options = {}) {
  return [=, file = std::make_shared<std::string>(std::move(bytes))] {
    return open_inputs({{name, *file, file}}, options);
  };
}

}  // namespace assay::testing
