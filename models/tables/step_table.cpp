#include "models/tables/step_table.h"

#include "models/base/qt_text.h"
#include "models/edits/name_edits.h"
#include "models/edits/score_edits.h"
#include "models/edits/typed_lists.h"

#include <QRegularExpression>

namespace cuestack {
namespace {

QString describeTrack(const EngineStatus::Music& music, const Score& score) {
    QString text = StepTable::tr("%1 plays step %2").arg(toQt(score.name), QString::number(music.step + 1));
    if (music.beat && *music.beat >= 0) {
        const auto beat = static_cast<qint64>(*music.beat);
        text += StepTable::tr(", bar %1 beat %2").arg(beat / music.beatsPerBar + 1).arg(beat % music.beatsPerBar + 1);
    }
    return text + '.';
}

QString describeNext(const EngineStatus& status, const Score& score, const Catalog& catalog) {
    const EngineStatus::Music& music = status.music;
    if (music.waitsFor != Reason::None) {
        const Score* wanted = music.wanted ? catalog.scores.find(*music.wanted) : nullptr;
        const QString name = wanted ? toQt(wanted->name) : StepTable::tr("silence");
        const QString where = music.waitsFor == Reason::HandOver ? StepTable::tr("at a hand-over")
                              : music.waitsFor == Reason::Beat   ? StepTable::tr("on the next beat")
                              : music.waitsFor == Reason::Bar    ? StepTable::tr("on the next bar")
                                                                 : StepTable::tr("at the track's end");
        const double seconds =
            static_cast<double>(std::max<Frames>(music.changeFrame.value_or(0) - status.frame, 0)) / outputRateHz;
        return StepTable::tr("Next: %1, %2").arg(name, where) +
               (music.changeFrame ? StepTable::tr(", in %1 s.").arg(seconds, 0, 'f', 1) : ".");
    }
    if (music.loops) return StepTable::tr("It loops until another score comes in.");
    if (!music.nextStep) return StepTable::tr("Then it stops.");
    // The engine may be an edit behind.
    if (*music.nextStep >= score.steps.size() || music.nextChoice >= score.steps[*music.nextStep].cues.size())
        return {};
    return StepTable::tr("Next: %1, step %2.")
        .arg(toQt(score.steps[*music.nextStep].cues[music.nextChoice]), QString::number(*music.nextStep + 1));
}

} // namespace

QString describeMusic(const EngineStatus& status, const Catalog& catalog) {
    const Score* score = status.music.score ? catalog.scores.find(*status.music.score) : nullptr;
    if (!score) return StepTable::tr("No score is playing.");
    return describeTrack(status.music, *score) + ' ' + describeNext(status, *score, catalog);
}

StepTable::StepTable(Workspace& workspace, QObject* parent)
    : RuleTable(workspace,
                {{tr("Step"), tr("Steps are taken from the top.")},
                 {tr("Do"), fieldOf<ScoreStep>("do").help},
                 {tr("Cues, or step"), tr("The cue to play, several with commas between, or the step to jump to.")},
                 {tr("Chance"), fieldOf<ScoreStep>("chance_percent").help},
                 {{}, tr("Whether it plays or comes next, or what is wrong with it.")}},
                parent) {
    connect(&workspace.audition, &Audition::ticked, this, &StepTable::followMusic);
}

void StepTable::showScore(std::optional<ScoreId> score) {
    if (id_ == score) return;
    id_.reset();
    refresh();
    id_ = score;
    refresh();
    followMusic();
}

const Score* StepTable::score() const {
    return id_ ? workspace().catalog().scores.find(*id_) : nullptr;
}

void StepTable::followMusic() {
    const EngineStatus::Music& music = workspace().audition.status().music;
    const bool isShown = id_ && music.score == id_;
    const auto was = std::pair(playing_, next_);
    playing_ = isShown ? std::optional(music.step) : std::nullopt;
    next_ = isShown && !music.loops && !music.changeFrame ? music.nextStep : std::nullopt;
    if (was != std::pair(playing_, next_)) refresh();
}

int StepTable::countRows() const {
    return score() ? static_cast<int>(score()->steps.size()) : 0;
}

RuleTable::Mark StepTable::activityOf(int row) const {
    return playing_ == row ? Mark::Playing : next_ == row ? Mark::Next : Mark::None;
}

QString StepTable::stateOf(int row) const {
    if (playing_ == row) return next_ == row ? tr("playing, and next") : tr("playing");
    if (next_ == row) return tr("next");
    return problemOf(row) ? toQt(problemOf(row)->message) : QString();
}

RuleTable::Cell StepTable::cellAt(int row, int column) const {
    static const FieldInfo cueList{.label = "Cues", .type = FieldType::Reference, .target = &kindOf<Cue>};
    const ScoreStep& step = score()->steps[row];
    if (column == StateColumn) return {.shown = stateOf(row), .recedes = true};
    if (column == KindColumn)
        return {
            .shown = choiceOf(step.kind).label, .exact = choiceOf(step.kind).key, .field = &fieldOf<ScoreStep>("do")};
    if (column == ChanceColumn) {
        Cell cell = cellOf(step, fieldOf<ScoreStep>("chance_percent"));
        if (cell.recedes) cell.shown = tr("always");
        return cell;
    }
    if (step.takesCues())
        return {.shown = namesText(step.cues), .exact = namesText(step.cues), .field = &cueList, .isList = true};
    if (step.kind != StepKind::Jump) return {};
    Cell cell = cellOf(step, fieldOf<ScoreStep>("to"));
    if (step.to) cell.shown = tr("to step %1").arg(*step.to);
    return cell;
}

bool StepTable::edit(const QString& undoText, const std::function<void(Score&)>& change) {
    return id_ && workspace().document.edit(undoText, [&](Catalog& draft) { draft.scores.update(*id_, change); });
}

bool StepTable::enter(int row, int column, const QString& typed) {
    if (column == WhatColumn && score()->steps[row].takesCues()) {
        const bool isOneName = !workspace().document.names().named(typed.trimmed().toStdString()).empty();
        const std::vector<std::string> cues = isOneName ? std::vector{checkedName(typed)} : parseNames(typed);
        return edit(tr("Set cues"), [&](Score& score) { setStepCues(score.steps[row], cues); });
    }
    const Field<ScoreStep>& field = fieldOf<ScoreStep>(cellAt(row, column).field->key);
    static const QRegularExpression trimming("%|^\\s*(always|(to )?step)", QRegularExpression::CaseInsensitiveOption);
    const Entry entry = parseEntry(field, QString(typed).remove(trimming));
    return edit(tr("Set %1").arg(field.label), [&](Score& score) { setStepField(score, row, field, entry); });
}

std::optional<int> StepTable::rowOf(const Problem& problem) const {
    static const QRegularExpression step(", step ([0-9]+)$");
    if (!id_ || problem.subject != Subject(*id_)) return std::nullopt;
    const QRegularExpressionMatch match = step.match(toQt(problem.place));
    return match.hasMatch() ? std::optional(match.captured(1).toInt() - 1) : std::nullopt;
}

} // namespace cuestack
