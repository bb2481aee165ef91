#include "gpu/emulator/device/execution/banks.h"

#include <algorithm>
#include <cstring>

namespace wb::emulator {
namespace {

std::uint64_t valueOf(const Input& input, const ThreadPosition& position) {
  if (input.kind == Input::Kind::Literal) return input.value;
  if (input.kind == Input::Kind::Special) return specialRegister(input.value).value(position);
  const std::vector<std::byte>& arguments = position.launch->arguments;
  if (input.value > arguments.size() || input.argumentBytes > arguments.size() - input.value) return 0;
  std::uint64_t value = 0;
  std::memcpy(&value, arguments.data() + input.value, input.argumentBytes);
  const std::uint32_t above = input.kind == Input::Kind::SignedArgument ? 64 - 8 * input.argumentBytes : 0;
  return static_cast<std::uint64_t>(static_cast<std::int64_t>(value << above) >> above);
}

template <typename Word>
void fillLanes(Word* lanes, const Input& input, ThreadPosition position) {
  std::fill_n(lanes, kLanes, static_cast<Word>(valueOf(input, position)));
  for (int lane = 1; lane < kLanes && input.ref.bank() == Bank::Thread; ++lane) {
    ++position.thread;
    lanes[lane] = static_cast<Word>(valueOf(input, position));
  }
}

}  // namespace

void fillBank(const Program& program, Bank bank, const Registers& registers, ThreadPosition position) {
  const SharedBank& contents = program.banks.at(static_cast<size_t>(bank));
  for (const Input& input : contents.inputs) {
    if (input.storage == Storage::Mask) {
      *registers.at<LaneMask>(input.ref) = static_cast<LaneMask>(valueOf(input, position));
    } else if (input.storage == Storage::Word) {
      fillLanes(registers.at<std::uint32_t>(input.ref), input, position);
    } else {
      fillLanes(registers.at<std::uint64_t>(input.ref), input, position);
    }
  }
  for (const Op& op : contents.ops) compute<kMostSlots>(op, registers, kAllLanes);
}

}  // namespace wb::emulator
