#include "gpu/formats/import/json_text.h"

#include <zlib.h>

#include <charconv>
#include <cmath>
#include <cstring>

#include "gpu/base/text.h"
#include "gpu/formats/import/importers.h"

namespace wb {
namespace {

constexpr size_t kChunkBytes = 8 * kMiB;

std::string_view withoutByteOrderMark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

size_t unpack(const InputFile& file, char* into, const Monitor& monitor) {
  const std::unique_ptr<gzFile_s, decltype(&gzclose)> stream(gzopen(file.path().c_str(), "rbe"), gzclose);
  if (!stream) throw InputError(say("The data is damaged or cut short"));
  gzbuffer(stream.get(), 256 * kKiB);
  // The last four bytes give the unpacked size, unless the file is cut short. So they are believed only together
  // with the rate of unpacking so far.
  std::uint32_t claimed = 0;
  file.read(file.size() - std::min<std::uint64_t>(file.size(), sizeof claimed), reinterpret_cast<char*>(&claimed),
            std::min<size_t>(file.size(), sizeof claimed));
  for (size_t size = 0;;) {
    const int count = gzread(stream.get(), into + size, kChunkBytes);
    int status = Z_OK;
    gzerror(stream.get(), &status);
    if (status != Z_OK) throw InputError(say("The data is damaged or cut short"));
    if (count <= 0) return size;
    if (size == 0 && !looksLikeJson({into, static_cast<size_t>(count)}))
      throw InputError(say("It is a gzip file, but not of a JSON trace. Unpack it first"));
    size += static_cast<size_t>(count);
    const double done = static_cast<double>(gzoffset(stream.get())) / static_cast<double>(file.size());
    const double projected = static_cast<double>(size) / done;
    if (size > kMaxJsonBytes || (claimed > kMaxJsonBytes && projected > kMaxJsonBytes / 8.0)) {
      throw InputError(say("It unpacks to more than the limit of {}", asBytes(kMaxJsonBytes)));
    }
    monitor.advance(done);
  }
}

}  // namespace

bool looksLikeJson(std::string_view firstBytes) {
  const std::string_view text = trimmed(withoutByteOrderMark(firstBytes).substr(0, 4096));
  return text.starts_with('{') || text.starts_with('[');
}

JsonText loadJsonText(const InputFile& file, bool gzipped, const Monitor& monitor) {
  file.requireAtMost(kMaxJsonBytes);
  LargeBuffer buffer((gzipped ? kMaxJsonBytes + kChunkBytes : file.size()) + JsonText::kPadding);
  size_t size = gzipped ? unpack(file, buffer.data(), monitor) : 0;
  while (!gzipped && size < file.size()) {
    const size_t chunk = std::min(kChunkBytes, file.size() - size);
    file.read(size, buffer.data() + size, chunk);
    size += chunk;
    monitor.advance(static_cast<double>(size) / static_cast<double>(file.size()));
  }
  const std::string_view text = withoutByteOrderMark({buffer.data(), size});
  return {std::move(buffer), text};
}

std::int64_t nanosecondsOf(std::string_view microseconds) {
  constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max() / 2000;
  const char* const end = microseconds.data() + microseconds.size();
  std::int64_t whole = 0;
  auto [at, error] = std::from_chars(microseconds.data(), microseconds.data() + microseconds.size(), whole);
  std::int64_t tenths = 0;  // Of a nanosecond, for rounding.
  if (at != end && *at == '.') {
    ++at;
    for (std::int64_t worth = 1000; at != end && *at >= '0' && *at <= '9'; worth /= 10, ++at)
      tenths += worth * (*at - '0');
  }
  if (at != end && (*at == 'e' || *at == 'E')) {
    long double scaled = 0;
    const std::from_chars_result read =
        std::from_chars(microseconds.data(), microseconds.data() + microseconds.size(), scaled);
    if (read.ec == std::errc() && read.ptr == end && std::abs(scaled) <= largest) return std::llround(scaled * 1000);
  }
  if (error != std::errc() || at != end || whole > largest || whole < -largest)
    throw InputError(say("\"{}\" is not a time in microseconds", shortened(microseconds)));
  return whole * 1000 + (microseconds.starts_with('-') ? -1 : 1) * ((tenths + 5) / 10);
}

}  // namespace wb
