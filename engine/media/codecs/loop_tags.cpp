#include "engine/base/text.h"
#include "engine/media/codecs/file_notes.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace cuestack {
namespace {

enum class LoopPart { Start, Length, End };

struct LoopSpelling {
    std::string_view key; ///< In lower case, with only its letters.
    LoopPart part;
};

constexpr LoopSpelling loopSpellings[] = {
    {"loopstart", LoopPart::Start},      {"loopbegin", LoopPart::Start}, {"looppoint", LoopPart::Start},
    {"looppointstart", LoopPart::Start}, {"loop", LoopPart::Start},      {"looplength", LoopPart::Length},
    {"looplen", LoopPart::Length},       {"loopend", LoopPart::End},     {"looppointend", LoopPart::End},
};

bool cutSuffix(std::string_view& text, std::string_view suffix) {
    if (!text.ends_with(suffix)) return false;
    text.remove_suffix(suffix.size());
    return true;
}

/// Digits, with a decimal point or comma.
std::optional<double> decimalIn(std::string_view text) {
    const std::size_t point = std::min(text.find_first_of(".,"), text.size());
    const auto wholeNumber = [](std::string_view digits) -> std::optional<double> {
        std::uint32_t number = 0;
        const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), number);
        if (parsed.ec != std::errc() || parsed.ptr != digits.data() + digits.size()) return std::nullopt;
        return number;
    };
    const std::optional<double> whole = wholeNumber(text.substr(0, point));
    if (!whole || point == text.size()) return whole;
    const std::string_view digits = text.substr(point + 1, 9);
    const std::optional<double> fraction = wholeNumber(digits);
    if (!fraction) return std::nullopt;
    return *whole + *fraction / std::pow(10.0, static_cast<double>(digits.size()));
}

/// A place, which is either a count of frames or a time.
struct TaggedPlace {
    double frames = 0;
    bool isCount = false;
};

std::optional<TaggedPlace> placeIn(std::string_view text, bool isInMs, int rateHz, Frames frames) {
    isInMs = cutSuffix(text, "ms") || isInMs;
    const bool isInSeconds = cutSuffix(text, "sec") || cutSuffix(text, "s") || text.find(':') != std::string::npos;
    double number = 0;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(':', start), text.size());
        const std::optional<double> part = decimalIn(text.substr(start, end - start));
        if (!part || number > 1e9) return std::nullopt;
        number = 60 * number + *part;
        start = end + 1;
    }
    if (isInMs) return TaggedPlace{number * rateHz / 1000};
    // "4800.0" is a count if it is too long to be seconds.
    const bool hasPoint = text.find_first_of(".,") != std::string::npos;
    const bool couldBeCount =
        number == std::floor(number) && frames > 0 && number * rateHz > 1.01 * static_cast<double>(frames);
    if (isInSeconds || (hasPoint && !couldBeCount)) return TaggedPlace{number * rateHz};
    return TaggedPlace{number, true};
}

/// FFmpeg converts the rate first, and so does not name the source's.
bool isOpusByFfmpeg(const Tags& tags) {
    return std::ranges::any_of(tags, [](const auto& tag) {
        return sameName(tag.first, "encoder") && tag.second.starts_with("Lavc") && tag.second.ends_with("opus");
    });
}

/// Opus is always 48 kHz, but encoders copy tags that count the source's frames.
double scaleOfOpusCounts(double lastCount, int rateHz, Frames frames, int sourceRateHz, bool isByFfmpeg,
                         std::vector<std::string>& warnings) {
    constexpr double slackFrames = 3;
    constexpr int commonestRateHz = 44'100;
    const auto overrun = [&](int atRateHz) { return lastCount * rateHz / atRateHz - static_cast<double>(frames); };
    if (isByFfmpeg) sourceRateHz = rateHz;
    if (sourceRateHz == 0 || lastCount == 0 || std::abs(overrun(rateHz)) <= slackFrames) return 1;
    if (isByFfmpeg && overrun(commonestRateHz) < -slackFrames)
        warnings.emplace_back("its loop tags are taken to count 48 kHz frames; if its source had another rate, set the "
                              "loop on the clip");
    if (sourceRateHz == rateHz)
        return std::abs(overrun(commonestRateHz)) <= slackFrames ? 1.0 * rateHz / commonestRateHz : 1;
    if (overrun(sourceRateHz) > slackFrames) return 1;
    if (overrun(sourceRateHz) < -slackFrames && overrun(rateHz) < 0)
        warnings.push_back(fmt::format("its loop tags are taken to count the frames of its {} Hz source; if they count "
                                       "48 kHz frames, set the loop on the clip",
                                       sourceRateHz));
    return 1.0 * rateHz / sourceRateHz;
}

} // namespace

std::optional<FrameRange> loopOfTags(const Tags& tags, int rateHz, Frames frames, int sourceRateHz,
                                     std::vector<std::string>& warnings) {
    std::map<LoopPart, TaggedPlace> places;
    for (const auto& [key, written] : tags) {
        std::string letters = foldCase(key);
        std::erase_if(letters, [](char c) { return c < 'a' || c > 'z'; });
        const std::size_t at = letters.find("loop");
        if (at == std::string::npos) continue;
        std::string_view name = std::string_view(letters).substr(at);
        const bool isInMs = cutSuffix(name, "ms");
        for (const char* unit : {"samples", "sample", "frames", "frame"}) cutSuffix(name, unit);
        std::string value = foldCase(written);
        std::erase_if(value, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
        const bool hasDigit = value.find_first_of("0123456789") != std::string::npos;
        // A bare LOOP is mostly a flag.
        if (value.empty() || (name == "loop" && !isInMs && (value.size() == 1 || !hasDigit))) continue;

        const auto spelling = std::ranges::find(loopSpellings, name, &LoopSpelling::key);
        if (spelling == std::end(loopSpellings)) {
            if (hasDigit) warnings.push_back("its " + inQuotes(key) + " tag may give a loop, but is not used");
        } else if (const std::optional<TaggedPlace> place = placeIn(value, isInMs, rateHz, frames)) {
            places.emplace(spelling->part, *place);
        } else if (value != "-1") {
            warnings.push_back("its " + inQuotes(key) +
                               " tag is no number of frames and no time, so its loop is ignored");
            return std::nullopt;
        } else if (spelling->part == LoopPart::Start) {
            return std::nullopt;
        }
    }
    if (places.empty()) return std::nullopt;

    // Taggers write a length or an end of 0 for "to the end".
    const TaggedPlace start = places[LoopPart::Start];
    const bool hasLength = places[LoopPart::Length].frames > 0;
    const TaggedPlace last = places[hasLength ? LoopPart::Length : LoopPart::End];
    const auto countOf = [](const TaggedPlace& place) { return place.isCount ? place.frames : 0; };
    const double lastCount = hasLength ? countOf(start) + countOf(last) : std::max(countOf(start), countOf(last));
    const double scale = scaleOfOpusCounts(lastCount, rateHz, frames, sourceRateHz, isOpusByFfmpeg(tags), warnings);
    const auto framesOf = [&](const TaggedPlace& place) {
        return std::llround(place.frames * (place.isCount ? scale : 1));
    };
    FrameRange loop{framesOf(start),
                    last.frames == 0 ? loopRunsToEnd : framesOf(last) + (hasLength ? framesOf(start) : 0)};
    // A time or a scaled count may be rounded just past the end.
    const Frames roundingFrames = last.isCount ? (scale == 1 ? 0 : 3) : rateHz / 1000;
    if (loop.end > frames && frames > 0 && loop.end - frames <= roundingFrames) loop.end = frames;
    return loop;
}

} // namespace cuestack
