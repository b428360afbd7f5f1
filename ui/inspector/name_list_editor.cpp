#include "ui/inspector/name_list_editor.h"

#include "models/base/qt_text.h"
#include "models/edits/name_edits.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/cue_completer.h"
#include "ui/widgets/field_form.h"
#include "ui/widgets/flush_layout.h"

#include <QGridLayout>
#include <QLineEdit>

namespace cuestack {

NameListEditor::NameListEditor(Workspace& workspace, const ListInfo& list, const KindInfo* target)
    : workspace_(workspace), noun_(list.noun), layout_(new QVBoxLayout(this)), typed_(new QLineEdit) {
    typed_->setPlaceholderText(target ? tr("Add %1 by name").arg(toQt(withArticle(target->noun)))
                                      : tr("Add another name"));
    describeControl(typed_, tr("New %1").arg(noun_), list.help);
    if (target == &kindOf<Cue>) completeCueNames(typed_, workspace.document);
    connect(typed_, &QLineEdit::returnPressed, this, [this] {
        const auto change = [this](Catalog& draft) { add(draft, typed_->text()); };
        if (!typed_->text().isEmpty() && workspace_.document.edit(tr("Add %1").arg(noun_), change)) typed_->clear();
    });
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
        const auto removeRow = [this, row] {
            workspace_.document.edit(tr("Remove %1").arg(noun_), [&](Catalog& draft) { remove(draft, row); });
        };
        grid->addWidget(makeIconButton("close", tr("Remove the %1 %2").arg(noun_, name->text()), removeRow), row, 1);
    }
    grid->setColumnStretch(0, 1);
    layout_->insertWidget(0, rows_);
}

AliasEditor::AliasEditor(Workspace& workspace) : NameListEditor(workspace, aliasListOf<Cue>, nullptr) {}

void AliasEditor::add(Catalog& draft, const QString& typed) {
    addAlias(draft, workspace().selection.subject(), typed);
}

void AliasEditor::remove(Catalog& draft, std::size_t index) {
    removeAlias(draft, workspace().document.names(), workspace().selection.subject(), index);
}

} // namespace cuestack
