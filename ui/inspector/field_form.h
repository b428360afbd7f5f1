#pragma once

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

    explicit FieldForm(Document& document);

    void addField(const FieldInfo& field, Read read, const Write& write);
    void showField(const char* key, bool isShown);
    void refresh();

    /// A row for each of a record's settings, acting on whichever records `ids` gives.
    template <class Record>
    void addFieldsOf(const std::function<std::vector<typename Record::Id>()>& ids) {
        for (const Field<Record>& field : fieldsOf<Record>()) {
            if (field.type == FieldType::Text) continue;
            addField(
                field, [this, &field, ids] { return commonValue(tableOf<Record>(document_.catalog()), ids(), field); },
                [this, &field, ids](const Entry& entry, Gesture gesture) {
                    editField(document_, ids(), field, entry, gesture);
                });
        }
    }

private:
    struct Row {
        FieldEditor* editor;
        QFormLayout* form;
        Read read;
    };

    template <class Record>
    static std::optional<Value> commonValue(const RecordTable<Record>& records,
                                            const std::vector<typename Record::Id>& ids, const Field<Record>& field) {
        if (ids.empty()) return std::nullopt;
        Value first = field.get(records[ids.front()]);
        for (const auto id : ids)
            if (field.get(records[id]) != first) return std::nullopt;
        return first;
    }

    QFormLayout* formFor(const QString& group);

    Document& document_;
    QVBoxLayout* layout_;
    std::map<QString, QFormLayout*> forms_;
    std::vector<Row> rows_;
};

inline constexpr int inspectorMargin = 12;

} // namespace cuestack
