#include "models/workspace/trials.h"

#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/edits/typed_lists.h"

#include <QRegularExpression>

namespace cuestack {
namespace {

GameEvent typedEvent(const QString& typed) {
    static const QRegularExpression firstValue(R"([\s,]+[^\s=]+\s*=)");
    const qsizetype split = typed.indexOf(firstValue);
    return {.name = typed.left(split).trimmed().toStdString(),
            .values = split < 0 ? EventValues() : valuesOf(parseValues(typed.mid(split)))};
}

Say typedLine(const QString& typed) {
    Say line{.text = typed.section('|', 0, 0).trimmed().toStdString()};
    Cue voice;
    for (const auto& [key, value] : valuesOf(parseValues(typed.section('|', 1)))) {
        if (!QStringList{"speaker", "gender", "tone"}.contains(toQt(foldCase(key))))
            throw EditRefused(
                Trials::tr("A voice has a speaker, a gender and a tone, but no %1.").arg(toQt(inQuotes(key))));
        const Field<Cue>& field = fieldOf<Cue>(foldCase(key));
        setField(voice, field, parseEntry(field, toQt(value)));
    }
    line.voice = {voice.speaker, voice.gender, voice.tone};
    return line;
}

} // namespace

Trials::Trials(Workspace& workspace, QObject* parent) : QAbstractTableModel(parent), workspace_(workspace) {
    connect(&workspace.document, &Document::changed, this, &Trials::announce);
    connect(&workspace.document, &Document::reset, this, &Trials::announce);
}

void Trials::announce() {
    if (!lines_.isEmpty()) emit dataChanged(index(0, 0), index(rowCount() - 1, VerdictColumn));
    emit verdictsChanged();
}

void Trials::setKind(Kind kind) {
    kind_ = kind;
    announce();
}

Trials::Verdict Trials::verdictOn(std::optional<TriggerId> id) const {
    if (!id) return {.sentence = tr("No trigger matches")};
    const Trigger& trigger = workspace_.catalog().triggers[*id];
    QStringList deeds;
    if (trigger.cue) deeds += tr("plays %1").arg(toQt(*trigger.cue));
    if (trigger.cue && trigger.gainDb != 0)
        deeds.back() += tr(" at %1").arg(displayText(fieldOf<Trigger>("gain_db"), trigger.gainDb));
    if (trigger.score) deeds += tr("asks for the score %1").arg(toQt(*trigger.score));
    return {*id,
            tr("Trigger %1 %2")
                .arg(QString::number(numberOf(*id)), deeds.isEmpty() ? tr("keeps silent") : deeds.join(tr(" and ")))};
}

Trials::Verdict Trials::judge(const QString& typed) const try {
    const Catalog& catalog = workspace_.catalog();
    if (kind_ == Kind::Line) {
        lineIndex_.update(catalog);
        const Say line = typedLine(typed);
        const std::optional<CueId> cue = lineIndex_.find(line.text, line.voice, banksOpenAtStart(catalog));
        if (!cue) return {.sentence = tr("No cue in an open bank has this text")};
        return {*cue, tr("The cue %1 says it").arg(toQt(catalog.cues[*cue].name))};
    }
    triggers_.update(catalog);
    if (kind_ == Kind::Message) return verdictOn(triggers_.forMessage(typed.toStdString()));
    const GameEvent event = typedEvent(typed);
    return verdictOn(triggers_.forEvent(event.name, event.values));
} catch (const EditRefused& refusal) {
    return {.sentence = refusal.what(), .isMistyped = true};
}

void Trials::play(const QString& typed) {
    if (judge(typed).isMistyped) return;
    Audition& audition = workspace_.audition;
    if (kind_ == Kind::Message) audition.send(Message{typed.toStdString()});
    if (kind_ == Kind::Event) audition.send(typedEvent(typed));
    if (kind_ == Kind::Line) audition.send(typedLine(typed));
}

bool Trials::setLog(const QString& text) {
    static const QRegularExpression lineBreak(R"([\r\n\x{2028}\x{2029}]+)");
    QStringList lines = text.split(lineBreak);
    lines.removeIf([](const QString& line) { return line.trimmed().isEmpty(); });
    if (lines.size() > mostRows) return false;
    beginResetModel();
    lines_ = std::move(lines);
    endResetModel();
    return true;
}

int Trials::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(lines_.size());
}

int Trials::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant Trials::data(const QModelIndex& index, int role) const {
    if (role != Qt::DisplayRole) return {};
    return index.column() == TextColumn ? textAt(index.row()) : judge(textAt(index.row())).sentence;
}

QVariant Trials::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role == Qt::TextAlignmentRole) return static_cast<int>(Qt::AlignLeft | Qt::AlignVCenter);
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) return {};
    return section == TextColumn ? tr("The game's log") : tr("What wins");
}

} // namespace cuestack
