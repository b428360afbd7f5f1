#include "ui/space/stage_panel.h"

#include "engine/catalog/queries/parameter_values.h"
#include "models/base/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/field_form.h"
#include "ui/widgets/flush_layout.h"
#include "ui/widgets/number_field.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QScrollArea>

#include <deque>

namespace cuestack {
namespace {

constexpr int stageCaptionDigits = 11;

FieldInfo coordinateField(const char* key, const char* label, const char* help) {
    return {.key = key,
            .label = label,
            .help = help,
            .min = -maxMagnitude,
            .max = maxMagnitude,
            .defaultValue = 0.0,
            .dragSpan = 100};
}

} // namespace

StagePanel::StagePanel(Workspace& workspace)
    : workspace_(workspace), view_(new StageView(workspace)), title_(makeLabel({}, "heading")),
      why_(makeLabel({}, "warning")), parts_(makeLabel({}, "dim")),
      place_(new FieldForm(workspace.document, stageCaptionDigits)) {
    setFocusProxy(view_);
    auto* middle = new QHBoxLayout;
    middle->addWidget(view_, 1);
    middle->addWidget(makeSide());
    auto* layout = makeFlush<QVBoxLayout>(this);
    layout->addLayout(makeButtons());
    layout->addLayout(middle, 1);

    connect(view_, &StageView::chosenChanged, this, [this] {
        for (NumberField* field : findChildren<NumberField*>()) field->dropTyping();
        refresh();
    });
    connect(&workspace.audition, &Audition::parameterChanged, this, &StagePanel::refresh);
    connect(&workspace.stage, &Stage::changed, this, &StagePanel::refresh);
    connect(&workspace.audition, &Audition::ticked, this, &StagePanel::showParts);
    refresh();
}

void StagePanel::addSelected() {
    if (workspace_.selection.cues().empty())
        emit workspace_.document.refused(tr("Select the cues to put on the stage first, on the Cues tab."));
    else
        view_->addCues(workspace_.selection.cues());
    view_->setFocus();
}

QLayout* StagePanel::makeButtons() {
    Stage& stage = workspace_.stage;
    auto* isOn = new QCheckBox(tr("Sound on"));
    describeControl(isOn, isOn->text(),
                    tr("Plays the sounds on the stage as emitters: loops loop, and one-shots repeat"));
    connect(isOn, &QCheckBox::clicked, &stage, &Stage::setOn);
    connect(&stage, &Stage::changed, isOn, [isOn, &stage] { isOn->setChecked(stage.isOn()); });
    QToolButton* remove =
        makeTextButton(tr("Remove"), tr("Takes the chosen sound off the stage"), [this] { view_->removeChosen(); });
    remove->setEnabled(false);
    connect(view_, &StageView::chosenChanged, remove,
            [this, remove] { remove->setEnabled(view_->chosen().has_value()); });

    auto* row = new QHBoxLayout;
    row->setContentsMargins(10, 8, 10, 8);
    row->setSpacing(6);
    row->addWidget(
        makeTextButton(tr("Add selected"), tr("Puts the selected cues on the stage"), [this] { addSelected(); }));
    row->addWidget(remove);
    row->addWidget(makeTextButton(tr("Clear"), tr("Takes every sound off the stage"), [&stage] {
        while (!stage.sounds().empty()) stage.remove(stage.sounds().back().number);
    }));
    row->addWidget(makeTextButton(tr("Fit"), tr("Shows the listener and every sound"), [this] { view_->fit(); }));
    row->addSpacing(6);
    row->addWidget(isOn);
    row->addStretch();
    return row;
}

void StagePanel::addNumber(FieldForm& form, const FieldInfo& field, const std::function<Value()>& read,
                           const std::function<void(const Value&)>& write) {
    form.addField(field, read, [this, &field, read, write](const Entry& entry, Gesture /*gesture*/) {
        try {
            write(applied(field, entry, read()));
        } catch (const EditRefused& refusal) {
            emit workspace_.document.refused(refusal.what());
        }
    });
}

QWidget* StagePanel::makeSide() {
    static const std::array coordinates{
        std::pair(coordinateField("x", "X", "To the right."), &Position::x),
        std::pair(coordinateField("y", "Y", "Up the stage."), &Position::y),
        std::pair(coordinateField("z", "Z", "Above the stage. A 2D cue ignores it."), &Position::z)};
    for (const auto& [field, member] : coordinates)
        addNumber(
            *place_, field, [this, member = member] { return view_->chosenPosition().*member; },
            [this, member = member](const Value& value) {
                Position position = view_->chosenPosition();
                position.*member = std::get<double>(value);
                view_->moveChosen(position);
            });
    static const FieldInfo heading{.key = "heading",
                                   .label = "Heading",
                                   .help = "In degrees, clockwise from +y.",
                                   .type = FieldType::Integer,
                                   .min = -360,
                                   .max = 360,
                                   .defaultValue = 0.0};
    Stage& stage = workspace_.stage;
    addNumber(
        *place_, heading, [&stage] { return stage.headingDegrees(); },
        [&stage](const Value& value) { stage.placeListener(stage.listener(), std::get<double>(value)); });

    for (QLabel* label : {title_, why_, parts_}) {
        label->setContentsMargins(inspectorMargin, 0, inspectorMargin, 4);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }
    why_->setWordWrap(true);
    auto* body = new QWidget;
    side_ = makeFlush<QVBoxLayout>(body);
    side_->addWidget(title_);
    side_->addWidget(place_);
    side_->addWidget(why_);
    side_->addWidget(parts_);
    side_->addStretch();
    auto* scroller = new QScrollArea;
    scroller->setWidget(body);
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setFixedWidth(fontMetrics().horizontalAdvance('0') * 30);
    return scroller;
}

void StagePanel::rebuildOwnValues() {
    if (ownValues_) {
        ownValues_->hide();
        ownValues_->deleteLater();
    }
    ownValues_ = new FieldForm(workspace_.document, stageCaptionDigits);
    // The form's editors refer to these for as long as it lives.
    const auto fields = std::make_shared<std::deque<OwnField>>();
    ownNumbers_.clear();
    shownParameters_.forEach([&](ParameterId id, const Parameter& record) {
        if (movesByItself(record)) return;
        OwnField& field = fields->emplace_back(OwnField{record});
        const Parameter& parameter = field.parameter;
        for (const std::string& label : parameter.labels) field.labels.push_back({label.c_str(), label.c_str()});
        const bool hasLabels = !field.labels.empty();
        field.info = {.key = "own value",
                      .label = parameter.name.c_str(),
                      .help = hasLabels ? "This sound's own label of the parameter."
                                        : "This sound's own value of the parameter. Right-click to take it away.",
                      .type = hasLabels ? FieldType::Choice : FieldType::Number,
                      .min = parameter.min,
                      .max = std::max(parameter.min, parameter.max),
                      .unsetLabel = parameter.fromDistance && !hasLabels ? "distance" : "global",
                      .choices = field.labels,
                      .dragSpan = parameter.max - parameter.min};
        const auto read = [this, id, fields, &parameter]() -> Value {
            const Stage::Sound* sound = view_->chosen() ? workspace_.stage.find(*view_->chosen()) : nullptr;
            if (!sound || !sound->values.contains(id)) return {};
            const double value = sound->values.at(id);
            return parameter.labels.empty() ? Value(value) : Value(labelAt(parameter, value));
        };
        addNumber(*ownValues_, field.info, read, [this, id, &parameter](const Value& value) {
            std::optional<double> own;
            if (const double* number = std::get_if<double>(&value)) own = *number;
            if (const std::string* label = std::get_if<std::string>(&value)) own = parameter.findLabel(*label);
            if (view_->chosen()) workspace_.stage.setOwnValue(*view_->chosen(), id, own);
        });
        if (!hasLabels) ownNumbers_[id] = ownValues_->findChildren<NumberField*>().back();
    });
    side_->insertWidget(side_->indexOf(why_) + 1, ownValues_);
}

void StagePanel::refresh() {
    const Catalog& catalog = workspace_.catalog();
    if (std::exchange(shownParameters_, catalog.parameters) != catalog.parameters || !ownValues_) rebuildOwnValues();
    const Stage::Sound* sound = view_->chosen() ? workspace_.stage.find(*view_->chosen()) : nullptr;
    title_->setText(sound ? toQt(catalog.cues[sound->cue].name) : tr("Listener"));
    const auto silence = sound ? workspace_.stage.silenceOf(*sound) : std::nullopt;
    why_->setText(silence ? silence->sentence : "");
    place_->showField("heading", !sound);
    place_->refresh();
    ownValues_->setVisible(sound);
    ownValues_->refresh();
    showParts();
    if (!sound) return;
    for (const auto& [id, field] : ownNumbers_) {
        const Parameter& parameter = catalog.parameters[id];
        const double value =
            parameter.fromDistance ? workspace_.stage.distanceOf(*sound) : workspace_.audition.valueOf(id);
        field->showValueInEffect(
            std::clamp(std::round(value * 100) / 100, parameter.min, std::max(parameter.min, parameter.max)));
    }
}

void StagePanel::showParts() {
    QStringList names;
    if (const Stage::Sound* sound = view_->chosen() ? workspace_.stage.find(*view_->chosen()) : nullptr)
        for (const Stage::HeardPart& part : workspace_.stage.partsOf(*sound)) names += part.name;
    parts_->setText(names.isEmpty() ? QString() : tr("Parts that are playing:\n%1").arg(names.join('\n')));
}

} // namespace cuestack
