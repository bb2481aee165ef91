#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's
class App;
}

namespace wb {

/// A thin face on CLI11, whose header takes ten seconds to compile and so is included once.
class Subcommand {
 public:
  using Rests = std::map<CLI::App*, std::vector<std::string>*>;

  Subcommand(CLI::App* app, Rests& rests) : app_(app), rests_(&rests) {}
  /// `names` is "-o,--output" for an option, or "FILE" for a positional argument.
  Subcommand& option(const std::string& names, std::string& value, const std::string& help,
                     const std::vector<std::string>& choices = {});
  Subcommand& option(const std::string& names, int& value, const std::string& help);
  /// These take only positive numbers.
  Subcommand& option(const std::string& names, double& value, const std::string& help);
  Subcommand& option(const std::string& names, std::uint64_t& value, const std::string& help);
  /// Takes a unit: 512MiB, 2GB.
  Subcommand& byteOption(const std::string& names, std::uint64_t& value, const std::string& help);
  /// May be given many times.
  Subcommand& option(const std::string& names, std::vector<std::string>& values, const std::string& help);
  Subcommand& flag(const std::string& name, bool& value, const std::string& help);
  /// Takes every positional argument.
  Subcommand& positionals(const std::string& name, std::vector<std::string>& values, const std::string& help);
  /// Takes the words that follow "--", exactly as they are.
  Subcommand& rest(std::vector<std::string>& words, const std::string& help);
  /// Makes the latest option mandatory.
  Subcommand& required();
  /// Makes the latest option an error without `other`.
  Subcommand& needs(const std::string& other);
  /// Replaces the help of an option that was declared for several commands.
  Subcommand& describe(const std::string& name, const std::string& help);
  /// Leaves such options out of the help. They still parse, so that refuse() can say why they do not apply.
  Subcommand& hide(const std::vector<const char*>& names);

  [[nodiscard]] bool given(const std::string& name) const;
  /// Throws InputError if one of these options was given, saying that it does not apply to `what`.
  void refuse(const std::vector<const char*>& names, const std::string& what) const;

 private:
  CLI::App* app_;
  Rests* rests_;
};

class CommandLine {
 public:
  using Handler = std::function<int()>;

  CommandLine(const std::string& program, const std::string& description);
  ~CommandLine();

  Subcommand add(const std::string& name, const std::string& help, Handler handler);
  /// What happens when no subcommand is named.
  Subcommand fallback(Handler handler);
  /// Declares options on the program and on every subcommand so far; `apply` runs before any handler.
  void addToAll(const std::function<void(Subcommand)>& declare, std::function<void()> apply);
  /// Returns the exit status: 0, 1 for a failed run, or 2 for bad arguments or input.
  int run(int argc, char** argv);

 private:
  std::unique_ptr<CLI::App> app_;
  std::vector<std::pair<CLI::App*, Handler>> handlers_;
  Handler fallback_;
  std::function<void()> applyShared_;
  Subcommand::Rests rests_;
};

}  // namespace wb
