#include "gpu/emulator/toolchain/unit.h"

#include <filesystem>

#include "gpu/base/text.h"
#include "gpu/emulator/toolchain/diagnostics.h"

namespace wb::emulator {
namespace {

/// Takes the place of the embedded device code. nvcc's stub hands its address to the runtime, which reads the unit's
/// number from it. With relocatable code the stub calls a function that the device linker would have written.
constexpr const char* kRegistration = R"(
#ifdef __NV_MODULE_ID
extern "C" {{
extern const unsigned long __FATIDNAME(__NV_MODULE_ID) = {0};
void __REGISTERFUNCNAME(__NV_MODULE_ID)(void (*registerAll)(void**), void* unit, void*, void (*)(void*)) {{
  registerAll(__cudaRegisterFatBinary(unit));
}}
}}
#else
static const unsigned long __fatDeviceText = {0};
#endif
)";

}  // namespace

Unit::Unit(const CompileSettings& settings, ToolRunner& tools, const std::string& source, size_t index)
    : settings_(settings),
      tools_(tools),
      // A compiler would take these for an option, and for a file of options.
      source_(source.starts_with('-') || source.starts_with('@') ? "./" + source : source),
      folder_(fmt::format("{}/{}", settings.scratch, index)),
      index_(index) {}

std::string Unit::intermediate(std::string_view extension) const {
  return fmt::format("{}/{}.{}", folder_, Recipe::kStem, extension);
}

Words Unit::hostOptions() const {
  Words options = settings_.hostOptions;
  options.insert(options.end(), {"-o", object()});
  return options;
}

ToolOutput Unit::run(Words step, const Words& optionsFirst, const Words& optionsLast) {
  const std::string placeholder = fmt::format("{}.cu", Recipe::kStem);
  for (std::string& word : step) {
    if (word == placeholder)
      word = source_;
    else if (word.ends_with("/" + placeholder))
      word = std::filesystem::path(settings_.folder) / source_;
    else if (word.starts_with(Recipe::kFolder))
      word.replace(0, std::string_view(Recipe::kFolder).size(), folder_);
  }
  step.insert(step.begin() + 1, optionsFirst.begin(), optionsFirst.end());
  step.insert(step.end(), optionsLast.begin(), optionsLast.end());
  return tools_.run({step, settings_.recipe.environment, settings_.folder});
}

ToolOutput Unit::runPass(const Words& preprocess, Words translate) {
  ToolOutput first = run(preprocess, settings_.preprocessorOptions);
  if (!first.succeeded) return first;
  std::erase(translate, "--gen_module_id_file");
  const ToolOutput second = run(std::move(translate));
  return {second.succeeded, first.text + second.text};
}

bool Unit::compileCuda() {
  const Recipe& recipe = settings_.recipe;
  // One pass would write this name for the other, which is all that keeps them from running side by side.
  writeScratchFile(intermediate("module_id"), fmt::format("_{0:08x}_7_unit_cu_{0:08x}", index_));
  writeScratchFile(intermediate("fatbin.c"), fmt::format(kRegistration, index_));
  device_.ptxPath = intermediate("ptx");

  auto host = std::async(std::launch::async, [&] { return runPass(recipe.preprocessHost, recipe.splitHost); });
  devicePass_ = runPass(recipe.preprocessDevice, recipe.compileDevice);
  // Its machine code is not used. It says how many registers a kernel takes, and refuses what a GPU could not load.
  if (devicePass_.succeeded)
    assembler_ = std::async(std::launch::async, [&] { return run(recipe.assembleDevice, {"-v"}); });
  hostPass_ = host.get();
  if (!hostPass_.succeeded || !devicePass_.succeeded) return false;
  hostCompiler_ = run(recipe.compileHost, {}, hostOptions());
  return hostCompiler_.succeeded;
}

bool Unit::compile() {
  std::filesystem::create_directories(folder_);
  const Language language = languageOf(source_);
  if (language == Language::Cuda) return compileCuda();
  Words options = hostOptions();
  options.push_back(source_);
  hostCompiler_ = run(language == Language::C ? settings_.recipe.compileC : settings_.recipe.compileCpp,
                      settings_.preprocessorOptions, options);
  return hostCompiler_.succeeded;
}

ToolOutput Unit::finish() {
  ToolOutput assembler = assembler_.valid() ? assembler_.get() : ToolOutput{};
  device_.registers = registersIn(assembler.text);
  assembler.text = complaintsIn(assembler.text);
  ToolOutput all;
  for (const ToolOutput* step : {&hostPass_, &devicePass_, &assembler, &hostCompiler_}) {
    appendNewMessages(all.text, step->text);
    all.succeeded = step->succeeded;
    if (!all.succeeded) break;
  }
  return all;
}

}  // namespace wb::emulator
