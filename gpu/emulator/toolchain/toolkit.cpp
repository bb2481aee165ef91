#include "gpu/emulator/toolchain/toolkit.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <mutex>
#include <utility>

#include "gpu/base/text.h"
#include "gpu/platform/host.h"

namespace wb::emulator {
namespace {

constexpr int kOldestToolkit = 12000;

/// Splits one of nvcc's commands as a shell would. It uses nothing but double quotes, backslashes and $CICC_PATH.
Words wordsOf(std::string_view line, const Environment& variables) {
  Words words;
  bool quoted = false, inWord = false;
  for (size_t at = 0; at < line.size(); ++at) {
    if (line[at] == ' ' && !quoted) {
      inWord = false;
      continue;
    }
    if (!std::exchange(inWord, true)) words.emplace_back();
    if (line[at] == '"')
      quoted = !quoted;
    else
      words.back() += line[at] == '\\' && at + 1 < line.size() ? line[++at] : line[at];
  }
  for (const auto& [name, value] : variables) {
    if (!words.empty() && words[0].starts_with("$" + name + "/")) words[0].replace(0, name.size() + 1, value);
  }
  return words;
}

Words foldersOf(const std::string& searchPath) {
  Words folders = piecesOf(searchPath, ':');
  std::erase(folders, "");
  return folders;
}

std::string toolOn(const std::string& searchPath, const std::string& name) {
  const std::string path = pathOfProgram(name, foldersOf(searchPath));
  return path.empty() ? name : path;
}

int numberAfter(const Words& words, std::string_view prefix) {
  int number = 0;
  for (const std::string& word : words) {
    if (word.starts_with(prefix)) std::from_chars(word.data() + prefix.size(), word.data() + word.size(), number);
  }
  return number;
}

Words withoutOutput(Words words) {
  const auto option = std::ranges::find(words, "-o");
  if (words.end() - option >= 2) words.erase(option, option + 2);
  return words;
}

void fileStep(Recipe& recipe, Words words) {
  const auto has = [&](std::string_view ending) {
    return std::ranges::any_of(words, [&](const std::string& word) { return word.ends_with(ending); });
  };
  const auto plain = [&](const char* source) {
    std::erase(words, source);
    return withoutOutput(words);
  };
  const std::string tool = fileNameOf(words[0]);
  if (tool == "cudafe++") {
    recipe.splitHost = words;
  } else if (tool == "cicc") {
    recipe.compileDevice = words;
  } else if (tool == "ptxas") {
    recipe.assembleDevice = words;
  } else if (tool == "fatbinary") {
    if (recipe.embedDevice.empty()) recipe.embedDevice = words;  // The second is the device linker's.
  } else if (has(".cpp4.ii")) {
    recipe.preprocessHost = words;
  } else if (has(".cpp1.ii")) {
    recipe.preprocessDevice = words;
  } else if (has(".cudafe1.cpp")) {
    recipe.compileHost = withoutOutput(words);
  } else if (has("first.cpp")) {
    recipe.compileCpp = plain("first.cpp");
  } else if (has("second.c")) {
    recipe.compileC = plain("second.c");
  } else if (has("--start-group")) {
    recipe.linker = words[0];
  }
}

Recipe recipeFrom(std::string_view listing) {
  Recipe recipe;
  Environment variables;
  for (std::string_view line : linesOf(listing)) {
    if (!line.starts_with("#$ ")) continue;
    line.remove_prefix(3);
    if (const size_t equals = line.find('='); equals < line.find_first_of(" \"/")) {
      variables[std::string(line.substr(0, equals))] = line.substr(equals + 1);
    } else if (Words words = wordsOf(line, variables); !words.empty()) {
      words[0] = toolOn(variables["PATH"], words[0]);
      fileStep(recipe, std::move(words));
    }
  }
  for (const char* name : {"PATH", "LD_LIBRARY_PATH", "NVVMIR_LIBRARY_DIR"}) {
    if (variables.contains(name)) recipe.environment[name] = joined(foldersOf(variables[name]), ":");
  }
  recipe.toolkitVersion = 1000 * numberAfter(recipe.preprocessHost, "-D__CUDACC_VER_MAJOR__=") +
                          10 * numberAfter(recipe.preprocessHost, "-D__CUDACC_VER_MINOR__=");
  recipe.gccVersion = numberAfter(recipe.splitHost, "--gnu_version=");
  return recipe;
}

std::string howToGetNvcc() {
  return say(
      "you can get one with no GPU and no root by `conda install -c conda-forge cuda-nvcc` (or micromamba), and then "
      "activating that environment");
}

Recipe dryRun(const Words& nvcc, const Recipe::Question& question, const std::string& scratch, ToolRunner& tools) {
  Command command{nvcc, question.environment, scratch};
  command.environment["TMPDIR"] = scratch;
  command.arguments.insert(command.arguments.end(),
                           {"-dryrun", "--keep", "--keep-dir", Recipe::kFolder, "-lineinfo", "--extended-lambda",
                            "--expt-relaxed-constexpr", fmt::format("{}.cu", Recipe::kStem), "first.cpp", "second.c"});
  const ToolOutput listing = tools.run(command);
  if (!listing.succeeded) {
    std::vector<std::string> complaints;
    for (const std::string_view line : linesOf(listing.text)) {
      if (!line.starts_with("#$ ")) complaints.emplace_back(line);
    }
    throw InputError(say("{} cannot compile for {}: {}", nvcc[0], question.architecture, joined(complaints, " ")));
  }
  Recipe recipe = recipeFrom(listing.text);
  const bool complete =
      std::ranges::none_of(std::array{&recipe.preprocessHost, &recipe.splitHost, &recipe.preprocessDevice,
                                      &recipe.compileDevice, &recipe.assembleDevice, &recipe.embedDevice,
                                      &recipe.compileHost, &recipe.compileCpp, &recipe.compileC},
                           &Words::empty);
  if (!complete || recipe.linker.empty() || recipe.toolkitVersion < kOldestToolkit)
    throw InputError(say("{} is not the nvcc of CUDA 12 or 13: {}", nvcc[0], howToGetNvcc()));
  recipe.nvcc = nvcc;
  recipe.environment.insert(question.environment.begin(), question.environment.end());
  return recipe;
}

}  // namespace

Language languageOf(const std::string& source) {
  const std::string extension = extensionOf(source);
  if (extension == ".cu") return Language::Cuda;
  if (extension == ".c") return Language::C;
  if (extension == ".cpp" || extension == ".cc" || extension == ".cxx") return Language::Cpp;
  throw InputError(
      say("{} is not a source file: name .cu, .cpp or .c files, and the folders of headers with -I", source));
}

std::string findNvcc() {
  if (std::string onPath = pathOfProgram("nvcc"); !onPath.empty()) return onPath;
  for (const std::string& home :
       {environmentVariable("CUDA_HOME"), environmentVariable("CUDA_PATH"), std::string("/usr/local/cuda")}) {
    if (!home.empty() && pathExists(home + "/bin/nvcc")) return home + "/bin/nvcc";
  }
  return {};
}

Recipe Recipe::ask(const Question& question, const std::string& scratch, ToolRunner& tools) {
  const std::string nvcc = findNvcc();
  if (nvcc.empty()) throw InputError(say("Checking a program needs NVIDIA's compiler, nvcc: {}", howToGetNvcc()));
  const Words start{std::filesystem::absolute(nvcc), "-arch=" + question.architecture, "-Wno-deprecated-gpu-targets",
                    fmt::format("-rdc={}", question.relocatable)};
  std::string key = joined(start) + stampOf(nvcc);
  for (const char* name : {"PATH", "LD_LIBRARY_PATH", "NVCC_APPEND_FLAGS", "NVCC_PREPEND_FLAGS", "NVCC_CCBIN"})
    key += "\n" + environmentVariable(name);
  for (const auto& [name, value] : question.environment) key += "\n" + value;

  static std::mutex mutex;
  static std::map<std::string, Recipe> answers;
  const std::scoped_lock lock(mutex);
  if (!answers.contains(key)) answers[key] = dryRun(start, question, scratch, tools);
  Recipe recipe = answers[key];
  recipe.identity = fmt::format("{} {} {}", recipe.gccVersion, stampOf(nvcc), stampOf(recipe.compileHost[0]));
  recipe.environment["TMPDIR"] = scratch;  // A compiler that is killed leaves its files where they get removed.
  recipe.environment["LC_ALL"] = "C";      // Some of their messages are read.
  return recipe;
}

std::string stampOf(const std::string& path) {
  std::error_code ignored;
  return fmt::format("{} {} {}", path, std::filesystem::file_size(path, ignored),
                     std::filesystem::last_write_time(path, ignored).time_since_epoch().count());
}

}  // namespace wb::emulator
