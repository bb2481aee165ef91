#include "gpu/emulator/device/memory/transfer.h"

#include <cstring>

namespace wb::emulator {
namespace {

using std::uint16_t, std::uint32_t, std::uint64_t, std::uint8_t;

/// Extended as its type says.
template <typename Element, typename Register>
Register elementAt(const std::byte* place) {
  Element element;
  std::memcpy(&element, place, sizeof element);
  return static_cast<Register>(element);  // NOLINT(bugprone-signed-char-misuse): ld.s8 extends the sign.
}

template <typename Element, typename Register>
void gather(std::byte* row, const std::byte* lowest, const AccessShape& shape) {
  alignas(64) PerLane<Register> values;
  if (shape.uniform()) {
    values.fill(elementAt<Element, Register>(lowest));
  } else if (shape.contiguous && shape.lanes == kAllLanes && shape.bytes == sizeof(Element)) {
    for (size_t lane = 0; lane < kLanes; ++lane)
      values[lane] = elementAt<Element, Register>(lowest + lane * sizeof(Element));
  } else {
    for (size_t lane = 0; lane < kLanes; ++lane)
      values[lane] = elementAt<Element, Register>(lowest + shape.offsets[lane]);
  }
  auto* target = reinterpret_cast<Register*>(row);
  const LaneMask lanes = shape.lanes;
  for (uint32_t lane = 0; lane < kLanes; ++lane) target[lane] = (lanes >> lane & 1) != 0 ? values[lane] : target[lane];
}

template <typename Element, typename Register>
void scatter(const std::byte* row, std::byte* lowest, const AccessShape& shape) {
  const auto* values = reinterpret_cast<const Register*>(row);
  if (shape.contiguous && shape.lanes == kAllLanes && shape.bytes == sizeof(Element)) {
    PerLane<Element> packed;
    for (size_t lane = 0; lane < kLanes; ++lane) packed[lane] = static_cast<Element>(values[lane]);
    std::memcpy(lowest, packed.data(), sizeof packed);
    return;
  }
  for (const int lane : LanesOf(shape.lanes)) {
    const auto element = static_cast<Element>(values[lane]);
    std::memcpy(lowest + shape.offsets[lane], &element, sizeof element);
  }
}

template <typename Unsigned>
void gatherExtended(std::byte* row, const std::byte* lowest, const AccessShape& shape, bool isSigned, bool wide) {
  using Signed = std::make_signed_t<Unsigned>;
  if (wide)
    return isSigned ? gather<Signed, uint64_t>(row, lowest, shape) : gather<Unsigned, uint64_t>(row, lowest, shape);
  return isSigned ? gather<Signed, uint32_t>(row, lowest, shape) : gather<Unsigned, uint32_t>(row, lowest, shape);
}

template <typename Element>
void scatterNarrowed(const std::byte* row, std::byte* lowest, const AccessShape& shape, bool wide) {
  return wide ? scatter<Element, uint64_t>(row, lowest, shape) : scatter<Element, uint32_t>(row, lowest, shape);
}

constexpr size_t kHighHalves = bytesOf(Storage::Double);

WB_FOR_EACH_CPU void gatherElement(std::byte* row, const std::byte* lowest, const AccessShape& shape, const Site& site,
                                   bool wide) {
  switch (site.elementBytes) {
    case 1: return gatherExtended<uint8_t>(row, lowest, shape, site.signedElements, wide);
    case 2: return gatherExtended<uint16_t>(row, lowest, shape, site.signedElements, wide);
    case 4: return gatherExtended<uint32_t>(row, lowest, shape, site.signedElements, wide);
    case 16: gather<uint64_t, uint64_t>(row + kHighHalves, lowest + 8, shape); [[fallthrough]];
    default: return gather<uint64_t, uint64_t>(row, lowest, shape);
  }
}

WB_FOR_EACH_CPU void scatterElement(const std::byte* row, std::byte* lowest, const AccessShape& shape, const Site& site,
                                    bool wide) {
  switch (site.elementBytes) {
    case 1: return scatterNarrowed<uint8_t>(row, lowest, shape, wide);
    case 2: return scatterNarrowed<uint16_t>(row, lowest, shape, wide);
    case 4: return scatterNarrowed<uint32_t>(row, lowest, shape, wide);
    case 16: scatter<uint64_t, uint64_t>(row + kHighHalves, lowest + 8, shape); [[fallthrough]];
    default: return scatter<uint64_t, uint64_t>(row, lowest, shape);
  }
}

bool isWide(const Site& site, int element) { return (site.wideElements >> element & 1) != 0; }

}  // namespace

void loadLanes(const Op& op, const Site& site, const Registers& registers, const std::byte* lowest,
               const AccessShape& shape) {
  for (int element = 0; element < site.elements; ++element) {
    gatherElement(registers.at(op.refs[1 + element]), lowest + element * site.elementBytes, shape, site,
                  isWide(site, element));
  }
}

void storeLanes(const Op& op, const Site& site, const Registers& registers, std::byte* lowest,
                const AccessShape& shape) {
  for (int element = 0; element < site.elements; ++element) {
    scatterElement(registers.at(op.refs[1 + element]), lowest + element * site.elementBytes, shape, site,
                   isWide(site, element));
  }
}

LaneBytes storedBy(const Op& op, const Site& site, const Registers& registers, int lane) {
  LaneBytes bytes{};
  const bool quad = site.elementBytes == 16;
  for (int part = 0; part < (quad ? 2 : site.elements); ++part) {
    const size_t size = quad ? 8 : site.elementBytes;
    const uint64_t value = quad ? valueOfLane(registers, op.refs[1], true, lane + part * kLanes)
                                : valueOfLane(registers, op.refs[1 + part], isWide(site, part), lane);
    std::memcpy(bytes.data() + part * size, &value, size);
  }
  return bytes;
}

void loadInto(const Op& op, const Site& site, const Registers& registers, int lane, const LaneBytes& bytes) {
  const bool quad = site.elementBytes == 16;
  for (int part = 0; part < (quad ? 2 : site.elements); ++part) {
    const size_t size = quad ? 8 : site.elementBytes;
    uint64_t value = 0;
    std::memcpy(&value, bytes.data() + part * size, size);
    const size_t above = 64 - 8 * size;
    if (site.signedElements) value = static_cast<uint64_t>(static_cast<std::int64_t>(value << above) >> above);
    setLane(registers, op.refs[quad ? 1 : 1 + part], quad || isWide(site, part), quad ? lane + part * kLanes : lane,
            value);
  }
}

}  // namespace wb::emulator
