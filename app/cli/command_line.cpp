#include "app/cli/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "app/cli/console.h"
#include "gpu/engine/version.h"

namespace wb {

Subcommand& Subcommand::option(const std::string& names, std::string& value, const std::string& help,
                               const std::vector<std::string>& choices) {
  CLI::Option* option = app_->add_option(names, value, help)->capture_default_str();
  if (!choices.empty()) option->check(CLI::IsMember(choices));
  return *this;
}

Subcommand& Subcommand::option(const std::string& names, int& value, const std::string& help) {
  app_->add_option(names, value, help);
  return *this;
}

Subcommand& Subcommand::option(const std::string& names, std::vector<std::string>& values, const std::string& help) {
  app_->add_option(names, values, help)->allow_extra_args(false);
  return *this;
}

Subcommand& Subcommand::option(const std::string& names, double& value, const std::string& help) {
  app_->add_option(names, value, help)->check(CLI::Range(0.001, 1e7).description(""))->capture_default_str();
  return *this;
}

Subcommand& Subcommand::option(const std::string& names, std::uint64_t& value, const std::string& help) {
  app_->add_option(names, value, help)->check(CLI::Range(std::int64_t{1}, INT64_MAX).description(""));
  return *this;
}

Subcommand& Subcommand::byteOption(const std::string& names, std::uint64_t& value, const std::string& help) {
  option(names, value, help);
  app_->get_options().back()->transform(CLI::AsSizeValue(true).description(""))->type_name("SIZE");
  return *this;
}

Subcommand& Subcommand::positionals(const std::string& name, std::vector<std::string>& values,
                                    const std::string& help) {
  app_->add_option(name, values, help);
  return *this;
}

Subcommand& Subcommand::rest(std::vector<std::string>& words, const std::string& help) {
  app_->footer(help);
  (*rests_)[app_] = &words;
  return *this;
}

Subcommand& Subcommand::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help);
  return *this;
}

Subcommand& Subcommand::required() {
  app_->get_options().back()->required();
  return *this;
}

Subcommand& Subcommand::needs(const std::string& other) {
  app_->get_options().back()->needs(other);
  return *this;
}

Subcommand& Subcommand::describe(const std::string& name, const std::string& help) {
  app_->get_option(name)->description(help);
  return *this;
}

Subcommand& Subcommand::hide(const std::vector<const char*>& names) {
  for (const char* name : names) app_->get_option(name)->group("");
  return *this;
}

bool Subcommand::given(const std::string& name) const { return app_->count(name) > 0; }

void Subcommand::refuse(const std::vector<const char*>& names, const std::string& what) const {
  for (const char* name : names) {
    if (given(name)) throw InputError(say("{} does not apply to {}", name, what));
  }
}

CommandLine::CommandLine(const std::string& program, const std::string& description)
    : app_(std::make_unique<CLI::App>(description, program)) {
  app_->set_version_flag("--version", [program] { return program + " " + version(); });
  app_->require_subcommand(0, 1);
}

CommandLine::~CommandLine() = default;

Subcommand CommandLine::add(const std::string& name, const std::string& help, Handler handler) {
  return {handlers_.emplace_back(app_->add_subcommand(name, help), std::move(handler)).first, rests_};
}

Subcommand CommandLine::fallback(Handler handler) {
  fallback_ = std::move(handler);
  return {app_.get(), rests_};
}

void CommandLine::addToAll(const std::function<void(Subcommand)>& declare, std::function<void()> apply) {
  declare({app_.get(), rests_});
  for (const auto& [subcommand, handler] : handlers_) declare({subcommand, rests_});
  applyShared_ = std::move(apply);
}

int CommandLine::run(int argc, char** argv) {
  const auto fail = [&](const std::exception& error, int status) {
    tell(fmt::format("{}: {}", app_->get_name(), error.what()));
    return status;
  };
  handleInterrupts();
  try {
    // CLI11 would read some of a user's program's arguments as its own, so it never sees them.
    char** const dashes = std::find(argv, argv + argc, std::string_view("--"));
    const bool takesRest = std::ranges::any_of(
        rests_, [&](const auto& entry) { return std::find(argv, dashes, entry.first->get_name()) != dashes; });
    app_->parse(takesRest ? static_cast<int>(dashes - argv) : argc, argv);
    for (const auto& [subcommand, words] : rests_) {
      if (subcommand->parsed() && dashes != argv + argc) words->assign(dashes + 1, argv + argc);
    }
    if (applyShared_) applyShared_();
    for (const auto& [subcommand, handler] : handlers_) {
      if (!subcommand->parsed()) continue;
      const int status = handler();
      if (std::fflush(stdout) != 0) throw RunError(say("Cannot write the output"));
      return status;
    }
    if (!fallback_) throw CLI::RequiredError::Subcommand(1);
    return fallback_();
  } catch (const CLI::ParseError& error) {
    return app_->exit(error) == 0 ? 0 : 2;
  } catch (const InputError& error) {
    return fail(error, 2);
  } catch (const std::exception& error) {
    return fail(error, 1);
  }
}

}  // namespace wb
