#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "gpu/platform/inputs.h"
#include "gpu/platform/interrupts.h"

namespace wb {

/// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept;
  Descriptor& operator=(Descriptor&& other) noexcept;
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }
  /// False when the other end is gone or the disk is full; errno says which.
  [[nodiscard]] bool writeAll(std::string_view bytes) const;

 private:
  int number_ = -1;
};

/// Zeroed memory for very large inputs: pages cost nothing until touched, and are huge pages where possible.
class LargeBuffer {
 public:
  explicit LargeBuffer(size_t capacity);
  [[nodiscard]] char* data() const { return memory_.get(); }
  /// Gives back the memory before `position`, which must not be read again.
  void discardBefore(const char* position) const;

 private:
  struct Unmap {
    size_t bytes;
    void operator()(char* memory) const;
  };
  std::unique_ptr<char, Unmap> memory_;
};

/// A regular file opened for reading. Failures are InputErrors that name the path.
class InputFile {
 public:
  explicit InputFile(std::string path);
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  void requireAtMost(std::uint64_t bytes) const;
  void read(std::uint64_t offset, char* into, size_t bytes) const;
  /// Up to `bytes` from the start.
  [[nodiscard]] std::string head(size_t bytes) const;

 private:
  std::string path_;
  Descriptor file_;
  std::uint64_t size_ = 0;
};

std::string readFile(const std::string& path, std::uint64_t byteLimit);

using ByteSink = std::function<void(std::string_view)>;
/// Replaces `path` only once all of the new content is on disk: after any failure the old file is untouched.
/// Refuses a file that is guarded as an input by anything but `own`.
void writeAtomically(const std::string& path, const std::function<void(const ByteSink&)>& produce,
                     const InputGuard& own = {});
void writeAtomically(const std::string& path, std::string_view content, const InputGuard& own = {});
/// Throws now what writeAtomically would throw after a long job.
void requireWritable(const std::string& path);
void createFolder(const std::string& path);
bool pathExists(const std::string& path);
/// In lower case, with its dot.
std::string extensionOf(const std::string& path);
std::string fileNameOf(const std::string& path);

/// A private folder that is removed with its content.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();
  [[nodiscard]] const std::string& path() const { return folder_.path(); }
  [[nodiscard]] std::string operator/(const std::string& name) const { return path() + "/" + name; }

 private:
  RemovedOnInterrupt folder_;
};

}  // namespace wb
