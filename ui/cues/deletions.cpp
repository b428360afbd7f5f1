#include "ui/cues/deletions.h"

#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/edits/bank_edits.h"
#include "models/edits/cue_edits.h"
#include "models/edits/cue_references.h"
#include "models/edits/score_edits.h"
#include "models/edits/trigger_edits.h"
#include "ui/mixer/bus_commands.h"
#include "ui/mixer/parameters_panel.h"
#include "ui/stacks/stack_commands.h"
#include "ui/widgets/controls.h"

namespace cuestack {
namespace {

QString describeUses(const QStringList& uses) {
    constexpr qsizetype mostListed = 10;
    QStringList lines = uses.mid(0, mostListed);
    if (uses.size() > mostListed) lines += QObject::tr("and %1 more").arg(uses.size() - mostListed);
    return QObject::tr("In use:\n%1\n\nThose uses go too, unless another bank has a cue of the same name.")
        .arg(lines.join('\n'));
}

} // namespace

void deleteCues(QWidget* parent, Workspace& workspace) {
    Document& document = workspace.document;
    const std::vector<CueId> cues = workspace.selection.cues();
    if (cues.empty()) return;
    const QString what = cues.size() == 1 ? toQt(inQuotes(document.catalog().cues[cues.front()].name))
                                          : QObject::tr("%1 cues").arg(cues.size());
    const QStringList uses = usesOfCues(document.catalog(), document.names(), cues);
    if (!uses.isEmpty() &&
        ask(parent, QObject::tr("Delete %1?").arg(what), describeUses(uses), {QObject::tr("Delete")}) != 0)
        return;
    document.edit(QObject::tr("Delete %1").arg(what),
                  [&](Catalog& draft) { removeCues(draft, document.names(), cues); });
}

void deleteScore(QWidget* parent, Workspace& workspace, ScoreId score) {
    const Catalog& catalog = workspace.catalog();
    const std::string name = catalog.scores[score].name;
    const int uses = countTriggersAsking(catalog, score);
    const QString detail = QObject::tr("It is asked for by %1. Those that do nothing else go too.")
                               .arg(counted(uses, QObject::tr("trigger"), QObject::tr("triggers")));
    if (uses > 0 && ask(parent, QObject::tr("Delete the score %1?").arg(toQt(inQuotes(name))), detail,
                        {QObject::tr("Delete")}) != 0)
        return;
    workspace.document.edit(QObject::tr("Delete score"), [&](Catalog& draft) {
        if (draft.scores.find(score)) removeScore(draft, score);
    });
}

void deleteBank(QWidget* parent, Workspace& workspace, BankId bank) {
    Document& document = workspace.document;
    const Bank* record = document.catalog().banks.find(bank);
    if (!record) return;
    const std::vector<CueId> cues = cuesInBank(document.catalog(), bank);
    QStringList details;
    if (record->unreadable)
        details += QObject::tr("Its file, %1, has errors and may hold cues. The file stays.")
                       .arg(toQt(record->file.value_or("")));
    if (!cues.empty())
        details += QObject::tr("Its %1 will go with it. The audio files stay.")
                       .arg(counted(std::ssize(cues), QObject::tr("cue"), QObject::tr("cues")));
    if (const QStringList uses = usesOfCues(document.catalog(), document.names(), cues); !uses.isEmpty())
        details += describeUses(uses);
    const QString question = QObject::tr("Delete the bank %1?").arg(toQt(inQuotes(record->name)));
    if (!details.isEmpty() && ask(parent, question, details.join("\n\n"), {QObject::tr("Delete")}) != 0) return;
    document.edit(QObject::tr("Delete bank"), [&](Catalog& draft) { removeBank(draft, document.names(), bank); });
}

void deleteSubject(QWidget* parent, Workspace& workspace) {
    const Subject subject = workspace.selection.subject();
    if (std::holds_alternative<CueId>(subject)) deleteCues(parent, workspace);
    if (const auto* bank = std::get_if<BankId>(&subject)) deleteBank(parent, workspace, *bank);
    if (const auto* stack = std::get_if<StackId>(&subject)) deleteStack(parent, workspace, *stack);
    if (const auto* bus = std::get_if<BusId>(&subject)) deleteBus(parent, workspace, *bus);
    if (const auto* parameter = std::get_if<ParameterId>(&subject)) deleteParameter(parent, workspace, *parameter);
    if (const auto* snapshot = std::get_if<SnapshotId>(&subject))
        workspace.document.edit(QObject::tr("Delete snapshot"),
                                [&](Catalog& draft) { draft.snapshots.remove(*snapshot); });
    if (const auto* score = std::get_if<ScoreId>(&subject)) deleteScore(parent, workspace, *score);
    if (const auto* instrument = std::get_if<InstrumentId>(&subject))
        workspace.document.edit(QObject::tr("Delete instrument"),
                                [&](Catalog& draft) { draft.instruments.remove(*instrument); });
    if (const auto* trigger = std::get_if<TriggerId>(&subject))
        workspace.document.edit(QObject::tr("Delete trigger"),
                                [&](Catalog& draft) { removeTriggers(draft, {static_cast<int>(*trigger)}); });
}

} // namespace cuestack
