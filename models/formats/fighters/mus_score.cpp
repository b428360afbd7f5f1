#include "models/formats/fighters/mus_score.h"

#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/catalog/queries/score_flow.h"

#include <algorithm>
#include <map>

namespace cuestack {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t moduleHeaderField = 0x3C;

enum MusCode : std::uint8_t {
    Nothing = 0x00,
    LastTrack = 0xF8,
    Reconsider,
    JumpByChance,
    PlayByChance,
    StopScore,
    PickTrack,
    JumpAlways,
    SetPrefix
};

ByteView codeSectionOf(std::string_view bytes) {
    constexpr std::size_t sectionBytes = 40;
    constexpr std::size_t longestCode = 65'536;
    const ByteView file(bytes, "the score");
    const std::size_t header = file.u32(moduleHeaderField);
    const std::size_t sections = header + 24 + file.u16(header + 20);
    for (std::size_t index = 0; index < file.u16(header + 6); ++index) {
        const ByteView section = file.part(sections + index * sectionBytes, sectionBytes, "a section");
        if (section.text(0, 5) != "CODE\0"sv) continue;
        const std::size_t size = std::min(section.u32(8), section.u32(16));
        if (size > longestCode) throw FormatError("its code is over the limit of 64 KiB");
        return file.part(section.u32(20), size, "its code");
    }
    throw FormatError("it has no CODE section");
}

/// What a track number means depends on the prefix in force, so code that is reached under two becomes steps twice.
struct MusPlace {
    std::string prefix;
    std::size_t offset = 0;

    auto operator<=>(const MusPlace&) const = default;
};

struct MusInstruction {
    std::optional<ScoreStep> step;
    std::optional<MusPlace> next;
    std::optional<MusPlace> target;
    std::size_t end = 0;
};

[[noreturn]] void refuseCode(const MusPlace& place, const std::string& why) {
    throw FormatError("at byte " + std::to_string(place.offset) + " of its code, " + why);
}

std::string trackName(const MusPlace& place, int track) {
    if (place.prefix.empty()) refuseCode(place, "a track comes before any file name prefix");
    if (track < 1 || track > LastTrack) refuseCode(place, "there is no track " + std::to_string(track));
    return place.prefix + std::to_string(1000 + track).substr(1);
}

MusInstruction decodeInstruction(const ByteView& code, const MusPlace& place) {
    constexpr std::size_t longestPrefix = 31;
    if (place.offset == code.size()) return {.step = ScoreStep{.kind = StepKind::Stop}, .end = place.offset + 1};
    MusPlace next = place;
    const auto take = [&] { return code.u8(next.offset++); };
    const std::uint8_t operation = take();
    ScoreStep step;
    MusInstruction made;
    if (operation == JumpByChance || operation == PlayByChance) step.chancePercent = take();
    if (step.chancePercent > 100) refuseCode(place, "a chance is over 100%");
    switch (operation) {
    case Nothing: break;
    case Reconsider: step.kind = StepKind::Offer; break;
    case StopScore: step.kind = StepKind::Stop; break;
    case PlayByChance: step.cues = {trackName(place, take())}; break;
    case JumpByChance:
    case JumpAlways:
        step.kind = StepKind::Jump;
        made.target = MusPlace{place.prefix, code.u32(next.offset)};
        next.offset += 4;
        if (made.target->offset >= code.size()) refuseCode(place, "a jump leads outside the score");
        break;
    case PickTrack:
        step.kind = StepKind::Pick;
        for (int left = take(); left > 0; --left) step.cues.push_back(trackName(place, take()));
        if (step.cues.empty()) refuseCode(place, "there are no tracks to pick from");
        break;
    case SetPrefix:
        next.prefix.clear();
        for (int letter = take(); letter != 0; letter = take()) {
            if (letter > 'z' || (std::isalnum(letter) == 0 && letter != '_') || next.prefix.size() == longestPrefix)
                refuseCode(place, "the prefix is no file name");
            next.prefix += static_cast<char>(letter);
        }
        next.prefix = foldCase(next.prefix);
        break;
    default: step.cues = {trackName(place, operation)};
    }
    if (operation != Nothing && operation != SetPrefix) made.step = std::move(step);
    if (operation != StopScore && operation != JumpAlways) made.next = next;
    made.end = next.offset;
    return made;
}

[[noreturn]] void refuseStepCount() {
    throw FormatError("it has more than the limit of " + std::to_string(limits::stepsPerScore) + " steps");
}

/// Only what can be reached, since real scores end in bytes that are no code.
std::map<MusPlace, MusInstruction> followCode(const ByteView& code) {
    std::map<MusPlace, MusInstruction> reached;
    std::map<std::size_t, std::size_t> ends;
    for (std::vector<MusPlace> waiting(1); !waiting.empty();) {
        const MusPlace place = std::move(waiting.back());
        waiting.pop_back();
        if (reached.contains(place)) continue;
        if (reached.size() == limits::stepsPerScore) refuseStepCount();
        const MusInstruction& instruction = reached[place] = decodeInstruction(code, place);
        ends[place.offset] = instruction.end;
        for (const std::optional<MusPlace>& onward : {instruction.next, instruction.target})
            if (onward) waiting.push_back(*onward);
    }
    std::size_t free = 0;
    for (const auto& [start, end] : ends) {
        if (start < free) refuseCode({{}, start}, "a jump lands inside an instruction");
        free = end;
    }
    return reached;
}

} // namespace

bool isMusModule(std::string_view head, bool isNamedMus) {
    if (!head.starts_with("MZ") || head.size() < moduleHeaderField + 4) return false;
    const std::size_t header = ByteView(head, "it").u32(moduleHeaderField);
    const std::string_view mark = head.substr(std::min(header, head.size()), 4);
    // Any Windows program has the second mark.
    return mark == "PL\0\0"sv || (isNamedMus && mark == "PE\0\0"sv);
}

std::vector<ScoreStep> readMusSteps(std::string_view bytes) {
    const std::map<MusPlace, MusInstruction> code = followCode(codeSectionOf(bytes));
    Score score;
    std::map<MusPlace, int> numberOf;
    std::vector<std::pair<std::size_t, MusPlace>> jumps;
    for (auto entry = code.begin(); entry != code.end();) {
        const auto& [place, instruction] = *entry++;
        numberOf[place] = static_cast<int>(score.steps.size()) + 1;
        if (instruction.target) jumps.emplace_back(score.steps.size(), *instruction.target);
        if (instruction.step) score.steps.push_back(*instruction.step);
        if (!instruction.next || (entry != code.end() && entry->first == *instruction.next)) continue;
        jumps.emplace_back(score.steps.size(), *instruction.next);
        score.steps.push_back({.kind = StepKind::Jump});
    }
    if (score.steps.size() > limits::stepsPerScore) refuseStepCount();
    for (const auto& [index, target] : jumps) score.steps[index].to = numberOf.at(target);

    const ScoreFlow flow(score, [](const ScoreStep&) { return false; });
    if (!flow.canPlay.front()) throw FormatError("it plays no track");
    for (std::size_t index = 0; index < score.steps.size(); ++index)
        if (flow.spinsAt(index)) throw FormatError("it can go round for ever without playing a track");
    return std::move(score.steps);
}

} // namespace cuestack
