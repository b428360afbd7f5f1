#include "ui/scenarios/sweep_page.h"

#include "models/base/qt_text.h"
#include "models/scenarios/scenario_edits.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flush_layout.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace cuestack {
namespace {

Json withoutTests(Json scenario) {
    setMember(scenario, "expect", Value());
    return scenario;
}

double numberTypedIn(const QLineEdit& line, const FieldInfo& field) {
    const Value value = cuestack::applied(field, parseEntry(field, line.text()), {});
    if (!std::holds_alternative<double>(value))
        throw EditRefused(SweepPage::tr("Type a number for each end of the range."));
    return std::get<double>(value);
}

} // namespace

SweepPage::SweepPage(Workspace& workspace)
    : simulation_(workspace.simulation), chooser_(new SettingChooser(workspace)), from_(new QLineEdit),
      to_(new QLineEdit), run_(makeTextButton(tr("Sweep"), tr("Replays the scenario at up to 16 values, on every core"),
                                              [this] { startOrCancel(); })),
      apply_(makeTextButton(tr("Apply"), tr("Gives the project the chosen value"), [this] { applyChosen(); })),
      plot_(new SweepPlot), note_(makeLabel({}, "dim")) {
    describeControl(from_, tr("Sweep from"), tr("One end of the range"));
    describeControl(to_, tr("Sweep to"), tr("The other end of the range"));
    apply_->setAccessibleName(tr("Apply value"));
    note_->setObjectName("sweepNote");
    note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    note_->setContentsMargins(8, 2, 8, 2);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(8, 4, 8, 4);
    row->setSpacing(4);
    row->addWidget(chooser_);
    for (QLineEdit* end : {from_, to_}) {
        end->setFixedWidth(8 * fontMetrics().horizontalAdvance('0'));
        connect(end, &QLineEdit::returnPressed, this, &SweepPage::start);
        row->addWidget(makeLabel(end == from_ ? tr("from") : tr("to"), "dim"));
        row->addWidget(end);
    }
    row->addWidget(run_);
    row->addStretch();
    row->addWidget(apply_);
    auto* layout = makeFlush<QVBoxLayout>(this);
    layout->addLayout(row);
    layout->addWidget(plot_, 1);
    layout->addWidget(note_);

    connect(chooser_, &SettingChooser::changed, this, &SweepPage::suggestRange);
    connect(plot_, &SweepPlot::picked, this, &SweepPage::hearChosen);
    connect(plot_, &SweepPlot::applyRequested, this, &SweepPage::applyChosen);
    connect(&simulation_.document, &Document::aboutToReset, this, &SweepPage::forget);
    connect(&simulation_.document, &Document::changed, this, &SweepPage::showState);
    connect(&simulation_.files, &ScenarioFiles::changed, this, &SweepPage::showState);
    suggestRange();
    showState();
}

void SweepPage::suggestRange() {
    const Setting setting = chooser_->setting();
    const FieldInfo& field = *setting.field;
    const Value value = setting.get(simulation_.document.catalog());
    const double now = std::holds_alternative<double>(value) ? std::get<double>(value) : 0;
    std::pair<double, double> range{0, std::max(2 * now, 15.0)};
    if (field.type == FieldType::Integer) range = {1, std::max(now, 16.0)};
    if (field.unit == Unit::Decibels || field.unit == Unit::Semitones) range = {now - 12, now + 3};
    if (field.unit == Unit::Milliseconds) range = {0, std::max(2 * now, 75.0)};
    if (field.unit == Unit::Hertz || field.unit == Unit::Pan) range = {field.min, field.max};
    from_->setText(exactText(field, std::clamp(range.first, field.min, field.max)));
    to_->setText(exactText(field, std::clamp(range.second, field.min, field.max)));
}

void SweepPage::startOrCancel() {
    if (isRunning_) return stop();
    start();
}

void SweepPage::stop() {
    jobs_.cancelLatest();
    isRunning_ = false;
    showState();
}

void SweepPage::start() {
    const std::optional<Replay> replay = simulation_.chosenReplay();
    if (!replay) return;
    const Setting setting = chooser_->setting();
    std::vector<double> values;
    try {
        values = sweepValues(*setting.field, numberTypedIn(*from_, *setting.field), numberTypedIn(*to_, *setting.field),
                             usualSweepValues);
    } catch (const std::runtime_error& error) {
        return emit simulation_.document.refused(error.what());
    }
    swept_ = {setting, replay->catalog, simulation_.files.chosen(), withoutTests(*simulation_.files.json()),
              values.size()};
    plot_->begin(values.front(), values.back());
    isRunning_ = true;
    showState();
    const auto work = [this, replay = *replay, setting, values](const Job& job) {
        const auto onPoint = [&](const SweepPoint& point) {
            job.deliver([this, point] {
                plot_->add(point);
                showState();
            });
        };
        sweep(replay, setting, values, {.progress = job, .onPoint = onPoint});
        job.deliver([this] { stop(); });
    };
    jobs_.replace(work, [this](const QString& why) {
        stop();
        emit simulation_.document.refused(tr("The scenario cannot be swept: %1.").arg(why));
    });
}

void SweepPage::forget() {
    jobs_.cancelLatest();
    isRunning_ = false;
    swept_.reset();
    plot_->begin(0, 1);
    showState();
}

bool SweepPage::isStale() const {
    Catalog now = simulation_.document.catalog();
    swept_->setting.copy(now, swept_->catalog);
    return now != swept_->catalog || !simulation_.files.json() ||
           withoutTests(*simulation_.files.json()) != swept_->scenario;
}

void SweepPage::showState() {
    const Catalog& catalog = simulation_.document.catalog();
    const bool isGone = swept_ && !swept_->setting.existsIn(catalog);
    if (isGone || (swept_ && swept_->scenarioName != simulation_.files.chosen())) return forget();
    const SweepPoint* point = plot_->chosen();
    run_->setText(isRunning_ ? tr("Cancel") : tr("Sweep"));
    plot_->setWaiting(isRunning_);
    apply_->setEnabled(point != nullptr);
    if (!swept_) return note_->clear();
    const Setting& setting = swept_->setting;
    const Value present = setting.get(catalog);
    plot_->markPresent(std::holds_alternative<double>(present) ? std::optional(std::get<double>(present))
                                                               : std::nullopt);
    if (isRunning_) return note_->setText(tr("%1 of %2 values").arg(plot_->points().size()).arg(swept_->values));
    if (isStale()) return note_->setText(tr("The project or the scenario has changed since this sweep."));
    if (!point && plot_->points().size() < swept_->values)
        return note_->setText(tr("Stopped after %1 of %2 values.").arg(plot_->points().size()).arg(swept_->values));
    if (!point) return note_->setText(tr("%1. Click a point to hear it.").arg(setting.titleIn(catalog)));
    const MixFigures& mix = point->figures;
    note_->setText(tr("At %1: %2, %3, %4, %5, %6")
                       .arg(displayText(*setting.field, point->value), counted(mix.drops, tr("drop"), tr("drops")),
                            counted(mix.steals, tr("steal"), tr("steals")),
                            counted(mix.voices, tr("voice"), tr("voices")), levelText(mix.truePeakDb, "dBTP"),
                            mixLoudnessText(mix.loudness)));
}

void SweepPage::hearChosen() {
    showState();
    const double value = plot_->chosen()->value;
    emit hearRequested(swept_->setting.field->label + (' ' + displayText(*swept_->setting.field, value)),
                       [&document = simulation_.document, setting = swept_->setting, value] {
                           Catalog revision = document.catalog();
                           setting.set(revision, value);
                           return revision;
                       });
}

void SweepPage::applyChosen() {
    if (!plot_->chosen()) return;
    const Setting setting = swept_->setting;
    const double value = plot_->chosen()->value;
    if (simulation_.document.edit(tr("Set %1").arg(setting.field->label),
                                  [&](Catalog& draft) { setting.set(draft, value); }))
        emit applied();
}

} // namespace cuestack
