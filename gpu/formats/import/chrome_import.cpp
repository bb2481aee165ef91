#include <simdjson.h>

#include <charconv>

#include "gpu/base/text.h"
#include "gpu/formats/chrome_trace.h"
#include "gpu/formats/import/chrome_event.h"
#include "gpu/formats/import/importers.h"
#include "gpu/formats/import/json_text.h"
#include "gpu/formats/import/kineto.h"

namespace wb {
namespace {

namespace json = simdjson::ondemand;

/// A scalar as it stands in the file, without its quotes. This skips simdjson's copy into its string buffer.
std::string_view rawText(json::value& value) {
  std::string_view token = value.raw_json_token();
  while (!token.empty() && token.back() <= ' ' && token.back() >= 0) token.remove_suffix(1);
  return token.size() >= 2 && token.front() == '"' ? token.substr(1, token.size() - 2) : token;
}

std::string_view textOf(json::value& value) {
  const std::string_view raw = rawText(value);
  return raw.find('\\') == std::string_view::npos ? raw : std::string_view(value.get_string());
}

std::int64_t integerOf(json::value& value) {
  std::string_view text = rawText(value);
  const bool hexadecimal = text.starts_with("0x");
  text.remove_prefix(hexadecimal ? 2 : 0);
  std::int64_t number = -1;
  std::from_chars(text.data(), text.data() + text.size(), number, hexadecimal ? 16 : 10);
  return number;
}

/// Compares a key in place; the padding after the text makes reading past a short key safe.
template <size_t Size>
bool is(json::raw_json_string key, const char (&name)[Size]) {
  return std::memcmp(key.raw(), name, Size - 1) == 0 && key.raw()[Size - 1] == '"';
}

void readArguments(json::value& arguments, ChromeEvent& event) {
  if (arguments.type() != json::json_type::object) return;
  for (json::field field : arguments.get_object()) {
    const json::raw_json_string key = field.key();
    json::value& value = field.value();
    if (is(key, "device")) {
      event.device = integerOf(value);
    } else if (is(key, "stream")) {
      event.stream = integerOf(value);
    } else if (is(key, "correlation")) {
      event.correlation = integerOf(value);
    } else if (is(key, "bytes")) {
      event.amount = integerOf(value);
    } else if (is(key, "wait_on_stream")) {
      event.awaitedStream = integerOf(value);
    } else if (is(key, "wait_on_cuda_event_record_corr_id")) {
      event.awaitedRecord = integerOf(value);
    } else if (is(key, "grid") && value.type() == json::json_type::array) {
      std::uint64_t blocks = 1;
      for (json::value extent : value.get_array()) blocks *= static_cast<std::uint64_t>(integerOf(extent));
      event.amount = static_cast<std::int64_t>(blocks);
    } else if (is(key, "warpboard")) {
      event.own.emplace();
      size_t next = 0;
      for (json::value number : value.get_array()) (*event.own)[next++ % event.own->size()] = integerOf(number);
    }
  }
}

std::optional<ChromeEvent> readEvent(json::object object) {
  ChromeEvent event;
  bool complete = false;
  std::string_view start;
  std::string_view duration = "0";
  for (json::field field : object) {
    const json::raw_json_string key = field.key();
    json::value& value = field.value();
    if (is(key, "ph")) {
      complete = rawText(value) == "X";
      if (!complete) return std::nullopt;
    } else if (is(key, "cat")) {
      event.category = rawText(value);
    } else if (is(key, "name")) {
      event.name = textOf(value);
    } else if (is(key, "pid")) {
      event.process = rawText(value);
    } else if (is(key, "tid")) {
      event.thread = rawText(value);
    } else if (is(key, "ts")) {
      start = rawText(value);
    } else if (is(key, "dur")) {
      duration = rawText(value);
    } else if (is(key, "args") && event.category != "cpu_op") {  // The bulk of a file, and of no use here.
      readArguments(value, event);
    }
  }
  if (!complete || start.empty()) return std::nullopt;
  event.start = nanosecondsOf(start);
  event.duration = std::max<Nanoseconds>(0, nanosecondsOf(duration));
  return event;
}

class Reader {
 public:
  Reader(std::string_view text, const LargeBuffer& buffer, const Monitor& monitor)
      : text_(text), buffer_(buffer), monitor_(monitor) {}

  Result read(const std::string& title) {
    json::parser parser;
    json::document document = parser.iterate(text_.data(), text_.size(), text_.size() + JsonText::kPadding);
    if (document.type() == json::json_type::array) {
      readEvents(document.get_array());
    } else {
      for (json::field field : document.get_object()) {
        if (is(field.key(), "traceEvents"))
          readEvents(field.value().get_array());
        else if (is(field.key(), "deviceProperties") || is(field.key(), "computeProperties"))
          readDevices(field.value());
        else if (is(field.key(), "warpboard"))
          description_ = std::string_view(simdjson::to_json_string(field.value()));
      }
    }
    if (!hasEvents_) throw InputError(say("It is JSON, but not a trace: it has no traceEvents"));
    parser = json::parser();  // Its index is half as large as the file.
    if (!description_.empty()) return resultFromChromeTrace(description_, std::move(ownSpans_));
    return {std::move(profile_).finish(title, Origin::Imported, Clock::Foreign)};
  }

 private:
  void readEvents(json::array events) {
    hasEvents_ = true;
    size_t count = 0;
    for (json::value value : events) {
      if (++count % 16384 == 0) {
        const char* position = value.raw_json_token().data();
        monitor_.advance(static_cast<double>(position - text_.data()) / static_cast<double>(text_.size()));
        buffer_.discardBefore(position);
      }
      if (value.type() != json::json_type::object) continue;
      const std::optional<ChromeEvent> event = readEvent(value.get_object());
      if (event && event->own)
        ownSpans_.push_back(ownSpanOf(*event));
      else if (event)
        kineto_.add(*event);
    }
  }

  void readDevices(json::value& devices) {
    if (devices.type() != json::json_type::array) return;
    for (json::object device : devices.get_array()) {
      Gpu gpu;
      std::int64_t id = 0;
      for (json::field field : device) {
        if (is(field.key(), "id"))
          id = integerOf(field.value());
        else if (is(field.key(), "name"))
          gpu.name = textOf(field.value());
        else if (is(field.key(), "numSms"))
          gpu.multiprocessors = static_cast<int>(integerOf(field.value()));
      }
      profile_.noteGpu(static_cast<int>(id), gpu);
    }
  }

  std::string_view text_;
  const LargeBuffer& buffer_;  ///< Holds the text, and shrinks as the spans grow.
  const Monitor& monitor_;
  ProfileBuilder profile_;
  KinetoEvents kineto_{profile_};
  std::vector<OwnSpan> ownSpans_;
  std::string description_;
  bool hasEvents_ = false;
};

}  // namespace

Result importChromeTrace(const InputFile& file, bool gzipped, const Monitor& monitor) try {
  const double loading = gzipped ? 0.7 : 0.2;
  const JsonText loaded = loadJsonText(file, gzipped, Monitor(monitor, 0, loading));
  const std::string_view text = trimmed(loaded.text);
  if (text.empty() || text.back() != (text.front() == '[' ? ']' : '}')) throw InputError(say("The JSON is cut short"));
  return Reader(text, loaded.buffer, Monitor(monitor, loading, 1)).read(fileNameOf(file.path()));
} catch (const simdjson::simdjson_error& error) {
  throw InputError(say("The JSON is damaged or cut short ({})", error.what()));
}

}  // namespace wb
