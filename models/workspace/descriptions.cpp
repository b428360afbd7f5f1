#include "models/workspace/descriptions.h"

#include "engine/catalog/queries/parameter_values.h"
#include "engine/playback/api/bus_delay.h"
#include "models/base/qt_text.h"
#include "models/edits/cue_edits.h"
#include "models/edits/subjects.h"
#include "models/edits/uses.h"
#include "models/parts/part_access.h"
#include "models/workspace/selected_settings.h"

#include <cmath>

namespace cuestack {
namespace {

// Every kind needs a description, so there is no template to fall back on.

QString descriptionOf(const Workspace& /*workspace*/, std::monostate /*project*/) {
    return QObject::tr("Select a cue, bank, stack, bus or parameter to edit it. These are the project's limits.");
}

QString descriptionOf(const Workspace& workspace, BankId id) {
    const std::optional<std::string>& file = workspace.catalog().banks[id].file;
    const QString text =
        file ? QObject::tr("Bank, saved in %1").arg(toQt(*file)) : QObject::tr("Bank, saved in the project file");
    return (text + '\n' + describeCost(workspace.problems.costOf(id))).trimmed();
}

QString descriptionOf(const Workspace& workspace, CueId id) {
    if (workspace.selection.isSeveral())
        return QObject::tr("A value sets them all, and +=3 offsets each. A dash means that they differ.");
    const Catalog& catalog = workspace.catalog();
    if (const PartPath& path = workspace.selection.partPath(); !path.empty()) {
        const QString text = capitalised(sourceName(catalog, {id, path}));
        return workspace.selection.part()->cue ? text + QObject::tr(". It plays a cue, with these settings on top.")
                                               : text;
    }
    const auto bankOf = [&](CueId cue) { return nameOf(catalog, catalog.cues[cue].bank); };
    const std::optional<CueId> other = hiddenBy(catalog, workspace.document.names(), banksOpenAtStart(catalog), id);
    const QString text =
        other ? QObject::tr("Cue in %1, hidden by the cue of this name in %2").arg(bankOf(id), bankOf(*other))
              : QObject::tr("Cue in %1").arg(bankOf(id));
    return (text + '\n' + describeCost(workspace.problems.costOf(id))).trimmed();
}

QString descriptionOf(const Workspace& /*workspace*/, FolderId /*id*/) {
    return QObject::tr(
        "Folder. Its cues take each setting that they do not set themselves. Gain, pan and pitch add up.");
}

QString descriptionOf(const Workspace& workspace, FalloffId id) {
    return QObject::tr("Named falloff. ") + describeFalloffUse(workspace.catalog(), id);
}

QString descriptionOf(const Workspace& workspace, StackId id) {
    const auto tracks = std::ssize(workspace.catalog().stacks[id].tracks);
    const auto cues = std::ssize(cuesUsing(workspace.catalog(), id));
    QString text = QObject::tr("Stack with %1").arg(counted(tracks, QObject::tr("track"), QObject::tr("tracks")));
    if (cues > 0) text += QObject::tr("\nIt queues the plays of %1").arg(counted(cues, kindOf<Cue>));
    return text;
}

QString descriptionOf(const Workspace& /*workspace*/, BusId id) {
    return id == masterBusId ? QObject::tr("The bus that all others feed") : QObject::tr("Bus");
}

QString descriptionOf(const Workspace& workspace, ParameterId id) {
    return movesByItself(workspace.catalog().parameters[id])
               ? QObject::tr("Parameter. It moves by itself, and curves, switches and blends follow it.")
               : QObject::tr("Parameter. The game sets it, and curves, switches and blends follow it.");
}

QString descriptionOf(const Workspace& /*workspace*/, SnapshotId /*id*/) {
    return QObject::tr("Snapshot. While the game has it on, these change the buses. Tick it in the Mixer to hear it.");
}

QString descriptionOf(const Workspace& /*workspace*/, ScoreId /*id*/) {
    return QObject::tr("Score. The game asks for it, and its steps choose the music.");
}

QString descriptionOf(const Workspace& /*workspace*/, InstrumentId /*id*/) {
    return QObject::tr("Instrument. The game asks for notes on it, from A to G.");
}

QString descriptionOf(const Workspace& workspace, TriggerId id) {
    const Trigger& trigger = workspace.catalog().triggers[id];
    return trigger.event ? QObject::tr("On the event %1").arg(quotedText(*trigger.event))
                         : QObject::tr("On a message that matches %1").arg(quotedText(trigger.message.value_or("")));
}

template <class Id>
QString footnoteOf(const Catalog& /*catalog*/, Id /*id*/) {
    return {};
}

QString footnoteOf(const Catalog& catalog, StackId id) {
    const Stack& stack = catalog.stacks[id];
    QStringList notes;
    if (stack.limit.value_or(0) >= 3 && stack.async && stack.mergeMs == 0 && stack.startJitterMs == 0)
        notes += QObject::tr("Even within its limit, copies of one file that start together add up to %1 dB. Merge and "
                             "Start jitter, under Crowds, cure that.")
                     .arg(20 * std::log10(*stack.limit), 0, 'f', 1);
    if (const std::vector<CueId> cues = cuesUsing(catalog, id); !cues.empty())
        notes += QObject::tr("Its cues: %1.").arg(someCueNames(catalog, cues));
    return notes.join("\n\n");
}

QString footnoteOf(const Catalog& catalog, FalloffId id) {
    QStringList folders;
    for (const FolderId folder : usersOf<Folder>(catalog, id)) folders += nameOf(catalog, folder);
    QStringList notes;
    if (!folders.isEmpty()) notes += QObject::tr("Its folders: %1.").arg(folders.join(", "));
    if (const std::vector<CueId> cues = cuesUsing(catalog, id); !cues.empty())
        notes += QObject::tr("Its cues: %1.").arg(someCueNames(catalog, cues));
    return notes.join("\n\n");
}

QString footnoteOf(const Catalog& catalog, BusId id) {
    const Frames delay = delayFramesOf(catalog, id);
    return delay > 0 ? QObject::tr("Limiters delay it by %1 ms.").arg(msOfDelay(delay)) : QString();
}

} // namespace

QString describeFalloffUse(const Catalog& catalog, FalloffId falloff) {
    const auto cues = std::ssize(cuesUsing(catalog, falloff));
    return cues == 0 ? QObject::tr("No cue uses it yet.")
                     : QObject::tr("An edit changes %1.").arg(counted(cues, kindOf<Cue>));
}

QString headingOfSelection(const Workspace& workspace) {
    const Selection& selection = workspace.selection;
    if (selection.isSeveralCues()) return counted(std::ssize(selection.cues()), kindOf<Cue>);
    if (selection.isSeveralParts()) return QObject::tr("%1 parts").arg(selection.partSteps().size());
    if (selection.single<Cue>() && !selection.partPath().empty()) return titleOfPart(*selection.part());
    return selection.subject() == Subject() ? workspace.document.title()
                                            : nameOf(workspace.catalog(), selection.subject());
}

QString descriptionOfSelection(const Workspace& workspace) {
    return std::visit([&](auto id) { return descriptionOf(workspace, id); }, workspace.selection.subject());
}

QString footnoteOfSelection(const Workspace& workspace) {
    return std::visit([&](auto id) { return footnoteOf(workspace.catalog(), id); }, workspace.selection.subject());
}

QString someCueNames(const Catalog& catalog, const std::vector<CueId>& cues) {
    constexpr std::size_t mostNamed = 8;
    QStringList names;
    for (const CueId cue : std::span(cues).first(std::min(cues.size(), mostNamed))) names << nameOf(catalog, cue);
    return names.join(", ") + (cues.size() > mostNamed ? QObject::tr(" and %1 more").arg(cues.size() - mostNamed) : "");
}

} // namespace cuestack
