#include "ui/mixer/bus_menus.h"

#include "models/base/qt_text.h"
#include "models/document/effect_switcher.h"
#include "models/edits/bus_edits.h"
#include "models/edits/link_edits.h"
#include "models/workspace/bus_commands.h"
#include "ui/widgets/controls.h"

#include <QMenu>

namespace cuestack {
namespace {

void sendToNewReverb(Workspace& workspace, BusId bus) {
    workspace.document.edit(QObject::tr("Send to a new reverb"),
                            [&](Catalog& draft) { addLink<Send>(draft, bus, addReverbBus(draft)); });
}

} // namespace

QMenu* makeBusMenu(QWidget* parent, const Document& document) {
    auto* menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(&document, &Document::changed, menu, &QMenu::close);
    QObject::connect(&document, &Document::aboutToReset, menu, &QMenu::close);
    return menu;
}

template <class Link>
void addLinkChoices(QMenu& menu, Workspace& workspace, BusId bus) {
    const Catalog& catalog = workspace.catalog();
    const BusGraph graph(catalog);
    menu.setToolTipsVisible(true);
    for (const BusInTree& node : busTree(catalog)) {
        if (node.bus == bus) continue;
        const std::string& name = catalog.buses[node.bus].name;
        const bool isLinked = findLink<Link>(catalog, bus, node.bus).has_value();
        const QString refusal = isLinked ? QString() : refusalToLink<Link>(catalog, graph, bus, node.bus);
        QAction* action = menu.addAction(withoutMnemonic(toQt(name)));
        action->setCheckable(true);
        action->setChecked(isLinked);
        action->setEnabled(refusal.isEmpty());
        if (!refusal.isEmpty()) action->setToolTip(plainToolTip(refusal));
        QObject::connect(action, &QAction::triggered, &menu,
                         [&workspace, bus, other = node.bus] { toggleLink<Link>(workspace.document, bus, other); });
    }
    if (std::is_same_v<Link, Send> && canHold<Send>(bus)) {
        menu.addSeparator();
        menu.addAction(QObject::tr("A new reverb bus"), &menu, [&workspace, bus] { sendToNewReverb(workspace, bus); });
    }
    if (menu.isEmpty()) menu.addAction(QObject::tr("There is no other bus"))->setEnabled(false);
}

template void addLinkChoices<Send>(QMenu&, Workspace&, BusId);
template void addLinkChoices<Duck>(QMenu&, Workspace&, BusId);

void addEffectChoices(QMenu& menu, Workspace& workspace, BusId bus) {
    for (const EffectSwitch& effect : effectSwitches()) {
        const Field<Bus>& field = fieldOf<Bus>(effect.key);
        QAction* action = menu.addAction(
            effect.label, &menu, [&workspace, &effect, bus](bool isOn) { workspace.effects.setOn(bus, effect, isOn); });
        action->setCheckable(true);
        action->setChecked(field.get(workspace.catalog().buses[bus]) != Value());
    }
    if (!canHold<Send>(bus)) return;
    menu.addSeparator();
    addLinkChoices<Send>(*menu.addMenu(QObject::tr("Send to")), workspace, bus);
    addLinkChoices<Duck>(*menu.addMenu(QObject::tr("Duck under")), workspace, bus);
}

QString effectsInShort(const Bus& bus) {
    QStringList words;
    for (const EffectSwitch& effect : effectSwitches())
        if (fieldOf<Bus>(effect.key).get(bus) != Value()) words += effect.shortLabel;
    if (!bus.sends.empty()) words += QObject::tr("Send");
    if (!bus.duckedBy.empty()) words += QObject::tr("Duck");
    return words.join(' ');
}

QStringList effectsInFull(const Bus& bus) {
    QStringList lines;
    for (const EffectSwitch& effect : effectSwitches())
        if (const Field<Bus>& field = fieldOf<Bus>(effect.key); field.get(bus) != Value())
            lines += effect.label + (": " + displayText(field, field.get(bus)));
    const FieldInfo& gain = fieldOf<Bus>("gain_db");
    for (const Send& send : bus.sends)
        lines += QObject::tr("Sends to %1: %2").arg(toQt(send.bus), displayText(gain, send.gainDb));
    for (const Duck& duck : bus.duckedBy)
        lines += QObject::tr("Ducks under %1: %2").arg(toQt(duck.bus), displayText(gain, duck.gainDb));
    return lines;
}

} // namespace cuestack
