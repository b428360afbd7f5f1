#include "engine/base/limits.h"
#include "engine/catalog/files/record_reader_loops.h"

namespace cuestack {

ScoreStep RecordReader::readStep(const Json& item, const std::string& place) {
    ScoreStep step{.line = {item.line}};
    if (item.type == Json::Type::String) {
        step.cues = {readName(item, place).value_or("")};
        step.comments = takeComments(item);
        return step;
    }
    readFields(item, step, place, [](const Json& member) { return member.key == "cue" || member.key == "cues"; });
    if (item.type != Json::Type::Object) return step;
    const Json* cue = item.find("cue");
    const Json* cues = item.find("cues");
    if (cues && !item.find("do")) step.kind = StepKind::Pick;
    if (item.find("to") && !item.find("do") && !cue && !cues) step.kind = StepKind::Jump;
    if (cue && step.kind != StepKind::Play) fail(*cue, place, R"("cue" is only for the step "play")");
    if (cues && step.kind != StepKind::Pick) fail(*cues, place, R"("cues" is only for the step "pick")");
    if (step.to && step.kind != StepKind::Jump) fail(item, place, R"("to" is only for the step "jump")");
    if (cue) step.cues = {readName(*cue, place + ", cue").value_or("")};
    if (cues) step.cues = readNames(*cues, limits::cuesPerPick, place + ", cues");
    return step;
}

void RecordReader::readScores(const Json& object, Catalog& catalog) {
    if (!expectAtMost(object, Json::Type::Object, limits::scores, "scores", "scores")) return;
    forEachNamed(object, "score", [&](const Json& member, const std::string& place) {
        Score score{.name = member.key, .line = {member.line}};
        readFields(member, score, place, [&](const Json& list) {
            if (list.key != "steps") return false;
            if (expectAtMost(list, Json::Type::Array, limits::stepsPerScore, "steps", place + ", steps"))
                for (const Json& item : list.items)
                    score.steps.push_back(readStep(item, fmt::format("{}, step {}", place, score.steps.size() + 1)));
            return true;
        });
        catalog.scores.add(std::move(score));
    });
}

void RecordReader::readInstruments(const Json& object, Catalog& catalog) {
    if (!expectAtMost(object, Json::Type::Object, limits::instruments, "instruments", "instruments")) return;
    forEachNamed(object, "instrument", [&](const Json& member, const std::string& place) {
        Instrument instrument{.name = member.key, .line = {member.line}};
        readFields(member, instrument, place, nothingSpecial);
        catalog.instruments.add(std::move(instrument));
    });
}

std::vector<Json> RecordReader::readConditions(const Json& object, const std::string& place) {
    if (!expectAtMost(object, Json::Type::Object, limits::conditionsPerTrigger, "conditions", place)) return {};
    for (const Json& member : object.items)
        if (toValue(member).value_or(Value()) == Value())
            fail(member, place + ", " + member.key,
                 fmt::format("must be text, a number, true or false, not {}", typeName(member.type)));
    return withoutComments(object).items;
}

void RecordReader::readTriggers(const Json& array, Catalog& catalog) {
    if (!expectAtMost(array, Json::Type::Array, limits::triggers, "triggers", "triggers")) return;
    for (const Json& item : array.items) {
        const std::string place = fmt::format("trigger {}", catalog.triggers.size() + 1);
        Trigger trigger{.line = {item.line}};
        readFields(item, trigger, place, [&](const Json& member) {
            if (member.key == "when") trigger.when = readConditions(member, place + ", when");
            return member.key == "when";
        });
        catalog.triggers.add(std::move(trigger));
    }
}

bool RecordReader::readGameRecords(const Json& member, Catalog& catalog) {
    if (member.key == "scores")
        readScores(member, catalog);
    else if (member.key == "instruments")
        readInstruments(member, catalog);
    else if (member.key == "triggers")
        readTriggers(member, catalog);
    else
        return false;
    return true;
}

} // namespace cuestack
