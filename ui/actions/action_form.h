#pragma once

#include "models/actions/action_field.h"
#include "models/workspace/workspace.h"

#include <QWidget>

class QLabel;
class QMenu;

namespace cuestack {

class FieldForm;

/// The settings of one action of what is selected. Its menu adds those that are seldom needed.
class ActionForm final : public QWidget {
    Q_OBJECT

public:
    ActionForm(Workspace& workspace, std::size_t index);

    /// `count` is of all the actions in its list.
    void showAction(const CueAction& action, std::size_t count);
    /// Of the setting that says what it acts on.
    void focusSubject();

signals:
    /// It has gone to this place, or been copied there.
    void moved(std::size_t index);

private:
    void rebuild(ActionFields fields);
    void fillMenu(QMenu& menu);
    void editStep(const QString& undoText, const std::function<void(Json&)>& change, Gesture gesture = Gesture::None);
    bool editActions(const QString& undoText, const std::function<void(std::vector<CueAction>&)>& change,
                     Gesture gesture = Gesture::None);

    Workspace& workspace_;
    std::size_t index_;
    std::size_t count_ = 0;
    Json step_;
    std::shared_ptr<const ActionFields> fields_ = std::make_shared<ActionFields>(); ///< The form shares them.
    FieldForm* form_ = nullptr;
    QLabel* fault_;
};

} // namespace cuestack
