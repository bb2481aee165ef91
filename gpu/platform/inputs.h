#pragma once

#include <memory>
#include <string>
#include <vector>

// The one check that keeps a command, or the window, from writing over a file that it is reading from.
namespace wb {

/// While a copy of this exists, writeAtomically() refuses to replace the file, by whatever name or link.
using InputGuard = std::shared_ptr<const std::string>;
[[nodiscard]] InputGuard guardInput(const std::string& path);
/// For the files that a program's arguments name, by themselves or after "=".
[[nodiscard]] std::vector<InputGuard> guardNamedFiles(const std::vector<std::string>& arguments);

/// Throws InputError when `path` is a guarded file, unless `own` is its only guard: a document may save itself.
void requireNotAnInput(const std::string& path, const InputGuard& own = {});

}  // namespace wb
