// Arrow needs some ninety shared libraries, which take longer to load than most queries take to
// run. So the command defines the engine's two entry points to Parquet itself, and the linker then
// leaves Arrow out. They load the real ones from a module when they are first called.
//
// The module's bytes lie in the command, so that a copy of the command is whole, and never meets
// the module of another build.
#include <dlfcn.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "assay/bench/cli/lazy_arrow/module.hpp"
#include "assay/engine/platform/shared_library.hpp"
#include "assay/kernels/support/error.hpp"

asm(".pushsection .rodata\n"
    "assay_module_begin: .incbin \"" ASSAY_MODULE
    "\"\n"
    "assay_module_end:\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const char assay_module_begin[], assay_module_end[];

namespace assay {
namespace {

const cli::ParquetModule* load_module() try {
  // By name, so that it is looked for where the command's other libraries are.
  if (dlopen(ASSAY_LIBPARQUET, RTLD_LAZY) == nullptr) throw Error(dlerror());
  // It stays open, since the loader knows a library by its path.
  const int file = memfd_create("assay-parquet", MFD_CLOEXEC);
  const std::string_view bytes(assay_module_begin, assay_module_end);
  if (file < 0 || write(file, bytes.data(), bytes.size()) != std::ssize(bytes))
    throw Error(std::generic_category().message(errno));
  return static_cast<const cli::ParquetModule*>(
      platform::load_symbol(fmt::format("/proc/self/fd/{}", file), "assay_parquet_module"));
} catch (const Error& cause) {
  throw Error(fmt::format("cannot load Arrow, which Parquet needs: {}.", cause.what()));
}

const cli::ParquetModule& parquet_module() {
  static const cli::ParquetModule* const loaded = load_module();
  return *loaded;
}

}  // namespace

std::unique_ptr<Source> open_parquet(std::vector<Input> inputs) {
  return parquet_module().open(std::move(inputs));
}

void write_parquet(const Slices& table, const ByteSink& sink, Scheduler& scheduler) {
  parquet_module().write(table, sink, scheduler);
}

}  // namespace assay
