#pragma once

#include "models/workspace/part_trail.h"

class QAction;
class QMenu;
class QWidget;

namespace cuestack {

/// The commands on parts, for the window's menu and the view's own. They enable themselves.
class PartActions final : public QObject {
    Q_OBJECT

public:
    /// The menus and dialogs belong to `panel`.
    PartActions(ShownParts& shown, PartTrail& trail, QWidget* panel);

    /// With separators.
    QList<QAction*> all() const { return all_; }
    /// Those on the selected rows.
    QList<QAction*> onRows() const { return onRows_; }
    QAction* makeOneCue() const { return makeOneCue_; }
    QMenu* addMenu() const { return add_; }
    QMenu* modeMenu() const { return mode_; }
    QMenu* parameterMenu() const { return parameter_; }

signals:
    /// A command has run, whose result the parts view shows.
    void used();

private:
    using Condition = std::function<bool()>;

    QAction* make(const QString& text, const Condition& isAvailable, const std::function<void()>& run,
                  const QKeySequence& keys = {});
    QMenu* makeMenu(const QString& title, const Condition& isAvailable);
    QAction* separator();
    void fillAddMenu();
    void fillModeMenu();
    void fillParameterMenu();
    QList<QAction*> makeRowCommands();
    /// The open holder's parts, or what its clips would become.
    std::vector<Cue> partsOrClips() const;
    const ShownParts::Row* onlyRow() const;
    void refresh();

    ShownParts& shown_;
    PartTrail& trail_;
    Workspace& workspace_;
    QWidget* panel_;
    std::vector<std::pair<QAction*, Condition>> conditions_;
    QList<QAction*> all_;
    QList<QAction*> onRows_;
    QAction* makeOneCue_ = nullptr;
    QMenu* add_ = nullptr;
    QMenu* mode_ = nullptr;
    QMenu* parameter_ = nullptr;
};

} // namespace cuestack
