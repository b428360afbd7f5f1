#include "ui/inspector/curves_panel.h"

#include "models/base/qt_text.h"
#include "models/edits/record_edits.h"
#include "models/edits/subjects.h"
#include "models/workspace/descriptions.h"
#include "ui/inspector/falloff_chooser.h"
#include "ui/inspector/provenance_note.h"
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
      plot_(new CurvePlot(workspace, std::bind_front(&CurvesPanel::editChosen, this))), forms_(new QStackedWidget),
      falloff_(new FalloffChooser(workspace)), source_(new ProvenanceNote(workspace)), users_(makeLabel({}, "dim")) {
    formFor_[&falloffFields()] = makePointForm(falloffFields());
    for (std::size_t target = 0; target < choicesOf(CurveTarget{}).size(); ++target) {
        const PointFields& fields = pointFieldsOf(static_cast<CurveTarget>(target));
        formFor_[&fields] = makePointForm(fields);
    }
    shape_ = makeShapeForm();
    copy_ =
        makeTextButton(tr("Copy to selection"), tr("Gives this curve to every selected cue, as any edit of it does"),
                       [this] { editChosen(tr("Copy curve"), [](Catalog&, const CurveRef&) {}); });
    users_->setObjectName("falloffUsers");
    users_->setWordWrap(true);
    for (QWidget* row : std::initializer_list<QWidget*>{falloff_, users_})
        row->setContentsMargins(inspectorMargin, 0, inspectorMargin, 4);
    for (QWidget* row : std::initializer_list<QWidget*>{forms_, shape_, falloff_, users_})
        row->setFixedWidth(fontMetrics().horizontalAdvance('0') * 28);
    auto* side = new QVBoxLayout;
    side->setContentsMargins(0, 8, 0, 8);
    for (QWidget* row : std::initializer_list<QWidget*>{forms_, shape_, falloff_, users_}) side->addWidget(row);
    side->addStretch(1);
    side->addWidget(copy_, 0, Qt::AlignHCenter);
    auto* middle = new QVBoxLayout;
    middle->addWidget(plot_, 1);
    middle->addWidget(source_);
    source_->setContentsMargins(0, 4, 8, 0);
    auto* layout = makeFlush<QHBoxLayout>(this);
    layout->addWidget(makeList());
    layout->addLayout(middle, 1);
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
        workspace_.document.edit(tr("Remove curve"), [&](Catalog& draft) { selected().remove(draft, *chosen()); });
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
            const auto change = [&](Catalog& draft, const CurveRef& curve) {
                enterPoint(draft, curve, plot_->chosen(), member, entry, gesture == Gesture::None);
            };
            editChosen(tr("Move point"), change, gesture);
        });
    }
    forms_->addWidget(form);
    return form;
}

FieldForm* CurvesPanel::makeShapeForm() {
    auto* form = new FieldForm(workspace_.document, 8);
    for (const char* key : {"shape", "bend"}) {
        const Field<Curve>& field = fieldOf<Curve>(key);
        const auto shown = [this]() -> const Curve& { return *curveAt(workspace_.catalog(), *chosen()); };
        form->onRefresh([form, key, shown] { form->showField(key, applies(key, shown())); });
        form->addField(
            field, [&field, shown] { return field.get(shown()); },
            [this, &field](const Entry& entry, Gesture gesture) {
                const auto change = [&](Catalog& draft, const CurveRef& curve) {
                    if (curve.index) setCurveField(draft, curve, field, entry);
                };
                editChosen(tr("Set %1").arg(field.label), change, gesture);
            });
    }
    return form;
}

void CurvesPanel::fillAddMenu(QMenu& menu) {
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu.clear();
    const Catalog& catalog = workspace_.catalog();
    const auto giveFalloff = [this](Catalog& draft) {
        selected().useOwnFalloff(draft);
        return 0;
    };
    if (!std::holds_alternative<BusId>(owner_.record))
        menu.addAction(tr("Falloff with distance"), this, [this, giveFalloff] { add(giveFalloff); })
            ->setEnabled(curves_.empty() || curves_.front().index);
    if (std::holds_alternative<FalloffId>(owner_.record)) return;
    const auto addTargets = [&](const QString& title, std::optional<ParameterId> parameter) {
        QMenu* targets = menu.addMenu(title);
        for (const Choice& choice : choicesOf(CurveTarget{})) {
            const auto target = static_cast<CurveTarget>(targets->actions().size());
            targets->addAction(choice.label, this, [this, parameter, target] {
                add([&](Catalog& draft) {
                    return selected().add(
                        draft, parameter ? *parameter : addRecord(draft, Parameter{.name = "parameter"}), target);
                });
            });
        }
    };
    catalog.parameters.forEach(
        [&](ParameterId id, const Parameter& parameter) { addTargets(withoutMnemonic(toQt(parameter.name)), id); });
    addTargets(tr("A new parameter"), std::nullopt);
}

SelectedCurves CurvesPanel::selected() const {
    const Selection& selection = workspace_.selection;
    return {ancestryOf(workspace_.document), owner_,
            selection.isSeveral() ? selection.settings() : std::vector{owner_}};
}

bool CurvesPanel::editChosen(const QString& undoText, const SelectedCurves::Change& change, Gesture gesture) {
    const std::optional<CurveRef> curve = chosen();
    const auto changeAll = [&](Catalog& draft) { selected().change(draft, *curve, change); };
    return curve && workspace_.document.edit(undoText, changeAll, gesture);
}

void CurvesPanel::add(const std::function<std::size_t(Catalog&)>& make) {
    std::size_t row = 0;
    if (owner_ == SettingsRef() ||
        !workspace_.document.edit(tr("Add curve"), [&](Catalog& draft) { row = make(draft); }))
        return;
    list_->setCurrentRow(static_cast<int>(row));
    plot_->setFocus();
}

std::optional<CurveRef> CurvesPanel::chosen() const {
    const int row = list_->currentRow();
    return row >= 0 && row < std::ssize(curves_) ? std::optional(curves_[row]) : std::nullopt;
}

void CurvesPanel::refresh() {
    const Catalog& catalog = workspace_.catalog();
    const Subject& subject = workspace_.selection.subject();
    const SettingsRef before = owner_;
    // It stays while a parameter is selected, so that its range can be set beside its curve.
    if (takesCurves(subject))
        owner_ = workspace_.selection.currentSettings();
    else if (!std::holds_alternative<ParameterId>(subject) || !exists(catalog, owner_.record) ||
             (!owner_.path.empty() && !settingsAt(catalog, owner_)))
        owner_ = {};
    if (owner_ != before)
        for (NumberField* field : findChildren<NumberField*>()) field->dropTyping();
    curves_ = SelectedCurves(ancestryOf(workspace_.document), owner_, {owner_}).shown();
    {
        const QSignalBlocker quiet(list_);
        const int row = list_->currentRow();
        while (list_->count() > std::ssize(curves_)) delete list_->item(list_->count() - 1);
        while (list_->count() < std::ssize(curves_)) (new QListWidgetItem(list_))->setSizeHint({0, rowHeight});
        for (int place = 0; place < list_->count(); ++place)
            list_->item(place)->setText(titleOf(catalog, curves_[place]));
        list_->setCurrentRow(std::min(std::max(row, 0), list_->count() - 1));
    }
    const bool isSubject = subject == owner_.record && takesCurves(subject);
    heading_->setText(isSubject ? headingOfSelection(workspace_) : nameOf(catalog, owner_.record));
    add_->setEnabled(owner_ != SettingsRef() && (curves_.empty() || !std::holds_alternative<FalloffId>(owner_.record)));
    showChosen();
}

void CurvesPanel::showSource(const std::optional<CurveRef>& curve) {
    const Selection& selection = workspace_.selection;
    const bool inherits = owner_ == selection.currentSettings() && settingsAt(workspace_.catalog(), owner_);
    const char* key = curve ? curve->key() : "curves";
    Provenance provenance;
    falloff_->setVisible(inherits && curve && !curve->index);
    // A large selection is not looked through for a cue that has no folder and no curve.
    if (inherits && (curve || ancestryOf(workspace_.document).inheritedBy(owner_))) {
        const SelectedSettings settings(ancestryOf(workspace_.document), selection.settings());
        provenance = settings.provenanceOf(key);
        falloff_->showInherited(provenance.state == Provenance::State::Inherited);
        if (!falloff_->isHidden()) falloff_->showValue(settings.commonFalloff());
    }
    source_->setVisible(!provenance.lines.empty());
    if (!provenance.lines.empty()) source_->showProvenance(key, capitalised(key), provenance);
    users_->setVisible(curve && curve->isNamedFalloff());
    if (!users_->isHidden())
        users_->setText(describeFalloffUse(workspace_.catalog(), std::get<FalloffId>(curve->owner.record)));
}

void CurvesPanel::showChosen() {
    const std::optional<CurveRef> curve = chosen();
    plot_->showCurve(curve, owner_,
                     owner_ == SettingsRef() ? tr("Select a cue, a folder or a bus to see its curves.")
                                             : tr("No curves. Add one with +, to make gain, pan, pitch or a "
                                                  "low-pass follow a parameter or the distance."));
    remove_->setEnabled(curve && !std::holds_alternative<FalloffId>(owner_.record));
    forms_->setVisible(curve.has_value());
    shape_->setVisible(curve && curve->index);
    copy_->setVisible(curve && workspace_.selection.isSeveral());
    showSource(curve);
    if (!curve) return;
    if (curve->index) shape_->refresh();
    FieldForm* form = formFor_.at(&pointFieldsOf(workspace_.catalog(), *curve));
    forms_->setCurrentWidget(form);
    form->refresh();
}

} // namespace cuestack
