// Arrow and RE2 need over a hundred shared libraries, which take longer to load than most queries
// take to run. So the command defines the engine's ways into them itself, and the linker leaves
// them out. Each of those loads the real one from a module when it is first called.
//
// A module's bytes lie in the command, so that a copy of the command is whole, and never meets the
// module of another build.
#include <dlfcn.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "assay/bench/cli/lazy/modules.hpp"
#include "assay/engine/platform/shared_library.hpp"
#include "assay/kernels/support/error.hpp"

// Declares NAME_begin and NAME_end around a file's bytes.
#define ASSAY_EMBED(name, path)                                                                    \
  asm(".pushsection .rodata\n" #name "_begin: .incbin \"" path "\"\n" #name "_end:\n.popsection"); \
  extern "C" [[gnu::visibility("hidden")]] const char name##_begin[], name##_end[]

namespace assay {
namespace {

template <class Module>
const Module& load_module(const char* library, std::string_view bytes) try {
  // By name, so that it is looked for where the command's other libraries are.
  if (dlopen(library, RTLD_LAZY) == nullptr) throw Error(dlerror());
  // It stays open, since the dynamic linker knows a module by its path.
  const int file = memfd_create("assay-module", MFD_CLOEXEC);
  if (file < 0 || write(file, bytes.data(), bytes.size()) != std::ssize(bytes))
    throw Error(std::generic_category().message(errno));
  return *static_cast<const Module*>(
      platform::load_symbol(fmt::format("/proc/self/fd/{}", file), "assay_module"));
} catch (const Error& cause) {
  throw Error(fmt::format("cannot load {}: {}.", library, cause.what()));
}

}  // namespace

#ifdef ASSAY_PARQUET_MODULE
ASSAY_EMBED(assay_parquet, ASSAY_PARQUET_MODULE);

static const cli::ParquetModule& parquet_module() {
  static const auto& loaded = load_module<cli::ParquetModule>(
      ASSAY_PARQUET_LIBRARY, {assay_parquet_begin, assay_parquet_end});
  return loaded;
}

std::unique_ptr<Source> open_parquet(std::vector<Input> inputs) {
  return parquet_module().open(std::move(inputs));
}

void write_parquet(const Slices& table, const ByteSink& sink, Scheduler& scheduler) {
  parquet_module().write(table, sink, scheduler);
}
#endif

#ifdef ASSAY_REGEXP_MODULE
ASSAY_EMBED(assay_regexp, ASSAY_REGEXP_MODULE);

const Function& re2_function(std::string_view name) {
  static const auto& loaded =
      load_module<cli::RegexpModule>(ASSAY_REGEXP_LIBRARY, {assay_regexp_begin, assay_regexp_end});
  return loaded.find(name);
}
#endif

}  // namespace assay
