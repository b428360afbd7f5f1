#include "ui/inspector/name_list_editor.h"

#include "models/base/qt_text.h"
#include "models/edits/cue_edits.h"
#include "models/edits/named_edits.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/cue_completer.h"
#include "ui/widgets/field_form.h"
#include "ui/widgets/flush_layout.h"

#include <QGridLayout>
#include <QLineEdit>

namespace cuestack {

NameListEditor::NameListEditor(Workspace& workspace, Kind kind)
    : workspace_(workspace), kind_(kind), layout_(new QVBoxLayout(this)), typed_(new QLineEdit) {
    if (kind == Kind::Aliases) {
        typed_->setPlaceholderText(tr("Add another name"));
        describeControl(typed_, tr("New alias"), tr("Another name that finds it. A rename keeps the old name here."));
    } else {
        typed_->setPlaceholderText(tr("Add a cue by name"));
        describeControl(typed_, tr("New layer"),
                        tr("A cue that starts and is stopped with this one, with its own settings."));
        completeCueNames(typed_, workspace.document);
    }
    connect(typed_, &QLineEdit::returnPressed, this, &NameListEditor::addTyped);
    connect(&workspace.selection, &Selection::changed, typed_, &QLineEdit::clear);
    layout_->setContentsMargins(inspectorMargin, 2, inspectorMargin, 10);
    layout_->addWidget(typed_);
}

void NameListEditor::showNames(const std::vector<std::string>& names) {
    if (std::exchange(shown_, names) == names) return;
    if (rows_) {
        rows_->hide();
        rows_->deleteLater();
    }
    rows_ = new QWidget;
    auto* grid = makeFlush<QGridLayout>(rows_);
    for (int row = 0; row < std::ssize(names); ++row) {
        QLabel* name = makeLabel(toQt(names[row]));
        name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        grid->addWidget(name, row, 0);
        const QString action = kind_ == Kind::Aliases ? tr("Remove the alias %1") : tr("Remove the layer %1");
        grid->addWidget(makeIconButton("close", action.arg(name->text()), [this, row] { remove(row); }), row, 1);
    }
    grid->setColumnStretch(0, 1);
    layout_->insertWidget(0, rows_);
}

void NameListEditor::remove(std::size_t index) {
    const Subject subject = workspace_.selection.subject();
    Document& document = workspace_.document;
    if (kind_ == Kind::Aliases)
        document.edit(tr("Remove alias"),
                      [&](Catalog& draft) { removeAlias(draft, document.names(), subject, index); });
    else if (const auto* id = std::get_if<CueId>(&subject))
        document.edit(tr("Remove layer"), [&](Catalog& draft) {
            draft.cues.update(*id, [&](Cue& cue) {
                if (index < cue.layers.size())
                    cue.layers.erase(cue.layers.begin() + static_cast<std::ptrdiff_t>(index));
            });
        });
}

void NameListEditor::addTyped() {
    if (typed_->text().isEmpty()) return;
    const Subject subject = workspace_.selection.subject();
    Document& document = workspace_.document;
    const auto add = [&](Catalog& draft) {
        if (kind_ == Kind::Aliases)
            addAlias(draft, subject, typed_->text());
        else if (const auto* id = std::get_if<CueId>(&subject))
            addLayer(draft, document.names(), *id, typed_->text());
    };
    if (document.edit(kind_ == Kind::Aliases ? tr("Add alias") : tr("Add layer"), add)) typed_->clear();
}

} // namespace cuestack
