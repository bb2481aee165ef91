#include "gpu/analysis/causes.h"
#include "gpu/engine/open.h"
#include "gpu/predictor/predictor.h"
#include "tests/bench/bench.h"

namespace wb::bench {
namespace {

double timeWarpboard(std::vector<std::string> arguments, int repeats = 5) {
  arguments.insert(arguments.begin(), installedPath("bin/warpboard"));
  return medianMilliseconds(repeats, [&] { mustRun(arguments); });
}

/// Random calls of every kind, with sizes that keep a hundred thousand of them within the limits.
std::string largeScenario(int calls) {
  std::mt19937 random(seed());
  std::string text = test::randomScenario(random, test::Mix::Everything, calls);
  for (size_t at = text.find("KiB"); at != std::string::npos; at = text.find("KiB", at)) text.erase(at, 2);
  for (size_t at = text.find("MiB"); at != std::string::npos; at = text.find("MiB", at)) text[at] = 'K';
  return text;
}

void smallCommands(Figures& figures) {
  const TemporaryFolder folder;
  figures["list_ms"] = timeWarpboard({"list", "--json"});
  figures["access_ms"] = timeWarpboard({"access", "shared", "--index", "lane*7"});
  figures["run_ms"] = timeWarpboard({"run", "pipeline", "--source", "recorded"});
  for (const std::string format : {"png", "svg", "pdf", "csv"})
    figures[format + "_ms"] =
        timeWarpboard({"export", "pipeline", "--source", "recorded", "-o", folder / "a." + format});
  figures["handout_ms"] = timeWarpboard({"export", "memory-access", "-o", folder / "a.pdf"}, 3);
}

void prediction(Figures& figures, int calls) {
  const TemporaryFolder folder;
  const std::string text = largeScenario(calls);
  const GpuProfile profile = GpuProfile::load("h200");
  figures["predict_and_explain_ms"] = medianMilliseconds(5, [&] {
    const ScenarioResult result = predict(text, profile);
    benchmark::DoNotOptimize(explain(result.variants[0].trace, result.gpu));
  });
  writeAtomically(folder / "a.scenario", text);
  figures["predict_command_ms"] = timeWarpboard({"predict", folder / "a.scenario", "--json"}, 3);
  figures["explain_command_ms"] = timeWarpboard({"explain", folder / "a.scenario", "--json"}, 3);
}

void largeImport(Figures& figures) {
  const std::string packed = test::sharedPath("traces/kineto_torch211_large.json.gz");
  if (packed.empty() || !programIsInstalled("python3")) skip("it needs ../shared and python3");
  const TemporaryFolder folder;
  const std::string path = folder / "large.json";
  mustRun({"sh", "-c", R"(gzip -dc "$0" >"$1")", packed, path});
  std::vector<double> python(3);
  for (double& time : python) {
    time = std::stod(mustRun(
        {"python3", "-c",
         "import json,sys,time; t=time.time(); d=json.load(open(sys.argv[1])); print(1e3*(time.time()-t))", path}));
  }
  figures["json_load_ms"] = spreadOf(python).median;
  figures["summary_command_ms"] = timeWarpboard({"summary", path, "--json"});
  figures["gzip_command_ms"] = timeWarpboard({"summary", packed, "--json"}, 3);
  std::istringstream probed(mustRun({ownExecutable(), "--probe", path}));
  for (std::string name; probed >> name;) {
    double value = 0;
    probed >> value;
    if (name == "open_ms" || name == "peak_MB") figures["window_" + name] = value;
  }
}

void largeFile(Figures& figures) {
  const TemporaryFolder folder;
  saveResult({test::syntheticTrace(1'000'000, seed())}, folder / "trace");
  figures["summary_ms"] = timeWarpboard({"summary", folder / "trace"}, 3);
  figures["explain_ms"] = timeWarpboard({"explain", folder / "trace"}, 3);
  for (const std::string format : {"png", "csv", "json"})
    figures[format + "_ms"] = timeWarpboard({"export", folder / "trace", "-o", folder / "a." + format}, 1);
  figures["reimport_ms"] = timeWarpboard({"summary", folder / "a.json"}, 1);
}

}  // namespace

void addCommandLineCases() {
  addCase("command/small", smallCommands);
  for (const int calls : {10'000, 100'000})
    addCase(fmt::format("command/scenario/{}", calls), [calls](Figures& figures) { prediction(figures, calls); });
  addCase("command/import/101MB", largeImport);
  addCase("command/trace/1000000", largeFile);
}

}  // namespace wb::bench
