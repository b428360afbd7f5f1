#include "ui/log/remedy_bar.h"

#include "ui/widgets/controls.h"

#include <QGridLayout>

namespace cuestack {

RemedyBar::RemedyBar(Adviser& adviser, const Document& document) {
    constexpr int mostShown = 2;
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(10, 0, 8, 4);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(0, 1);
    for (int row = 0; row < mostShown; ++row) {
        QLabel* text = makeLabel({}, "dim");
        text->setObjectName(QString("remedy%1").arg(row + 1));
        text->setWordWrap(true);
        text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        QToolButton* apply = makeTextButton(tr("Apply"), tr("Makes this change, as one undo step"),
                                            [&adviser, row] { adviser.apply(row); });
        apply->setAccessibleName(tr("Apply change %1").arg(row + 1));
        grid->addWidget(text, row, 0);
        grid->addWidget(apply, row, 1);
        connect(&adviser, &Adviser::changed, this, [&adviser, &document, text, apply, row] {
            const Remedy* remedy = row < std::ssize(adviser.remedies()) ? &adviser.remedies()[row] : nullptr;
            text->setText(remedy     ? changesText(*remedy, document.catalog()) + ": " + costText(*remedy) + '.'
                          : row == 0 ? adviser.lack()
                                     : QString());
            text->setVisible(!text->text().isEmpty());
            apply->setVisible(remedy != nullptr);
        });
    }
    connect(&adviser, &Adviser::changed, this,
            [this, &adviser] { setVisible(!adviser.remedies().empty() || !adviser.lack().isEmpty()); });
    hide();
}

} // namespace cuestack
