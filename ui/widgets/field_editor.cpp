#include "ui/widgets/field_editor.h"

#include "models/base/qt_text.h"
#include "models/edits/bus_edits.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/cue_completer.h"
#include "ui/widgets/number_field.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGraphicsOpacityEffect>
#include <QHBoxLayout>
#include <QLineEdit>

namespace cuestack {
namespace {

template <class Control>
Control* fillWith(FieldEditor* editor, const FieldInfo& field) {
    auto* control = new Control;
    describeControl(control, field.label, field.help);
    auto* layout = new QHBoxLayout(editor);
    layout->setContentsMargins({});
    layout->addWidget(control);
    editor->setFocusProxy(control);
    editor->setMinimumHeight(rowHeight);
    return control;
}

class FlagEditor final : public FieldEditor {
public:
    explicit FlagEditor(const FieldInfo& field) : box_(fillWith<QCheckBox>(this, field)) {
        connect(box_, &QCheckBox::clicked, this, [this] {
            const bool wanted = shown_ != Value(true);
            showValue(shown_);
            emit entered({wanted}, Gesture::None);
        });
    }

    void showValue(const std::optional<Value>& value) override {
        shown_ = value;
        box_->setCheckState(!value ? Qt::PartiallyChecked : (*value == Value(true) ? Qt::Checked : Qt::Unchecked));
    }

private:
    QCheckBox* box_;
    std::optional<Value> shown_;
};

class ChoiceEditor final : public FieldEditor {
public:
    ChoiceEditor(const FieldInfo& field, const Document& document)
        : field_(field), document_(document), list_(fillWith<QComboBox>(this, field)) {
        list_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        list_->setPlaceholderText(mixedDash);
        connect(list_, &QComboBox::activated, this, [this](int row) {
            const Value chosen = choices_[row];
            showValue(shown_);
            emit entered({chosen}, Gesture::None);
        });
    }

    void showValue(const std::optional<Value>& value) override {
        shown_ = value;
        std::vector<Value> choices = choicesOf(field_, document_.catalog());
        if (value && std::ranges::find(choices, *value) == choices.end()) choices.push_back(*value);

        if (choices != choices_) {
            choices_ = choices;
            list_->clear();
            for (const Value& choice : choices) list_->addItem(displayText(field_, choice));
        }
        list_->setCurrentIndex(value ? static_cast<int>(std::ranges::find(choices, *value) - choices.begin()) : -1);
    }

private:
    const FieldInfo& field_;
    const Document& document_;
    QComboBox* list_;
    std::vector<Value> choices_;
    std::optional<Value> shown_;
};

class TextEditor final : public FieldEditor {
public:
    TextEditor(const FieldInfo& field, const Document& document)
        : field_(field), line_(fillWith<QLineEdit>(this, field)) {
        line_->setPlaceholderText(field.unsetLabel);
        if (field.target) completeCueNames(line_, document);
        connect(line_, &QLineEdit::editingFinished, this, [this] {
            if (!line_->isModified()) return;
            const QString typed = line_->text();
            showValue(shown_);
            emit entered(parseEntry(field_, typed), Gesture::None);
        });
    }

    void showValue(const std::optional<Value>& value) override {
        shown_ = value;
        line_->setText(value ? exactText(field_, *value) : mixedDash);
        line_->setCursorPosition(0);
    }

private:
    const FieldInfo& field_;
    QLineEdit* line_;
    std::optional<Value> shown_;
};

NumberField* makeNumberField(const FieldInfo& field, Document& document) {
    auto* number = new NumberField(field);
    QObject::connect(number, &NumberField::refused, &document, &Document::refused);
    return number;
}

/// The setting that an effect is on with, and a box that switches it.
class EffectEditor final : public FieldEditor {
public:
    EffectEditor(const FieldInfo& field, Document& document)
        : box_(fillWith<QCheckBox>(this, field)), number_(makeNumberField(field, document)) {
        describeControl(box_, tr("%1 on").arg(field.label), tr("Switches the effect on or off"));
        box_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        layout()->setSpacing(4);
        layout()->addWidget(number_);
        connect(number_, &FieldEditor::entered, this, &FieldEditor::entered);
        connect(box_, &QCheckBox::clicked, this, [this](bool isOn) {
            box_->setChecked(!isOn);
            emit switched(isOn);
        });
    }

    void showValue(const std::optional<Value>& value) override {
        box_->setChecked(value != Value());
        number_->showValue(value);
    }

private:
    QCheckBox* box_;
    NumberField* number_;
};

} // namespace

void FieldEditor::showInherited(bool isInherited) {
    if (isInherited == this->isInherited()) return;
    auto* dimming = isInherited ? new QGraphicsOpacityEffect(this) : nullptr;
    if (dimming) dimming->setOpacity(0.7);
    setGraphicsEffect(dimming);
    QWidget* control = focusProxy() ? focusProxy() : this;
    QFont slanted = control->font();
    slanted.setItalic(isInherited);
    control->setFont(slanted);
}

FieldEditor* makeFieldEditor(const FieldInfo& field, Document& document) {
    FieldEditor* editor = nullptr;
    if (field.type == FieldType::Flag && !field.unsetLabel) {
        editor = new FlagEditor(field);
    } else if (field.type == FieldType::Flag || field.type == FieldType::Choice || picksRecord(field)) {
        editor = new ChoiceEditor(field, document);
    } else if (field.type == FieldType::Text || field.target) {
        editor = new TextEditor(field, document);
    } else if (switchesEffect(field)) {
        editor = new EffectEditor(field, document);
    } else {
        editor = makeNumberField(field, document);
    }
    editor->setObjectName(field.key);
    return editor;
}

} // namespace cuestack
