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

    void addField(const FieldInfo& field, Read read, const Write& write);
    /// For a form with few enough settings to show them all. Call it before adding any.
    void startGroupsOpen() { groupsStartOpen_ = true; }
    void showField(const char* key, bool isShown);
    /// Among the groups of settings, of which the common ones are the first.
    void insertGroup(int place, QWidget* group);
    void refresh();

    /// A row for each of a record's settings, acting on whichever records `ids` gives.
    template <class Record>
    void addFieldsOf(const std::function<std::vector<typename Record::Id>()>& ids) {
        readCommon_ = [this, ids] { common_ = commonValues(tableOf<Record>(document_.catalog()), ids()); };
        for (const Field<Record>& field : fieldsOf<Record>()) {
            if (std::is_same_v<Record, Bank> && field.type == FieldType::Text) continue; // Its file is not typed.
            addField(
                field, [this, place = &field - fieldsOf<Record>().data()] { return common_[place]; },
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

    /// For each field, the value that all the records share. One pass in the order of ids, which is memory's order too.
    template <class Record>
    static std::vector<std::optional<Value>> commonValues(const RecordTable<Record>& records,
                                                          std::vector<typename Record::Id> ids) {
        const Fields<Record> fields = fieldsOf<Record>();
        std::vector<std::optional<Value>> values(fields.size());
        std::ranges::sort(ids);
        for (const auto id : ids)
            for (std::size_t place = 0; place < fields.size(); ++place) {
                if (id == ids.front())
                    values[place] = fields[place].get(records[id]);
                else if (values[place] && fields[place].get(records[id]) != *values[place])
                    values[place].reset();
            }
        return values;
    }

    QFormLayout* formFor(const QString& group);

    Document& document_;
    int captionDigits_;
    bool groupsStartOpen_ = false;
    QVBoxLayout* layout_;
    std::map<QString, QFormLayout*> forms_;
    std::vector<Row> rows_;
    std::function<void()> readCommon_;
    std::vector<std::optional<Value>> common_;
};

inline constexpr int inspectorMargin = 12;

} // namespace cuestack
