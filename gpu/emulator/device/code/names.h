#pragma once

#include <string>
#include <string_view>

namespace wb::emulator {

/// "void ns::tiled<0>(int const*, int*)", or the name itself if it is not mangled.
std::string demangled(std::string_view mangled);
/// "tiled" for that function; "tile" for a variable inside it.
std::string plainName(std::string_view mangled);

}  // namespace wb::emulator
