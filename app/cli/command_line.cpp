#include "app/cli/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "gpu/base/errors.h"
#include "gpu/base/text.h"
#include "gpu/runner/protocol.h"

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
  // CLI11 would split a value in square brackets into a list; taking the raw results keeps arguments as they are.
  CLI::Option* option = app_->add_option(
                                names,
                                [&values](const CLI::results_t& given) {
                                  values = given;
                                  return true;
                                },
                                help)
                            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (!names.starts_with('-')) option->expected(1, -1);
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

CommandLine::CommandLine(const std::string& program, const std::string& description)
    : app_(std::make_unique<CLI::App>(description, program)) {
  app_->set_version_flag("--version", [program] { return program + " " + protocolVersion(); });
  app_->require_subcommand(0, 1);
}

CommandLine::~CommandLine() = default;

Subcommand CommandLine::add(const std::string& name, const std::string& help, Handler handler) {
  return Subcommand(handlers_.emplace_back(app_->add_subcommand(name, help), std::move(handler)).first);
}

Subcommand CommandLine::fallback(Handler handler) {
  fallback_ = std::move(handler);
  return Subcommand(app_.get());
}

int CommandLine::run(int argc, char** argv) {
  const auto fail = [&](const std::exception& error, int status) {
    fmt::print(stderr, "{}: {}\n", app_->get_name(), error.what());
    return status;
  };
  try {
    app_->parse(argc, argv);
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
