#include "gpu/emulator/toolchain/toolkit.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <ranges>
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
  Words folders;
  for (const auto part : std::views::split(searchPath, ':')) {
    if (!part.empty()) folders.emplace_back(part.begin(), part.end());
  }
  return folders;
}

std::string toolOn(const std::string& searchPath, const std::string& name) {
  if (name.find('/') != std::string::npos) return name;
  for (const std::string& folder : foldersOf(searchPath)) {
    if (const std::string path = fmt::format("{}/{}", folder, name); pathExists(path)) return path;
  }
  return name;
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

Recipe Recipe::ask(int architecture, bool relocatable, const std::string& scratch, ToolRunner& tools) {
  const std::string nvcc = findNvcc();
  const std::string howToGetOne = say(
      "you can get one with no GPU and no root by `conda install -c conda-forge cuda-nvcc` (or micromamba), and then "
      "activating that environment");
  if (nvcc.empty()) throw InputError(say("Checking a program needs NVIDIA's compiler, nvcc: {}", howToGetOne));

  const ToolOutput listing =
      tools.run({{std::filesystem::absolute(nvcc), "-dryrun", "--keep", "--keep-dir", kFolder,
                  fmt::format("-arch=sm_{}", architecture), "-lineinfo", "--extended-lambda",
                  "--expt-relaxed-constexpr", "-Wno-deprecated-gpu-targets", fmt::format("-rdc={}", relocatable),
                  fmt::format("{}.cu", kStem), "first.cpp", "second.c"},
                 {{"TMPDIR", scratch}},
                 scratch});
  if (!listing.succeeded) {
    std::vector<std::string> complaints;
    for (const std::string_view line : linesOf(listing.text)) {
      if (!line.starts_with("#$ ")) complaints.emplace_back(line);
    }
    throw InputError(say("{} cannot compile for sm_{}: {}", nvcc, architecture, joined(complaints, " ")));
  }
  Recipe recipe = recipeFrom(listing.text);
  const bool complete = std::ranges::none_of(
      std::array{&recipe.preprocessHost, &recipe.splitHost, &recipe.preprocessDevice, &recipe.compileDevice,
                 &recipe.assembleDevice, &recipe.compileHost, &recipe.compileCpp, &recipe.compileC},
      &Words::empty);
  if (!complete || recipe.linker.empty() || recipe.toolkitVersion < kOldestToolkit)
    throw InputError(say("{} is not the nvcc of CUDA 12 or 13: {}", nvcc, howToGetOne));
  recipe.environment["TMPDIR"] = scratch;  // A compiler that is killed leaves its files where they get removed.
  recipe.environment["LC_ALL"] = "C";      // Some of their messages are read.
  return recipe;
}

}  // namespace wb::emulator
