#include "ui/shell/status_line.h"

#include "models/base/qt_text.h"
#include "ui/devices/output_options.h"
#include "ui/shell/output_menu.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

namespace cuestack {

StatusLine::StatusLine(Workspace& workspace)
    : workspace_(workspace), output_(makeIconButton("speaker", tr("Output device"), {})), mark_(makeLabel()),
      notice_(makeLabel()),
      silencing_(makeIconButton("speaker", tr("Soloed and muted buses"), [this] { emit mixerRequested(); })),
      problems_(makeIconButton("check", tr("Problem count"), [this] { emit problemsRequested(); })),
      recording_(makeTextButton(tr("Recording a scenario"), tr("Click to end the recording"),
                                [this] { emit recordingStopRequested(); })) {
    setSizeGripEnabled(false);
    output_->setMenu(new OutputMenu(workspace, output_));
    output_->setPopupMode(QToolButton::InstantPopup);
    for (QToolButton* button : {output_, silencing_, problems_, recording_}) {
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setIconSize({14, 14});
    }
    problems_->setToolTip(tr("Shows the list of problems. F8 goes to the next."));
    notice_->setAccessibleName(tr("Message"));
    notice_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    mark_->setIndent(12);
    addPermanentWidget(output_);
    addPermanentWidget(mark_);
    addPermanentWidget(notice_, 1);
    addPermanentWidget(job_);
    job_->hide();
    addPermanentWidget(recording_);
    recording_->setIcon(themedIcon("record", &ThemeColors::error));
    recording_->hide();
    addPermanentWidget(silencing_);
    addPermanentWidget(problems_);
    silencing_->setIcon(themedIcon("speaker", &ThemeColors::warning));
    silencing_->setToolTip(tr("Some cues are silenced or changed. Click to open the mixer."));

    expiry_.setSingleShot(true);
    expiry_.setInterval(std::chrono::seconds(12));
    connect(&expiry_, &QTimer::timeout, this, [this] { say({}); });
    connect(&workspace.document, &Document::refused, this, [this](const QString& why) { showNotice(why, true); });
    connect(&workspace.document, &Document::changed, this, [this] { say({}); });
    connect(&workspace.audition, &Audition::outputChanged, this, &StatusLine::showOutput);
    connect(&workspace.diagnostics, &Diagnostics::refreshed, this, &StatusLine::showOutput);
    connect(&workspace.diagnostics, &Diagnostics::finished, this, &StatusLine::say);
    connect(&workspace.diagnostics, &Diagnostics::failed, this, [this](const QString& why) { showNotice(why, true); });
    connect(&workspace.problems, &ProblemMonitor::changed, this, &StatusLine::showProblems);
    connect(&workspace.audition, &Audition::soloChanged, this, &StatusLine::showSilencing);
    connect(&workspace.audition, &Audition::snapshotChanged, this, &StatusLine::showSilencing);
    connect(&workspace.document, &Document::changed, this, &StatusLine::showSilencing);
    connect(&workspace.document, &Document::reset, this, &StatusLine::showSilencing);
    showOutput();
    showSilencing();
    showProblems();
}

void StatusLine::say(const QString& text) {
    showNotice(text, false);
}

void StatusLine::showRecording(bool isRecording) {
    recording_->setVisible(isRecording);
}

void StatusLine::showNotice(const QString& text, bool isRefusal) {
    if (text.isEmpty() && notice_->text().isEmpty()) return;
    mark_->setPixmap(isRefusal ? themedIcon("warning", &ThemeColors::warning).pixmap({14, 14}, devicePixelRatioF())
                               : QPixmap());
    setRole(notice_, isRefusal ? "warning" : "");
    notice_->setText(text.simplified());
    notice_->setToolTip(plainToolTip(text));
    expiry_.start();
}

void StatusLine::showOutput() {
    const LiveStatistics live = workspace_.diagnostics.live();
    const QString text = withoutMnemonic(outputSummary(live));
    output_->setToolTip(plainToolTip(
        (outputDetail(live) + '\n' + tr("Click for the outputs, the audio settings and the statistics.")).trimmed()));
    if (text == output_->text()) return;
    output_->setText(text);
    output_->setIcon(live.device.problem.empty() ? themedIcon("speaker", &ThemeColors::dimText)
                                                 : themedIcon("warning", &ThemeColors::warning));
}

void StatusLine::showSilencing() {
    QStringList soloed;
    QStringList muted;
    workspace_.catalog().buses.forEach([&](BusId id, const Bus& bus) {
        if (workspace_.audition.isSoloed(id)) soloed += toQt(bus.name);
        if (bus.mute) muted += toQt(bus.name);
    });
    QStringList snapshots;
    workspace_.catalog().snapshots.forEach([&](SnapshotId id, const Snapshot& snapshot) {
        if (workspace_.audition.isSnapshotOn(id)) snapshots += toQt(snapshot.name);
    });
    QStringList parts;
    if (!soloed.isEmpty()) parts += tr("Solo: %1").arg(soloed.join(", "));
    if (!muted.isEmpty()) parts += tr("Muted: %1").arg(muted.join(", "));
    if (!snapshots.isEmpty()) parts += tr("Snapshot: %1").arg(snapshots.join(", "));
    constexpr int widest = 280;
    silencing_->setText(withoutMnemonic(fontMetrics().elidedText(parts.join(" · "), Qt::ElideRight, widest)));
    silencing_->setVisible(!parts.isEmpty());
}

void StatusLine::showProblems() {
    const Problems& problems = workspace_.problems.problems();
    problems_->setVisible(workspace_.document.isOpen());
    problems_->setText(problems.empty() ? tr("No problems")
                                        : counted(std::ssize(problems), tr("problem"), tr("problems")));
    if (problems.empty())
        problems_->setIcon(themedIcon("check", &ThemeColors::good));
    else
        problems_->setIcon(hasErrors(problems) ? themedIcon("error", &ThemeColors::error)
                                               : themedIcon("warning", &ThemeColors::warning));
}

} // namespace cuestack
