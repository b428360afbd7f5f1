#include "ui/parts/mode_dialog.h"

#include "models/base/qt_text.h"
#include "models/edits/name_edits.h"
#include "models/parts/mode_edits.h"
#include "models/parts/part_roles.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialog_parts.h"
#include "ui/widgets/flush_layout.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace cuestack {

QString helpOf(ClipMode mode) {
    switch (mode) {
    case ClipMode::Together: return QObject::tr("Every part plays, each after its own delay.");
    case ClipMode::Join:
    case ClipMode::Sequence: return QObject::tr("Each part plays when the one before ends.");
    case ClipMode::Switch: return QObject::tr("A parameter's label or range picks one part.");
    case ClipMode::Blend: return QObject::tr("The parts loop, and a parameter crossfades between them.");
    case ClipMode::Scatter: return QObject::tr("Parts play at random times and places, until it is stopped.");
    case ClipMode::Shuffle: return QObject::tr("One part plays, each once a round.");
    case ClipMode::Random: return QObject::tr("One part plays, by weight.");
    case ClipMode::Cycle: break;
    }
    return QObject::tr("One part plays, in order.");
}

ModeDialog::ModeDialog(QWidget* parent, const Catalog& catalog, ClipMode mode, const QString& name,
                       std::vector<Cue> parts)
    : QDialog(parent), catalog_(catalog), parts_(std::move(parts)), form_(new QFormLayout), name_(new QLineEdit(name)),
      mode_(new QComboBox), parameter_(new QComboBox), parameterName_(new QLineEdit), labels_(new QLineEdit),
      range_(new QWidget), min_(new QLineEdit("0")), max_(new QLineEdit("1")),
      moves_(new QCheckBox(tr("&Move the cues into it"))), status_(makeStatusLabel()) {
    setWindowTitle(tr("Parameter for the %1").arg(QString(choiceOf(mode).label).toLower()));
    for (const ClipMode each : partModes) mode_->addItem(choiceOf(each).label);
    mode_->setCurrentIndex(static_cast<int>(std::ranges::find(partModes, mode) - partModes.begin()));
    const Parameter proposed = proposedParameter(catalog, name.toStdString(), ClipMode::Switch, parts_);
    QStringList labels;
    for (const std::string& label : proposed.labels) labels += toQt(label);
    parameterName_->setText(toQt(proposed.name));
    labels_->setText(labels.join(", "));
    labels_->setPlaceholderText(tr("None: it is a number"));
    auto* ends = makeFlush<QHBoxLayout>(range_);
    ends->setSpacing(8);
    for (QWidget* widget : std::initializer_list<QWidget*>{min_, makeLabel(tr("to"), "dim"), max_})
        ends->addWidget(widget);

    const auto addRow = [this](QWidget* control, const QString& caption, const QString& help) {
        describeControl(control, caption, help);
        form_->addRow(makeLabel(caption, "dim"), control);
    };
    addRow(name_, tr("Name"), tr("What the game asks for"));
    addRow(mode_, tr("Mode"), tr("How its parts play"));
    addRow(parameter_, tr("Parameter"), tr("What the game sets to choose between the parts"));
    addRow(parameterName_, tr("Its name"), tr("The new parameter's name, such as surface or rpm"));
    addRow(labels_, tr("Labels"), tr("The values that it can take, with commas between. With none it is a number."));
    addRow(range_, tr("Range"), tr("The new parameter's lowest and highest value"));
    describeControl(min_, tr("Lowest"), tr("The new parameter's lowest value"));
    describeControl(max_, tr("Highest"), tr("The new parameter's highest value"));
    describeControl(moves_, tr("Move the cues into it"),
                    tr("They stop being cues, so the game can no longer play them by name. One that the project uses "
                       "elsewhere stays. Without this, the new cue plays them by name."));
    form_->addRow(QString(), moves_);
    for (QWidget* forCue : std::initializer_list<QWidget*>{name_, mode_, moves_}) form_->setRowVisible(forCue, false);

    QDialogButtonBox* buttons = makeDialogButtons(this, tr("OK"), tr("Makes the change, as one undo step"));
    accept_ = buttons->button(QDialogButtonBox::Ok);
    auto* column = new QVBoxLayout(this);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addStrut(400);
    column->addLayout(form_);
    column->addWidget(status_);
    column->addWidget(buttons);
    connect(mode_, &QComboBox::currentIndexChanged, this, &ModeDialog::offerParameters);
    connect(parameter_, &QComboBox::activated, this, &ModeDialog::refresh);
    for (QLineEdit* line : {name_, parameterName_, labels_, min_, max_})
        connect(line, &QLineEdit::textChanged, this, &ModeDialog::refresh);
    offerParameters();
    if (parameter_->currentIndex() == 0) askForNewParameter();
}

void ModeDialog::askForCue(bool offersToMove) {
    makesCue_ = true;
    setWindowTitle(tr("Make one cue of %1").arg(counted(std::ssize(parts_), tr("part"), tr("parts"))));
    form_->setRowVisible(name_, true);
    form_->setRowVisible(mode_, true);
    form_->setRowVisible(moves_, offersToMove);
    parameterName_->deselect();
    name_->selectAll();
    name_->setFocus();
    refresh();
}

void ModeDialog::askForNewParameter() {
    parameter_->setCurrentIndex(0);
    refresh();
    parameterName_->selectAll();
    parameterName_->setFocus();
}

ClipMode ModeDialog::mode() const {
    return partModes[mode_->currentIndex()];
}

void ModeDialog::offerParameters() {
    const std::vector<std::string> labels = labelsFor(parts_);
    parameter_->clear();
    parameter_->addItem(tr("A new parameter"));
    catalog_.parameters.forEach([&](ParameterId, const Parameter& parameter) {
        if (mode() != ClipMode::Switch && !parameter.labels.empty()) return;
        parameter_->addItem(toQt(parameter.name));
        const auto isOneOfIts = [&](const std::string& label) { return parameter.findLabel(label).has_value(); };
        if (std::ranges::any_of(labels, isOneOfIts)) parameter_->setCurrentIndex(parameter_->count() - 1);
    });
    refresh();
}

ModeChoice ModeDialog::choice() const {
    if (!followsParameter(mode())) return {mode()};
    if (parameter_->currentIndex() > 0) return {mode(), Parameter{.name = parameter_->currentText().toStdString()}};
    Parameter made{.name = checkedName(parameterName_->text())};
    if (catalog_.find<Parameter>(made.name))
        throw EditRefused(tr("There is a parameter named %1 already. Choose it above.").arg(toQt(made.name)));
    if (mode() == ClipMode::Switch)
        for (const QString& label : labels_->text().split(','))
            if (!label.trimmed().isEmpty() && !made.findLabel(checkedName(label)))
                made.labels.push_back(checkedName(label));
    if (!made.labels.empty()) return {mode(), made};
    const auto numberIn = [](const QLineEdit* line, const FieldInfo& field) {
        return std::get<double>(applied(field, parseEntry(field, line->text()), 0.0));
    };
    made.min = numberIn(min_, fieldOf<Parameter>("min"));
    made.max = numberIn(max_, fieldOf<Parameter>("max"));
    if (made.min >= made.max) throw EditRefused(tr("The range must rise."));
    made.defaultValue = std::clamp(0.0, made.min, made.max);
    return {mode(), made};
}

std::string ModeDialog::cueName() const {
    return checkedName(name_->text());
}

bool ModeDialog::movesCues() const {
    return moves_->isChecked();
}

void ModeDialog::refresh() {
    const bool isNew = followsParameter(mode()) && parameter_->currentIndex() == 0;
    const bool takesLabels = isNew && mode() == ClipMode::Switch;
    form_->setRowVisible(parameter_, followsParameter(mode()));
    form_->setRowVisible(parameterName_, isNew);
    form_->setRowVisible(labels_, takesLabels);
    form_->setRowVisible(range_, isNew && (!takesLabels || labels_->text().trimmed().isEmpty()));
    try {
        if (makesCue_) cueName();
        choice();
        showStatus(status_, helpOf(mode()));
        accept_->setEnabled(true);
    } catch (const EditRefused& refusal) {
        showStatus(status_, refusal.what(), "error");
        accept_->setEnabled(false);
    }
}

} // namespace cuestack
