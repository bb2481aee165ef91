#pragma once

#include <cstdint>
#include <string>
#include <vector>

/// The cases of the differential test, from instructions.txt (PTX) and library.txt (CUDA C++). In each line:
/// - `<a|b>` makes a case of each choice; `<T=a|b>` also names the choice, and a later `<T>` repeats it.
/// - a_f32, b_…, c_… and d_… are inputs of the type after the underscore; x_… and y_… are the results.
///   `count`, `byte` and `lane` are 32-bit inputs that are mostly small, below 256, and below 32.
/// - `~ ULPS` at the end is the error allowed in floating-point results, and lets any NaN match any other.
///   Without it every bit must match.
namespace wb::test::isa {

/// One thread computes each sample, in blocks of kBlockThreads.
inline constexpr size_t kSamples = 4096;
inline constexpr size_t kBlockThreads = 128;
inline constexpr size_t kInputs = 4;
inline constexpr size_t kResults = 2;
using Words = std::vector<std::uint64_t>;

struct Case {
  std::string code;
  bool tolerant = false;
  std::uint64_t ulps = 0;
  /// The PTX that holds it, and its kernel there, which takes the addresses of the inputs and of the results.
  std::string ptx{};
  std::string kernel{};

  /// The type of the input or result with this letter; empty if it is not used.
  [[nodiscard]] std::string typeOf(char letter) const;
  /// kInputs words for each sample: pairs of edge values, then seeded random ones. The same on every machine.
  [[nodiscard]] Words inputs() const;
};

std::vector<Case> instructionCases();
/// Needs nvcc.
std::vector<Case> libraryCases();

/// The widths of the fields of a floating-point type, or of each half of a pair. Zero for other types.
struct FloatFields {
  int exponent = 0;
  int fraction = 0;
  int count = 0;
  [[nodiscard]] int bits() const { return 1 + exponent + fraction; }
};
FloatFields fieldsOf(const std::string& type);
/// 8 for a predicate.
int bitsIn(const std::string& type);

}  // namespace wb::test::isa
