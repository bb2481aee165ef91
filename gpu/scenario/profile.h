#pragma once

#include <span>

#include "gpu/trace/result.h"

namespace wb {

/// What the predictor knows of a GPU and its host. Rates are in GB/s, times in microseconds.
struct GpuProfile {
  std::string gpu;
  std::string date;
  std::vector<std::string> changes;  ///< What the user set by hand, for captions.

  double multiprocessors = 0;
  double residentKernels = 0;
  double queues = 0;
  double copyEngines = 0;
  double upload = 0;
  double download = 0;
  double duplexShare = 0;  ///< What is left of each direction's rate while both are in use.
  double pageableUpload = 0;
  double pageableDownload = 0;
  double stagingKib = 0;
  double deviceCopy = 0;
  double memset = 0;
  double launchCall = 0;
  double copyCall = 0;
  double mallocCall = 0;
  double freeCall = 0;
  double startDelay = 0;  ///< From the moment that work may start until it does.
  double syncDelay = 0;   ///< From the end of work until the waiting host knows.

  struct Field {
    const char* key;
    const char* label;
    double GpuProfile::* value;
    double minimum;
    double maximum;
    bool whole = false;
  };
  static std::span<const Field> fields();

  /// Throws InputError for an unknown key or a value out of range.
  void change(const std::string& key, const std::string& value);
  [[nodiscard]] std::string toJson() const;
  static GpuProfile fromJson(std::string_view text);
  /// A shipped profile such as "h200", or the path of a file.
  static GpuProfile load(const std::string& nameOrPath);
};

}  // namespace wb
