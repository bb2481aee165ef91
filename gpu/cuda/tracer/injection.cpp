// The CUDA driver loads this library into a traced program (CUDA_INJECTION64_PATH), and so does NVTX.
#include <cstdio>
#include <deque>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "gpu/cuda/cupti.h"
#include "gpu/formats/spool.h"
#include "gpu/platform/exit_watch.h"
#include "gpu/platform/host.h"

namespace wb {
namespace {

/// CUPTI delivers records one batch at a time; the mutex orders the closing record among them.
class Spool {
 public:
  explicit Spool(const std::string& path) : file_(std::fopen(path.c_str(), "abe")) {
    // Unbuffered, or a forked child would write the parent's pending bytes a second time.
    if (file_ != nullptr) std::setvbuf(file_, nullptr, _IONBF, 0);
  }

  void add(const Activity& activity, std::string_view name) {
    const std::scoped_lock lock(mutex_);
    auto known = numbers_.find(name);
    if (known == numbers_.end()) {
      known = numbers_.emplace(names_.emplace_back(name), numbers_.size()).first;
      append({spool::Record::Type::Name, static_cast<std::uint32_t>(name.size())}, name);
    }
    append({spool::Record::Type::Activity, known->second, activity});
  }

  void write(std::optional<spool::Record::Type> mark = {}, std::string_view text = {}) {
    const std::scoped_lock lock(mutex_);
    if (mark) append({*mark, static_cast<std::uint32_t>(text.size())}, text);
    if (file_ != nullptr) std::fwrite(pending_.data(), 1, pending_.size(), file_);
    pending_.clear();
  }

 private:
  void append(const spool::Record& record, std::string_view text = {}) {
    pending_.append(reinterpret_cast<const char*>(&record), sizeof record).append(text);
  }

  std::FILE* file_;
  std::mutex mutex_;
  std::string pending_;
  std::deque<std::string> names_;
  std::unordered_map<std::string_view, std::uint32_t> numbers_;
};

bool startOnce() {
  static const bool started = [] {
    const std::string folder = environmentVariable(spool::kFolderVariable);
    if (folder.empty()) return false;
    // Never destroyed: records arrive until the process is gone. The time tells the lives before and after an exec
    // apart.
    auto* const file = new Spool(folder + "/" + std::to_string(hostNow()) + "-" + std::to_string(systemThreadId()) +
                                 spool::kExtension);
    try {
      Cupti::open([file](const Activity& activity, const char* name) { file->add(activity, name); },
                  [file] { file->write(); });
      Cupti::enable(Cupti::Scope::Program);
    } catch (const std::exception& error) {
      file->write(spool::Record::Type::Problem, error.what());
      return false;
    }
    // The steady flush bounds what SIGKILL or _exit can lose.
    watchForExit([] { Cupti::flush(); },
                 [file] {
                   Cupti::flush(true);
                   file->write(spool::Record::Type::Closed);
                 });
    return true;
  }();
  return started;
}

}  // namespace
}  // namespace wb

// NOLINTBEGIN(readability-identifier-naming): the names that CUDA and NVTX look for
extern "C" [[gnu::visibility("default")]] int InitializeInjection() {
  wb::startOnce();
  return 1;
}

/// NVTX may come first: a program can open a range before its first CUDA call.
extern "C" [[gnu::visibility("default")]] int InitializeInjectionNvtx2(void* exportTable) {
  return wb::startOnce() ? wb::Cupti::adoptNvtx(exportTable) : 0;
}
// NOLINTEND(readability-identifier-naming)
