#include "ui/import/record_dialog.h"

#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "ui/import/microphone.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialog_parts.h"
#include "ui/widgets/level_meter.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMediaDevices>
#include <QPushButton>
#include <QSettings>
#include <QTime>

namespace cuestack {
namespace {

constexpr const char* inputKey = "recording/input";
/// A converter cannot pass full scale, so reaching it is clipping.
constexpr float clippedLevel = 0.999F;
constexpr float silentLevel = 0.001F;

} // namespace

RecordDialog::RecordDialog(QWidget* parent, const QString& cueName, bool isNewCue, Keep keep)
    : QDialog(parent), keep_(std::move(keep)), name_(new QLineEdit(cueName)), input_(new QComboBox),
      stereo_(new QCheckBox(tr("Stereo"))), meter_(new LevelMeter(Qt::Horizontal, tr("Input level"))),
      level_(makeLabel({}, "dim")), record_(new QPushButton), time_(makeLabel({}, "title")),
      status_(makeStatusLabel()) {
    setWindowTitle(tr("Record a take"));
    layOut(isNewCue);
    connect(record_, &QPushButton::clicked, this, &RecordDialog::toggleRecording);
    connect(stereo_, &QCheckBox::toggled, this, &RecordDialog::openInput);
    connect(input_, &QComboBox::activated, this, [this] {
        QSettings().setValue(inputKey, input_->currentText());
        openInput();
    });
    // Qt 6.4 never announces an input that comes or goes.
    constexpr int listingMs = 500;
    auto* listing = new QTimer(this);
    connect(listing, &QTimer::timeout, this, &RecordDialog::listInputs);
    listing->start(listingMs);
    listInputs();
    showState();
    record_->setFocus();
}

RecordDialog::~RecordDialog() = default;

void RecordDialog::layOut(bool isNewCue) {
    name_->setEnabled(isNewCue);
    describeControl(name_, tr("Cue name"),
                    isNewCue ? tr("The name of the cue to make.")
                             : tr("The cue that gets the take as a further clip."));
    describeControl(input_, tr("Input"), tr("The microphone or line input to record from."));
    input_->setPlaceholderText(tr("None found"));
    input_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    describeControl(stereo_, stereo_->text(), tr("Records two channels rather than one."));
    record_->setAutoDefault(false);
    time_->setObjectName("time");
    record_->setMinimumWidth(130);
    meter_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    level_->setFixedWidth(stereo_->sizeHint().width());
    status_->setMinimumHeight(2 * status_->fontMetrics().lineSpacing() + 4);
    status_->setAlignment(Qt::AlignTop);
    QDialogButtonBox* buttons =
        makeDialogButtons(this, tr("Keep"), tr("Stores the take in the project and adds it to the cue."));
    keepButton_ = buttons->button(QDialogButtonBox::Ok);

    const auto pair = [](QWidget* first, int firstStretch, QWidget* second) {
        auto* row = new QHBoxLayout;
        row->setSpacing(10);
        row->addWidget(first, firstStretch);
        row->addWidget(second, 1 - firstStretch);
        return row;
    };
    auto* form = new QFormLayout;
    form->setHorizontalSpacing(12);
    form->addRow(makeLabel(isNewCue ? tr("New cue") : tr("Cue"), "dim"), name_);
    form->addRow(makeLabel(tr("Input"), "dim"), pair(input_, 1, stereo_));
    form->addRow(makeLabel(tr("Level"), "dim"), pair(meter_, 1, level_));
    form->addRow(makeLabel(tr("Take"), "dim"), pair(record_, 0, time_));
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(form);
    layout->addSpacing(4);
    layout->addWidget(status_, 1);
    layout->addWidget(buttons);
    setMinimumWidth(460);
}

void RecordDialog::listInputs() {
    const QList<QAudioDevice> listed = QMediaDevices::audioInputs();
    if ((microphone_ && microphone_->isRecording()) || std::ranges::equal(listed, inputs_)) return;
    const QString inUse = input_->currentText();
    inputs_.assign(listed.begin(), listed.end());
    input_->clear();
    for (const QAudioDevice& device : inputs_) input_->addItem(device.description());
    int place = inputs_.empty() ? -1 : 0;
    for (const QString& better :
         {QMediaDevices::defaultAudioInput().description(), QSettings().value(inputKey).toString(), inUse})
        if (input_->findText(better) >= 0) place = input_->findText(better);
    input_->setCurrentIndex(place);
    if (!microphone_ || input_->currentText() != inUse) openInput();
}

void RecordDialog::openInput() {
    microphone_.reset();
    trouble_.clear();
    if (const int place = input_->currentIndex(); place >= 0) {
        microphone_ = std::make_unique<Microphone>(inputs_[place], stereo_->isChecked() ? 2 : 1);
        connect(microphone_.get(), &Microphone::heard, this, &RecordDialog::showLevel);
        connect(microphone_.get(), &Microphone::interrupted, this, &RecordDialog::showTrouble);
    }
    showState();
}

std::filesystem::path RecordDialog::recording() const {
    return pathFromQt(folder_.filePath("take.wav"));
}

void RecordDialog::toggleRecording() {
    trouble_.clear();
    if (microphone_->isRecording()) {
        microphone_->stopRecording();
    } else if (!folder_.isValid()) {
        trouble_ = tr("There is no temporary folder to record into: %1").arg(folder_.errorString());
    } else {
        takeSeconds_ = 0;
        microphone_->startRecording(recording());
    }
    showState();
}

void RecordDialog::showLevel(StereoFrame peak) {
    const auto lit = [](float level) { return level >= clippedLevel ? std::max(level, 1.001F) : level; };
    meter_->showPeak({lit(peak.left), lit(peak.right)});
    if (microphone_->isRecording()) {
        takeSeconds_ = microphone_->recordedSeconds();
        takePeak_ = microphone_->recordedPeak();
    }
    showState();
}

void RecordDialog::showTrouble(const QString& why) {
    trouble_ = why;
    showState();
}

void RecordDialog::showState() {
    const bool isRecording = microphone_ && microphone_->isRecording();
    const bool hasTake = takeSeconds_ > 0;
    QString action = hasTake ? tr("Record again") : tr("Record");
    if (isRecording) action = tr("Stop");
    if (record_->text() != action) {
        record_->setText(action);
        record_->setIcon(isRecording ? themedIcon("stop") : themedIcon("record", &ThemeColors::error));
        describeControl(record_, action, tr("Starts and stops recording. A new take replaces one that was not kept."));
    }
    record_->setEnabled(microphone_ != nullptr);
    input_->setEnabled(!isRecording && !inputs_.empty());
    stereo_->setEnabled(input_->isEnabled());
    keepButton_->setEnabled(hasTake);
    level_->setText(meter_->heldText());
    time_->setText(QTime::fromMSecsSinceStartOfDay(qRound(takeSeconds_ * 1000)).toString("mm:ss.zzz").chopped(2));

    if (!trouble_.isEmpty())
        showStatus(status_, trouble_, "error");
    else if (!microphone_)
        showStatus(status_, tr("There is no microphone or other input. Connect one, and it will appear here."),
                   "warning");
    else if (isRecording)
        showStatus(status_, tr("Recording\u2026"));
    else if (!hasTake)
        showStatus(status_, tr("Check the level, then press Record."));
    else if (takePeak_ < silentLevel)
        showStatus(status_, tr("The take is silent. Is the input muted?"), "warning");
    else if (takePeak_ >= clippedLevel)
        showStatus(status_, tr("The take clips. Turn the input down and record again, or keep it as it is."),
                   "warning");
    else
        showStatus(status_, tr("Keep the take, or record again."));
}

void RecordDialog::accept() {
    if (microphone_) microphone_->stopRecording();
    try {
        const QString name = name_->isEnabled() ? toQt(checkedName(name_->text())) : name_->text();
        if (keep_(this, name, recording())) QDialog::accept();
    } catch (const EditRefused& refusal) {
        showTrouble(refusal.what());
    }
}

void RecordDialog::reject() {
    if (microphone_) microphone_->stopRecording();
    showState();
    enum Answer { KeepIt, DiscardIt };
    const int answer = takeSeconds_ > 0 ? ask(this, tr("Keep the take?"), tr("It is lost if you discard it."),
                                              {tr("Keep"), tr("Discard")})
                                        : DiscardIt;
    if (answer == KeepIt) accept();
    if (answer == DiscardIt) QDialog::reject();
}

} // namespace cuestack
