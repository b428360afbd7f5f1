#pragma once

#include "ui/inspector/provenance_note.h"
#include "ui/widgets/field_form.h"

#include <deque>

namespace cuestack {

/// Fills the form of the selected cues, part or folder. It shows what applies, and where each value comes from.
class SettingsForm final : public QObject {
public:
    /// The form owns it.
    SettingsForm(Workspace& workspace, FieldForm& form, const std::function<void()>& showCurves);

private:
    struct Row {
        FieldInfo look; ///< A setting has a row under each heading that it can have.
        const Field<Cue>* field = nullptr;
        FieldEditor* editor = nullptr;
        ProvenanceNote* note = nullptr;
    };
    struct ListGroup {
        const char* key;
        QString title;
        FoldingGroup* group;
        ProvenanceNote* note;
        /// Returns the count for the heading.
        std::function<std::size_t(const Cue& resolved)> show;
    };

    void addRow(const Field<Cue>& field, const FieldInfo& look, FieldEditor* editor);
    void addRowsOf(std::string_view group, const std::function<void()>& showCurves);
    void addList(const char* key, QWidget* editor, bool startsOpen, std::function<std::size_t(const Cue&)> show);
    void enter(const Field<Cue>& field, const Entry& entry, Gesture gesture);
    void showRows(const SelectedSettings& settings);
    void showLists(const SelectedSettings& settings);

    Workspace& workspace_;
    FieldForm& form_;
    std::deque<Row> rows_; ///< Their editors refer to their looks.
    std::vector<ListGroup> lists_;
    std::vector<std::optional<Value>> values_;
};

} // namespace cuestack
