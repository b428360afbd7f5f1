#include "ui/shell/commands.h"

#include "models/edits/subjects.h"

#include <QApplication>
#include <QLineEdit>
#include <QMenu>
#include <QPointer>
#include <QSettings>

namespace cuestack {

Commands::Commands(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace.selection, &Selection::changed, this, &Commands::refresh);
    connect(&workspace.document, &Document::reset, this, &Commands::refresh);
}

void Commands::commitField() {
    // Every field commits when it loses the focus.
    if (const QPointer line = qobject_cast<QLineEdit*>(QApplication::focusWidget()); line && line->isModified()) {
        line->clearFocus();
        if (line && line->isVisible()) line->setFocus();
    }
}

QAction* Commands::add(QMenu* menu, const Description& description, const std::function<void()>& run) {
    QAction* action = menu->addAction(description.text, description.keys);
    action->setAutoRepeat(false);
    connect(action, &QAction::triggered, this, &Commands::commitField);
    if (run) connect(action, &QAction::triggered, this, run);
    keep(action, description.name, description.needs);
    return action;
}

QAction* Commands::addSwitch(QMenu* menu, const Description& description, bool startsOn,
                             const std::function<void(bool)>& apply) {
    const QString key = QString("switches/") + description.name;
    QAction* action = add(menu, description, {});
    action->setCheckable(true);
    action->setChecked(QSettings().value(key, startsOn).toBool());
    apply(action->isChecked());
    connect(action, &QAction::toggled, this, [key, apply](bool isOn) {
        QSettings().setValue(key, isOn);
        apply(isOn);
    });
    return action;
}

void Commands::keep(QAction* action, const char* name, Needs needs) {
    action->setObjectName(name);
    action->setEnabled(isMet(needs));
    byName_[name] = {action, needs};
}

QList<QAction*> Commands::pick(const QStringList& names) {
    QList<QAction*> actions;
    for (const QString& name : names) {
        actions += name == "-" ? new QAction(this) : (*this)[name];
        if (name == "-") actions.back()->setSeparator(true);
    }
    return actions;
}

bool Commands::isMet(Needs needs) const {
    const Subject& subject = workspace_.selection.subject();
    switch (needs) {
    case Needs::Project: return workspace_.document.isOpen();
    case Needs::Cues: return !workspace_.selection.cues().empty();
    case Needs::Subject: return !isPermanent(subject);
    case Needs::Ranked: return isRanked(subject);
    case Needs::Nothing: break;
    }
    return true;
}

void Commands::refresh() {
    for (const auto& [name, command] : byName_) command.action->setEnabled(isMet(command.needs));
}

} // namespace cuestack
