#include <arpa/inet.h>
#include <sys/stat.h>
#include <unistd.h>

#include <thread>

#include "tests/support/testing.h"

namespace wb::test {
namespace {

using namespace std::chrono_literals;

int freeLoopbackPort() {
  const Descriptor probe(::socket(AF_INET, SOCK_STREAM, 0));
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  socklen_t size = sizeof address;
  EXPECT_EQ(::bind(probe.number(), reinterpret_cast<sockaddr*>(&address), size), 0);
  ::getsockname(probe.number(), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

/// A real sshd on loopback with keys of its own, known to the client as "gpubox".
class Ssh : public ::testing::Test {
 protected:
  void SetUp() override {
    const std::string sshd = pathExists("/usr/sbin/sshd") ? "/usr/sbin/sshd" : sourcePath("build/sshd/usr/sbin/sshd");
    if (!pathExists(sshd)) GTEST_SKIP() << "no sshd";
    for (const char* key : {"host", "user"})
      ASSERT_EQ(execute({{"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key}}).status, 0);
    const int port = freeLoopbackPort();
    writeAtomically(folder / "sshd_config",
                    fmt::format("ListenAddress 127.0.0.1:{1}\nHostKey {0}/host\nAuthorizedKeysFile "
                                "{0}/user.pub\nStrictModes no\nUsePAM no\nPidFile none\n"
                                "PasswordAuthentication no\nSetEnv {2}={3}\n",
                                folder.path(), port, ReplayScript::kVariable, script.path()));
    writeAtomically(folder / "known", "gpubox " + readFile(folder / "host.pub", kMiB));
    writeAtomically(folder / "ssh_config",
                    fmt::format("Host gpubox\nHostName 127.0.0.1\nPort {1}\nHostKeyAlias gpubox\nIdentityFile "
                                "{0}/user\nIdentitiesOnly yes\nIdentityAgent none\n"
                                "UserKnownHostsFile {0}/known\n",
                                folder.path(), port));
    // Run by root, sshd insists on an empty folder for its sandbox.
    if (::geteuid() == 0) createFolder("/run/sshd");
    server.emplace(Command{{sshd, "-D", "-e", "-f", folder / "sshd_config"}}, ChildProcess::Streams::Piped);
    std::string ignored;
    for (int i = 0; i < 100 && server->errorOutput().find("listening") == std::string::npos; ++i)
      server->exchange(ignored, 50ms);
    ASSERT_THAT(server->errorOutput(), HasSubstr("listening"));
  }

  /// The product's own command, with the test's configuration in place of the user's.
  [[nodiscard]] RunnerClient clientFor(const std::string& program) const {
    Command command = RunnerAddress{"gpubox", program}.command(RunnerStart::Cold);
    command.arguments.insert(command.arguments.begin() + 1, {"-F", folder / "ssh_config"});
    return {command, version()};
  }

  [[nodiscard]] std::string programThatRuns(const std::string& shellScript) const {
    writeAtomically(folder / "program", "#!/bin/sh\n" + shellScript);
    ::chmod((folder / "program").c_str(), 0755);
    return folder / "program";
  }

  TemporaryFolder folder;
  ReplayScript script;
  std::optional<ChildProcess> server;
};

TEST_F(Ssh, RunsAnExperimentLive) {
  RunnerClient client = clientFor(programThatRuns("exec '" + installedPath("bin/replay-runner") + "'"));
  const ExperimentResult result = runOn(client, {.experiment = "pipeline"});
  EXPECT_EQ(result.gpu.name, "Replay GPU");
  EXPECT_TRUE(result.variants == recordedRun("pipeline").variants);
}

TEST_F(Ssh, ChecksAProgramWithItsHeadersAndFilesOnAMachineWithNoGpu) {
  if (nvccPath().empty()) GTEST_SKIP() << "no CUDA toolkit";
  createFolder(folder / "course/week3");
  writeAtomically(folder / "course/common.h", "__global__ void twice(int* a) { *a *= 2; }");
  writeAtomically(folder / "course/week3/data.txt", "20");
  writeAtomically(folder / "course/week3/main.cu", R"(#include <cstdio>
#include "../common.h"
int main(int, char** argv) {
  int *a, more;
  cudaMallocManaged(&a, 4);
  if (fscanf(fopen(argv[1], "r"), "%d", a) != 1 || scanf("%d", &more) != 1) return 3;
  twice<<<1, 1>>>(a);
  cudaDeviceSynchronize();
  printf("%d", *a + more);
})");
  ProgramSubject program;
  program.request.sources = {"main.cu"};
  program.request.arguments = {folder / "course/week3/data.txt"};
  program.request.folder = folder / "course/week3";
  program.request.input = "2";
  program.request.profile = GpuProfile::load("h200");
  const std::string toolkit = nvccPath().substr(0, nvccPath().rfind('/'));
  RunnerClient client = clientFor(programThatRuns(fmt::format("PATH='{}':$PATH CUDA_VISIBLE_DEVICES= exec '{}' \"$@\"",
                                                              toolkit, installedPath("bin/warpboard-runner"))));
  const ResultPtr result = obtain(program, LiveSource{client}, {});
  EXPECT_EQ(result->as<ProgramResult>()->output, "42") << result->as<ProgramResult>()->compilerOutput;
  EXPECT_EQ(result->as<ProgramResult>()->checkStatus(), 0);
}

TEST(SentProgram, StaysInsideItsFolder) {
  ProgramRequest sent;
  sent.folder = "week3";
  for (const char* name : {"../../a.cu", "/a.cu"}) {
    sent.files = {{name, "int main() {}"}};
    EXPECT_THAT(refusal([&] { checkSentProgram(sent, {}); }), HasSubstr("outside the program's folder"));
  }
}

TEST_F(Ssh, NamesAMissingRunner) {
  EXPECT_THAT(refusal<RunError>([&] { clientFor(folder / "absent").connect({}); }),
              HasSubstr("was not found on the remote machine"));
}

TEST_F(Ssh, NamesAVersionMismatch) {
  writeAtomically(folder / "greeting", framed({MessageType::Greeting, encode(Greeting{"9.9.9", {"GPU"}})}));
  EXPECT_THAT(refusal<RunError>([&] { clientFor(programThatRuns("cat " + folder / "greeting" + " -")).connect({}); }),
              HasSubstr("The runner is version 9.9.9"));
}

TEST_F(Ssh, NamesADroppedConnectionAndConnectsAgain) {
  // The login shell hands over to the script, whose parent is then the sshd of this one connection.
  RunnerClient client = clientFor(programThatRuns(
      fmt::format("echo $PPID > {}\nexec '{}'", folder / "session", installedPath("bin/replay-runner"))));
  script.next("slow");
  bool dropped = false;
  const Monitor monitor([&](double /*done*/) {
    if (!std::exchange(dropped, true)) ::kill(std::stoi(readFile(folder / "session", kKiB)), SIGKILL);
  });
  EXPECT_THAT(refusal<RunError>([&] { runOn(client, {.experiment = "pipeline"}, monitor); }),
              HasSubstr("connection was dropped"));
  EXPECT_EQ(runOn(client, {.experiment = "graphs"}, {}).experiment, "graphs");
}

TEST_F(Ssh, NamesAServerThatIsDown) {
  server.reset();
  EXPECT_THAT(refusal<RunError>([&] { clientFor("warpboard-runner").connect({}); }), HasSubstr("could not connect"));
}

TEST(SshAddress, HoldsNothingThatAShellOrSshCouldInterpret) {
  for (const char* destination : {"-oProxyCommand=x", "a b", "a;b", "$(a)", "a`b`", "a\nb"}) {
    EXPECT_THAT(refusal([&] { static_cast<void>(RunnerAddress{destination}.command(RunnerStart::Cold)); }),
                HasSubstr("not an ssh destination"));
  }
  EXPECT_THAT(refusal([] { static_cast<void>(RunnerAddress{"host", "a; b"}.command(RunnerStart::Cold)); }),
              HasSubstr("may hold only"));
}

}  // namespace
}  // namespace wb::test
