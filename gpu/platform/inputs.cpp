#include "gpu/platform/inputs.h"

#include <filesystem>
#include <mutex>
#include <vector>

#include "gpu/base/text.h"

namespace wb {
namespace {

std::mutex guardsMutex;
std::vector<InputGuard::weak_type> guards;

}  // namespace

InputGuard guardInput(const std::string& path) {
  std::error_code ignored;
  InputGuard guard = std::make_shared<const std::string>(std::filesystem::absolute(path, ignored).string());
  const std::scoped_lock lock(guardsMutex);
  std::erase_if(guards, [](const InputGuard::weak_type& each) { return each.expired(); });
  guards.emplace_back(guard);
  return guard;
}

std::vector<InputGuard> guardNamedFiles(const std::vector<std::string>& arguments) {
  std::vector<InputGuard> named;
  for (const std::string& argument : arguments) {
    named.push_back(guardInput(argument));
    if (const size_t equals = argument.find('='); equals != std::string::npos)
      named.push_back(guardInput(argument.substr(equals + 1)));
  }
  return named;
}

void requireNotAnInput(const std::string& path, const InputGuard& own) {
  const std::scoped_lock lock(guardsMutex);
  for (const InputGuard::weak_type& each : guards) {
    std::error_code ignored;
    if (const InputGuard guard = each.lock();
        guard && guard != own && std::filesystem::equivalent(*guard, path, ignored))
      throw InputError(say("The output would overwrite the input {}. Choose another name", path));
  }
}

}  // namespace wb
