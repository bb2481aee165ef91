#include "gpu/emulator/runtime/call_sites.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <link.h>
#include <unwind.h>

#include <ranges>

namespace wb::emulator {
namespace {

/// The calls that were inlined at an address, outermost first. libdw's own search misses lambdas and local classes,
/// whose code lies outside the function that declares them.
// NOLINTNEXTLINE(misc-no-recursion)
bool findInlinedCalls(Dwarf_Die& parent, Dwarf_Addr address, std::vector<Dwarf_Die>& calls) {
  Dwarf_Die child;
  for (int more = dwarf_child(&parent, &child); more == 0; more = dwarf_siblingof(&child, &child)) {
    const bool inlined = dwarf_tag(&child) == DW_TAG_inlined_subroutine;
    const bool holds = dwarf_haspc(&child, address) > 0;
    if (holds && inlined) calls.push_back(child);
    if (((holds || !inlined) && findInlinedCalls(child, address, calls)) || holds) return true;
  }
  return false;
}

Dwarf_Word numberOf(Dwarf_Die& die, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  dwarf_formudata(dwarf_attr(&die, name, &attribute), &number);
  return number;
}

bool isLibrary(std::string_view path) {
  const auto has = [&](const char* folder) { return path.find(folder) != std::string_view::npos; };
  return has("/thrust/") || has("/cub/") || has("/cccl/") || has("/include/cuda/");
}

}  // namespace

CallStack CallStack::here() {
  CallStack stack;
  _Unwind_Backtrace(
      [](_Unwind_Context* context, void* data) {
        auto& found = *static_cast<CallStack*>(data);
        int interrupted = 0;
        const std::uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
        if (interrupted != 0) found.interruptedAt = _Unwind_GetCFA(context);
        // A return address is that of the instruction after the call, which may belong to the next line.
        found.addresses[found.depth++] = interrupted != 0 ? address : address - 1;
        return found.depth == found.addresses.size() ? _URC_END_OF_STACK : _URC_NO_REASON;
      },
      &stack);
  return stack;
}

CallSites::CallSites(const UserFiles& files)
    : files_(files),
      executable_(open("/proc/self/exe", O_RDONLY | O_CLOEXEC)),
      debug_(dwarf_begin(executable_.number(), DWARF_C_READ)) {
  dl_iterate_phdr(
      [](dl_phdr_info* program, size_t, void* data) {
        auto& self = *static_cast<CallSites*>(data);
        self.loadedAt_ = program->dlpi_addr;
        for (const auto& segment : std::span(program->dlpi_phdr, program->dlpi_phnum))
          self.bytes_ = std::max<std::uintptr_t>(self.bytes_, segment.p_vaddr + segment.p_memsz);
        return 1;  // The program itself comes first.
      },
      this);
}

CallSite CallSites::resolve(std::uintptr_t offset) {
  CallSite site;
  const auto consider = [&](const char* path, int line) {
    if (path == nullptr) return false;
    if (std::string name = files_.nameOf(path); !name.empty()) site.source = {std::move(name), line};
    site.byLibrary = site.byLibrary || (site.source.line == 0 && isLibrary(path));
    return site.source.line != 0;
  };
  Dwarf_Die unit;
  if (debug_ == nullptr || dwarf_addrdie(debug_, offset, &unit) == nullptr) return site;
  Dwarf_Line* row = dwarf_getsrc_die(&unit, offset);
  int line = 0;
  if (dwarf_lineno(row, &line) == 0 && consider(dwarf_linesrc(row, nullptr, nullptr), line)) return site;

  std::vector<Dwarf_Die> calls;
  findInlinedCalls(unit, offset, calls);
  Dwarf_Files* paths = nullptr;
  dwarf_getsrcfiles(&unit, &paths, nullptr);
  for (Dwarf_Die& call : calls | std::views::reverse) {
    if (consider(dwarf_filesrc(paths, numberOf(call, DW_AT_call_file), nullptr, nullptr),
                 static_cast<int>(numberOf(call, DW_AT_call_line))))
      break;
  }
  return site;
}

CallSite CallSites::of(const CallStack& stack) {
  const std::lock_guard lock(mutex_);
  bool byLibrary = false;
  for (const std::uintptr_t address : std::span(stack.addresses).first(stack.depth)) {
    if (address - loadedAt_ >= bytes_) continue;
    const auto [entry, added] = known_.try_emplace(address);
    if (added) entry->second = resolve(address - loadedAt_);
    byLibrary = byLibrary || entry->second.byLibrary;
    if (entry->second.source.line != 0) return {entry->second.source, byLibrary};
  }
  return {{}, byLibrary};
}

}  // namespace wb::emulator
