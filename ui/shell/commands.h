#pragma once

#include "models/workspace/workspace.h"

#include <QKeySequence>

class QAction;
class QMenu;

namespace cuestack {

/// The window's commands by name, each enabled while it has something to act on.
class Commands final : public QObject {
public:
    enum class Needs { Nothing, Project, Cues, Subject, Ranked };

    struct Description {
        const char* name;
        QString text;
        Needs needs = Needs::Project;
        QKeySequence keys;
    };

    explicit Commands(Workspace& workspace);

    /// Enters what is half typed in the field that has the focus. Every command does this first.
    static void commitField();

    QAction* add(QMenu* menu, const Description& description, const std::function<void()>& run);
    /// A switch that is remembered between runs. `apply` is called now, and on each change.
    QAction* addSwitch(QMenu* menu, const Description& description, bool startsOn,
                       const std::function<void(bool)>& apply);
    /// For a command that a panel or a submenu brings.
    void keep(QAction* action, const char* name, Needs needs);

    QAction* operator[](const QString& name) const { return byName_.at(name).action; }
    /// For a context menu. A "-" is a separator.
    QList<QAction*> pick(const QStringList& names);

private:
    struct Command {
        QAction* action;
        Needs needs;
    };

    bool isMet(Needs needs) const;
    void refresh();

    Workspace& workspace_;
    std::map<QString, Command> byName_;
};

} // namespace cuestack
