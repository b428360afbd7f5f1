#include "ui/mixer/bus_commands.h"

#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/document/edit_field.h"
#include "models/document/rename.h"
#include "models/edits/bus_edits.h"
#include "models/edits/link_edits.h"
#include "models/edits/snapshot_edits.h"
#include "ui/stacks/stack_commands.h"
#include "ui/widgets/controls.h"

namespace cuestack {
namespace {

QStringList usesOfBus(const Catalog& catalog, BusId bus) {
    QStringList uses;
    if (const std::vector<CueId> cues = cuesOnBus(catalog, bus); !cues.empty())
        uses << QObject::tr("It is used by %1: %2.")
                    .arg(counted(std::ssize(cues), QObject::tr("cue"), QObject::tr("cues")),
                         someCueNames(catalog, cues));
    QStringList feeding;
    for (const BusInTree& node : busTree(catalog))
        if (node.parent == bus) feeding << toQt(catalog.buses[node.bus].name);
    if (!feeding.isEmpty()) uses << QObject::tr("It is fed by %1.").arg(feeding.join(", "));
    return uses;
}

/// What names the bus, and goes with it.
QStringList mentionsOfBus(const Catalog& catalog, BusId bus) {
    QStringList mentions;
    const auto mention = [&](const QString& sentence, const auto& ids) {
        QStringList names;
        for (const auto id : ids) names << toQt(inQuotes(nameOf(catalog, id).toStdString()));
        if (!names.isEmpty()) mentions << sentence.arg(names.join(", "));
    };
    mention(QObject::tr("The sends to it go too, from %1."), busesLinkedTo<Send>(catalog, bus));
    mention(QObject::tr("It will no longer duck %1."), busesLinkedTo<Duck>(catalog, bus));
    mention(QObject::tr("Its levels go from these snapshots: %1."), snapshotsNaming(catalog, bus));
    return mentions;
}

} // namespace

void deleteBus(QWidget* parent, Workspace& workspace, BusId bus) {
    const Catalog catalog = workspace.catalog();
    if (!catalog.buses.find(bus)) return;
    const std::string& name = catalog.buses[bus].name;
    const std::optional<BusId> heir = catalog.parentOf(bus);
    QStringList uses = heir ? usesOfBus(catalog, bus) : QStringList();
    if (!uses.isEmpty())
        uses << QObject::tr("That will go straight to %1, without this bus's gain, mute and effects.")
                    .arg(toQt(catalog.buses[*heir].name));
    if (heir) uses << mentionsOfBus(catalog, bus);
    if (!uses.isEmpty()) {
        const QString question = QObject::tr("Delete the bus %1?").arg(toQt(inQuotes(name)));
        if (ask(parent, question, uses.join("\n\n"), {QObject::tr("Delete")}) != 0) return;
        // The project may have been read again while the question stood.
        if (workspace.catalog().findBus(name) != bus) return;
    }
    workspace.document.edit(QObject::tr("Delete bus"), [&](Catalog& draft) { removeBus(draft, bus); });
}

bool sendBusTo(Document& document, BusId bus, BusId parent) {
    return document.edit(QObject::tr("Route bus"), [&](Catalog& draft) { reparentBus(draft, bus, parent); });
}

QString refusalToSend(const Catalog& catalog, BusId bus, BusId parent) {
    try {
        Catalog draft = catalog;
        reparentBus(draft, bus, parent);
        return {};
    } catch (const EditRefused& refusal) {
        return refusal.what();
    }
}

bool sendCuesTo(Document& document, const std::vector<CueId>& cues, BusId bus) {
    return document.edit(QObject::tr("Set Bus"), [&](Catalog& draft) { routeCues(draft, cues, bus); });
}

bool toggleMute(Document& document, BusId bus) {
    return editField(document, {bus}, fieldOf<Bus>("mute"), {!document.catalog().buses[bus].mute});
}

} // namespace cuestack
