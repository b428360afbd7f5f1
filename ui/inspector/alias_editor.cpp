#include "ui/inspector/alias_editor.h"

#include "engine/catalog/text.h"
#include "models/qt_text.h"
#include "ui/inspector/field_form.h"
#include "ui/widgets/controls.h"

#include <QGridLayout>
#include <QLineEdit>

namespace cuestack {

AliasEditor::AliasEditor(Workspace& workspace)
    : workspace_(workspace), layout_(new QVBoxLayout(this)), typed_(new QLineEdit) {
    typed_->setPlaceholderText(tr("Add another name"));
    describeControl(typed_, tr("New alias"), tr("Another name that finds this cue. A rename keeps the old name here."));
    connect(typed_, &QLineEdit::returnPressed, this, &AliasEditor::addTyped);
    layout_->setContentsMargins(inspectorMargin, 2, inspectorMargin, 10);
    layout_->addWidget(typed_);
}

void AliasEditor::showAliases(const std::vector<std::string>& aliases) {
    if (std::exchange(shown_, aliases) == aliases) return;
    if (rows_) {
        rows_->hide();
        rows_->deleteLater();
    }
    rows_ = new QWidget;
    auto* grid = new QGridLayout(rows_);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    for (const std::string& alias : aliases) {
        const int row = grid->rowCount();
        QLabel* name = makeLabel(toQt(alias));
        name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        grid->addWidget(name, row, 0);
        grid->addWidget(makeIconButton("close", tr("Remove the alias %1").arg(toQt(alias)),
                                       [this, alias] {
                                           change(tr("Remove alias"),
                                                  [&](Cue& cue) { std::erase(cue.aliases, alias); });
                                       }),
                        row, 1);
    }
    grid->setColumnStretch(0, 1);
    layout_->insertWidget(0, rows_);
}

bool AliasEditor::change(const QString& undoText, const std::function<void(Cue&)>& change) {
    const std::optional<CueId> cue = workspace_.selection.currentCue();
    return cue && workspace_.document.edit(undoText, [&](Catalog& draft) { draft.cues.update(*cue, change); });
}

void AliasEditor::addTyped() {
    const bool isAdded = change(tr("Add alias"), [&](Cue& cue) {
        const std::string alias = checkedName(typed_->text());
        const auto isSame = [&](const std::string& name) { return sameName(name, alias); };
        if (isSame(cue.name) || std::ranges::any_of(cue.aliases, isSame))
            throw EditRefused(tr("This cue already answers to %1.").arg(toQt(alias)));
        cue.aliases.push_back(alias);
    });
    if (isAdded) typed_->clear();
}

} // namespace cuestack
