#include "ui/export/file_device.h"

#include "gpu/base/text.h"

namespace wb {
namespace {

/// Gathers Qt's small writes into large ones, and keeps exceptions from passing through Qt and libpng.
class SinkDevice : public QIODevice {
 public:
  SinkDevice(ByteSink sink, std::function<void(qint64)> onWritten)
      : sink_(std::move(sink)), onWritten_(std::move(onWritten)) {
    QIODevice::open(WriteOnly);
  }

  [[nodiscard]] bool isSequential() const override { return true; }
  void finish() {
    if (failure_) std::rethrow_exception(failure_);
    sink_(pending_);
  }

 protected:
  qint64 readData(char* /*data*/, qint64 /*size*/) override { return -1; }
  qint64 writeData(const char* data, qint64 size) override {
    constexpr size_t batchBytes = 1 << 18;
    if (failure_) return -1;
    try {
      pending_.append(data, static_cast<size_t>(size));
      if (pending_.size() >= batchBytes) {
        sink_(pending_);
        pending_.clear();
      }
      onWritten_(written_ += size);
      return size;
    } catch (...) {
      failure_ = std::current_exception();
      return -1;
    }
  }

 private:
  ByteSink sink_;
  std::function<void(qint64)> onWritten_;
  std::string pending_;
  qint64 written_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

void writeThroughDevice(const std::string& path, const Monitor& monitor, const std::function<bool(QIODevice&)>& produce,
                        const std::function<void(qint64 bytes)>& onWritten) {
  writeAtomically(path, [&](const ByteSink& sink) {
    SinkDevice device(sink, [&](qint64 bytes) {
      monitor.throwIfCancelled();
      if (onWritten) onWritten(bytes);
    });
    const bool complete = produce(device);
    device.finish();
    if (!complete) throw RunError(say("The picture could not be encoded"));
  });
}

}  // namespace wb
