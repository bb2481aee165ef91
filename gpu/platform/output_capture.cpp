#include "gpu/platform/output_capture.h"

#include <sys/mman.h>
#include <unistd.h>

#include "gpu/base/units.h"
#include "gpu/platform/files.h"

namespace wb {

std::string captureStandardOutput(const std::function<void()>& work) {
  const Descriptor capture(::memfd_create("output", MFD_CLOEXEC));
  {
    struct Redirection {
      Descriptor original{::dup(STDOUT_FILENO)};
      static void to(const Descriptor& file) {
        std::fflush(stdout);
        ::dup2(file.number(), STDOUT_FILENO);
      }
      ~Redirection() { to(original); }
    };
    const Redirection restoreOnExit;
    Redirection::to(capture);
    work();
  }
  return readFile("/proc/self/fd/" + std::to_string(capture.number()), kGiB);
}

}  // namespace wb
