#include <algorithm>
#include <map>

#include "gpu/analysis/coverage.h"
#include "gpu/base/text.h"
#include "gpu/formats/compiler_messages.h"
#include "gpu/present/program/pictures.h"
#include "gpu/present/program_wording.h"

namespace wb {
namespace {

constexpr size_t kMostPlaces = 4;

/// Lines that are at fault, each with its remark and so many neighbours.
Listing listingOf(const ProgramDigest& digest, const std::vector<FindingPlace>& places, int context) {
  std::map<SourceLine, Listing::Line> lines;
  for (size_t index = 0; index < std::min(places.size(), kMostPlaces); ++index) {
    const auto& [file, number] = places[index].source;
    if (number <= 0 || number > digest.linesIn(file)) continue;
    for (int near = std::max(1, number - context); near <= std::min(number + context, digest.linesIn(file)); ++near)
      lines.try_emplace({file, near}, digest.lineAt({file, near}));
    Listing::Line& line = lines[places[index].source];
    line.light = Ink::Bad;
    line.sign = "!";
    if (line.remark.empty()) line.details = line.remark = shortened(inQuotes(places[index].note.shown()), 160);
  }
  Listing::Side side;
  SourceLine previous{digest.fileNamed({}), 0};
  for (auto& [source, line] : lines) {
    if (source.file != previous.file)
      side.lines.push_back({0, shortPlaceOf({source.file, 0})});
    else if (context > 0 && previous.line != 0 && previous.line + 1 != source.line)
      side.lines.push_back(gapLine());
    side.lines.push_back(std::move(line));
    previous = source;
  }
  return tidied({{side}});
}

void addListing(Picture& picture, const ProgramDigest& digest, const std::vector<FindingPlace>& places, int context,
                bool excerpt) {
  Listing listing = listingOf(digest, places, context);
  listing.excerpt = excerpt;
  if (!listing.sides[0].lines.empty()) picture.rows.push_back(ownRow(std::move(listing)));
}

/// Where each warp's lanes first come to each of the finding's lines.
std::optional<Warps> warpsOf(const Spotlight& spot, const Finding& finding) {
  constexpr size_t kMostWarps = 4;
  const BlockSteps* steps = spot.steps;
  const std::optional<BlockChoice> choice = finding.places.empty() ? std::nullopt : choiceFor(finding.places[0]);
  if (steps == nullptr || !choice || choice->launch != steps->choice.launch || choice->block != steps->choice.block)
    return std::nullopt;
  std::map<SourceLine, Warps::Stop> stops;
  for (const FindingPlace& place : finding.places) {
    const std::optional<StepIndex> met = steps->stepOf(finding, place);
    if (!met || stops.contains(place.source) || stops.size() == kMostPlaces) continue;
    const WarpStep& own = steps->steps[*met];
    const std::string line = spot.digest.nameOfLine(place.source);
    Warps::Stop& stop = stops[place.source];
    stop = own.end == StepEnd::Waits
               ? Warps::Stop{say("waiting at the barrier on {}", line), Warps::Stop::Kind::Barrier}
               : Warps::Stop{line};
    for (const std::vector<StepIndex>& ofWarp : steps->stepsOfWarps) {
      const auto first = std::ranges::find(ofWarp, own.line, [&](StepIndex index) { return steps->steps[index].line; });
      if (first == ofWarp.end()) continue;
      const WarpStep& step = steps->steps[*first];
      if (stop.warps.size() < kMostWarps || step.warp == own.warp)
        stop.warps.push_back({step.warp, step.lanes, step.warp == own.warp});
    }
  }
  if (stops.empty()) return std::nullopt;
  Warps warps{say("The lanes of block {}", positionOf(choice->block, steps->grid))};
  for (auto& [source, stop] : stops) warps.stops.push_back(std::move(stop));
  return warps;
}

/// The predicted timeline round the two sides of a stream race.
std::optional<Timeline> raceOnTimeline(const ProgramResult& result, const Finding& finding) {
  Timeline timeline = timelineOf(result);
  if (timeline.entries.empty()) return std::nullopt;
  timeline.entries.resize(1);
  const std::vector<Span>& spans = result.variants[0].trace.spans;
  const auto race = raceOf(result, finding);
  if (!race) return std::nullopt;
  timeline.entries[0].races = {*race};
  Interval both{spans[race->first].start, spans[race->first].end};
  for (const std::uint32_t side : {race->first, race->second}) {
    if (side == kNone) continue;
    const Span& call = spans[spans[side].link < spans.size() ? spans[side].link : side];
    both = {std::min({both.start, call.start, spans[side].start}), std::max(both.end, spans[side].end)};
  }
  timeline.focus = padded(both, std::max(kMicrosecond, both.length() / 4), result.variants[0].trace.end());
  return timeline;
}

std::string headlineOf(const Finding& finding, const std::optional<Meeting>& meeting, bool ofHost) {
  const std::string element = meeting ? meeting->targetName : "";
  switch (finding.kind) {
    case FindingKind::Race:
      if (!meeting) return say("Race: two threads use the same memory, in no set order");
      return meeting->parties[0].kind != AccessKind::Load && meeting->parties[1].kind != AccessKind::Load
                 ? say("Race: two threads write {}, and either may be last", element)
                 : say("Race: one thread may read {} before or after another writes it", element);
    case FindingKind::StreamRace:
      return ofHost ? say("Stream race: the host uses memory without waiting for the marked work")
                    : say("Stream race: two pieces of work use the same memory, in no set order");
    case FindingKind::OutOfBounds:
      return meeting ? say("Out of bounds: {} lies outside the array", element)
                     : say("Out of bounds: a thread leaves its array");
    case FindingKind::BadAddress:
      if (meeting && finding.addressFault == AddressFault::Misaligned)
        return say("Misaligned: an access of {} lies across a boundary", element);
      return meeting ? say("Bad address: a thread uses {}", element)
                     : say("Bad address: a thread uses memory in a way that the GPU refuses");
    case FindingKind::Uninitialized:
      return meeting ? say("Uninitialized: {} is read, though nothing has written it", element)
                     : say("Uninitialized: memory is read, though nothing has written it");
    case FindingKind::Barrier: return say("Barrier fault: threads that must meet do not");
    case FindingKind::FailedCall: return say("Failed call: CUDA returns an error, and does not do the work");
  }
  return {};
}

void showFinding(Picture& picture, const Spotlight& spot, const Finding& finding) {
  const ProgramDigest& digest = spot.digest;
  Notes notes{{{say("Fault"), inQuotes(finding.message.shown()), Ink::Bad}}};
  const std::optional<Meeting> meeting = meetingOf(spot, finding);
  const auto warps = finding.kind == FindingKind::Barrier ? warpsOf(spot, finding) : std::nullopt;
  const auto timeline = finding.kind == FindingKind::StreamRace ? raceOnTimeline(digest.result, finding) : std::nullopt;
  std::vector<FindingPlace> places = finding.places;
  if (meeting) {
    picture.rows.push_back({{*meeting}});
    for (size_t index = meeting->parties.size(); index < std::min(places.size(), kMostPlaces); ++index)
      notes.notes.push_back({digest.nameOfLine(places[index].source), inQuotes(places[index].note.shown())});
  } else if (warps || timeline) {
    picture.rows.push_back({{warps ? Panel(*warps) : *timeline}});
    for (FindingPlace& place : places) place.note = {};
    addListing(picture, digest, places, warps && places.size() <= 2 ? 2 : 0, !warps);
  } else {
    addListing(picture, digest, places, places.size() == 1 ? 4 : 1, false);
  }
  if (!finding.fix.empty()) notes.notes.push_back({say("Fix"), inQuotes(finding.fix.shown()), Ink::Good});
  picture.rows.push_back(ownRow(notes));
  picture.headline = headlineOf(finding, meeting, timeline && timeline->entries[0].races[0].second == kNone);
}

Notes::Note noteOnEnding(const ProgramResult& result) {
  return {say("The end"), shortened(inQuotes(result.endingMessage.shown()), 400), Ink::Bad};
}

void showEnding(Picture& picture, const ProgramDigest& digest) {
  const ProgramResult& result = digest.result;
  std::vector<FindingPlace> places;
  Notes notes;
  if (result.ending == Ending::NotCompiled) {
    for (const CompilerMessage& message : compilerMessagesOf(result)) {
      if (message.severity != Severity::Error || places.size() == kMostPlaces) continue;
      places.push_back({message.source, {}});
      notes.notes.push_back(
          {message.source.line > 0 ? digest.nameOfLine(message.source) : "", shortened(message.text, 240), Ink::Bad});
    }
  }
  if (places.empty()) {
    places.push_back({result.endingSource, {}});
    notes.notes.push_back(noteOnEnding(result));
  }
  addListing(picture, digest, places, places.size() == 1 ? 4 : 1, false);
  picture.rows.push_back(ownRow(notes));
}

Notes whatWasChecked() {
  return {
      {{say("No race"), say("No two threads, streams or the host used the same memory in no set order."), Ink::Good},
       {say("No bad access"), say("Every access lay inside its array, and read only what had been written."),
        Ink::Good},
       {say("No barrier fault"), say("The threads of each block met at the same barriers."), Ink::Good},
       {say("No failed call"), say("Every launch and CUDA call succeeded."), Ink::Good},
       {say("Not checked"), say("Code that this run never reached, and whether the answer is right.")}}};
}

}  // namespace

Picture findingPicture(const Spotlight& spot) {
  const ProgramResult& result = spot.digest.result;
  Picture picture{program_picture::kFindings, say("Findings"), {}};
  if (result.ending == Ending::NotRun) {
    picture.rows.push_back(
        ownRow(Notes{{{"", say("Run (Ctrl+R) compiles this program and runs it with your rights.")}}}));
  } else if (result.findings.empty() && result.ending == Ending::Exited) {
    picture.rows.push_back(ownRow(whatWasChecked()));
    picture.headline = verdictOf(result);
  } else if (result.findings.empty()) {
    showEnding(picture, spot.digest);
  } else {
    const size_t index = std::min(spot.focus.finding, result.findings.size() - 1);
    showFinding(picture, spot, result.findings[index]);
    if (result.findings.size() > 1)
      picture.headline = say("{} (finding {} of {})", picture.headline, index + 1, result.findings.size());
    if (result.ending != Ending::Exited && result.endingMessage.english() != result.findings[index].message.english())
      std::get<Notes>(picture.rows.back().panels[0]).notes.push_back(noteOnEnding(result));
  }
  return picture;
}

}  // namespace wb
