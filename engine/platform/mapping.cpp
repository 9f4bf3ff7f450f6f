#include "assay/engine/platform/mapping.hpp"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <atomic>
#include <csignal>
#include <mutex>
#include <utility>

namespace assay::platform {

// The signal handler may take no lock, so entries are reused and never freed.
struct Mapping::Entry {
  std::atomic<char*> begin = nullptr;
  std::atomic<std::size_t> size = 0;
  std::atomic<bool> is_lost = false;
  Entry* next = nullptr;
  Entry* next_unused = nullptr;
};

namespace {

std::atomic<Mapping::Entry*> all_entries = nullptr;
Mapping::Entry* unused_entries = nullptr;

// It is held across a fork, so that the child does not find it locked.
std::mutex& mappings_mutex() {
  static std::mutex mutex;
  [[maybe_unused]] static const int registered =
      pthread_atfork([] { mutex.lock(); }, [] { mutex.unlock(); }, [] { mutex.unlock(); });
  return mutex;
}

#ifndef __EMSCRIPTEN__
unsigned guards = 0;
struct sigaction earlier_action;

void on_bus_error(int signal, siginfo_t* info, void* context) {
  const auto address = reinterpret_cast<std::uintptr_t>(info->si_addr);
  for (Mapping::Entry* entry = all_entries; entry != nullptr; entry = entry->next) {
    char* const begin = entry->begin;
    const std::size_t size = entry->size;
    if (info->si_code != BUS_ADRERR || address - reinterpret_cast<std::uintptr_t>(begin) >= size)
      continue;
    entry->is_lost = true;
    if (mmap(begin, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED)
      return;
  }
  if ((earlier_action.sa_flags & SA_SIGINFO) != 0)
    return earlier_action.sa_sigaction(signal, info, context);
  if (earlier_action.sa_handler == SIG_IGN && info->si_code != BUS_ADRERR) return;
  if (earlier_action.sa_handler != SIG_DFL && earlier_action.sa_handler != SIG_IGN)
    return earlier_action.sa_handler(signal);
  sigaction(SIGBUS, &earlier_action, nullptr);
  raise(SIGBUS);
}
#endif

Mapping::Entry* take_entry() {
  const std::scoped_lock lock(mappings_mutex());
  if (unused_entries != nullptr) return std::exchange(unused_entries, unused_entries->next_unused);
  return all_entries = new Mapping::Entry{.next = all_entries};
}

}  // namespace

#ifdef __EMSCRIPTEN__
MappingGuard::MappingGuard() = default;
MappingGuard::~MappingGuard() = default;
#else
MappingGuard::MappingGuard() {
  const std::scoped_lock lock(mappings_mutex());
  if (guards++ != 0) return;
  struct sigaction action{};
  action.sa_sigaction = on_bus_error;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGBUS, &action, &earlier_action);
}

MappingGuard::~MappingGuard() {
  const std::scoped_lock lock(mappings_mutex());
  if (--guards != 0) return;
  struct sigaction replaced{};
  sigaction(SIGBUS, &earlier_action, &replaced);
  // The program may have installed another meanwhile.
  if (replaced.sa_sigaction != on_bus_error) sigaction(SIGBUS, &replaced, nullptr);
}
#endif

Mapping::Mapping(int descriptor) : entry_(take_entry()) {
  entry_->is_lost = false;
  struct stat status{};
  if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) return;
  if (!std::in_range<std::size_t>(status.st_size)) return;
  const auto size = static_cast<std::size_t>(status.st_size);
  void* const bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  if (bytes == MAP_FAILED) return;
  bytes_ = {static_cast<const char*>(bytes), size};
  entry_->begin = static_cast<char*>(bytes);
  entry_->size = size;
}

Mapping::~Mapping() {
  entry_->size = 0;
  if (!bytes_.empty()) munmap(entry_->begin, bytes_.size());
  const std::scoped_lock lock(mappings_mutex());
  entry_->next_unused = std::exchange(unused_entries, entry_);
}

bool Mapping::is_lost() const { return entry_->is_lost; }

}  // namespace assay::platform
