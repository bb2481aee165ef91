#include "gpu/platform/files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <filesystem>
#include <optional>
#include <utility>

#include "gpu/base/errors.h"
#include "gpu/base/text.h"
#include "gpu/base/units.h"

namespace wb {
namespace {

namespace fs = std::filesystem;

std::string lastSystemError() { return std::generic_category().message(errno); }

[[noreturn]] void failToWrite(const std::string& path, const std::string& cause = lastSystemError()) {
  throw RunError(say("Cannot write {}: {}", path, cause));
}

/// A sibling of the target, since rename() is atomic only within one file system.
class Draft {
 public:
  explicit Draft(std::string path, const InputGuard& own = {}) : path_(std::move(path)) {
    requireNotAnInput(path_, own);
    static std::atomic<unsigned> serial = 0;
    std::error_code ignored;
    const fs::path resolved = fs::canonical(path_, ignored);  // Saving through a link keeps the link.
    target_ = resolved.empty() ? fs::path(path_) : resolved;
    struct stat old{};
    const bool replacing = ::stat(target_.c_str(), &old) == 0;
    if (replacing && !S_ISREG(old.st_mode)) failToWrite(path_, say("it is not a regular file"));
    if (replacing && ::access(target_.c_str(), W_OK) != 0) failToWrite(path_);
    draft_ = target_.parent_path() / fmt::format(".warpboard-{}-{}.part", ::getpid(), serial++);
    removal_.emplace(draft_.string());
    file_ = Descriptor(::open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file_.number() < 0) failToWrite(path_);
    if (replacing) ::fchmod(file_.number(), old.st_mode & 0777U);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { ::unlink(draft_.c_str()); }

  void append(std::string_view bytes) const {
    if (!file_.writeAll(bytes)) failToWrite(path_);
  }
  void commit() const {
    if (::fsync(file_.number()) != 0 || ::rename(draft_.c_str(), target_.c_str()) != 0) failToWrite(path_);
  }

 private:
  std::string path_;
  fs::path target_;
  fs::path draft_;
  std::optional<RemovedOnInterrupt> removal_;
  Descriptor file_;
};

std::string newTemporaryFolder() {
  std::string path = (fs::temp_directory_path() / "warpboard-XXXXXX").string();
  if (::mkdtemp(path.data()) == nullptr) failToWrite(path);
  return path;
}

}  // namespace

Descriptor::Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

bool Descriptor::writeAll(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(number_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<size_t>(written));
  }
  return true;
}

LargeBuffer::LargeBuffer(size_t capacity) : memory_(nullptr, Unmap{capacity}) {
  void* memory = ::mmap(nullptr, capacity, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  ::madvise(memory, capacity, MADV_HUGEPAGE);
  memory_.reset(static_cast<char*>(memory));
}

void LargeBuffer::discardBefore(const char* position) const {
  constexpr size_t hugePage = size_t{2} << 20U;
  ::madvise(data(), static_cast<size_t>(position - data()) / hugePage * hugePage, MADV_DONTNEED);
}

void LargeBuffer::Unmap::operator()(char* memory) const { ::munmap(memory, bytes); }

// O_NONBLOCK keeps a named pipe from hanging the open; it has no effect on regular files.
InputFile::InputFile(std::string path)
    : path_(std::move(path)), file_(::open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  struct stat status{};
  if (file_.number() < 0 || ::fstat(file_.number(), &status) != 0) {
    throw InputError(say("Cannot read {}: {}", path_, lastSystemError()));
  }
  if (!S_ISREG(status.st_mode)) throw InputError(say("Cannot read {}: {}", path_, say("it is not a regular file")));
  size_ = static_cast<std::uint64_t>(status.st_size);
}

void InputFile::requireAtMost(std::uint64_t bytes) const {
  if (size_ > bytes)
    throw InputError(say("{} is too large: {}, and the limit is {}", path_, asBytes(size_), asBytes(bytes)));
}

void InputFile::read(std::uint64_t offset, char* into, size_t bytes) const {
  for (size_t done = 0; done < bytes;) {
    const ssize_t count = ::pread(file_.number(), into + done, bytes - done, static_cast<off_t>(offset + done));
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0)
      throw InputError(say("Cannot read {}: {}", path_, count == 0 ? say("it is cut short") : lastSystemError()));
    done += static_cast<size_t>(count);
  }
}

std::string InputFile::head(size_t bytes) const {
  std::string content(std::min<std::uint64_t>(bytes, size_), '\0');
  read(0, content.data(), content.size());
  return content;
}

std::string readFile(const std::string& path, std::uint64_t byteLimit) {
  const InputFile file(path);
  file.requireAtMost(byteLimit);
  return file.head(file.size());
}

void writeAtomically(const std::string& path, const std::function<void(const ByteSink&)>& produce,
                     const InputGuard& own) {
  const Draft draft(path, own);
  produce([&](std::string_view bytes) { draft.append(bytes); });
  draft.commit();
}

void writeAtomically(const std::string& path, std::string_view content, const InputGuard& own) {
  writeAtomically(path, [&](const ByteSink& write) { write(content); }, own);
}

void requireWritable(const std::string& path) { const Draft draft(path); }

void createFolder(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) failToWrite(path, error.message());
}

bool pathExists(const std::string& path) { return ::access(path.c_str(), F_OK) == 0; }
std::string extensionOf(const std::string& path) { return lowercase(fs::path(path).extension().string()); }
std::string fileNameOf(const std::string& path) { return fs::path(path).filename().string(); }

TemporaryFolder::TemporaryFolder() : folder_(newTemporaryFolder()) {}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path(), ignored);
}

}  // namespace wb
