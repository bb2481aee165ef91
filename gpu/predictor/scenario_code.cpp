#include "gpu/predictor/scenario_code.h"

#include <algorithm>
#include <map>

#include "gpu/base/text.h"
#include "gpu/predictor/scenario.h"
#include "gpu/predictor/words.h"

namespace wb {
namespace {

constexpr const char* kPrologue = R"(// A scenario exported from Warpboard.
//
//   nvcc -O2 -arch=native scenario.cu -o scenario && ./scenario

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call)                                                                \
  do {                                                                             \
    const cudaError_t status = (call);                                             \
    if (status != cudaSuccess) {                                                   \
      std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(status)); \
      std::exit(1);                                                                \
    }                                                                              \
  } while (false)

using Clock = std::chrono::steady_clock;

__global__ void spin(long long nanoseconds) {
  long long start, now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(start));
  do {
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  } while (now - start < nanoseconds);
}

void hostWork(long long nanoseconds) {
  const auto end = Clock::now() + std::chrono::nanoseconds(nanoseconds);
  while (Clock::now() < end) {
  }
}

int main() {
  // A "full" kernel has a block on every SM, each with so much shared memory that no second one fits.
  int sms = 0, fullShared = 0;
  CHECK(cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0));
  CHECK(cudaDeviceGetAttribute(&fullShared, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0));
  fullShared = std::min(fullShared, 200 * 1024);
  CHECK(cudaFuncSetAttribute(spin, cudaFuncAttributeMaxDynamicSharedMemorySize, fullShared));
  std::vector<void*> allocations;
)";

constexpr const char* kEpilogue = R"(    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
    if (run == 1) std::printf("%.1f us\n", std::chrono::duration<double, std::micro>(Clock::now() - start).count());
    for (; !allocations.empty(); allocations.pop_back()) CHECK(cudaFree(allocations.back()));
  }
}
)";

// Streams and events are numbered, since their names could be anything, C++ keywords included.
std::string streamName(std::uint32_t stream) {
  return stream == Scenario::kLegacyStream      ? "0"
         : stream == Scenario::kPerThreadStream ? "cudaStreamPerThread"
                                                : fmt::format("stream{}", stream - 1);
}

std::string statementOf(const ScenarioCall& call) {
  const std::string stream = streamName(call.stream);
  const std::string inStream = call.async || call.stream != Scenario::kLegacyStream ? ", " + stream : "";
  const char* const host = call.pageable ? "pageable" : "pinned";
  const auto checked = [&](const std::string& arguments) {
    return fmt::format("CHECK({}({}));", apiNameOf(call), arguments);
  };
  switch (call.action) {
    case Action::Launch:
      return fmt::format("spin<<<{}, {}>>>({});", call.full ? "sms, 32, fullShared" : "1, 32, 0", stream,
                         call.duration);
    case Action::Copy:
      if (call.work == SpanKind::Upload)
        return checked(fmt::format("deviceTo, {}From, {}, cudaMemcpyHostToDevice{}", host, call.bytes, inStream));
      if (call.work == SpanKind::Download)
        return checked(fmt::format("{}To, deviceFrom, {}, cudaMemcpyDeviceToHost{}", host, call.bytes, inStream));
      return checked(fmt::format("deviceTo, deviceFrom, {}, cudaMemcpyDeviceToDevice{}", call.bytes, inStream));
    case Action::Memset: return checked(fmt::format("deviceTo, 1, {}{}", call.bytes, inStream));
    case Action::Record: return checked(fmt::format("event{}, {}", call.event + 1, stream));
    case Action::Wait: return checked(fmt::format("{}, event{}", stream, call.event + 1));
    case Action::SyncDevice: return checked("");
    case Action::SyncStream: return checked(stream);
    case Action::SyncEvent: return checked(fmt::format("event{}", call.event + 1));
    case Action::Malloc: return checked(fmt::format("&allocations.emplace_back(), {}", call.bytes));
    case Action::Free: return checked("allocations.back()") + " allocations.pop_back();";
    default: return fmt::format("hostWork({});", call.duration);
  }
}

std::string setUp(const Scenario& scenario) {
  std::string code;
  for (std::uint32_t i = 2; i < scenario.streams.size(); ++i) {
    code += fmt::format(
        "  cudaStream_t {0};\n  CHECK(cudaStreamCreateWithFlags(&{0}, {1}));\n", streamName(i),
        scenario.streams[i].kind == StreamKind::NonBlocking ? "cudaStreamNonBlocking" : "cudaStreamDefault");
  }
  for (size_t i = 1; i <= scenario.events.size(); ++i)
    code += fmt::format(
        "  cudaEvent_t event{0};\n  CHECK(cudaEventCreateWithFlags(&event{0}, cudaEventDisableTiming));\n", i);
  const BufferSizes sizes = bufferSizesOf(scenario);
  for (const char* end : {"From", "To"}) {
    if (sizes.device > 0)
      code += fmt::format("  void* device{0};\n  CHECK(cudaMalloc(&device{0}, {1}));\n", end, sizes.device);
    if (sizes.pinned > 0)
      code += fmt::format("  void* pinned{0};\n  CHECK(cudaMallocHost(&pinned{0}, {1}));\n", end, sizes.pinned);
    if (sizes.pageable > 0)
      code += fmt::format(
          "  std::vector<char> memory{0}({1}, 1);\n  [[maybe_unused]] void* pageable{0} = memory{0}.data();\n", end,
          sizes.pageable);
  }
  return code;
}

}  // namespace

std::string standaloneProgram(const std::string& scenarioText) {
  const Scenario scenario = parseScenario(scenarioText);
  // The first time that each line runs; repeats become loops again.
  std::map<std::uint32_t, std::vector<std::string>> statements;
  std::uint32_t furthest = 0;
  for (const ScenarioCall& call : scenario.calls) {
    if (call.line < furthest) continue;
    furthest = call.line;
    std::vector<std::string>& ofLine = statements[call.line];
    if (const std::string statement = statementOf(call); std::ranges::find(ofLine, statement) == ofLine.end())
      ofLine.push_back(statement);
  }
  for (const ScenarioCall& wait : waitsForUnrecordedEvents(scenario))
    statements[wait.line].front() += "  // Does nothing: this event is never recorded.";
  std::string program =
      kPrologue + setUp(scenario) +
      "\n  for (int run = 0; run < 2; ++run) {  // The first run warms up.\n    const auto start = Clock::now();\n";
  size_t depth = 0;
  int number = 0;
  const auto emit = [&](const std::string& code) { program.append(4 + 2 * depth, ' ').append(code).push_back('\n'); };
  for (const std::string_view line : linesOf(scenarioText)) {
    Words words(line, ++number);
    if (words.accept("repeat")) {
      emit(fmt::format("for (int i{0} = 0; i{0} < {1}; ++i{0}) {{", depth, words.count()));
      ++depth;
    } else if (words.accept("end")) {
      --depth;
      emit("}");
    }
    for (const std::string& statement : statements[number]) emit(fmt::format("{}  // line {}", statement, number));
  }
  return program + kEpilogue;
}

}  // namespace wb
