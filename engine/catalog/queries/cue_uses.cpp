#include "engine/catalog/queries/cue_uses.h"

#include "engine/catalog/field_tables.h"

#include <utility>

namespace cuestack {
namespace {

template <class Record>
void visitCueFields(const Subject& subject, const Record& record, const std::function<void(const CueUse&)>& visit) {
    for (const Field<Record>& field : fieldsOf<Record>())
        if (field.type == FieldType::CueName)
            if (const Value value = field.get(record); const auto* name = std::get_if<std::string>(&value))
                visit({subject, field.key, record.line.number, *name});
}

template <class Record>
void rewriteCueFields(const Subject& subject, Record& record, const NameRewrite& rewrite) {
    for (const Field<Record>& field : fieldsOf<Record>()) {
        const Value value = field.type == FieldType::CueName ? field.get(record) : Value();
        if (const auto* name = std::get_if<std::string>(&value))
            field.set(record, detail::wrap(rewrite(subject, *name)));
    }
}

void rewriteSteps(ScoreId id, Score& score, const NameRewrite& rewrite) {
    std::vector<std::size_t> kept;
    for (ScoreStep& step : score.steps) {
        const std::vector<std::string> written = std::exchange(step.cues, {});
        for (const std::string& cue : written)
            if (const std::optional<std::string> name = rewrite(id, cue)) step.cues.push_back(*name);
        if (written.empty() || !step.cues.empty()) kept.push_back(&step - score.steps.data());
    }
    if (kept.size() < score.steps.size()) rearrangeSteps(score, kept);
}

} // namespace

void forEachCueUse(const Catalog& catalog, const std::function<void(const CueUse&)>& visit) {
    catalog.scores.forEach([&](ScoreId id, const Score& score) {
        visitCueFields(id, score, visit);
        for (const ScoreStep& step : score.steps)
            for (const std::string& cue : step.cues)
                visit({id, "step " + std::to_string(&step - score.steps.data() + 1), step.line.number, cue});
    });
    catalog.instruments.forEach(
        [&](InstrumentId id, const Instrument& instrument) { visitCueFields(id, instrument, visit); });
    catalog.triggers.forEach([&](TriggerId id, const Trigger& trigger) { visitCueFields(id, trigger, visit); });
}

void rewriteCueUses(Catalog& draft, const NameRewrite& rewrite) {
    for (const ScoreId id : draft.scores.ids())
        draft.scores.update(id, [&](Score& score) {
            rewriteCueFields(id, score, rewrite);
            rewriteSteps(id, score, rewrite);
        });
    for (const InstrumentId id : draft.instruments.ids())
        draft.instruments.update(id, [&](Instrument& instrument) { rewriteCueFields(id, instrument, rewrite); });
    std::vector<Trigger> kept;
    draft.triggers.forEach([&](TriggerId id, const Trigger& written) {
        Trigger trigger = written;
        rewriteCueFields(id, trigger, rewrite);
        if (trigger.cue || trigger.score || !written.cue) kept.push_back(std::move(trigger));
    });
    draft.setTriggers(std::move(kept));
}

void rearrangeSteps(Score& score, const std::vector<std::size_t>& indexes) {
    const std::vector<ScoreStep> before = std::exchange(score.steps, {});
    std::vector<std::optional<int>> numberNow(before.size() + 1);
    for (const std::size_t index : indexes) {
        score.steps.push_back(before[index]);
        if (!numberNow[index]) numberNow[index] = static_cast<int>(score.steps.size());
    }
    for (std::size_t index = before.size(); index-- > 0;)
        if (!numberNow[index]) numberNow[index] = numberNow[index + 1];
    for (ScoreStep& step : score.steps)
        if (step.to && std::cmp_less_equal(*step.to, before.size())) step.to = numberNow[*step.to - 1];
}

} // namespace cuestack
