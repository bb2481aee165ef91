#pragma once

#include <functional>
#include <string>

#include "gpu/emulator/device/launch.h"

namespace wb::emulator {

/// Reads device memory; false if there is none at the address.
using MemoryReader = std::function<bool(Address address, void* data, std::uint32_t bytes)>;

/// Ends early at the end of the memory, or after a mebibyte.
std::string stringAt(const MemoryReader& read, Address address);

struct Printed {
  std::string text;
  int arguments = 0;  ///< What a kernel's printf returns.
};
/// `arguments` points at the values, each aligned to its size.
Printed formatPrintf(const MemoryReader& read, Address format, Address arguments);

}  // namespace wb::emulator
