#include "gpu/formats/spool_reader.h"

#include <array>
#include <cinttypes>
#include <fstream>

#include "gpu/base/text.h"
#include "gpu/formats/spool.h"

namespace wb {

void SpoolReader::readProcess(const std::string& path) {
  using Type = spool::Record::Type;
  const int process = profile_.trace().process(processes_++);
  std::ifstream file(path, std::ios::binary);
  std::vector<std::string> names;
  bool accountedFor = false;
  for (spool::Record record; file.read(reinterpret_cast<char*>(&record), sizeof record);) {
    if (record.type == Type::Activity) {
      if (record.name < names.size()) add(process, record.activity, names[record.name]);
      continue;
    }
    std::string& text = names.emplace_back(std::min<size_t>(record.name, kMiB), '\0');
    file.read(text.data(), std::ssize(text));
    if (record.type == Type::Name) continue;
    if (record.type == Type::Problem) warnings_.push_back(say("Process {} could not be traced: {}", process + 1, text));
    names.pop_back();
    accountedFor = true;
  }
  if (!accountedFor)
    warnings_.push_back(
        say("Process {} ended abruptly or is still running, so its last records may be lost", process + 1));
}

std::uint32_t SpoolReader::threadOf(int process, std::uint32_t systemId) {
  return threads_[systemId] = profile_.trace().thread(process, systemId);
}

void SpoolReader::add(int process, const Activity& activity, const std::string& name) {
  const ProfileBuilder::Id id{process, activity.correlation};
  const auto amount = static_cast<std::int64_t>(activity.amount);
  Span span{.start = activity.start, .end = activity.end, .kind = activity.kind, .flags = activity.flags};

  switch (activity.type) {
    case Activity::Type::Span:
      if (activity.start == 0 || activity.end == 0) {
        ++lost_;  // It never finished.
      } else if (span.onGpu()) {
        span.amount = activity.amount;
        span.stream = profile_.trace().stream(process, activity.device, activity.stream);
        profile_.addWork(id, span, name);
      } else {
        span.thread = threadOf(process, activity.thread);
        profile_.addCall(id, span, name);
      }
      return;
    case Activity::Type::RangeStart:
      openRanges_[{process, activity.correlation}] = {
          {.start = activity.start, .thread = threadOf(process, activity.thread), .kind = SpanKind::Range}, name};
      return;
    case Activity::Type::RangeEnd:
      if (auto range = openRanges_.extract({process, activity.correlation})) {
        range.mapped().first.end = activity.start;
        profile_.addRange(range.mapped().first, range.mapped().second);
      }
      return;
    case Activity::Type::StreamInfo:
      return profile_.noteStreamKind(process, activity.stream, static_cast<StreamKind>(activity.amount));
    case Activity::Type::EventRecord: return profile_.noteRecord(id, activity.stream, amount);
    case Activity::Type::SyncTarget: return profile_.noteWait(id, activity.stream, amount);
    case Activity::Type::DeviceInfo:
      return profile_.noteGpu(activity.device, {name, {}, static_cast<int>(activity.amount)});
    case Activity::Type::Dropped: lost_ += activity.amount;
  }
}

void SpoolReader::readSystemCalls(const std::string& path, Nanoseconds epochOffset) {
  // Threads that never used CUDA would only add lanes, unless no thread did.
  const bool everyThread = threads_.empty();
  std::ifstream log(path);
  // A line: 1234 1700000000.123456789 read(0x3, 0x7f00, 0x340) = 0x340 <0.000012345>
  for (std::string line; std::getline(log, line);) {
    std::uint32_t thread = 0;
    std::array<std::int64_t, 4> times{};
    std::array<char, 64> name{};
    const size_t tail = line.rfind('<');
    if (tail == std::string::npos ||
        std::sscanf(line.c_str(), "%" SCNu32 " %10" SCNd64 ".%9" SCNd64 " %63[a-z0-9_]", &thread, times.data(),
                    &times[1], name.data()) != 4 ||
        std::sscanf(&line[tail], "<%9" SCNd64 ".%9" SCNd64, &times[2], &times[3]) != 2 ||
        (!everyThread && !threads_.contains(thread))) {
      continue;
    }
    const Nanoseconds start = times[0] * kSecond + times[1] - epochOffset;
    profile_.addRange({.start = start,
                       .end = start + times[2] * kSecond + times[3],
                       .thread = everyThread ? threadOf(0, thread) : threads_[thread],
                       .kind = SpanKind::SystemCall},
                      name.data());
  }
}

TraceResult SpoolReader::finish(const std::string& title) && {
  TraceResult result = std::move(profile_).finish(title, Origin::Live, Clock::Activity);
  result.warnings = std::move(warnings_);
  if (lost_ > 0) result.warnings.push_back(say("{} records were lost, or their work never finished", asCount(lost_)));
  return result;
}

}  // namespace wb
