#include "ui/problems/finding_buttons.h"

#include "models/problems/audio/audio_fixes.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>

namespace cuestack {
namespace {

struct RemedyWords {
    QString forMany;
    QString help;
};

RemedyWords wordsFor(AudioFixKind kind) {
    switch (kind) {
    case AudioFixKind::MoveMarkers:
        return {QObject::tr("Move markers"),
                QObject::tr("Move the cut or the loop to the nearest place that is clean")};
    case AudioFixKind::Fade:
        return {QObject::tr("Fade"), QObject::tr("Give the cue or part a short fade, which all of its clips share")};
    case AudioFixKind::SetGain: return {QObject::tr("Lower gains"), QObject::tr("Lower the clip's own gain")};
    case AudioFixKind::SetPartGain:
        return {QObject::tr("Lower cue and part gains"),
                QObject::tr("Lower the gain of the cue or part, and of no clip")};
    case AudioFixKind::HighPass:
        return {QObject::tr("High-pass"), QObject::tr("Cut what is under 10 Hz from all that the cue's bus carries")};
    case AudioFixKind::UseDuplicate:
        return {QObject::tr("Use twins"),
                QObject::tr("Point the clip at the other file, at the same level. No file is deleted")};
    case AudioFixKind::RemoveClip:
        return {QObject::tr("Remove clips"), QObject::tr("Take the clip out of its cue. No file is deleted")};
    case AudioFixKind::MakeCue: break;
    }
    return {QObject::tr("Make cues"), QObject::tr("Make a cue that plays the file, in the first bank")};
}

} // namespace

FindingButtons::FindingButtons(Workspace& workspace, Selected selected)
    : selected_(std::move(selected)), player_(workspace.document, workspace.audition),
      play_(makeTextButton(tr("Play the spot"), tr("Play from just before the fault (Return)"), [this] { play(); })) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(6);
    row->addWidget(play_);
    for (const AudioFixKind kind : allRemedyKinds)
        row->addWidget(remedies_[kind] = makeTextButton({}, wordsFor(kind).help, [this, &workspace, kind] {
                           applyRemedies(workspace.document, selected_(), kind);
                       }));
    // A mixed selection can offer them all, which must not widen the window.
    for (const auto& [kind, button] : remedies_) button->setMinimumWidth(40);
    hide();
}

void FindingButtons::offer() {
    constexpr int widestText = 200;
    const std::vector<const AudioFinding*> findings = selected_();
    setVisible(!findings.empty());
    play_->setVisible(findings.size() == 1 && player_.canPlay(*findings[0]));
    for (const auto& entry : remedies_) {
        const AudioFixKind kind = entry.first;
        const auto applies = [kind](const AudioFinding* finding) { return remedyOf(*finding, kind) != nullptr; };
        const auto count = std::ranges::count_if(findings, applies);
        entry.second->setVisible(count > 0);
        if (count == 0) continue;
        const AudioFinding& first = **std::ranges::find_if(findings, applies);
        const QString text = findings.size() == 1 ? remedyText(first, *remedyOf(first, kind))
                                                  : QString("%1 (%2)").arg(wordsFor(kind).forMany).arg(count);
        entry.second->setText(withoutMnemonic(fontMetrics().elidedText(text, Qt::ElideRight, widestText)));
        entry.second->setAccessibleName(text);
    }
}

void FindingButtons::play() {
    if (const std::vector<const AudioFinding*> findings = selected_(); findings.size() == 1) player_.play(*findings[0]);
}

} // namespace cuestack
