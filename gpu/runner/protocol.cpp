#include "gpu/runner/protocol.h"

#include <cstring>

#include "gpu/base/errors.h"
#include "gpu/base/json.h"
#include "gpu/base/text.h"
#include "gpu/catalogue/experiment.h"

namespace wb {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Greeting, version, gpus, problem)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Request, experiment, settings, scenario, firstPass, process)

namespace {

// A message is the marker, its type, the payload's length (32 bits, little-endian) and the payload.
constexpr std::string_view kMarker = "\x01WBM";
constexpr size_t kHeaderBytes = kMarker.size() + 1 + sizeof(std::uint32_t);
constexpr size_t kMaxPayloadBytes = 256 * kMiB;

[[noreturn]] void failOn(std::string_view bytes) {
  throw RunError(say("The runner sent something that is not Warpboard's protocol: \"{}\"", shortened(bytes)));
}

}  // namespace

std::string framed(const Message& message) {
  const auto length = static_cast<std::uint32_t>(message.payload.size());
  std::string bytes(kMarker);
  bytes.push_back(static_cast<char>(message.type));
  bytes.append(reinterpret_cast<const char*>(&length), sizeof length);
  return bytes.append(message.payload);
}

std::optional<Message> takeMessage(std::string& bytes) {
  if (!kMarker.starts_with(std::string_view(bytes).substr(0, kMarker.size()))) failOn(bytes);
  if (bytes.size() < kHeaderBytes) return std::nullopt;
  const auto type = static_cast<MessageType>(bytes[kMarker.size()]);
  std::uint32_t length = 0;
  std::memcpy(&length, &bytes[kMarker.size() + 1], sizeof length);
  if (type < MessageType::Run || type > MessageType::Fatal || length > kMaxPayloadBytes) failOn(bytes);
  if (bytes.size() < kHeaderBytes + length) return std::nullopt;
  Message message{type, bytes.substr(kHeaderBytes, length)};
  bytes.erase(0, kHeaderBytes + length);
  return message;
}

const std::string& protocolVersion() {
  static const std::string version = [] {
    unsigned long digest = 0;
    for (const Experiment& experiment : catalogue()) digest ^= std::stoul(experiment.fingerprint(), nullptr, 16);
    return fmt::format("{} ({:08x})", WARPBOARD_VERSION, digest);
  }();
  return version;
}

std::string encode(const Greeting& greeting) { return dumped(greeting); }

std::string encode(const Request& request) {
  Json json = request;
  if (request.clock) json["clock"] = *request.clock;
  return dumped(json);
}

Greeting decodeGreeting(std::string_view payload) try {
  return Json::parse(payload).get<Greeting>();
} catch (const Json::exception&) {
  failOn(payload);
}

Request decodeRequest(std::string_view payload) try {
  const Json json = Json::parse(payload);
  auto request = json.get<Request>();
  if (json.contains("clock")) request.clock = json["clock"].get<Clock>();
  return request;
} catch (const Json::exception&) {
  failOn(payload);
}

}  // namespace wb
