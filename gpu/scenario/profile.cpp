#include "gpu/scenario/profile.h"

#include <charconv>
#include <cmath>

#include "gpu/base/errors.h"
#include "gpu/base/json.h"
#include "gpu/base/text.h"
#include "gpu/platform/files.h"
#include "gpu/platform/host.h"

namespace wb {
namespace {

constexpr int kProfileVersion = 1;

double checked(const GpuProfile::Field& field, double value) {
  if (value >= field.minimum && value <= field.maximum && (!field.whole || value == std::round(value))) return value;
  throw InputError(field.whole ? say("{} must be a whole number from {} to {}", field.key, field.minimum, field.maximum)
                               : say("{} must be a number from {} to {}", field.key, field.minimum, field.maximum));
}

}  // namespace

std::span<const GpuProfile::Field> GpuProfile::fields() {
  static constexpr Field kFields[] = {
      {"copy_engines", phrase("Copy engines"), &GpuProfile::copyEngines, 1, 2, true},
      {"queues", phrase("Hardware queues"), &GpuProfile::queues, 1, 32, true},
      {"upload_gbps", phrase("Pinned upload, GB/s"), &GpuProfile::upload, 0.1, 2000},
      {"download_gbps", phrase("Pinned download, GB/s"), &GpuProfile::download, 0.1, 2000},
      {"duplex_share", phrase("Share left in duplex"), &GpuProfile::duplexShare, 0.1, 1},
      {"pageable_upload_gbps", phrase("Pageable upload, GB/s"), &GpuProfile::pageableUpload, 0.1, 2000},
      {"pageable_download_gbps", phrase("Pageable download, GB/s"), &GpuProfile::pageableDownload, 0.1, 2000},
      {"staging_kib", phrase("Staging limit, KiB"), &GpuProfile::stagingKib, 64, 65536, true},
      {"device_copy_gbps", phrase("Device copy, GB/s"), &GpuProfile::deviceCopy, 0.1, 100'000},
      {"memset_gbps", phrase("Memset, GB/s"), &GpuProfile::memset, 0.1, 100'000},
      {"sms", phrase("SMs"), &GpuProfile::multiprocessors, 1, 1024, true},
      {"resident_kernels", phrase("Most kernels at once"), &GpuProfile::residentKernels, 1, 1024, true},
      {"launch_call_us", phrase("Launch call, µs"), &GpuProfile::launchCall, 0.1, 10'000},
      {"copy_call_us", phrase("Copy call, µs"), &GpuProfile::copyCall, 0.1, 10'000},
      {"malloc_call_us", phrase("cudaMalloc, µs"), &GpuProfile::mallocCall, 0.1, 100'000},
      {"free_call_us", phrase("cudaFree, µs"), &GpuProfile::freeCall, 0.1, 100'000},
      {"start_delay_us", phrase("Start delay, µs"), &GpuProfile::startDelay, 0.1, 10'000},
      {"sync_delay_us", phrase("Sync delay, µs"), &GpuProfile::syncDelay, 0.1, 10'000}};
  return kFields;
}

void GpuProfile::change(const std::string& key, const std::string& value) {
  std::vector<std::string> keys;
  for (const Field& field : fields()) {
    keys.emplace_back(field.key);
    if (key != field.key) continue;
    double number = 0;
    const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), number);
    this->*field.value = checked(field, error == std::errc() && end == value.data() + value.size() ? number : NAN);
    std::erase_if(changes, [&](const std::string& earlier) { return earlier.starts_with(key + "="); });
    changes.push_back(fmt::format("{}={}", key, number));
    return;
  }
  throw InputError(say("A GPU profile has no value \"{}\"; it has: {}", shortened(key), joined(keys)));
}

std::string GpuProfile::toJson() const {
  Json json{{"warpboard_profile", kProfileVersion}, {"gpu", gpu}, {"date", date}, {"changes", changes}};
  for (const Field& field : fields()) json[field.key] = std::round(this->*field.value * 1000) / 1000;
  return dumped(json, 2) + "\n";
}

GpuProfile GpuProfile::fromJson(std::string_view text) try {
  const Json json = Json::parse(text);
  if (json.at("warpboard_profile").get<double>() > kProfileVersion)
    throw InputError(say("It was written by a newer Warpboard: please upgrade"));
  GpuProfile profile{json.at("gpu").get<std::string>(), json.at("date").get<std::string>(),
                     json.value("changes", std::vector<std::string>())};
  for (const Field& field : fields()) profile.*field.value = checked(field, json.at(field.key).get<double>());
  return profile;
} catch (const Json::exception& error) {
  throw InputError(say("This is not a GPU profile: {}", error.what()));
}

GpuProfile GpuProfile::load(const std::string& nameOrPath) {
  const std::string shipped = installedPath("share/warpboard/profiles/" + lowercase(nameOrPath) + ".json");
  if (pathExists(shipped)) return fromJson(readFile(shipped, kMiB));
  if (!pathExists(nameOrPath))
    throw InputError(
        say("There is no GPU profile \"{}\"; use h200, or a file made by: warpboard calibrate", shortened(nameOrPath)));
  return fromJson(readFile(nameOrPath, kMiB));
}

}  // namespace wb
