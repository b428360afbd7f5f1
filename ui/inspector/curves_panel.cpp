#include "ui/inspector/curves_panel.h"

#include "models/base/qt_text.h"
#include "models/edits/record_edits.h"
#include "models/edits/subjects.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/field_form.h"
#include "ui/widgets/flush_layout.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/row_view.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QMenu>
#include <QStackedWidget>

namespace cuestack {

CurvesPanel::CurvesPanel(Workspace& workspace)
    : workspace_(workspace), heading_(makeLabel({}, "heading")), list_(new QListWidget),
      plot_(new CurvePlot(workspace)), forms_(new QStackedWidget) {
    formFor_[&falloffFields()] = makePointForm(falloffFields());
    for (std::size_t target = 0; target < choicesOf(CurveTarget{}).size(); ++target) {
        const PointFields& fields = pointFieldsOf(static_cast<CurveTarget>(target));
        formFor_[&fields] = makePointForm(fields);
    }
    copy_ = makeTextButton(tr("Copy to selection"), tr("Gives this curve to every selected cue"), [this] {
        workspace_.document.edit(tr("Copy curve"),
                                 [&](Catalog& draft) { copyCurve(draft, *chosen(), workspace_.selection.cues()); });
    });
    forms_->setFixedWidth(fontMetrics().horizontalAdvance('0') * 26);
    auto* side = new QVBoxLayout;
    side->setContentsMargins(0, 8, 0, 8);
    side->addWidget(forms_, 1);
    side->addWidget(copy_, 0, Qt::AlignHCenter);
    auto* layout = makeFlush<QHBoxLayout>(this);
    layout->addWidget(makeList());
    layout->addWidget(plot_, 1);
    layout->addLayout(side);

    connect(list_, &QListWidget::currentRowChanged, this, &CurvesPanel::showChosen);
    connect(plot_, &CurvePlot::chosenChanged, this, &CurvesPanel::showChosen);
    connect(&workspace.selection, &Selection::changed, this, &CurvesPanel::refresh);
    connect(&workspace.document, &Document::changed, this, &CurvesPanel::refresh);
    connect(&workspace.document, &Document::aboutToReset, this, [this] {
        owner_ = {};
        refresh();
    });
    refresh();
}

QWidget* CurvesPanel::makeList() {
    list_->setAccessibleName(tr("Curve list"));
    list_->setItemDelegate(new RowDelegate(list_));
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    heading_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    add_ = makeIconButton("add", tr("Add a curve"), {});
    auto* menu = new QMenu(add_);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillAddMenu(*menu); });
    add_->setMenu(menu);
    add_->setPopupMode(QToolButton::InstantPopup);
    remove_ = makeIconButton("remove", tr("Remove this curve"), [this] {
        workspace_.document.edit(tr("Remove curve"), [&](Catalog& draft) { removeCurve(draft, *chosen()); });
    });

    list_->addAction(tr("Remove"), Qt::Key_Delete, remove_, &QToolButton::click)
        ->setShortcutContext(Qt::WidgetShortcut);

    auto* top = new QHBoxLayout;
    top->addWidget(heading_, 1);
    top->addWidget(add_);
    top->addWidget(remove_);
    auto* column = new QWidget;
    column->setFixedWidth(fontMetrics().horizontalAdvance('0') * 26);
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins(8, 4, 6, 4);
    layout->setSpacing(2);
    layout->addLayout(top);
    layout->addWidget(list_);
    return column;
}

FieldForm* CurvesPanel::makePointForm(const PointFields& fields) {
    auto* form = new FieldForm(workspace_.document, 8);
    for (const auto& [field, member] : {std::pair(&fields.x, &Point::x), std::pair(&fields.y, &Point::y)}) {
        const auto read = [this, member = member]() -> Value {
            return pointsOf(workspace_.catalog(), *chosen())[plot_->chosen()].*member;
        };
        form->addField(*field, read, [this, member = member](const Entry& entry, Gesture gesture) {
            const std::optional<CurveRef> curve = chosen();
            if (!curve) return;
            const auto change = [&](Catalog& draft) {
                enterPoint(draft, *curve, plot_->chosen(), member, entry, gesture == Gesture::None);
            };
            workspace_.document.edit(tr("Move point"), change, gesture);
        });
    }
    forms_->addWidget(form);
    return form;
}

void CurvesPanel::fillAddMenu(QMenu& menu) {
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu.clear();
    const Catalog& catalog = workspace_.catalog();
    if (const CueId* cue = std::get_if<CueId>(&owner_))
        menu.addAction(tr("Falloff with distance"), this,
                       [this] { add([&](Catalog& draft) { return addFalloff(draft, std::get<CueId>(owner_)); }); })
            ->setEnabled(catalog.cues[*cue].falloff.empty());
    const auto addTargets = [&](const QString& title, std::optional<ParameterId> parameter) {
        QMenu* targets = menu.addMenu(title);
        for (const Choice& choice : choicesOf(CurveTarget{})) {
            const auto target = static_cast<CurveTarget>(targets->actions().size());
            targets->addAction(choice.label, this, [this, parameter, target] {
                add([&](Catalog& draft) {
                    return addCurve(draft, owner_,
                                    parameter ? *parameter : addRecord(draft, Parameter{.name = "parameter"}), target);
                });
            });
        }
    };
    catalog.parameters.forEach(
        [&](ParameterId id, const Parameter& parameter) { addTargets(withoutMnemonic(toQt(parameter.name)), id); });
    addTargets(tr("A new parameter"), std::nullopt);
}

void CurvesPanel::add(const std::function<CurveRef(Catalog&)>& make) {
    CurveRef added;
    if (owner_ == Subject() || !workspace_.document.edit(tr("Add curve"), [&](Catalog& draft) { added = make(draft); }))
        return;
    list_->setCurrentRow(static_cast<int>(std::ranges::find(curves_, added) - curves_.begin()));
    plot_->setFocus();
}

std::optional<CurveRef> CurvesPanel::chosen() const {
    const int row = list_->currentRow();
    return row >= 0 && row < std::ssize(curves_) ? std::optional(curves_[row]) : std::nullopt;
}

void CurvesPanel::refresh() {
    const Catalog& catalog = workspace_.catalog();
    const Subject& subject = workspace_.selection.subject();
    const Subject before = owner_;
    // It stays while a parameter is selected, so that its range can be set beside its curve.
    if (takesCurves(subject))
        owner_ = subject;
    else if (!std::holds_alternative<ParameterId>(subject) || !exists(catalog, owner_))
        owner_ = {};
    if (owner_ != before)
        for (NumberField* field : findChildren<NumberField*>()) field->dropTyping();
    curves_ = curveRefsOf(catalog, owner_);
    {
        const QSignalBlocker quiet(list_);
        const int row = list_->currentRow();
        while (list_->count() > std::ssize(curves_)) delete list_->item(list_->count() - 1);
        while (list_->count() < std::ssize(curves_)) (new QListWidgetItem(list_))->setSizeHint({0, rowHeight});
        for (int place = 0; place < list_->count(); ++place)
            list_->item(place)->setText(titleOf(catalog, curves_[place]));
        list_->setCurrentRow(std::min(std::max(row, 0), list_->count() - 1));
    }
    heading_->setText(nameOf(catalog, owner_));
    add_->setEnabled(owner_ != Subject());
    showChosen();
}

void CurvesPanel::showChosen() {
    const std::optional<CurveRef> curve = chosen();
    plot_->showCurve(curve, owner_ == Subject() ? tr("Select a cue or a bus to see its curves.")
                                                : tr("No curves. Add one with +, to make gain, pan, pitch or a "
                                                     "low-pass follow a parameter or the distance."));
    remove_->setEnabled(curve.has_value());
    forms_->setVisible(curve.has_value());
    copy_->setVisible(curve && std::holds_alternative<CueId>(owner_) && workspace_.selection.cues().size() > 1);
    if (!curve) return;
    FieldForm* form = formFor_.at(&pointFieldsOf(workspace_.catalog(), *curve));
    forms_->setCurrentWidget(form);
    form->refresh();
}

} // namespace cuestack
