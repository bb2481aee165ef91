#include "gpu/emulator/toolchain/adaptor_cache.h"

#include <filesystem>

#include "gpu/base/text.h"
#include "gpu/emulator/handover/handover.h"
#include "gpu/emulator/toolchain/build_cache.h"

namespace wb::emulator {
namespace {

constexpr std::string_view kAdaptorPaths = WARPBOARD_ADAPTOR_FILES;

}  // namespace

std::string compiledAdaptor(const Recipe& recipe, const std::string& scratch, ToolRunner& tools) {
  const Words paths = piecesOf(kAdaptorPaths, ',');
  Words command = recipe.compileCpp;
  // It defines both forms of each call, so it must see the plain names.
  std::erase_if(command, [](const std::string& word) { return word.starts_with("-DCUDA_API_PER_THREAD"); });

  std::string identity = fmt::format("{} {}", joined(command), recipe.gccVersion);
  for (const std::string& path : paths) identity += adaptorFile(path);
  const std::string cache = privateCacheFolder();
  std::string cached = fmt::format("{}/adaptor-{:016x}.o", cache, std::hash<std::string>()(identity));
  std::error_code ignored;
  if (!cache.empty() && std::filesystem::is_regular_file(cached, ignored) && std::filesystem::file_size(cached) != 0)
    return cached;

  std::string whole;
  std::filesystem::create_directories(scratch + "/gpu/emulator/adaptor");
  for (const std::string& path : paths) {
    writeScratchFile(fmt::format("{}/{}", scratch, path), adaptorFile(path));
    if (path.ends_with(".cpp")) whole += fmt::format("#include \"{}\"\n", path);
  }
  writeScratchFile(scratch + "/adaptor.cpp", whole);
  std::string object = scratch + "/adaptor.o";
  command.insert(command.end(), {"-std=c++17", "-O1", "-w", "-fPIC", "-I.", "adaptor.cpp", "-o", object});
  const ToolOutput output = tools.run({command, recipe.environment, scratch});
  if (!output.succeeded)
    throw RunError(say("Warpboard's adaptor does not compile with this toolkit:\n{}", output.text));
  try {
    if (!cache.empty()) writeAtomically(cached, readFile(object, 64 * kMiB));
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): a full or read-only cache only costs time.
  }
  return object;
}

}  // namespace wb::emulator
