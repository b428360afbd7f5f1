#pragma once

#include "models/document/edit_field.h"
#include "models/edits/field_edits.h"
#include "ui/widgets/field_editor.h"

class QFormLayout;
class QToolButton;
class QVBoxLayout;

namespace cuestack {

/// A heading that folds its body away, and remembers that.
class FoldingGroup final : public QWidget {
public:
    FoldingGroup(const QString& title, QWidget* body, bool startsOpen);

    void showCount(std::size_t count);
    /// In brackets after the title, unless it is empty.
    void showNote(const QString& note);

private:
    QString title_;
    QToolButton* heading_;
};

/// Captioned editors for rows of a field table: the common settings, then a folding group for each of the rest.
class FieldForm final : public QWidget {
public:
    /// Nothing means that the records differ.
    using Read = std::function<std::optional<Value>()>;
    using Write = std::function<void(const Entry&, Gesture)>;

    /// Captions are as wide as this many digits.
    explicit FieldForm(Document& document, int captionDigits = 13);

    /// Leaves out a field that is not for the inspector.
    void addField(const FieldInfo& field, Read read, const Write& write);
    /// The same, with an editor that the caller has made and connected.
    void addEditor(const FieldInfo& field, FieldEditor* editor, Read read);
    /// A row across the form, below the field that was added last.
    void addBelowLast(QWidget* widget);
    /// For the groups that are added from here on, in a form with few enough settings to show them all.
    void startGroupsOpen(bool areOpen = true) { groupsStartOpen_ = areOpen; }
    void showField(const char* key, bool isShown);
    /// By its editor, or by what `addBelowLast` took. A group with no row to show hides at the next refresh.
    static void showRow(QWidget* widget, bool isShown);
    /// Null for the common settings.
    FoldingGroup* groupOf(const QString& title) const;
    /// Among the groups of settings, of which the common ones are the first.
    void insertGroup(int place, QWidget* group);
    /// In the row of the first field, which the form must have.
    void addBesideFirst(QWidget* widget);
    /// For what else the form shows. `refresh` calls these before it reads the fields.
    void onRefresh(std::function<void()> show) { refreshers_.push_back(std::move(show)); }
    void refresh();

private:
    struct Row {
        FieldEditor* editor;
        QFormLayout* form;
        Read read;
    };

    QFormLayout* formFor(const QString& group);

    Document& document_;
    int captionDigits_;
    bool groupsStartOpen_ = false;
    QVBoxLayout* layout_;
    std::map<QString, QFormLayout*> forms_;
    std::map<QString, FoldingGroup*> groups_;
    std::vector<Row> rows_;
    std::vector<std::function<void()>> refreshers_;
};

inline constexpr int inspectorMargin = 12;

} // namespace cuestack
